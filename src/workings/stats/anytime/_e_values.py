"""E-values: likelihood ratios, how they combine and grow, and how they mislead."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr

from workings.stats._arrays import Floats, Numbers, numbers, quiet_exp, scalar_or_array, sequence
from workings.stats._checks import finite, probability
from workings.stats._counts import log_sequence_chance, outcome


def likelihood_ratio(
    heads: Numbers, tosses: ArrayLike, alternative: float, null: float = 0.5
) -> Numbers:
    """How much likelier the tosses are under one chance of heads than under another.

    It is an e-value if `alternative` was named before the tosses. The counts may be arrays.

    >>> round(likelihood_ratio(9, 12, alternative=0.75), 2)
    4.81
    """
    h, n = outcome(heads, tosses)
    above = log_sequence_chance(h, n, probability("alternative", alternative, ends=True))
    below = log_sequence_chance(h, n, probability("null", null))
    return scalar_or_array(quiet_exp(above - below), heads)


def growth_rate(alternative: Numbers, truth: float, null: float = 0.5) -> Numbers:
    """The mean gain in log evidence per toss, when you bet on one bias and another is true.

    It is greatest when `alternative`, which may be an array, equals `truth`. It is negative for a
    bet about twice too bold: that evidence sinks although the null is false.

    >>> round(growth_rate(0.55, truth=0.55), 4), round(growth_rate(0.65, truth=0.55), 4)
    (0.005, -0.0162)
    """
    bets = numbers("alternative", alternative, above=0, under=1)
    truth = probability("truth", truth, ends=True)
    under_null = log_sequence_chance(truth, 1, probability("null", null))
    return scalar_or_array(log_sequence_chance(truth, 1, bets) - under_null, alternative)


def gaussian_e_value(z: Numbers, bet: float) -> Numbers:
    """The evidence that a z-score gives for an effect named beforehand, against no effect.

    `bet` is the mean z-score under that effect, and the ratio is exp(`bet` × z − `bet`² / 2).

    >>> round(gaussian_e_value(1.96, bet=2.8), 1)
    4.8
    """
    bet = finite("bet", bet)
    return scalar_or_array(quiet_exp(bet * numbers("z", z) - bet**2 / 2), z)


def running_product(e_values: ArrayLike) -> Floats:
    """The combined evidence after each of several studies: the product of their e-values.

    Each study must use fresh data. Whether to run it, and how, may depend on the earlier ones.

    >>> running_product([2, 0.5, 8]).tolist()
    [2.0, 1.0, 8.0]
    """
    with np.errstate(over="ignore"):
        return sequence("e_values", e_values, least=0).cumprod()


def hindsight_ceiling(z: Numbers) -> Numbers:
    """The largest likelihood ratio that any effect can claim from a z-score: exp(z² / 2).

    It is reached by picking the alternative after seeing the data, so it is no e-value.

    >>> round(hindsight_ceiling(1.96), 1)
    6.8
    """
    return scalar_or_array(quiet_exp(numbers("z", z) ** 2 / 2), z)


def hindsight_z(factor: Numbers) -> Numbers:
    """The z-score at which the hindsight ceiling reaches a bar: √(2 ln factor).

    Watching the ceiling is the same as peeking at a z-test with this threshold.

    >>> round(hindsight_z(20), 2)
    2.45
    """
    return scalar_or_array(np.sqrt(2 * np.log(numbers("factor", factor, least=1))), factor)


def misleading_evidence(separation: Numbers, factor: float = 8) -> Numbers:
    """The chance that one look favours the wrong one of two hypotheses by a given factor.

    This is Royall's bump function. The hypotheses are Gaussian means `separation` standard errors
    apart, which may be an array.

    >>> round(misleading_evidence(2.0), 4)
    0.0207
    """
    gap = numbers("separation", separation, least=0)
    bar = math.log(finite("factor", factor, least=1))
    reached = ndtr(-gap / 2 - bar / np.maximum(gap, 1e-150))
    # At no separation the ratio is exactly 1, which reaches only a bar of 1.
    return scalar_or_array(np.where((gap == 0) & (bar == 0), 1.0, reached), separation)


def most_misleading(factor: Numbers) -> Numbers:
    """The peak of `misleading_evidence` over all sample sizes, far below the bound 1 / factor.

    >>> round(most_misleading(8), 3)
    0.021
    """
    return scalar_or_array(ndtr(-np.asarray(hindsight_z(factor))), factor)
