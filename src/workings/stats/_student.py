"""Student's and Welch's t-tests, on one comparison or on many at once."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtr, stdtrit

from workings.stats._arrays import Floats
from workings.stats._checks import probability


@dataclass(frozen=True)
class Comparison:
    """The difference between two means, B − A, with its uncertainty."""

    baseline: float
    """The mean of A."""
    difference: float
    """B − A."""
    se: float
    """The standard error of the difference."""
    df: float
    """The degrees of freedom of the t-test."""
    interval: tuple[float, float]
    """The confidence interval of the difference."""
    p_value: float
    """The two-sided p-value."""
    relative: float | None
    """The difference as a share of the baseline; `None` unless the baseline is positive."""
    relative_interval: tuple[float, float] | None
    """Its interval by the delta method, which needs a baseline many standard errors above 0."""


def t_p_value(difference: ArrayLike, se: ArrayLike, df: ArrayLike) -> Floats:
    """Two-sided p-values: 1 where no test is possible, 0 for a difference with no noise."""
    with np.errstate(divide="ignore", invalid="ignore"):
        p_values = 2 * stdtr(df, -np.abs(np.divide(difference, se)))
    return np.where(np.isnan(p_values), 1.0, p_values)


def welch_error(
    variance_a: ArrayLike, size_a: ArrayLike, variance_b: ArrayLike, size_b: ArrayLike
) -> tuple[Floats, Floats]:
    """The standard error of a difference of means, and its Welch–Satterthwaite df."""
    with np.errstate(divide="ignore", invalid="ignore"):
        part_a = np.divide(variance_a, size_a)
        total = part_a + np.divide(variance_b, size_b)
        share = np.where(total > 0, part_a / total, 0.5)
        df = 1 / (share**2 / np.subtract(size_a, 1) + (1 - share) ** 2 / np.subtract(size_b, 1))
        return np.sqrt(total), df


def welch_from_sums(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """Differences and p-values from each arm's stacked count, sum and sum of squares."""
    with np.errstate(divide="ignore", invalid="ignore"):
        variance_a, variance_b = (
            np.where(size > 1, np.maximum(squares - total**2 / size, 0) / (size - 1), np.nan)
            for size, total, squares in (a, b)
        )
        difference = b[1] / b[0] - a[1] / a[0]
    return difference, t_p_value(difference, *welch_error(variance_a, a[0], variance_b, b[0]))


def moments(values: Floats) -> Floats:
    """Each value's count, itself and its square, stacked so that sums feed `welch_from_sums`."""
    return np.stack([np.ones_like(values), values, values**2])


def relative_difference(
    baseline: float, difference: float, se: float, bound: float, variance: float, covariance: float
) -> tuple[float, tuple[float, float]] | tuple[None, None]:
    """The difference over a positive baseline of this `variance`, ± `bound` delta-method errors."""
    if baseline <= 0:
        return None, None
    relative = difference / baseline
    error = math.sqrt(max(se**2 - 2 * relative * covariance + relative**2 * variance, 0)) / baseline
    return relative, (relative - bound * error, relative + bound * error)


def comparison(
    baseline: float,
    difference: float,
    se: float,
    df: float,
    alpha: float,
    baseline_variance: float,
    covariance: float | None = None,
) -> Comparison:
    """Finish a t-test. Paired arms give the `covariance` of the baseline and the difference."""
    covariance = -baseline_variance if covariance is None else covariance
    baseline, difference, se = float(baseline), float(difference), float(se)
    critical = -float(stdtrit(df, probability("alpha", alpha) / 2))
    relative = relative_difference(
        baseline, difference, se, critical, baseline_variance, covariance
    )
    interval = (difference - critical * se, difference + critical * se)
    p_value = float(t_p_value(difference, se, df))
    return Comparison(baseline, difference, se, float(df), interval, p_value, *relative)


def welch(a: Floats, b: Floats, alpha: float) -> Comparison:
    se, df = map(float, welch_error(a.var(ddof=1), a.size, b.var(ddof=1), b.size))
    return comparison(a.mean(), b.mean() - a.mean(), se, df, alpha, float(a.var(ddof=1)) / a.size)
