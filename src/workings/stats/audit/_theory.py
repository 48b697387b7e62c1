"""What an audit should show, in theory and on made-up metrics with known faults."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import bdtrc

from workings.stats import _normal as normal
from workings.stats._arrays import Floats, sample
from workings.stats._checks import (
    count,
    generator,
    one_of,
    positive,
    probability,
    refuse,
    size_limit,
)
from workings.stats._counts import log_chance
from workings.stats._estimates import mean_of
from workings.stats.audit._metrics import checked_splits
from workings.stats.audit._splits import SIGNS_OF_BYTE
from workings.stats.audit._uniformity import anderson_darling, critical_statistic
from workings.values import Estimate


@dataclass(frozen=True)
class Signature:
    """The only p-values that a metric can give when a few values carry all its variance."""

    p_values: tuple[float, ...]
    """The possible p-values, from the most lopsided split to the most even."""
    probabilities: tuple[float, ...]
    """The chance of each."""

    def false_positive_rate(self, alpha: float = 0.05) -> float:
        """The chance of a p-value of at most `alpha`."""
        significant = np.array(self.p_values) <= probability("alpha", alpha)
        return float(np.sum(self.probabilities, where=significant))

    def expected_distinct(self, splits: int) -> float:
        """The mean number of different p-values seen in this many splits."""
        return float(np.sum(1 - (1 - np.array(self.probabilities)) ** count("splits", splits)))

    def all_seen(self, splits: int) -> float:
        """The chance that this many splits show every p-value, of at most 16."""
        count("len(p_values)", len(self.p_values), most=16)
        unseen, signs = np.zeros(1), np.ones(1)
        for chance in self.probabilities:
            unseen, signs = np.append(unseen, unseen + chance), np.append(signs, -signs)
        return max(0.0, math.fsum(signs * np.maximum(1 - unseen, 0) ** count("splits", splits)))


@dataclass(frozen=True)
class Alarms:
    """How many of a healthy metric's splits are significant."""

    mean: float
    """The expected number."""
    sd: float
    """Its standard deviation."""
    usual: tuple[int, int]
    """The range that holds it at least 95% of the time."""


def _sizes(values: ArrayLike) -> Floats:
    """Sizes scaled so that their squares sum to 1; a count stands for that many equal ones."""
    if np.ndim(values) == 0:
        values = np.ones(count("values", values, most=100_000))
    sizes = np.abs(sample("values", values, least=1))
    if not sizes.all():
        refuse("values", values, "must not hold 0")
    sizes /= sizes.max()
    return sizes / math.sqrt((sizes**2).sum())


