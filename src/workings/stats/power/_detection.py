"""The chance that one pooled z-test is significant: exact, and by a shortcut."""

from dataclasses import dataclass

import numpy as np

from workings.stats import _checks as check
from workings.stats import _normal as normal
from workings.stats._arrays import Numbers, numbers, scalar_or_array
from workings.stats._counts import binomial_chances, likely_counts
from workings.stats._pooled_z import critical_counts, pooled_z_of_rates, unpooled_error
from workings.stats._schedule import lifted

MOST_VISITORS = 10**9


@dataclass(frozen=True)
class Holdout:
    """What a small group kept on the old page can reveal about a change already shipped."""

    held_out: int
    """Visitors who stay on the old page."""
    shipped: int
    """Visitors who get the new one."""
    power: float
    """The exact chance of a significant difference."""
    shortcut: float
    """That chance according to `shortcut_power`."""


def exact_power(
    rate: float,
    lift: float,
    visitors: int,
    alpha: float = 0.05,
    sides: int = 2,
    visitors_b: int | None = None,
) -> float:
    """The exact chance that one pooled z-test is significant, summed over every outcome.

    A has `visitors` at `rate`; B has as many, or `visitors_b`, at `rate × (1 + lift)`. Two sides
    count a significant result in either direction; one side counts only B ahead, and needs
    `alpha` under a half. At most a billion visitors per arm.

    >>> round(exact_power(0.05, 0.1, 31_234), 4)
    0.8002
    """
    rate, size_a, rate_b, size_b = _arms(rate, lift, visitors, visitors_b)
    z = normal.critical_z(alpha, sides)
    if z <= 0:
        check.refuse("alpha", alpha, "must be under 0.5 for a one-sided test")
    a = likely_counts(size_a, rate, rate)
    b = likely_counts(size_b, rate_b, rate_b)
    low, high = critical_counts(np.arange(b.start, b.stop), size_b, size_a, z)
    under = np.append(0, binomial_chances(size_a, rate, a).cumsum())
    significant = under.take(low + 1 - a.start, mode="clip")
    if sides == 2:
        significant += under[-1] - under.take(high - a.start, mode="clip")
    return min(float(binomial_chances(size_b, rate_b, b) @ significant), 1.0)


def shortcut_power(
    rate: float,
    lift: float,
    visitors: int,
    alpha: float = 0.05,
    sides: int = 2,
    visitors_b: int | None = None,
) -> float:
    """Power by a common shortcut, which uses the pooled standard error even when rates differ.

    It errs when the arms differ in size. The parameters are those of `exact_power`.

    >>> round(shortcut_power(0.05, -0.2, 6_000, visitors_b=54_000), 3)
    0.96
    """
    shift = pooled_z_of_rates(*_arms(rate, lift, visitors, visitors_b))
    return float(normal.power(shift, normal.critical_z(alpha, sides), sides))


def drift(rate: float, lift: float, visitors: int) -> float:
    """The z that a real `lift` is expected to show after `visitors` per arm.

    It carries a test of two rates over to the Gaussian limit, as `drift` in `looks.exits`.

    >>> round(drift(0.05, 0.1, 30_000), 2)
    2.75
    """
    return pooled_z_of_rates(*_arms(rate, lift, visitors))


def lift_density(observed: Numbers, rate: float, lift: float, visitors: int) -> Numbers:
    """The bell curve of the lift that a test shows, when the true one is `lift`.

    This is the normal approximation for the observed difference over A's true rate, after
    `visitors` per arm. `observed` is one lift or an array of them.

    >>> lift_density(np.array([0, 0.1]), 0.05, lift=0.1, visitors=30_000).round(2).tolist()
    [0.25, 10.95]
    """
    sd = unpooled_error(*_arms(rate, lift, visitors)) / rate
    z = (numbers("observed", observed) - lift) / sd
    return scalar_or_array(normal.density(z) / sd, observed)


def holdout(
    rate: float, lift: float, total_visitors: int, share: float = 0.1, alpha: float = 0.05
) -> Holdout:
    """The chance that keeping a `share` of all visitors on the old page reveals a real change.

    The test is one two-sided pooled z-test. At most a billion visitors.

    >>> round(holdout(0.05, lift=-0.2, total_visitors=60_000).power, 3)
    0.947
    """
    total = check.count("total_visitors", total_visitors, least=2, most=MOST_VISITORS)
    held_out = round(total * check.probability("share", share))
    if not 0 < held_out < total:
        check.refuse("share", share, f"must leave some of the {total:,} visitors on each page")
    test = rate, lift, held_out, alpha, 2, total - held_out
    return Holdout(held_out, total - held_out, exact_power(*test), shortcut_power(*test))


def _arms(
    rate: float, lift: float, visitors: int, visitors_b: int | None = None
) -> tuple[float, int, float, int]:
    """A's rate and size, then B's."""
    rate = check.probability("rate", rate)
    size_a = size_b = check.count("visitors", visitors, most=MOST_VISITORS)
    if visitors_b is not None:
        size_b = check.count("visitors_b", visitors_b, most=MOST_VISITORS)
    return rate, size_a, lifted(rate, lift), size_b
