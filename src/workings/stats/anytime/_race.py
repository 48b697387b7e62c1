"""Fixed, planned and anytime designs, each given just the sample it needs for equal power."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri

from workings.stats import _normal as normal
from workings.stats import design
from workings.stats._arrays import Floats, sequence
from workings.stats._checks import as_list, count, finite, positive, refuse
from workings.stats._roots import rising_root
from workings.stats.anytime._mixture import z_boundary
from workings.stats.looks import GaussianExits, exits


@dataclass(frozen=True)
class Entrant:
    """One design in a `race`. Samples are multiples of the fixed design's."""

    samples: Floats
    """The sample seen at each look."""
    bounds: Floats
    """The z-score that stops the test at each look."""
    sides: int
    """Whether one side or both can stop the test."""
    drift: float
    """The mean z-score at the last look, under the planned effect."""
    max_sample: float
    """The sample at the last look."""
    mean_sample_effect: float
    """The mean sample used under the planned effect."""
    mean_sample_null: float
    """The mean sample used with no effect."""
    false_alarms: float
    """The chance of stopping by the last look with no effect."""
    found_by: Floats
    """The chance of having found the planned effect by each look. The last is the power."""

    def power(self, effect: float = 1.0) -> float:
        """The chance of finding an effect that is a multiple of the planned one."""
        return self._exits(effect).prob_upper

    def mean_sample(self, effect: float = 1.0) -> float:
        """The mean sample used under an effect that is a multiple of the planned one."""
        return self.max_sample * self._exits(effect).mean_fraction

    def curves(self, effects: ArrayLike) -> tuple[Floats, Floats]:
        """`power` and `mean_sample` for each of several effects."""
        results = [self._exits(effect) for effect in sequence("effects", effects)]
        fractions = np.array([result.mean_fraction for result in results])
        return np.array([result.prob_upper for result in results]), self.max_sample * fractions

    def _exits(self, effect: float) -> GaussianExits:
        drift = self.drift * finite("effect", effect)
        return exits(self.bounds.size, self.bounds.tolist(), self.sides, drift)


def mixture_exits(
    n: float,
    looks: int,
    tuned_for: float,
    alpha: float = 0.05,
    sides: int = 2,
    effect: float = 0.0,
) -> GaussianExits:
    """The exact chance that the mixture test stops at each of its evenly spaced looks.

    The last look comes after `n` observations, whose true mean is `effect` standard deviations.
    With no effect the total stays under `alpha`. The result is that of `looks.exits`. Limit:
    1,000 looks.

    >>> round(mixture_exits(30, looks=30, tuned_for=30).probability, 3)
    0.012
    """
    looks, n = count("looks", looks, most=1000), positive("n", n)
    bounds = z_boundary(n * np.arange(1, looks + 1) / looks, tuned_for, alpha, sides)
    return exits(looks, bounds.tolist(), sides, finite("effect", effect) * math.sqrt(n))


def race(
    looks: int = 5,
    anytime_looks: int = 30,
    alpha: float = 0.05,
    power: float = 0.8,
    sides: int = 2,
    *,
    rules: Sequence[str] = ("pocock", "obrien-fleming"),
    tuned_for: float = 1.0,
) -> dict[str, Entrant]:
    """Fixed, planned and anytime designs, each sized for the same power against the same effect.

    The keys are `"fixed"`, each of `rules` (as in `design.group_sequential`, at `looks` looks), and
    `"anytime"`: the mixture test, tuned for `tuned_for` fixed samples and checked `anytime_looks`
    times up to the sample at which it reaches `power`. Only it may go on past its last look, and
    it keeps part of `alpha` in reserve for that. Exact in the Gaussian limit. Limits: 200 looks
    of either kind, `tuned_for` from 0.001 to 100.

    >>> {name: round(entrant.max_sample, 2) for name, entrant in race().items()}
    {'fixed': 1.0, 'pocock': 1.23, 'obrien-fleming': 1.03, 'anytime': 1.72}
    """
    looks = count("looks", looks, most=200)
    anytime_looks = count("anytime_looks", anytime_looks, most=200)
    finite("tuned_for", tuned_for, least=0.001, most=100)
    if (listed := as_list(rules)) is None:
        refuse("rules", rules, 'must be a list, such as ["pocock"]')
    z, effect = normal.critical_z(alpha, sides), normal.needed_effect(alpha, power, sides)

    def shortfall(root_sample: float) -> float:
        found = mixture_exits(root_sample**2, anytime_looks, tuned_for, alpha, sides, effect)
        return float(ndtri(found.prob_upper) - ndtri(power))

    entrants = {"fixed": _entrant([z], 1.0, effect, sides)}
    for rule in map(str, listed):
        plan = design.group_sequential(rule, looks, alpha, power, sides)
        entrants[rule] = _entrant(plan.bounds, plan.max_sample, effect, sides)
    sample = rising_root(shortfall, 1.3, effect, low=1, high=1e4, tolerance=1e-8) ** 2
    sizes = sample * np.arange(1, anytime_looks + 1) / anytime_looks
    entrants["anytime"] = _entrant(
        z_boundary(sizes, tuned_for, alpha, sides), sample, effect, sides
    )
    return entrants


def _entrant(bounds: ArrayLike, max_sample: float, effect: float, sides: int) -> Entrant:
    z, drift = np.asarray(bounds, dtype=float), effect * math.sqrt(max_sample)
    null, real = (exits(z.size, z.tolist(), sides, mean) for mean in (0, drift))
    return Entrant(
        samples=max_sample * null.fractions,
        bounds=z,
        sides=sides,
        drift=drift,
        max_sample=max_sample,
        mean_sample_effect=max_sample * real.mean_fraction,
        mean_sample_null=max_sample * null.mean_fraction,
        false_alarms=null.probability,
        found_by=real.upper.cumsum(),
    )
