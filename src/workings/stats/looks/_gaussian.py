"""Repeated looks in the Gaussian limit, where only their timing matters."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workings.stats import _checks as check
from workings.stats import _normal as normal
from workings.stats._arrays import Floats
from workings.stats._exits import Exits, conditional_mean
from workings.stats._gaussian_walk import Crossings, Walk, heights, point_of_no_return, walk_between
from workings.stats._schedule import bounds_of, fractions_of
from workings.stats.looks._grid import first_crossings

MOST_EVEN_LOOKS = 100_000
MOST_LOOKS = 1_000


@dataclass(frozen=True)
class GaussianExits(Exits):
    """When a Gaussian test stops, and what its winners report."""

    winner_drift: float
    """The mean estimate of the drift among tests that stop with B ahead; NaN if almost none do."""
    winner_drift_by_look: Floats
    """The same mean for the winners of each look."""


@dataclass(frozen=True)
class RunningDensity:
    """Where the tests that reach a look stand, before that look stops any."""

    z: Floats
    """Evenly spaced values of the z statistic."""
    density: Floats
    """A row for each look. Its area is the chance of reaching that look."""


def crossing_probability(looks: int | Sequence[float], z: float = 1.96, sides: int = 2) -> float:
    """The chance that a test with no real effect reaches `z` at one or more of its looks.

    Exact to 1e-7 in the Gaussian limit. `looks` is a count of evenly spaced looks, up to
    100,000, or a list of information fractions as for `exits`.

    >>> round(crossing_probability(30), 4)
    0.2801
    """
    if check.as_list(looks) is not None or check.as_list(z) is not None:
        return exits(looks, z, sides).probability
    return float(crossing_curve(check.count("looks", looks), z, sides)[-1])


def crossing_curve(looks: int, z: float = 1.96, sides: int = 2) -> Floats:
    """The chance of a false winner within 1, 2, 3 and so on evenly spaced looks.

    Item `k - 1` is `crossing_probability(k)`, and the whole curve costs no more than its last
    item. At most 100,000 looks.

    >>> crossing_curve(5).round(3).tolist()
    [0.05, 0.083, 0.107, 0.126, 0.142]
    """
    looks = check.count("looks", looks, most=MOST_EVEN_LOOKS)
    z, sides = check.positive("z", z), check.sides(sides)
    chances = first_crossings(looks, z, sides)
    chances[0] = normal.p_value(z, sides)
    # No look stops more tests than the first, however small that chance is beside grid error.
    return chances.clip(0, chances[0]).cumsum().clip(0, 1)


def exits(
    looks: int | Sequence[float],
    z: float | Sequence[float] = 1.96,
    sides: int = 2,
    drift: float = 0,
) -> GaussianExits:
    """The chance that a test stops at each look, for any bounds, timing and true effect.

    `looks` is a count, up to 1,000, or information fractions that rise to 1 in steps of at
    least 0.0001. `z` is one bound, or one for each look, where infinity means no stop. `drift`
    is the mean of z at the full sample (see `power.drift`). Exact to 1e-7 in the Gaussian limit.

    >>> round(exits(30).share_by(7), 2)
    0.59
    >>> round(exits([0.5, 1], z=[2.8, 1.98], drift=2.8).prob_upper, 3)
    0.796
    """
    walk, upper, lower = _walk(looks, z, sides, drift)
    times, crossings = np.array(walk.times), Crossings(walk, upper, lower)
    above = crossings.above()
    estimates = crossings.height_above() / times + drift * above
    return GaussianExits(
        fractions=times,
        upper=above,
        lower=crossings.below(),
        winner_drift=float(conditional_mean(estimates.sum(), above.sum())),
        winner_drift_by_look=conditional_mean(estimates, above),
    )


def running_densities(
    looks: int | Sequence[float], z: float | Sequence[float] = 1.96, points: int = 201
) -> RunningDensity:
    """The recursion made visible: the density of z at each look among tests not yet stopped.

    The test is two-sided, with no real effect, and z runs from −4 to 4 in at most 2,001
    `points`. `looks` and `z` are as for `exits`; `looks × points` may be up to 250,000.

    >>> running_densities(3).density[:, 100].round(3).tolist()
    [0.399, 0.397, 0.392]
    """
    most = min(2_001, 250_000 // len(fractions_of(looks, MOST_LOOKS)))
    grid = np.linspace(-4, 4, check.count("points", points, least=2, most=most), dtype=float)
    walk = _walk(looks, z, 2, 0)[0]
    rows = []
    for time, sd, places, mass in zip(walk.times, walk.sds, walk.points, walk.masses, strict=True):
        steps = (grid[:, None] * math.sqrt(time) - places) / sd
        rows.append(normal.density(steps) @ mass * math.sqrt(time) / sd)
    return RunningDensity(grid, np.array(rows))


def _walk(looks: object, z: object, sides: int, drift: float) -> tuple[Walk, Floats, Floats]:
    """The walk of a test, and the heights of its upper and lower bounds."""
    times = np.array(fractions_of(looks, MOST_LOOKS))
    bounds = np.minimum(bounds_of(z, len(times)), 1e9)
    drift = check.finite("drift", drift, least=-(10**6), most=10**6)
    upper = heights(bounds, times, drift)
    lower = heights(-bounds if check.sides(sides) == 2 else -math.inf, times, drift)
    lowest = -math.inf if sides == 2 else float(upper.min())
    floor = [point_of_no_return(time, lowest) for time in times.tolist()]
    return walk_between(times, np.maximum(lower, floor), upper, cutoff=7), upper, lower
