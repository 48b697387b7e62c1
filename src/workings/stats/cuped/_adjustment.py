"""CUPED on data, and what it saves at a given correlation."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from workings.stats import _normal as normal
from workings.stats._arrays import Floats, sample
from workings.stats._checks import count, finite, probability, same_length
from workings.stats._student import Comparison, welch


@dataclass(frozen=True)
class Adjustment:
    """A metric with the part that its past predicts taken out."""

    values: Floats = field(repr=False)
    """Each unit's adjusted value. Their mean is that of the metric."""
    theta: float
    """The slope of the metric on its past."""
    intercept: float
    """Where that line meets a past of 0."""
    correlation: float
    """The correlation of the metric with its past."""
    variance_ratio: float
    """The adjusted variance as a share of the plain one."""
    missing_before: int
    """How many units had no past, and so were left as they are."""


@dataclass(frozen=True)
class Experiment:
    """Two arms compared without and with CUPED."""

    plain: Comparison
    """Welch's test of the metric."""
    adjusted: Comparison
    """Welch's test of the adjusted metric."""
    theta: float
    """The slope used for both arms."""
    variance_ratio: float
    """The variance of the adjusted difference as a share of the plain one."""


def adjust(after: ArrayLike, before: ArrayLike) -> Adjustment:
    """Take out of each unit's value the part that its value before the experiment predicts.

    `before` must not be affected by the treatment. A missing past (NaN or `None`) counts as
    the average past, which leaves that unit unadjusted; `after` may have no missing values.

    >>> found = adjust(after=[2, 5, 5, 8], before=[1, 2, 3, 4])
    >>> found.theta, round(found.variance_ratio, 2)
    (1.8, 0.1)
    """
    values = sample("after", after, least=3)
    past = sample("before", before, least=3, missing=True)
    same_length("before", past.size, "after", values.size)
    known = ~np.isnan(past)
    missing = past.size - int(known.sum())
    if not known.any() or np.ptp(past[known]) == 0 or np.ptp(values) == 0:
        return Adjustment(values.copy(), 0.0, float(values.mean()), 0.0, 1.0, missing)
    centre = past[known].mean()
    x, y = np.where(known, past - centre, 0), values - values.mean()
    xx, xy, yy = float((x * x).sum()), float((x * y).sum()), float((y * y).sum())
    theta = xy / xx
    correlation = max(-1.0, min(1.0, xy / math.sqrt(xx) / math.sqrt(yy)))
    intercept = float(values.mean() - theta * centre)
    return Adjustment(
        values - theta * x, theta, intercept, correlation, 1 - correlation**2, missing
    )


def compare(
    a: ArrayLike, b: ArrayLike, *, a_before: ArrayLike, b_before: ArrayLike, alpha: float = 0.05
) -> Experiment:
    """Compare two randomised arms without and with CUPED.

    One slope is fitted to both arms together, as by `adjust`, and then taken as known, which
    needs a few dozen units in each arm.

    >>> rng = np.random.default_rng(0)
    >>> past = rng.normal(size=(2, 1000))
    >>> a, b = past + rng.normal(size=(2, 1000))
    >>> round(compare(a, b, a_before=past[0], b_before=past[1]).variance_ratio, 1)
    0.5
    """
    first, second = sample("a", a), sample("b", b)
    pasts = sample("a_before", a_before, missing=True), sample("b_before", b_before, missing=True)
    same_length("a_before", pasts[0].size, "a", first.size)
    same_length("b_before", pasts[1].size, "b", second.size)
    both = adjust(np.append(first, second), np.concatenate(pasts))
    plain = welch(first, second, alpha)
    adjusted = welch(both.values[: first.size], both.values[first.size :], alpha)
    ratio = (adjusted.se / plain.se) ** 2 if plain.se else 1.0
    return Experiment(plain, adjusted, both.theta, ratio)


def variance_ratio(correlation: float) -> float:
    """The share of the variance, and so of the sample, that CUPED leaves: 1 − ρ².

    >>> variance_ratio(0.5)
    0.75
    """
    return 1 - finite("correlation", correlation, least=-1, most=1) ** 2


def spread_ratio(correlation: float) -> float:
    """The share of an interval's width that CUPED leaves: the square root of 1 − ρ².

    >>> spread_ratio(0.6)
    0.8
    """
    return math.sqrt(variance_ratio(correlation))


def correlation_needed(ratio: float) -> float:
    """The correlation at which CUPED leaves this share of the variance.

    >>> round(correlation_needed(0.5), 3)
    0.707
    """
    return math.sqrt(1 - probability("ratio", ratio, ends=True))


def sample_size(plain: int, correlation: float) -> int:
    """The sample that, with CUPED, is as precise as `plain` units without it, rounded up.

    >>> sample_size(31_234, 0.5)
    23426
    """
    return normal.round_up(count("plain", plain) * variance_ratio(correlation))
