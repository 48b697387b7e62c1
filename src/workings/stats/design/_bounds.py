"""Bounds at which the chance of crossing upwards, with no effect, is `level`."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.special import ndtr, ndtri, ndtri_exp

from workings.stats._arrays import Floats
from workings.stats._gaussian_walk import Crossings, Walk, point_of_no_return
from workings.stats._roots import rising_root

FARTHEST = 36  # The normal density underflows soon after this z.
_TINY = 1e-300


def shaped_bounds(
    times: Sequence[float], level: float, sides: int, delta: float
) -> tuple[Floats, Walk]:
    """Bounds proportional to time^(delta − 1/2)."""
    pattern = np.array(times) ** (delta - 0.5)
    pattern /= pattern.min()
    heights = pattern * np.sqrt(times)
    single, bonferroni = -float(ndtri(level)), -float(ndtri(level / len(times)))
    tried = []

    def excess(lowest: float) -> float:
        walk, bounds = Walk(times, FARTHEST), (lowest * heights).tolist()
        for time, bound in zip(times[:-1], bounds, strict=False):
            _keep(walk, time, bound, sides)
        tried.append(walk)
        return -float(ndtri(Crossings(walk, bounds).total_above())) - single

    guess = single + (bonferroni - single) * (0.1 + 2.4 * min(max(delta, 0), 0.55) ** 2)
    return pattern * rising_root(excess, guess, 1.08, single, bonferroni, 2e-8), tried[-1]


def spending_bounds(
    times: Sequence[float], log_totals: Floats, log_steps: Floats, sides: int
) -> tuple[Floats, Walk]:
    """Bounds found one look after another, each to spend its own step of the error."""
    # A bound lies between those of a single look that spends the total and that spends the step.
    lows, highs = (-ndtri_exp(log_totals)).tolist(), (-ndtri_exp(log_steps)).tolist()
    walk, heights, share = Walk(times, FARTHEST), [0.0], 0.5
    for look, (time, low, high) in enumerate(zip(times, lows, highs, strict=True)):
        root = math.sqrt(time)
        if high - low < 1e-9 or high > FARTHEST - 1:
            height = high * root
        else:
            ceiling = min(high * root, heights[-1] + high * walk.sds[look])
            guess = min((low + share * (high - low)) * root, ceiling)
            paths = walk.points[-1], walk.masses[-1], walk.sds[look]
            height = spend(*paths, float(log_steps[look]), guess, low * root, ceiling)
            share = (height / root - low) / (high - low)
        heights.append(height)
        if look < len(times) - 1:
            _keep(walk, time, height, sides)
    return heights[1:] / np.sqrt(times), walk


def _keep(walk: Walk, time: float, bound: float, sides: int) -> None:
    high, scale = min(bound, FARTHEST * math.sqrt(time)), math.sqrt(max(walk.times[-1], 1))
    walk.keep(-high if sides == 2 else point_of_no_return(time / scale**2) * scale, high)


def spend(
    points: Floats, mass: Floats, sd: float, log_step: float, height: float, low: float, high: float
) -> float:
    """The height from `low` to `high` that these paths pass in one step with a given chance.

    This is Halley's method on the logarithm of that chance, starting from `height`. It halves the
    range when a step would leave it, and ends at `low` if too few paths are left.
    """
    for _ in range(100):
        gaps = (points - height) / sd
        chance = float(mass.dot(ndtr(gaps))) + _TINY
        curve, scale = np.exp(gaps * gaps * -0.5), chance * math.sqrt(2 * math.pi)
        fall = float(mass.dot(curve)) / scale + _TINY
        bend = float(mass.dot(curve * gaps)) / scale + fall * fall
        newton = (math.log(chance) - log_step) / fall
        step = newton / min(max(1 + newton * bend / (2 * fall), 0.5), 2)
        if abs(step) < 2e-3:  # The error that remains is of the order of its cube.
            return min(max(height + step * sd, low), high)
        low, high = (height, high) if newton > 0 else (low, height)
        if high - low < 1e-9:
            return height
        height = height + step * sd if low < height + step * sd < high else (low + high) / 2
    raise ArithmeticError(f"no bound was found between {low} and {high}")
