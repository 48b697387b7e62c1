"""Repeated pooled z-tests on two arms of real, whole visitors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workings.stats import _checks as check
from workings.stats._arrays import Floats, Integers
from workings.stats._exits import Exits, conditional_mean
from workings.stats._pooled_z import critical_counts
from workings.stats._schedule import bounds_of, lifted, sizes_of
from workings.stats._two_arms import MOST_LOOKS, MOST_WORK, Rule, Stops, check_size, stops
from workings.stats.looks._every_visitor import null_stops


@dataclass(frozen=True)
class BinomialExits(Exits):
    """When a test of two conversion rates stops, and what its winners report."""

    visitors: Integers
    """Visitors per arm at each look."""
    winner_lift: float
    """The mean observed difference, over A's true rate, when B wins; NaN if it hardly can."""
    winner_lift_by_look: Floats
    """The same mean for the winners of each look."""

    @property
    def mean_visitors(self) -> float:
        """The mean number of visitors per arm; a test that never stops uses them all."""
        return self.mean_fraction * int(self.visitors[-1])


def binomial_crossing_probability(
    rate: float, visitors: int, looks: int | Sequence[float], z: float | Sequence[float] = 1.96
) -> float:
    """The exact chance that two identical pages differ significantly at one or more looks.

    Each arm grows to `visitors`, and every look is a two-sided pooled z-test. The parameters
    and limits are those of `binomial_exits`.

    >>> round(binomial_crossing_probability(0.05, 30_000, looks=5), 4)
    0.1417
    """
    return binomial_exits(rate, visitors, looks, z).probability


def binomial_exits(
    rate: float,
    visitors: int,
    looks: int | Sequence[float],
    z: float | Sequence[float] = 1.96,
    lift: float = 0,
    sides: int = 2,
) -> BinomialExits:
    """The exact chance that a pooled z-test stops at each look, and the lift that it then shows.

    A converts at `rate` and B at `rate × (1 + lift)`; each arm grows to `visitors`. `looks` is a
    count, up to one per visitor, or a list of fractions; sizes round half to even. `z` is one
    bound or one for each look. With `sides=1`, only B can win.

    Exact to 1e-7. The variance `visitors × rate × (1 − rate)` may be up to 100,000, the looks
    up to 100,000, and their product up to 10 million, or 100 million for a two-sided look after
    every visitor with no lift and one `z` of at most 4. Thousands of looks take seconds;
    `simulate_crossing` is quicker there.

    >>> test = binomial_exits(0.05, 30_000, looks=30, lift=0.1)
    >>> round(test.prob_upper, 2), round(test.winner_lift, 2)
    (0.87, 0.19)
    """
    rate = check.probability("rate", rate)
    sizes = sizes_of(visitors, looks, MOST_LOOKS)
    bounds, rate_b = bounds_of(z, len(sizes)), lifted(rate, lift)
    sides = check.sides(sides)
    if len(sizes) == sizes[-1] and lift == 0 and sides == 2 and min(bounds) == max(bounds) <= 4:
        check_size(sizes, [rate], 10 * MOST_WORK)
        return exits_from(null_stops(rate, sizes[-1], bounds[0]), sizes, rate)
    return exits_from(stops(_z_rule(bounds, sides), sizes, rate, [rate_b]), sizes, rate)


def _z_rule(bounds: Sequence[float], sides: int) -> Rule:
    def rule(look: int, size: int, b: Integers) -> tuple[Integers, Integers]:
        low, high = critical_counts(b, size, size, bounds[look])
        return low, high if sides == 2 else b + size + 1

    return rule


def exits_from(result: Stops, sizes: Sequence[int], rate: float) -> BinomialExits:
    visitors, wins = np.array(sizes), result.b_wins[0]
    lifts = result.b_lead[0] / (visitors * rate)
    return BinomialExits(
        fractions=visitors / sizes[-1],
        upper=wins,
        lower=result.a_wins[0],
        visitors=visitors,
        winner_lift=float(conditional_mean(lifts.sum(), wins.sum())),
        winner_lift_by_look=conditional_mean(lifts, wins),
    )
