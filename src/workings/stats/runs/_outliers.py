"""Dropping a run after seeing the result."""

from dataclasses import dataclass

import numpy as np

from workings.stats._arrays import Floats
from workings.stats._checks import count, generator, probability, size_limit
from workings.stats._estimates import mean_of
from workings.stats._student import moments, welch_from_sums
from workings.values import Estimate


@dataclass(frozen=True)
class Dropping:
    """The false positive rate under each habit."""

    keep_all: Estimate
    """No run is dropped."""
    drop_farthest: Estimate
    """The run farthest from its own version's mean is always dropped."""
    drop_if_it_helps: Estimate
    """That run is dropped only when the result is not significant with it."""
    drop_any: Estimate
    """Whichever single run makes the result significant is dropped."""


def _without_each(a: Floats, b: Floats) -> Floats:
    """P-values along the last axis: without each run, and last with all."""
    in_a = moments(a).sum(-1, keepdims=True)
    in_b = moments(b).sum(-1, keepdims=True)
    edges = [(0, 0)] * a.ndim
    from_a = np.pad(moments(a), [*edges, (0, b.shape[-1] + 1)])
    from_b = np.pad(moments(b), [*edges, (a.shape[-1], 1)])
    return welch_from_sums(in_a - from_a, in_b - from_b)[1]


def dropping_outliers(
    runs: int, rng: np.random.Generator, *, alpha: float = 0.05, trials: int = 4000
) -> Dropping:
    """How often two identical versions differ significantly once a run may be dropped.

    Each version has `runs` normal runs, at least three. Runs × trials may be up to 1 million.

    >>> found = dropping_outliers(5, np.random.default_rng(0))
    >>> found.drop_any.value > 2 * found.keep_all.value
    True
    """
    runs, trials = count("runs", runs, least=3), count("trials", trials, least=2)
    size_limit("runs × trials", runs * trials, 1_000_000)
    both = generator(rng).standard_normal((trials, 2, runs))
    significant = _without_each(both[:, 0], both[:, 1]) <= probability("alpha", alpha)
    distances = np.abs(both - both.mean(-1, keepdims=True)).reshape(trials, -1)
    kept, dropped = significant[:, -1], significant[np.arange(trials), distances.argmax(axis=1)]
    return Dropping(
        mean_of(kept), mean_of(dropped), mean_of(kept | dropped), mean_of(significant.any(axis=1))
    )
