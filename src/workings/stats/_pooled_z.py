"""The pooled two-proportion z-test, as a statistic and as thresholds on a count."""

import math

import numpy as np
from numpy.typing import ArrayLike

from workings.stats._arrays import Floats, Integers

TIE = 1e-9  # Rounding must not turn a tie with a threshold into a miss.


def pooled_error(rate_a: float, size_a: float, rate_b: float, size_b: float) -> float:
    """The standard error of a difference of two rates, if both arms share one true rate."""
    rate = (rate_a * size_a + rate_b * size_b) / (size_a + size_b)
    return unpooled_error(rate, size_a, rate, size_b)


def unpooled_error(rate_a: float, size_a: float, rate_b: float, size_b: float) -> float:
    return math.sqrt(rate_a * (1 - rate_a) / size_a + rate_b * (1 - rate_b) / size_b)


def log_lift_error(a: int, size_a: int, b: int, size_b: int) -> float:
    """The standard error of the logarithm of B's rate over A's; each arm needs a conversion."""
    return math.sqrt((1 / a - 1 / size_a) + (1 / b - 1 / size_b))


def lift_interval(a: int, size_a: int, b: int, size_b: int, z: float) -> tuple[float, float]:
    ratio, factor = b * size_a / (a * size_b), math.exp(z * log_lift_error(a, size_a, b, size_b))
    return ratio / factor - 1, ratio * factor - 1


def pooled_z_of_rates(rate_a: float, size_a: float, rate_b: float, size_b: float) -> float:
    """z for B against A in arms of any size; 0 when the rates are equal."""
    gap = rate_b - rate_a
    return gap / pooled_error(rate_a, size_a, rate_b, size_b) if gap else 0.0


def pooled_z(a: ArrayLike, b: ArrayLike, visitors: ArrayLike) -> Floats:
    """z for B against A in arms of equal size; 0 when nobody or everybody has converted."""
    total, lead = np.add(a, b, dtype=float), np.subtract(b, a, dtype=float)
    variance = total * (1 - total / np.multiply(2, visitors))
    z: Floats = lead / np.sqrt(np.where(variance > 0, variance, np.inf))
    return z


def critical_counts(
    b: Integers, visitors_b: int | Integers, visitors_a: int | Integers, z: float
) -> tuple[Integers, Integers]:
    """For each count of B: the most of A at which B wins, and the least at which A wins."""
    both = visitors_a + visitors_b
    # The test is a quadratic in A's excess over the count at which the rates are level.
    scale = np.minimum(z, both**0.5 + 1) ** 2 * visitors_a / (both * visitors_b)
    level = b * (1.0 * visitors_a) / visitors_b
    successes = level + b
    failures = both - successes
    centre = (failures - successes) * (scale / (2 + 2 * scale))
    radius = np.sqrt(centre**2 + successes * failures * (scale / (1 + scale)))
    low = np.minimum(np.floor(level + centre - radius + TIE), np.ceil(level) - 1)
    high = np.maximum(np.ceil(level + centre + radius - TIE), np.floor(level) + 1)
    return low.astype(np.int64), high.astype(np.int64)
