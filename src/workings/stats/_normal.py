"""The normal curve, and the z-test's p-value, power and sample size."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr, ndtri

from workings.stats import _checks as check
from workings.stats._arrays import Floats


def critical_z(alpha: float, sides: int = 2) -> float:
    return float(-ndtri(check.probability("alpha", alpha) / check.sides(sides)))


def confidence(z: float, sides: int = 2) -> float:
    scaled = check.finite("z", z) / math.sqrt(2)
    return math.erf(abs(scaled)) if check.sides(sides) == 2 else math.erfc(-scaled) / 2


def density(z: ArrayLike) -> Floats:
    return np.asarray(np.exp(-np.square(z) / 2) / math.sqrt(2 * math.pi))


def p_value(z: ArrayLike, sides: int = 2) -> Floats:
    """With one side, only a positive z counts as evidence."""
    return np.asarray(2 * ndtr(-np.abs(z)) if sides == 2 else ndtr(np.negative(z)))


def power(shift: ArrayLike, bound: float, sides: int = 2) -> Floats:
    """The chance that a z-score whose mean is `shift` passes the bound."""
    mean = np.asarray(shift)
    return np.asarray(ndtr(mean - bound) + (ndtr(-mean - bound) if sides == 2 else 0))


def needed_effect(
    alpha: float, power: float, sides: int = 2, null_sd: float = 1, effect_sd: float = 1
) -> float:
    """The effect that one observation finds with this power; n observations divide it by √n.

    The two standard deviations are those of an observation without and with the effect.
    """
    z = critical_z(alpha, sides)
    return z * null_sd + float(ndtri(check.power_above(power, alpha))) * effect_sd


def sample_size(needed: float, effect: float, ratio: float = 1) -> int:
    """The observations that bring a `needed_effect` down to `effect`, times `ratio`."""
    return round_up((max(needed, 0) / effect) ** 2 * ratio)


def round_up(size: float) -> int:
    """A sample size as a whole number. A last-bit error adds no unit: 1.1 × 30 is 33."""
    return max(1, math.ceil(size * (1 - 1e-14) - 1e-10))
