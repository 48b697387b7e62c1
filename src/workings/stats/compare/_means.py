"""Means and ratios of means, from summaries."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from scipy.special import stdtrit

from workings.stats import _checks as check
from workings.stats._arrays import Floats, quiet_exp
from workings.stats._student import Comparison, comparison, welch_error
from workings.stats.compare._summaries import COLUMNS, Moments, Summary

Arm = TypeVar("Arm", Summary, Moments)


@dataclass(frozen=True)
class MetricComparison(Comparison):
    """The `Comparison` that `runs.compare` returns, with two more fields."""

    relative_interval_log: tuple[float, float] | None
    """The relative interval from the logarithm of B/A, which never passes −100%; `None` unless
    both values are positive."""
    theta: float
    """CUPED's slope, or 0 without it. With CUPED, `baseline` is A's adjusted value."""


def means(a: Summary, b: Summary, *, alpha: float = 0.05) -> MetricComparison:
    """Compare two means, such as revenue per visitor, by Welch's t-test.

    A skewed metric needs even arms, or very many units: check with `audit.run` and its `share`.

    >>> found = means(Summary(30_000, 3.10, 310), Summary(29_800, 3.42, 365))
    >>> round(found.relative, 3), round(found.p_value, 3)
    (0.103, 0.033)
    """
    _require(Summary, a, b)
    return _welch(a, b, alpha, 0.0)


def ratios(a: Moments, b: Moments, *, alpha: float = 0.05) -> MetricComparison:
    """Compare two ratios of totals, such as orders per visit, by the delta method.

    The visits of one person are not independent, so the error is worked out from each person's
    totals. Columns from before the test reduce it by CUPED, with one slope for both arms.

    >>> a = Moments(5_000, [0.99, 3.95], [[1.55, 1.78], [1.78, 7.32]])
    >>> b = Moments(5_000, [1.04, 4.02], [[1.70, 1.97], [1.97, 7.52]])
    >>> found = ratios(a, b)
    >>> round(found.baseline, 3), round(found.p_value, 2)
    (0.251, 0.13)
    """
    first, second, theta = linearised(a, b)
    return _welch(first, second, alpha, theta)


def summaries(a: object, b: object) -> tuple[Summary, Summary] | None:
    """Two summaries, or two sets of moments, as summaries; `None` if neither arm is either."""
    if isinstance(a, Moments) or isinstance(b, Moments):
        return linearised(a, b)[:2]
    if isinstance(a, Summary) or isinstance(b, Summary):
        return _require(Summary, a, b)
    return None


def linearised(a: object, b: object) -> tuple[Summary, Summary, float]:
    """Each arm's ratio with the variance of its linear approximation, and CUPED's slope."""
    first, second = _require(Moments, a, b)
    if set(first.columns) != set(second.columns):
        check.refuse("b.columns", second.columns, f"must be those of a, {first.columns}")
    (means_a, matrix_a), (means_b, matrix_b) = _in_full(first), _in_full(second)
    both, gap = first.n + second.n, means_a - means_b
    scatter = (first.n - 1) * matrix_a + (second.n - 1) * matrix_b
    scatter += np.outer(gap, gap) * (first.n * second.n / both)
    (_, usual_before), (now, before) = _ratios((first.n * means_a + second.n * means_b) / both)
    spread = float(before @ scatter @ before)
    theta = float(now @ scatter @ before) / spread if spread > 0 else 0.0

    def adjusted(n: int, means: Floats, matrix: Floats) -> Summary:
        (ratio, ratio_before), gradients = _ratios(means)
        weights = gradients[0] - theta * gradients[1]
        value = ratio - theta * (ratio_before - usual_before)
        return Summary(n, value, max(float(weights @ matrix @ weights), 0))

    return adjusted(first.n, means_a, matrix_a), adjusted(second.n, means_b, matrix_b), theta


def _in_full(arm: Moments) -> tuple[Floats, Floats]:
    """The means and covariance of all four columns. An absent one is a constant: 1, or 0."""
    places = [COLUMNS.index(name) for name in arm.columns]
    means, matrix = np.array([0.0, 1, 0, 1]), np.zeros((4, 4))
    means[places], matrix[np.ix_(places, places)] = arm.means, arm.covariance
    return means, matrix


def _ratios(means: Floats) -> tuple[Floats, Floats]:
    """The ratio during the test and the ratio before it, and a row of gradients for each."""
    values = means[::2] / means[1::2]
    gradients = np.array([[1, -values[0], 0, 0], [0, 0, 1, -values[1]]])
    return values, gradients / means[1::2, None]


def _require(kind: type[Arm], a: object, b: object) -> tuple[Arm, Arm]:
    wanted = f"a compare.{kind.__name__}; compare.{kind.__name__.lower()} makes one from data"
    return check.instance("a", a, kind, wanted), check.instance("b", b, kind, wanted)


def _welch(a: Summary, b: Summary, alpha: float, theta: float) -> MetricComparison:
    se, df = map(float, welch_error(a.variance, a.n, b.variance, b.n))
    found, by_log = comparison(a.mean, b.mean - a.mean, se, df, alpha, a.variance / a.n), None
    if a.mean > 0 and b.mean > 0:
        error, log_df = welch_error(
            a.variance / a.mean / a.mean, a.n, b.variance / b.mean / b.mean, b.n
        )
        margin = stdtrit(log_df, alpha / 2) * error
        low, high = (b.mean / a.mean * quiet_exp([margin, -margin]) - 1).tolist()
        by_log = low, high
    return MetricComparison(**vars(found), relative_interval_log=by_log, theta=theta)
