"""Counts of successes among trials: their checks and their binomial probabilities."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import gammaln, xlogy

from workings.stats._arrays import Floats, numbers
from workings.stats._checks import refuse


def bernstein_radius(variance: float, log_tail: float) -> float:
    """How far a sum of coin tosses strays with chance below exp(−log_tail), by Bernstein."""
    return log_tail / 3 + math.sqrt(log_tail**2 / 9 + 2 * log_tail * variance)


def likely_counts(trials: int, least: float, most: float, log_tail: float = 30) -> range:
    """The counts that are not negligible at some rate from `least` to `most`."""
    low = trials * least - bernstein_radius(trials * least * (1 - least), log_tail)
    high = trials * most + bernstein_radius(trials * most * (1 - most), log_tail)
    return range(max(0, math.ceil(low)), min(trials, math.floor(high)) + 1)


def binomial_chances(trials: int, rate: float, counts: range) -> Floats:
    """The chance of each of `counts`, which must hold all that are likely.

    Ratios of neighbours stay accurate at sizes where differences of log-gammas do not.
    """
    steps = np.arange(counts.start, counts.stop - 1)
    logs = np.zeros(len(counts))
    np.cumsum(np.log((trials - steps) / (steps + 1) * (rate / (1 - rate))), out=logs[1:])
    chances: Floats = np.exp(logs - logs.max())
    chances /= chances.sum()
    return chances


def toss_counts(tosses: ArrayLike, least: int = 1) -> Floats:
    return numbers("tosses", tosses, least=least, most=10**9, whole=True)


def outcome(heads: ArrayLike, tosses: ArrayLike) -> tuple[Floats, Floats]:
    """Checked counts of heads and of tosses."""
    n = toss_counts(tosses)
    h = numbers("heads", heads, least=0, whole=True)
    try:
        too_many = (h > n).any()
    except ValueError:
        refuse("tosses", tosses, f"must be one number, or have the shape of heads, {h.shape}")
    if too_many:
        refuse("heads", heads, "must be at most the number of tosses")
    return h, n


def log_choose(heads: ArrayLike, tosses: ArrayLike) -> Floats:
    h, n = np.asarray(heads), np.asarray(tosses)
    return np.asarray(gammaln(n + 1) - (gammaln(h + 1) + gammaln(n - h + 1)))


def log_sequence_chance(heads: ArrayLike, tosses: ArrayLike, bias: ArrayLike) -> Floats:
    """The log probability of one particular sequence with so many heads."""
    return np.asarray(xlogy(heads, bias) + xlogy(np.subtract(tosses, heads), np.subtract(1, bias)))


def log_chance(heads: ArrayLike, tosses: ArrayLike, bias: ArrayLike) -> Floats:
    return log_choose(heads, tosses) + log_sequence_chance(heads, tosses, bias)
