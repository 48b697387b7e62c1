"""Two conversion rates."""

import math
from dataclasses import dataclass

from workings.stats import _normal as normal
from workings.stats._pooled_z import lift_interval, pooled_z_of_rates, unpooled_error
from workings.stats.compare._summaries import checked_counts


@dataclass(frozen=True)
class RateComparison:
    """B's rate against A's."""

    difference: float
    """B − A."""
    z: float
    """The pooled z statistic, positive when B is ahead."""
    p_value: float
    """Its two-sided p-value."""
    interval: tuple[float, float]
    """The usual confidence interval of the difference, which needs dozens of conversions in each
    arm. If an arm's rate is 0 or 1 that has no width to offer, and this is `interval_newcombe`."""
    interval_newcombe: tuple[float, float]
    """Newcombe's interval, from each arm's Wilson limits. Prefer it when conversions are few."""
    lift: float | None
    """B/A − 1; `None` if A has no conversions."""
    lift_interval: tuple[float, float] | None
    """Its interval, from the logarithm of the ratio; `None` if an arm has no conversions, or
    everybody has converted."""


def rates(a: tuple[int, int], b: tuple[int, int], *, alpha: float = 0.05) -> RateComparison:
    """Compare two conversion rates, in arms of any size, at one look that was fixed beforehand.

    >>> found = rates((1_500, 30_000), (1_650, 30_000))
    >>> round(found.p_value, 3), [round(end, 3) for end in found.lift_interval]
    (0.006, [0.028, 0.177])
    """
    (won_a, size_a), (won_b, size_b) = checked_counts("a", a), checked_counts("b", b)
    rate_a, rate_b, critical = won_a / size_a, won_b / size_b, normal.critical_z(alpha)
    difference, z = rate_b - rate_a, pooled_z_of_rates(rate_a, size_a, rate_b, size_b)
    under_a, over_a = _wilson_margins(rate_a, size_a, critical)
    under_b, over_b = _wilson_margins(rate_b, size_b, critical)
    newcombe = difference - math.hypot(under_b, over_a), difference + math.hypot(over_b, under_a)
    margin = critical * unpooled_error(rate_a, size_a, rate_b, size_b)
    varied = 0 < rate_a < 1 and 0 < rate_b < 1
    has_interval = won_a and won_b and min(rate_a, rate_b) < 1
    return RateComparison(
        difference=difference,
        z=z,
        p_value=float(normal.p_value(z)),
        interval=(difference - margin, difference + margin) if varied else newcombe,
        interval_newcombe=newcombe,
        lift=rate_b / rate_a - 1 if won_a else None,
        lift_interval=lift_interval(won_a, size_a, won_b, size_b, critical)
        if has_interval
        else None,
    )


def _wilson_margins(rate: float, size: int, z: float) -> tuple[float, float]:
    """How far Wilson's limits lie under and over the observed rate."""
    weight = z * z / size
    shift = (0.5 - rate) * weight / (1 + weight)
    radius = math.sqrt(weight * (rate * (1 - rate) + weight / 4)) / (1 + weight)
    return radius - shift, radius + shift