def signature(values: ArrayLike) -> Signature:
    """The p-values of A/A splits when a few outliers, or a few rare events, dwarf all else.

    `values` is how many equal ones there are (up to 100,000), or a list of up to 16 sizes.
    This is the limit for large, equal arms; real splits smear each p-value into a cluster.

    >>> [round(p, 3) for p in signature(1).p_values + signature(2).p_values]
    [0.317, 0.157, 1.0]
    >>> len(signature(15).p_values)
    8
    """
    sizes = _sizes(values)
    total = sizes.size
    if sizes.min() == sizes.max():
        fewer = np.arange(total // 2 + 1)
        chances = np.exp(log_chance(fewer, total, 0.5)) * np.where(2 * fewer == total, 1, 2)
        z = (total - 2 * fewer) / math.sqrt(total)
    else:
        count("len(values)", total, most=16)
        sums = np.zeros(1)
        for size in sizes:
            sums = np.append(sums + size, sums - size)
        negated, ways = np.unique(-np.abs(sums).round(12), return_counts=True)
        z, chances = -negated, ways / sums.size
    return Signature(tuple(normal.p_value(z).tolist()), tuple(chances.tolist()))


def flag_rate(
    values: ArrayLike,
    rng: np.random.Generator,
    *,
    splits: int = 200,
    alpha: float = 0.05,
    trials: int = 1000,
) -> Estimate:
    """How often Anderson–Darling flags a metric that a few values dominate.

    `values` is a count of equal values or a list of sizes, as in `signature`.
    Values × splits × trials may be up to 200 million.

    >>> flag_rate(2, np.random.default_rng(0), trials=100).value
    1.0
    """
    sizes, splits = _sizes(values), checked_splits(splits)
    trials, critical = count("trials", trials, least=2), critical_statistic(alpha)
    size_limit("splits × trials", splits * trials)
    size_limit("values × splits × trials", sizes.size * splits * trials, 200_000_000)
    generator(rng)
    z = np.zeros((trials, splits))
    # One random byte signs eight values at once.
    for eight in np.pad(sizes, (0, -sizes.size % 8)).reshape(-1, 8):
        z += (SIGNS_OF_BYTE @ eight).take(rng.integers(256, size=z.shape, dtype=np.uint8))
    return mean_of(anderson_darling(normal.p_value(z)) >= critical)


def _more_than(splits: int, rate: float) -> Floats:
    """The chance of more than 0, 1, … `splits` significant splits."""
    return np.asarray(bdtrc(np.arange(splits + 1), splits, rate))


def expected_alarms(splits: int, alpha: float = 0.05) -> Alarms:
    """How many of up to 100,000 A/A splits a healthy metric calls significant.

    The same numbers describe a histogram bin of width `alpha`.

    >>> found = expected_alarms(200)
    >>> found.mean, round(found.sd, 2), found.usual
    (10.0, 3.08, (4, 16))
    """
    splits, alpha = count("splits", splits, most=100_000), probability("alpha", alpha)
    more = _more_than(splits, alpha)
    usual = (int(np.argmax(more <= 0.975)), int(np.argmax(more <= 0.025)))
    return Alarms(splits * alpha, math.sqrt(splits * alpha * (1 - alpha)), usual)


def detection_power(splits: int, rate: float, *, alpha: float = 0.05, level: float = 0.05) -> float:
    """The chance that counting significant splits exposes a false positive rate above `alpha`.

    `rate` is the true rate. The count is judged by an exact one-sided binomial test at `level`,
    for up to 100,000 splits.

    >>> round(detection_power(100, 0.10), 2)
    0.55
    """
    splits = count("splits", splits, most=100_000)
    healthy = _more_than(splits, probability("alpha", alpha))
    most_allowed = int(np.argmax(healthy <= probability("level", level)))
    return float(bdtrc(most_allowed, splits, probability("rate", rate, ends=True)))


def normal_within(z: float) -> float:
    """The share of a healthy metric's splits that land within `z` standard errors of zero.

    >>> round(normal_within(1), 3)
    0.683
    """
    return normal.confidence(positive("z", z))


FAULTS = ("healthy", "one outlier", "several outliers", "rare event", "constant")


def example(
    fault: str,
    rng: np.random.Generator,
    *,
    units: int = 5000,
    outliers: int = 2,
    size: float = 10_000,
    events: int = 15,
) -> Floats:
    """A made-up metric, one value for each unit, with one of the `FAULTS`.

    A healthy metric is skewed like spending (gamma with shape 2 and mean 1). One outlier, or
    `outliers` of them, replace its first values with `size`. A rare event is 1 for `events`
    units and 0 for the rest, and a constant is all 0. From 20 to 10 million units.

    >>> int(example("rare event", np.random.default_rng(0)).sum())
    15
    """
    one_of("fault", fault, FAULTS)
    units = count("units", units, least=20, most=10_000_000)
    generator(rng)
    values = np.zeros(units) if fault in FAULTS[3:] else rng.gamma(2, 0.5, units)
    if fault == "rare event":
        values[rng.choice(units, count("events", events, most=units), replace=False)] = 1
    elif fault == "one outlier":
        values[0] = positive("size", size)
    elif fault == "several outliers":
        values[: count("outliers", outliers, least=2, most=units)] = positive("size", size)
    return values
