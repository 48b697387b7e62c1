"""Do p-values look uniform?"""

import functools
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from workings.stats._arrays import Floats, sample, within
from workings.stats._checks import probability
from workings.stats._estimates import mean_of
from workings.stats._roots import rising_root
from workings.values import Estimate

FEWEST_SPLITS = 20


@dataclass(frozen=True)
class Uniformity:
    """The Anderson–Darling test of p-values against the uniform distribution."""

    statistic: float
    """A²: about 1 for uniform p-values, and above 2.492 one time in twenty."""
    p_value: float
    """The chance that uniform p-values give a statistic at least this large."""


def anderson_darling(p_values: Floats) -> Floats:
    """A² along the last axis."""
    # A tie between the arms gives p = 1, and one such split would make A² infinite.
    ordered = np.sort(np.clip(p_values, 1e-300, 0.999), axis=-1)
    size = ordered.shape[-1]
    weights = 2.0 * np.arange(size) + 1
    logs = weights * np.log(ordered) + weights[::-1] * np.log1p(-ordered)
    return np.asarray(-size - logs.sum(axis=-1) / size)


@functools.cache
def _smirnov_nodes() -> tuple[Floats, Floats]:
    """Smirnov's series for a weighted sum of chi-squares, here with weights 1 / (j (j + 1)).

    Each term integrates between two neighbouring reciprocal weights; Chebyshev nodes absorb the
    square-root poles at both ends.
    """
    nodes = 48
    odd = np.arange(1.0, 60, 2)[:, None]
    low, high = odd * (odd + 1), (odd + 1) * (odd + 2)
    angles = (np.arange(nodes) + 0.5) * np.pi / nodes
    points = (low + high) / 2 + (high - low) / 2 * np.cos(angles)
    determinant = np.cos(np.pi * np.sqrt(points + 0.25)) / (np.pi * points)
    weights = np.sqrt((points - low) * (high - points) / determinant) / (points * nodes)
    return points.ravel(), (weights * (-1.0) ** (odd // 2)).ravel()


def limiting_p_value(statistic: float) -> float:
    """The limiting chance of an A² this large."""
    if statistic < 0.03:  # The series converges slowly here, and the answer is 1 to 16 digits.
        return 1.0
    points, weights = _smirnov_nodes()
    return min(1.0, float((weights * np.exp(-statistic / 2 * points)).sum()))


def uniformity(p_values: ArrayLike) -> Uniformity:
    """Test whether p-values are spread evenly from 0 to 1, by Anderson–Darling.

    It needs at least 20 independent p-values, and uses the statistic's large-sample
    distribution. Values above 0.999 count as 0.999, so that one exact tie cannot fail a metric.

    >>> uniformity([0.32] * 100).p_value < 1e-6
    True
    """
    statistic = float(anderson_darling(_checked(p_values, FEWEST_SPLITS)))
    return Uniformity(statistic, limiting_p_value(statistic))


def critical_statistic(alpha: float = 0.05) -> float:
    """The Anderson–Darling statistic that uniform p-values exceed with probability `alpha`.

    >>> round(critical_statistic(0.05), 3)
    2.492
    """
    alpha = probability("alpha", alpha)

    def excess(statistic: float) -> float:
        return math.log(alpha / max(limiting_p_value(statistic), 1e-308))

    return rising_root(excess, 2.5, 1, 0, 750, 1e-14)


def significant_share(p_values: ArrayLike, alpha: float = 0.05) -> Estimate:
    """The share of an audit's p-values that fall below `alpha`.

    >>> significant_share([0.004, 0.03, 0.4, 0.9], 0.01).value
    0.25
    """
    return mean_of(_checked(p_values, 2) < probability("alpha", alpha))


def _checked(p_values: ArrayLike, fewest: int) -> Floats:
    return within("p_values", sample("p_values", p_values, least=fewest), least=0, most=1)
