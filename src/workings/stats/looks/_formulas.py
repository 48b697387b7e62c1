"""The closed forms: one z-test, its noise, and how much two looks have in common."""

import math
from dataclasses import dataclass

from workings.stats import _checks as check
from workings.stats import _normal as normal
from workings.stats._pooled_z import lift_interval, pooled_error, pooled_z_of_rates, unpooled_error


def critical_z(alpha: float = 0.05, sides: int = 2) -> float:
    """The z that a single look must reach to be significant at level `alpha`.

    >>> round(critical_z(0.05), 4), round(critical_z(0.05, sides=1), 4)
    (1.96, 1.6449)
    """
    return normal.critical_z(alpha, sides)


def confidence(z: float, sides: int = 2) -> float:
    """One minus the p-value of `z`: the "confidence" that a testing dashboard shows.

    >>> round(confidence(2.413), 3)
    0.984
    """
    return normal.confidence(z, sides)


def independent_looks(looks: int, alpha: float = 0.05) -> float:
    """The chance of at least one false winner if every look had fresh data of its own.

    >>> round(independent_looks(30), 3)
    0.785
    """
    return -math.expm1(check.count("looks", looks) * math.log1p(-check.probability("alpha", alpha)))


def shared_data(first: float, second: float) -> float:
    """The share of the later look's data that the earlier look had already seen.

    A look is given by its number, if looks are evenly spaced, or else by its sample size.

    >>> shared_data(19, 20)
    0.95
    """
    early, late = sorted((check.positive("first", first), check.positive("second", second)))
    return early / late


def correlation(first: float, second: float) -> float:
    """The correlation between the z statistics of two looks: the root of their shared data.

    >>> round(correlation(29, 30), 3)
    0.983
    """
    return math.sqrt(shared_data(first, second))


def lift_noise(rate: float, visitors: float, alpha: float = 0.05) -> float:
    """How large a lift, up or down, two identical pages show by chance in all but `alpha` of tests.

    This is the normal approximation, as a share of the true rate, for `visitors` per arm.

    >>> round(lift_noise(0.05, 1_000), 2), round(lift_noise(0.05, 30_000), 2)
    (0.38, 0.07)
    """
    rate, visitors = check.probability("rate", rate), check.positive("visitors", visitors)
    return normal.critical_z(alpha) * unpooled_error(rate, visitors, rate, visitors) / rate


@dataclass(frozen=True)
class ZTest:
    """B against A, on the counts so far."""

    lift: float
    """B's observed rate over A's, minus one."""
    standard_error: float
    """The pooled standard error of the difference between the two rates."""
    z: float
    """That difference over its standard error, positive when B is ahead."""
    p_value: float
    """The two-sided p-value of `z`."""
    interval: tuple[float, float]
    """A confidence interval for the true lift, by the normal approximation to the log ratio."""


def z_test(a: int, b: int, visitors: int, alpha: float = 0.05) -> ZTest:
    """The pooled z-test of `b` conversions against `a`, each out of `visitors`.

    Each arm needs a visitor who converts and one who does not. The interval misses the true
    lift in about `alpha` of tests; on a borderline result it may disagree with the p-value.

    >>> test = z_test(50, 60, visitors=1_000)
    >>> round(test.z, 2), round(test.p_value, 2), [round(end, 2) for end in test.interval]
    (0.98, 0.33, [-0.17, 0.73])
    """
    visitors = check.count("visitors", visitors, least=2)
    a, b = check.count("a", a, most=visitors - 1), check.count("b", b, most=visitors - 1)
    arms = a / visitors, visitors, b / visitors, visitors
    z = pooled_z_of_rates(*arms)
    return ZTest(
        lift=b / a - 1,
        standard_error=pooled_error(*arms),
        z=z,
        p_value=float(normal.p_value(z)),
        interval=lift_interval(a, visitors, b, visitors, normal.critical_z(alpha)),
    )
