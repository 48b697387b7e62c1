"""How many runs a difference needs, when runs are independent and normal."""

import math

from scipy.special import nctdtr, stdtrit

from workings.stats import _normal as normal
from workings.stats._checks import count, finite, non_negative, positive, probability, refuse

MOST_RUNS = 10**12


def standard_error(
    noise: float, runs: int, *, correlation: float = 0.0, floor: float = 0.0
) -> float:
    """The standard error of the difference between two versions with `runs` runs each.

    `noise` is the standard deviation of one run, and `correlation` that within a pair of runs.
    `floor` is the standard deviation of an error in the difference that all runs share, such as
    the luck of one build, which no number of runs averages out.

    >>> standard_error(8, 32), round(standard_error(8, 10**6, floor=1), 3)
    (2.0, 1.0)
    """
    correlation = finite("correlation", correlation, least=-1, under=1)
    spread = positive("noise", noise) * math.sqrt(2 * (1 - correlation) / count("runs", runs))
    return math.hypot(spread, non_negative("floor", floor))


def half_width(
    noise: float, runs: int, *, alpha: float = 0.05, correlation: float = 0.0, floor: float = 0.0
) -> float:
    """How far the interval of a difference reaches either side, with known noise.

    Parameters are as in `standard_error`.

    >>> round(half_width(8, 3), 1), round(half_width(8, 12), 1)
    (12.8, 6.4)
    """
    return normal.critical_z(alpha) * standard_error(
        noise, runs, correlation=correlation, floor=floor
    )


def p_value(difference: float, noise: float, runs: int) -> float:
    """The two-sided p-value of a difference between means of `runs` runs, with known noise.

    >>> round(p_value(6, noise=8, runs=3), 2)
    0.36
    """
    return float(normal.p_value(finite("difference", difference) / standard_error(noise, runs)))


def power(
    effect: float, noise: float, runs: int, *, alpha: float = 0.05, known_noise: bool = True
) -> float:
    """The chance that `runs` runs of each version make a true difference significant.

    With `known_noise=False` the noise is estimated from the runs, by Student's t-test.

    >>> round(power(6, noise=8, runs=3), 2), round(power(6, 8, 3, known_noise=False), 2)
    (0.15, 0.11)
    """
    shift = abs(finite("effect", effect)) / standard_error(noise, runs)
    if known_noise:
        return float(normal.power(shift, normal.critical_z(alpha)))
    df = 2 * count("runs", runs, least=2) - 2
    tails = nctdtr(df, [-shift, shift], stdtrit(df, probability("alpha", alpha) / 2))
    # SciPy gives NaN for a tail too small to compute, which only the far one can be.
    return min(1.0, float(tails[0]) + (0.0 if math.isnan(tails[1]) else float(tails[1])))


def runs_needed(
    effect: float,
    noise: float,
    *,
    alpha: float = 0.05,
    power: float = 0.8,
    correlation: float = 0.0,
) -> int:
    """The runs of each version needed to find a difference, with known noise, rounded up.

    `correlation` is that within a pair of interleaved runs. Estimating the noise from the runs
    costs about one more.

    >>> runs_needed(6, noise=8), runs_needed(6, noise=8, correlation=0.75)
    (28, 7)
    """
    if (gap := abs(finite("effect", effect))) == 0:
        refuse("effect", effect, "must not be 0")
    one_run = detectable(noise, 1, alpha=alpha, power=power, correlation=correlation)
    if one_run > gap * math.sqrt(MOST_RUNS):
        refuse("effect", effect, f"must be large enough to need at most {MOST_RUNS:,} runs")
    return normal.sample_size(one_run, gap)


def detectable(
    noise: float, runs: int, *, alpha: float = 0.05, power: float = 0.8, correlation: float = 0.0
) -> float:
    """The smallest difference that `runs` runs of each version find with this power.

    >>> round(detectable(8, 3), 1)
    18.3
    """
    return normal.needed_effect(alpha, power) * standard_error(noise, runs, correlation=correlation)
