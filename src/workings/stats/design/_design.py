"""A group sequential design: its bounds, and what they cost and save."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.special import ndtri

from workings.stats import _checks as check
from workings.stats import _normal as normal
from workings.stats._arrays import Floats
from workings.stats._exits import Exits
from workings.stats._gaussian_walk import Crossings, heights, walk_between
from workings.stats._roots import rising_root
from workings.stats._schedule import fractions_of
from workings.stats.design import _rules
from workings.stats.design._bounds import shaped_bounds, spending_bounds
from workings.stats.design._futility import FutilitySearch

MOST_LOOKS = 200


@dataclass(frozen=True)
class Design:
    """Planned looks. Samples are relative to a single look with the same alpha and power."""

    fractions: tuple[float, ...]
    """The share of the largest sample seen at each look."""
    bounds: tuple[float, ...]
    """The z that stops the test at each look."""
    sides: int
    """2 if either page can win, 1 if only B can."""
    max_sample: float
    """The sample if the test runs to its last look."""
    mean_sample_effect: float
    """The mean sample when the effect that it was sized for is real."""
    mean_sample_null: float
    """The mean sample when there is no effect."""
    drift: float
    """The mean z at the last look under that effect, as `looks.exits` takes it."""
    effect: Exits = field(compare=False, repr=False)
    """When the test stops if that effect is real."""
    null: Exits = field(compare=False, repr=False)
    """When it stops if there is no effect; `null.cumulative` is the alpha spent by each look.
    With futility, `lower` in both is the chance of giving up, and `null.upper` holds the alpha."""
    futility_bounds: tuple[float, ...] | None
    """The z at or under which the test gives up at each look; `None` without `futility`."""
    rule: str
    """The rule for the bounds, as given to `group_sequential`."""
    shape: float | None
    """Its shape."""
    alpha: float
    """The chance of a false winner, counting both sides."""
    power: float
    """The chance that B wins when the effect that it was sized for is real."""
    futility: str | None
    """The rule for the futility bounds."""
    futility_shape: float | None
    """Its shape."""
    binding: bool
    """Whether `alpha` holds only if the test always gives up at a futility bound."""

    @property
    def confidence(self) -> tuple[float, ...]:
        """Each bound as the confidence that a dashboard would have to show."""
        return tuple(normal.confidence(bound, self.sides) for bound in self.bounds)

    def exits(self, drift: float) -> Exits:
        """When the test stops under any true effect, as `effect` tells for the planned one."""
        times, drift = np.array(self.fractions), check.finite("drift", drift)
        lower = heights(lower_bounds(self.bounds, self.futility_bounds, self.sides), times, drift)
        upper = heights(self.bounds, times, drift)
        crossings = Crossings(walk_between(times, lower, upper), upper, lower)
        return Exits(times, crossings.above(), crossings.below())

    def visitors(self, single_look: float) -> tuple[int, ...]:
        """The sample at each look, rounded up, given the sample that a single look needs."""
        largest = check.positive("single_look", single_look) * self.max_sample
        return tuple(normal.round_up(largest * fraction) for fraction in self.fractions)


def lower_bounds(bounds: Sequence[float], futility: Sequence[float] | None, sides: int) -> Floats:
    """Where A wins or the test gives up; minus infinity if neither can happen."""
    if futility is not None:
        return np.array(futility)
    return -np.array(bounds) if sides == 2 else np.full(len(bounds), -np.inf)


def group_sequential(
    rule: str,
    looks: int | Sequence[float],
    alpha: float = 0.05,
    power: float = 0.8,
    sides: int = 2,
    shape: float | None = None,
    *,
    futility: str | None = None,
    futility_shape: float | None = None,
    binding: bool = False,
) -> Design:
    """Bounds for planned looks that hold false winners to `alpha`, and the sample they need.

    | `rule` | At fraction t of the sample | `shape` |
    |---|---|---|
    | "pocock" | the bound is constant | |
    | "obrien-fleming" | the bound is proportional to 1/√t | |
    | "wang-tsiatis" | the bound is proportional to t^(Δ − ½) | Δ, from −0.5 to 0.7 |
    | "spend-obrien-fleming" | alpha is spent as by O'Brien–Fleming (Lan–DeMets) | |
    | "spend-pocock" | alpha × ln(1 + (e − 1)t) is spent | |
    | "spend-hwang-shih-decani" | alpha × (1 − e^(−γt))/(1 − e^(−γ)) is spent | γ, from −40 to 40 |
    | "spend-power" | alpha × t^ρ is spent | ρ, from 0.01 to 50 |

    `looks` is a count, up to 200, or information fractions that rise to 1 in steps of at least
    0.0001. `alpha`, from 1e-9 to 0.5, is the total: two sides spend half each. `power`, above
    `alpha` and up to 0.999999, counts only a stop in the right direction. Results are good to
    1e-6, except that a bound above 35 ignores the looks before it.

    `futility` adds bounds for giving up to a one-sided test. It is a "spend-" rule, with its own
    `futility_shape`, that spends 1 − `power` in place of alpha. By default you may overrule those
    bounds, and alpha holds either way. `binding` ones lower the bounds for winning and must always
    be obeyed; `rule` must then be a "spend-" rule too. Mean samples count every bound as obeyed.
    Chances are then good to 1e-6, and samples and bounds to 1e-4.

    >>> plan = group_sequential("obrien-fleming", looks=5)
    >>> [round(bound, 2) for bound in plan.bounds], round(plan.max_sample, 3)
    ([4.56, 3.23, 2.63, 2.28, 2.04], 1.028)
    >>> rule = "spend-obrien-fleming"
    >>> plan = group_sequential(rule, looks=5, alpha=0.025, sides=1, futility=rule)
    >>> [round(bound, 2) for bound in plan.futility_bounds], round(plan.mean_sample_null, 2)
    ([-1.29, 0.17, 0.96, 1.53, 2.03], 0.58)
    """
    parameter = _rules.checked_shape(check.one_of("rule", rule, _rules.RULES), shape)
    fractions, alpha = fractions_of(looks, MOST_LOOKS), _rules.checked_alpha(alpha)
    sides = check.sides(sides)
    power = check.finite("power", check.power_above(power, alpha), most=0.999999)

    beta_shape = _rules.checked_futility(futility, futility_shape, binding, rule, sides)
    times, level, alphas = np.array(fractions), alpha / sides, None
    if rule in _rules.SHAPED:
        bounds, walk = shaped_bounds(fractions, level, sides, parameter)
    else:
        totals, alphas = _rules.log_spending(rule, times, level, parameter)
        bounds, walk = spending_bounds(fractions, totals, alphas, sides)
    z_power = float(ndtri(power))
    single, lower = z_power - float(ndtri(level)), None
    if futility is None:
        crossings = Crossings(walk, bounds * np.sqrt(times))
        drift = _drift(crossings, z_power, single, bounds.tolist(), fractions[0])
        # The bounds are symmetric, so stops below under a drift are stops above under its opposite.
        false_wins, never = crossings.above(), np.zeros(len(times))
        below = (false_wins, crossings.above(-drift)) if sides == 2 else (never, never)
        null = Exits(times, false_wins, below[0])
        effect = Exits(times, crossings.above(drift), below[1])
    else:
        betas = _rules.log_spending(futility, times, 1 - power, beta_shape)[1]
        search = FutilitySearch(fractions, bounds, betas, alphas if binding else None)
        drift = search.closing_drift(single, alphas)
        lower, bounds = search.bounds()
        if (lower[:-1] >= bounds[:-1] - 1e-6).any():
            problem = "gives up so early that no test reaches the last look"
            check.refuse("futility", futility, problem)
        null, effect = search.exits(drift)
    largest = (drift / single) ** 2
    return Design(
        fractions=tuple(fractions),
        bounds=tuple(bounds.tolist()),
        sides=sides,
        max_sample=largest,
        mean_sample_effect=largest * effect.mean_fraction,
        mean_sample_null=largest * null.mean_fraction,
        drift=drift,
        effect=effect,
        null=null,
        futility_bounds=None if lower is None else tuple(lower.tolist()),
        rule=rule,
        shape=shape,
        alpha=alpha,
        power=power,
        futility=futility,
        futility_shape=futility_shape,
        binding=bool(binding),
    )


def _drift(
    crossings: Crossings, z_power: float, single: float, bounds: list[float], first: float
) -> float:
    """The drift that gives the power. No design needs less than a single look does."""

    def surplus(drift: float) -> float:
        return float(ndtri(min(crossings.total_above(drift), 1))) - z_power

    guess = (single + 2 * max(bounds[-1] + z_power, single)) / 3
    # A very early look can stop on the wrong side, and only a huge drift makes that rare. The
    # one at which the first look alone has the power is always enough.
    enough = (bounds[0] + z_power) / math.sqrt(first) + 1
    return rising_root(surplus, guess, 1, single, enough, 2e-8 * single)
