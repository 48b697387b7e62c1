"""The chance that a test which is still running goes on to win."""

import math
from collections.abc import Sequence

import numpy as np

from workings.stats import _checks as check
from workings.stats._gaussian_walk import chance_above
from workings.stats.design._design import Design
from workings.stats.design._observed import Schedule


def conditional_power(
    plan: Design,
    look: int,
    z: float,
    drift: float | None = None,
    *,
    fractions: Sequence[float] | None = None,
) -> float:
    """The chance that B wins at some later look, given `z` at this one and a true effect.

    Looks count from 1. `drift` is the true effect as the mean z at the full sample: by default
    the planned one, 0 for no effect, and z/√fraction for the trend so far. Later futility bounds
    are obeyed. A test that B has won gives 1; one that A has won, or binding futility has ended, 0.
    `fractions` replace the planned looks as in `bounds_at`, and list those still to come as well.

    >>> from workings.stats.design import group_sequential
    >>> plan = group_sequential("spend-obrien-fleming", looks=5)
    >>> round(conditional_power(plan, 2, z=1), 2), round(conditional_power(plan, 2, 1, drift=0), 2)
    (0.66, 0.04)
    """
    schedule = Schedule.of(plan, fractions, final=True)
    mean = plan.drift if drift is None else check.finite("drift", drift)
    return _chance_of_winning(plan, schedule, look, z, mean, 0)


def predictive_power(
    plan: Design,
    look: int,
    z: float,
    prior: tuple[float, float] | None = None,
    *,
    fractions: Sequence[float] | None = None,
) -> float:
    """`conditional_power` averaged over the effects that are still plausible.

    `prior` is the mean and standard deviation of a normal belief about the drift, before the
    test. By default the belief is flat, so that only the test's own data count.

    >>> from workings.stats.design import group_sequential
    >>> plan = group_sequential("spend-obrien-fleming", looks=5)
    >>> round(predictive_power(plan, 2, z=1), 2), round(predictive_power(plan, 2, 1, (0, 2)), 2)
    (0.36, 0.23)
    """
    schedule = Schedule.of(plan, fractions, final=True)
    time = float(schedule.times[schedule.index(look)])
    mean, variance = check.finite("z", z) / math.sqrt(time), 1 / time
    if prior is not None:
        pair = check.pair("prior", prior, "the drift's mean, its standard deviation")
        centre, sd = check.finite("prior's mean", pair[0]), check.positive("prior's sd", pair[1])
        shrinkage = (sd / math.hypot(sd, math.sqrt(variance))) ** 2
        mean, variance = centre + shrinkage * (mean - centre), shrinkage * variance
    return _chance_of_winning(plan, schedule, look, z, mean, variance)


def _chance_of_winning(
    plan: Design, schedule: Schedule, look: int, z: float, mean: float, variance: float
) -> float:
    """The chance of a later win when the drift is normal, with this mean and variance."""
    now, z = schedule.index(look), check.finite("z", z)
    if now == schedule.times.size - 1:
        check.refuse("look", look, "must come before the last look")
    if z >= schedule.upper[now]:
        return 1.0
    if z <= schedule.lower[now] and (plan.sides == 2 or plan.binding):
        return 0.0
    later = slice(now + 1, None)
    waits = schedule.times[later] - schedule.times[now]
    expected = z * math.sqrt(schedule.times[now]) + mean * waits
    # A walk with a random drift, divided by this scale, is a plain walk on a slower clock.
    scale = 1 + variance * waits
    lower, upper = (
        (bounds[later] * np.sqrt(schedule.times[later]) - expected) / scale
        for bounds in (schedule.lower, schedule.upper)
    )
    return chance_above(waits / scale, lower, upper)
