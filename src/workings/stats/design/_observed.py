"""A plan's bounds at the looks that really happened."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workings.stats import _checks as check
from workings.stats._arrays import Floats
from workings.stats._schedule import rising_fractions
from workings.stats.design import _rules
from workings.stats.design._bounds import spending_bounds
from workings.stats.design._design import MOST_LOOKS, Design, lower_bounds
from workings.stats.design._futility import FutilitySearch

LONGEST_OVERRUN = 100


@dataclass(frozen=True)
class Schedule:
    """The fraction of the planned sample, and the z-scores that stop the test, at each look."""

    times: Floats
    upper: Floats
    lower: Floats

    @classmethod
    def of(cls, plan: Design, fractions: object = None, final: bool = False) -> "Schedule":
        """The planned looks, or else those at `fractions`."""
        check.instance("plan", plan, Design, "the result of group_sequential")
        times, upper, lower = plan.fractions, plan.bounds, plan.futility_bounds
        if fractions is not None:
            times = tuple(rising_fractions("fractions", fractions, MOST_LOOKS))
            if plan.rule in _rules.SHAPED and np.array_equal(times, plan.fractions[: len(times)]):
                upper, lower = upper[: len(times)], lower and lower[: len(times)]
            else:
                upper, lower = _spent(plan, times, final)
        return cls(np.array(times), np.array(upper), lower_bounds(upper, lower, plan.sides))

    def index(self, look: object) -> int:
        return check.count("look", look, most=self.times.size) - 1


def require_spending(plan: Design) -> None:
    check.instance("plan", plan, Design, "the result of group_sequential")
    if plan.rule not in _rules.SPENDING:
        remedy = 'holds only at the planned looks; plan with a "spend-" rule, which allows any'
        check.refuse("plan.rule", plan.rule, remedy)


def _spent(
    plan: Design, fractions: Sequence[float], final: bool
) -> tuple[tuple[float, ...], tuple[float, ...] | None]:
    require_spending(plan)
    if any(fraction >= 1 for fraction in fractions[:-1]):
        check.refuse("fractions", fractions, "a look at or past 1 ends the test, so must be last")
    if fractions[-1] > LONGEST_OVERRUN:
        rule = f"must be shares of the planned sample, and at most {LONGEST_OVERRUN}"
        check.refuse("fractions", fractions, rule)
    clock, final = np.array(fractions), final or fractions[-1] >= 1
    if final:
        clock[-1] = 1
    shape = _rules.checked_shape(plan.rule, plan.shape)
    totals, alphas = _rules.log_spending(plan.rule, clock, plan.alpha / plan.sides, shape)
    upper = spending_bounds(fractions, totals, alphas, plan.sides)[0]
    if plan.futility is None:
        return tuple(upper.tolist()), None
    shape = _rules.checked_shape(plan.futility, plan.futility_shape)
    betas = _rules.log_spending(plan.futility, clock, 1 - plan.power, shape)[1]
    search = FutilitySearch(fractions, upper, betas, alphas if plan.binding else None)
    search.fit(plan.drift, final)
    lower, upper = search.bounds()
    return tuple(upper.tolist()), tuple(lower.tolist())


def bounds_at(
    plan: Design, fractions: Sequence[float], *, final: bool = False
) -> tuple[float, ...]:
    """The z that wins at each look, for looks that came earlier or later than planned.

    `fractions` are the shares of the plan's largest sample seen at every look so far, in steps of
    at least 0.0001. A new look never changes an earlier bound. The last may pass 1, which ends
    the test; `final=True` ends it short of 1. Either way it spends all the alpha that is left.

    The plan needs a "spend-" rule. Neither the timing of a look nor the choice of the last one
    may depend on the results so far.

    >>> from workings.stats.design import group_sequential
    >>> plan = group_sequential("spend-obrien-fleming", looks=4)
    >>> [round(bound, 2) for bound in bounds_at(plan, [0.3, 0.55, 0.8, 1.1])]
    [3.93, 2.81, 2.28, 2.05]
    """
    return tuple(Schedule.of(plan, fractions, final).upper.tolist())


def futility_at(
    plan: Design, fractions: Sequence[float], *, final: bool = False
) -> tuple[float, ...]:
    """The z at or under which a plan with futility gives up, at looks given as to `bounds_at`.

    >>> from workings.stats.design import group_sequential
    >>> rule = "spend-obrien-fleming"
    >>> plan = group_sequential(rule, looks=4, alpha=0.025, sides=1, futility=rule)
    >>> [round(bound, 2) for bound in futility_at(plan, [0.3, 0.55])]
    [-0.43, 0.8]
    """
    schedule = Schedule.of(plan, fractions, final)
    if plan.futility is None:
        check.refuse("plan.futility", None, "must be set, by group_sequential's futility")
    return tuple(schedule.lower.tolist())
