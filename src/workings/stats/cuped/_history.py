"""Try CUPED on past data."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from workings.stats._arrays import Floats, sample
from workings.stats._checks import count, generator, probability, refuse, same_length, size_limit
from workings.stats._estimates import mean_of
from workings.stats._ids import keys_of
from workings.stats._student import moments, welch_from_sums
from workings.stats.cuped._adjustment import adjust
from workings.values import Estimate


@dataclass(frozen=True)
class Pairs:
    """The units that have a value in both of two periods."""

    before: Floats = field(repr=False)
    """Each unit's value in the earlier period."""
    after: Floats = field(repr=False)
    """The same units' values in the later one."""
    units: int
    """How many units have both."""
    left_out: int
    """How many units have a value in only one of the two."""


@dataclass(frozen=True)
class Resplits:
    """The same A/A splits analysed without and with CUPED."""

    plain: Floats = field(repr=False)
    """The difference of the arms' means in each split."""
    adjusted: Floats = field(repr=False)
    """The same with CUPED."""
    variance_ratio: Estimate
    """The variance of the adjusted differences as a share of that of the plain ones."""
    plain_false_positives: Estimate
    """The share of splits significant without CUPED."""
    adjusted_false_positives: Estimate
    """The share significant with it."""


def pair_periods(
    values: ArrayLike, units: object, periods: object, *, before: object, after: object
) -> Pairs:
    """Line up each unit's values in two periods, from rows of value, unit and period.

    A unit may have one row in each period. Rows with a missing value are skipped.

    >>> found = pair_periods([3, 4, 9], ["x", "x", "y"], [1, 2, 1], before=1, after=2)
    >>> found.before.tolist(), found.after.tolist(), found.left_out
    ([3.0], [4.0], 1)
    """
    rows = sample("values", values, missing=True)
    who, when = keys_of("units", units), keys_of("periods", periods)
    same_length("units", who.size, "values", rows.size)
    same_length("periods", when.size, "values", rows.size)
    if before == after:
        refuse("after", after, "must differ from before")
    chosen = []
    for name, period in (("before", before), ("after", after)):
        found = np.flatnonzero((when == keys_of(name, [period])[0]) & ~np.isnan(rows))
        if found.size == 0:
            refuse(name, period, "must be a period that has values")
        if np.unique(who[found]).size < found.size:
            refuse(name, period, "must have one row for each unit; add up repeated rows first")
        chosen.append(found)
    early, late = chosen
    both, in_early, in_late = np.intersect1d(who[early], who[late], return_indices=True)
    left_out = early.size + late.size - 2 * both.size
    return Pairs(rows[early[in_early]], rows[late[in_late]], both.size, left_out)


def resplit(
    after: ArrayLike,
    before: ArrayLike,
    rng: np.random.Generator,
    *,
    splits: int = 1000,
    alpha: float = 0.05,
) -> Resplits:
    """Split the same units at random many times, to measure what CUPED does to A/A tests.

    It needs 50 units. The slope is fitted once, since it does not depend on the split.
    Units × splits may be up to 2 billion.

    >>> rng = np.random.default_rng(0)
    >>> past = rng.normal(size=5000)
    >>> round(resplit(past + rng.normal(size=5000), past, rng).variance_ratio.value, 1)
    0.5
    """
    values = sample("after", after, least=50)
    if np.ptp(values) == 0:
        refuse("after", after, "must vary")
    splits, alpha = count("splits", splits, least=2, most=100_000), probability("alpha", alpha)
    size_limit("units × splits", values.size * splits, 2_000_000_000)
    generator(rng)
    both = np.stack([values, adjust(values, before).values]) - values.mean()
    terms = moments(both)
    in_b = np.zeros((3, 2, splits))
    step = max(1, 2**18 // splits)
    for start in range(0, values.size, step):
        chunk = terms[..., start : start + step]
        in_b += chunk @ rng.integers(2, size=(chunk.shape[-1], splits), dtype=bool).astype(float)
    (plain, adjusted), p_values = welch_from_sums(terms.sum(-1, keepdims=True) - in_b, in_b)
    ratio = float((adjusted**2).sum() / (plain**2).sum())
    error = mean_of(adjusted**2 - ratio * plain**2).se / (plain**2).mean()
    significant = p_values <= alpha
    return Resplits(
        plain, adjusted, Estimate(ratio, error), mean_of(significant[0]), mean_of(significant[1])
    )
