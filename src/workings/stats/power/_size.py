"""Sample size and duration, by the normal approximation to the pooled z-test."""

import math

from workings.stats import _checks as check
from workings.stats import _normal as normal
from workings.stats._pooled_z import pooled_error, unpooled_error
from workings.stats._roots import rising_root
from workings.stats._schedule import lifted


def sample_size(
    rate: float, lift: float, alpha: float = 0.05, power: float = 0.8, sides: int = 2
) -> int:
    """The visitors per arm that one look needs to detect a relative `lift`, rounded up.

    This is the usual normal approximation; `exact_power` tells how well it holds. `power` must
    exceed `alpha`, which is at most 0.5, and `lift` must not be 0.
    A one-sided test looks in the direction of `lift`.

    >>> sample_size(0.05, lift=0.1)
    31234
    """
    return normal.round_up(_unrounded(rate, lift, alpha, power, sides))


def sample_ratio(
    rate: float, lift: float, alpha: float = 0.05, power: float = 0.8, sides: int = 2
) -> float:
    """The sample that a standard needs, relative to a two-sided 5% test with 80% power.

    >>> round(sample_ratio(0.05, 0.1, alpha=0.1, power=0.5), 3)
    0.345
    """
    return _unrounded(rate, lift, alpha, power, sides) / _unrounded(rate, lift, 0.05, 0.8, 2)


def duration(visitors: float, per_day: float) -> int:
    """The whole days that an arm takes to collect `visitors`, at `per_day` visitors a day.

    >>> duration(sample_size(0.05, 0.1), per_day=1_000)
    32
    """
    days = check.positive("visitors", visitors) / check.positive("per_day", per_day)
    return normal.round_up(days)


def detectable_lift(
    rate: float, visitors: float, alpha: float = 0.05, power: float = 0.8, sides: int = 2
) -> float:
    """The smallest relative improvement that `visitors` per arm detect: `sample_size` reversed.

    Too few visitors to detect any lift at all are refused.

    >>> round(detectable_lift(0.05, 31_234), 4)
    0.1
    """
    rate, root = check.probability("rate", rate), math.sqrt(check.positive("visitors", visitors))

    def surplus(difference: float) -> float:
        return difference * root - _needed_effect(rate, rate + difference, alpha, power, sides)

    if surplus(1 - rate) <= 0:
        check.refuse("visitors", visitors, "too few to detect any lift with this power")
    guess = _needed_effect(rate, rate, alpha, power, sides) / root
    return rising_root(surplus, guess, root, 0, 1 - rate, min(guess, 1) * 1e-12) / rate


def _unrounded(rate: float, lift: float, alpha: float, power: float, sides: int) -> float:
    rate = check.probability("rate", rate)
    rate_b = lifted(rate, lift)
    if abs(rate * lift) < 1e-100:
        check.refuse("lift", lift, "must not be 0: no sample can detect no difference")
    return (_needed_effect(rate, rate_b, alpha, power, sides) / (rate * lift)) ** 2


def _needed_effect(a: float, b: float, alpha: float, power: float, sides: int) -> float:
    """What the difference, times the root of the sample size, must reach."""
    if check.probability("alpha", alpha) > 0.5:
        check.refuse("alpha", alpha, "must be at most 0.5; it is the chance of a false winner")
    sds = pooled_error(a, 1, b, 1), unpooled_error(a, 1, b, 1)
    return normal.needed_effect(alpha, power, sides, *sds)
