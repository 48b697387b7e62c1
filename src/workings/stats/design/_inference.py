"""Estimates, intervals and p-values that allow for the looks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from workings.stats import _checks as check
from workings.stats._arrays import Floats
from workings.stats._gaussian_walk import chance_above
from workings.stats._roots import rising_root
from workings.stats.design._bounds import FARTHEST
from workings.stats.design._design import Design
from workings.stats.design._observed import Schedule


@dataclass(frozen=True)
class Inference:
    """What a stopped test shows. Effects are drifts: to get the metric's own units, multiply them
    by the standard error at the stop and by the root of the fraction seen."""

    p_value: float
    """The chance, with no effect, of a stop at least this extreme; one- or two-sided as planned."""
    estimate: float
    """The median-unbiased effect: it is too high as often as too low."""
    interval: tuple[float, float]
    """The confidence interval. Each end is wrong with chance alpha / sides."""


def after_stop(
    plan: Design,
    look: int,
    z: float,
    *,
    fractions: Sequence[float] | None = None,
    obeyed: bool = False,
) -> Inference:
    """The p-value, estimate and interval of a test that ended with `z` at this look, from 1.

    Outcomes are ordered stagewise: an earlier win is more extreme than any later one. So a win
    always has a p-value within alpha and an interval clear of zero, and neither needs looks that
    never happened. A stop for non-binding futility just before the end can narrowly have them too.

    Futility bounds that are not binding are left out, as if you would never give up. If you would
    have given up at any of them, pass `obeyed=True`: it raises the estimate and the top of the
    interval, which are otherwise too low too often.

    `fractions` are the looks that really happened, as in `bounds_at`. Without them, `z` must have
    crossed a bound, or the look be the plan's last.

    >>> from workings.stats.design import group_sequential
    >>> found = after_stop(group_sequential("pocock", looks=5), look=3, z=2.6)
    >>> round(found.p_value, 3), round(found.estimate, 2), [round(end, 2) for end in found.interval]
    (0.032, 3.13, [0.29, 5.75])
    """
    schedule = Schedule.of(plan, fractions)
    stop, z = schedule.index(look), _checked_z(z)
    cut_short = fractions is not None and stop == schedule.times.size - 1
    if schedule.lower[stop] + 1e-6 < z < schedule.upper[stop] - 1e-6 and not (
        cut_short or schedule.times[stop] >= 1
    ):
        check.refuse(
            "z",
            z,
            f"crosses no bound at look {look}, so the test goes on; use repeated_interval, or "
            "if it was cut short here, give the fractions of its looks",
        )
    return infer(plan, schedule, stop, z, obeyed)


def infer(plan: Design, schedule: Schedule, stop: int, z: float, obeyed: bool) -> Inference:
    times = schedule.times[: stop + 1]
    roots = np.sqrt(times)
    # The p-value and the bottom of the interval use only the bounds that alpha rests on, so that
    # they never contradict a win.
    strict = lower = schedule.lower[: stop + 1] * roots
    if plan.sides == 1 and not plan.binding:
        strict = np.full(times.size, -np.inf)
        lower = lower if obeyed else strict
    # A two-sided test is symmetric, so a lead for A is solved as one for B. Tails stay accurate.
    sign = -1 if plan.sides == 2 and z < 0 else 1
    upper = np.append(schedule.upper[:stop], sign * z) * roots

    def more_extreme(lower: Floats, drift: float, cutoff: float = 7.5) -> float:
        return chance_above(times, lower - drift * times, upper - drift * times, cutoff)

    def drift_at(lower: Floats, score: float) -> float:
        """The drift at which a more extreme stop has the chance Φ(score)."""
        guess, limit = (sign * z + score) / roots[-1], (abs(z) + 2 * FARTHEST) / roots[0]

        def excess(drift: float) -> float:
            return float(ndtri(more_extreme(lower, drift))) - score

        return sign * float(rising_root(excess, guess, roots[-1], -limit, limit, 1e-9))

    tail, score = more_extreme(strict, 0, FARTHEST), float(ndtri(plan.alpha / plan.sides))
    p_value = tail if plan.sides == 1 else 2 * min(tail, 1 - tail)
    interval = drift_at(strict, sign * score), drift_at(lower, -sign * score)
    return Inference(p_value, drift_at(lower, 0), interval)


def repeated_interval(
    plan: Design, look: int, z: float, *, fractions: Sequence[float] | None = None
) -> tuple[float, float]:
    """An interval for the drift that may be read at every look, whether or not the test stops.

    Each end is wrong at one or more looks with chance at most alpha / sides. It is wider than that
    of `after_stop`. Binding futility lowers the bounds, and then the guarantee is exact only for no
    effect and a test that gives up when told. `look` and `fractions` are as in `after_stop`.

    >>> from workings.stats.design import group_sequential
    >>> [round(end, 2) for end in repeated_interval(group_sequential("pocock", 5), look=3, z=2.6)]
    [0.24, 6.47]
    """
    schedule = Schedule.of(plan, fractions)
    return repeated(schedule, schedule.index(look), _checked_z(z))


def repeated(schedule: Schedule, index: int, z: float) -> tuple[float, float]:
    bound, root = float(schedule.upper[index]), math.sqrt(schedule.times[index])
    return (z - bound) / root, (z + bound) / root


def _checked_z(z: float) -> float:
    return check.finite("z", z, least=-(10**6), most=10**6)
