"""The normal-mixture martingale, and the tests and intervals that follow from it.

Observations are independent and Gaussian (or sub-Gaussian) with a known standard deviation.
The alternative is a normal mixture over the standardized effect, folded for a one-sided test.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import log_ndtr, ndtr

from workings.stats import _checks as check
from workings.stats._arrays import Floats, Numbers, numbers, quiet_exp, scalar_or_array
from workings.stats._normal import critical_z, density


@dataclass(frozen=True)
class Mixture:
    """The mixture behind `mixture_e_value`, made by `Mixture.tuned(tuned_for, alpha, sides)`."""

    precision: float
    """The mixing precision ρ of `mixture_sd`."""
    alpha: float
    """The most that the chance of ever stopping with no effect can be."""
    sides: int
    """1 if only a positive effect counts, and otherwise 2."""

    @classmethod
    def tuned(cls, tuned_for: float, alpha: float, sides: int) -> "Mixture":
        tail = check.probability("alpha", alpha) * 2 / check.sides(sides)
        if tail >= 1:
            check.refuse("alpha", alpha, "must be under 0.5 for a one-sided test")
        log_odds = -2 * math.log(tail)
        precision = check.positive("tuned_for", tuned_for) / (log_odds + math.log1p(log_odds))
        return cls(precision, alpha, sides)

    def log_e_value(self, z: Floats, n: Floats) -> Floats:
        """The logarithm of `mixture_e_value`, for arrays that it does not check."""
        shrunk = z * np.sqrt(n / (n + self.precision))
        fold = 0.0 if self.sides == 2 else math.log(2) + log_ndtr(shrunk)
        return np.asarray((shrunk**2 - np.log1p(n / self.precision)) / 2 + fold)

    def z_boundary(self, n: Floats) -> Floats:
        """The z-score at which the test stops, for an array that it does not check."""
        needed = np.log1p(n / self.precision) - 2 * math.log(self.alpha)
        shrunk = np.sqrt(needed)
        if self.sides == 1:
            # The function is convex, so Newton's method descends safely from the two-sided root.
            for _ in range(6):
                cdf = ndtr(shrunk)
                slope = shrunk + density(shrunk) / cdf
                shrunk = shrunk - ((shrunk**2 - needed) / 2 + np.log(2 * cdf)) / slope
        return np.asarray(shrunk * np.sqrt(1 + self.precision / n))


def mixture_sd(tuned_for: float, alpha: float = 0.05, sides: int = 2) -> float:
    """The spread of effects that the mixture test bets on, in standard deviations of the data.

    It makes the confidence sequence about as narrow as it can be at `tuned_for` observations.
    Its square is one over the mixing precision ρ = `tuned_for` / (L + ln(1 + L)), where L is
    2 ln(1 / `alpha`) for two sides and 2 ln(1 / (2 `alpha`)) for one.

    >>> round(mixture_sd(100), 3)
    0.282
    """
    return 1 / math.sqrt(Mixture.tuned(tuned_for, alpha, sides).precision)


def mixture_e_value(
    z: Numbers, n: ArrayLike, tuned_for: float, alpha: float = 0.05, sides: int = 2
) -> Numbers:
    """The evidence against no effect that a z-score carries, in a form that may be watched.

    This is the mixture likelihood ratio after `n` observations. With no effect, its chance of
    ever reaching 1 / `alpha` is at most `alpha`. `tuned_for` must be chosen before the data; see
    `mixture_sd`. One side means a positive effect. `z` and `n` may be arrays.

    >>> round(mixture_e_value(1.96, 100, tuned_for=100), 2)
    1.84
    """
    log_e = Mixture.tuned(tuned_for, alpha, sides).log_e_value(numbers("z", z), _sizes(n))
    return scalar_or_array(quiet_exp(log_e), z)


def z_boundary(n: Numbers, tuned_for: float, alpha: float = 0.05, sides: int = 2) -> Numbers:
    """The z-score at which the mixture test stops, however often it is checked.

    `n` counts observations and may be an array. See `mixture_e_value`.

    >>> round(z_boundary(100, tuned_for=100), 2)
    3.04
    """
    return scalar_or_array(Mixture.tuned(tuned_for, alpha, sides).z_boundary(_sizes(n)), n)


def confidence_radius(
    n: Numbers, tuned_for: float, alpha: float = 0.05, sides: int = 2, sd: float = 1.0
) -> Numbers:
    """The half-width of an interval for a mean that is valid at every sample size at once.

    Observations have the known standard deviation `sd`. `n` may be an array.

    >>> round(confidence_radius(100, tuned_for=100), 4)
    0.3035
    """
    sizes = _sizes(n)
    bound = Mixture.tuned(tuned_for, alpha, sides).z_boundary(sizes)
    return scalar_or_array(bound * check.positive("sd", sd) / np.sqrt(sizes), n)


def fixed_radius(n: Numbers, alpha: float = 0.05, sides: int = 2, sd: float = 1.0) -> Numbers:
    """The half-width of the ordinary interval for a mean, valid at one planned sample size.

    >>> round(fixed_radius(100), 3)
    0.196
    """
    radius = critical_z(alpha, sides) * check.positive("sd", sd) / np.sqrt(_sizes(n))
    return scalar_or_array(radius, n)


def _sizes(n: ArrayLike) -> Floats:
    return numbers("n", n, above=0)
