"""The largest of several normal draws."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import log_ndtr, ndtri_exp

from workings.stats import _normal as normal
from workings.stats._arrays import Floats, measurements
from workings.stats._checks import count, finite, positive, probability


def checked_candidates(candidates: int) -> int:
    return count("candidates", candidates, most=10**9)


def best_density(values: ArrayLike, candidates: int, sd: float = 1.0) -> Floats:
    """The probability density of the largest of several normal draws with mean 0.

    >>> best_density([0.0], 1).round(3).tolist()
    [0.399]
    """
    candidates, sd = checked_candidates(candidates), positive("sd", sd)
    z = measurements("values", values) / sd
    return np.asarray(candidates * np.exp((candidates - 1) * log_ndtr(z)) * normal.density(z) / sd)


def best_quantile(candidates: int, quantile: float, sd: float = 1.0) -> float:
    """The value that the largest of several normal draws stays under with this probability.

    >>> round(best_quantile(50, 0.95), 2)
    3.08
    """
    each = math.log(probability("quantile", quantile)) / checked_candidates(candidates)
    return positive("sd", sd) * float(ndtri_exp(each))


def best_exceeds(candidates: int, value: float, sd: float = 1.0) -> float:
    """The chance that the largest of several normal draws with mean 0 reaches a value.

    >>> round(best_exceeds(50, 14, sd=8), 2)
    0.87
    """
    z = finite("value", value) / positive("sd", sd)
    return -math.expm1(checked_candidates(candidates) * float(log_ndtr(z)))


def best_nodes(candidates: int, size: int = 128) -> tuple[Floats, Floats]:
    """Points and weights that average a smooth function over the standardised best draw."""
    low, high = best_quantile(candidates, 1e-15), best_quantile(candidates, 1 - 1e-15)
    points = np.linspace(low, high, size)
    weights = best_density(points, candidates)
    return points, weights / weights.sum()


def expected_best(candidates: int, sd: float = 1.0) -> float:
    """The mean of the largest of up to a billion normal draws with mean 0.

    >>> round(expected_best(5), 2), round(expected_best(50), 2)
    (1.16, 2.25)
    """
    points, weights = best_nodes(candidates)
    return positive("sd", sd) * (float((points * weights).sum()) if candidates > 1 else 0.0)


def best_sd(candidates: int, sd: float = 1.0) -> float:
    """The standard deviation of the largest of several normal draws.

    >>> round(best_sd(50), 2)
    0.46
    """
    points, weights = best_nodes(candidates)
    return positive("sd", sd) * math.sqrt(weights @ (points - weights @ points) ** 2)
