"""A coin tested once, after a number of tosses fixed beforehand."""

import math

import numpy as np

from workings.stats import _normal as normal
from workings.stats._arrays import Numbers, numbers, scalar_or_array
from workings.stats._checks import count, one_of, probability, refuse
from workings.stats._counts import outcome, toss_counts
from workings.stats.coin._rules import chance_once, least_lead, z_rule


def z_score(heads: Numbers, tosses: Numbers) -> Numbers:
    """How many standard errors a count of heads lies from a fair coin's: (heads − tails) / √n.

    >>> z_score(60, 100)
    2.0
    """
    h, n = outcome(heads, tosses)
    return scalar_or_array((2 * h - n) / np.sqrt(n), heads)


def significant_once(tosses: Numbers, z: float = 1.96, bias: float = 0.5) -> Numbers:
    """The exact chance that a coin tested once, at the end, looks significantly unfair.

    This is the test's size for a fair coin and its power for any other `bias`. Both are a
    sawtooth in `tosses`, which may be an array, up to 1e9.

    >>> significant_once(np.array([10, 16])).round(4).tolist()
    [0.0215, 0.0768]
    """
    return scalar_or_array(chance_once(z_rule(z), tosses, bias), tosses)


def heads_for_significance(tosses: Numbers, z: float = 1.96) -> Numbers:
    """The fewest heads that make a coin look significantly biased towards heads.

    It exceeds `tosses` when no result is enough. `tosses` may be an array, up to 1e9.

    >>> heads_for_significance(100)
    60
    """
    n = toss_counts(tosses)
    return scalar_or_array((n.astype(int) + least_lead(z_rule(z), n) + 1) // 2, tosses)


def sample_size(
    bias: float,
    alpha: float = 0.05,
    power: float = 0.8,
    *,
    null: float = 0.5,
    sides: int = 2,
    variance: str = "each",
) -> int:
    """The tosses that a single test needs to tell a biased coin from a fair one.

    It uses the normal approximation, rounded up. `null` is the chance of heads being tested. With
    `variance="each"` each hypothesis has its own variance; `"alternative"` is the shortcut that
    uses the biased coin's for both.

    >>> sample_size(0.55), sample_size(0.55, power=0.5)
    (783, 385)
    """
    bias, null = probability("bias", bias), probability("null", null)
    if bias == null:
        refuse("bias", bias, f"must differ from null={null}")
    spread = math.sqrt(bias * (1 - bias))
    each = one_of("variance", variance, ("each", "alternative")) == "each"
    null_spread = math.sqrt(null * (1 - null)) if each else spread
    needed = normal.needed_effect(alpha, power, sides, null_spread, spread)
    return normal.sample_size(needed, bias - null)


def iterated_logarithm(tosses: Numbers) -> Numbers:
    """Khinchin's envelope √(2 ln ln n) for a fair coin's z-score.

    It describes the limit only: z exceeds any smaller multiple of it infinitely often, and any
    larger one finitely often. `tosses` is at least 3 and may be an array.

    >>> round(iterated_logarithm(100_000), 2)
    2.21
    """
    return scalar_or_array(np.sqrt(2 * np.log(np.log(numbers("tosses", tosses, least=3)))), tosses)


def iterated_logarithm_reaches(z: Numbers) -> Numbers:
    """The number of tosses at which the envelope √(2 ln ln n) equals a given z-score.

    Nothing happens to the coin there: the number shows how slowly the envelope rises. `z` is at
    most 3.6, past which the answer overflows.

    >>> round(iterated_logarithm_reaches(1.96))
    922
    """
    return scalar_or_array(np.exp(np.exp(numbers("z", z, least=0, most=3.6) ** 2 / 2)), z)


def share_error(share: float, runs: int) -> float:
    """The standard error of a share that is estimated from independent runs.

    >>> round(share_error(0.5, 2000), 4)
    0.0112
    """
    share = probability("share", share, ends=True)
    return math.sqrt(share * (1 - share) / count("runs", runs))
