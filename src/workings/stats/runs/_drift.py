"""The order of runs on a machine that drifts."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from workings.stats._arrays import Floats
from workings.stats._checks import (
    count,
    finite,
    generator,
    non_negative,
    one_of,
    probability,
    size_limit,
)
from workings.stats._estimates import mean_of
from workings.stats._student import Comparison, t_p_value, welch_error
from workings.stats.runs._comparisons import compare, paired, run_means
from workings.values import Estimate

ORDERS = ("sequential", "interleaved", "alternating", "random")


@dataclass(frozen=True)
class Session:
    """One simulated benchmark, with a value for each run in the order made."""

    is_b: NDArray[np.bool_]
    """Whether the run timed version B."""
    level: Floats
    """What version A would have taken then, without noise."""
    timings: Floats
    """What was measured."""
    comparison: Comparison
    """Welch's test for the sequential order, and the paired test for the others."""


@dataclass(frozen=True)
class Sessions:
    """Many simulated benchmarks in one order."""

    differences: Floats = field(repr=False)
    """The measured B − A of each."""
    bias: Estimate
    """The mean of the measured difference less the true one."""
    error: Estimate
    """The mean distance between the two."""
    significant: Estimate
    """The share that were significant: false positives, when there is no effect."""


def _slots(order: str, swapped: NDArray[np.bool_]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """When each run of A and of B is made; `swapped` has the coins of the random order."""
    runs = swapped.shape[-1]
    pair = np.broadcast_to(np.arange(runs), swapped.shape)
    if one_of("order", order, ORDERS) == "sequential":
        return pair, pair + runs
    b_first = swapped if order == "random" else (pair % 2 == 1) & (order == "alternating")
    return 2 * pair + b_first, 2 * pair + ~b_first


def _analyse(order: str, a: Floats, b: Floats, alpha: float) -> Comparison:
    return (compare if order == "sequential" else paired)(a, b, alpha=alpha)


def drift_bias(order: str, runs: int, drift: float) -> float:
    """The false difference, B − A, that a steady drift adds in one of the `ORDERS`.

    `runs` is for each version, and `drift` is the change from the first run to the last.
    "sequential" is AAA BBB, "interleaved" AB AB AB, "alternating" AB BA AB, and "random" tosses
    a coin for the order of each pair.

    >>> [round(drift_bias(order, 10, drift=5), 2) for order in ORDERS]
    [2.63, 0.26, 0.0, 0.0]
    """
    runs, drift = count("runs", runs, most=1_000_000), finite("drift", drift)
    a, b = _slots(order, np.array([[False], [True]]).repeat(runs, axis=1))
    return float((b - a).mean()) * drift / (2 * runs - 1)


def _simulate(
    order: str,
    shape: tuple[int, int],
    rng: np.random.Generator,
    noise: float,
    drift: float,
    wander: float,
) -> tuple[NDArray[np.intp], NDArray[np.intp], Floats, Floats]:
    trials, runs = shape
    size_limit("runs × trials", runs * trials, 5_000_000)
    a, b = _slots(order, generator(rng).random(shape) < 0.5)
    steps = rng.normal(0, non_negative("wander", wander), (trials, 2 * runs))
    level = np.linspace(0, finite("drift", drift), 2 * runs) + steps.cumsum(axis=1)
    return a, b, level, level + rng.normal(0, non_negative("noise", noise), level.shape)


def session(
    order: str,
    runs: int,
    rng: np.random.Generator,
    *,
    noise: float = 1.0,
    drift: float = 0.0,
    wander: float = 0.0,
    effect: float = 0.0,
    baseline: float = 100.0,
    alpha: float = 0.05,
) -> Session:
    """Simulate one benchmark of two versions on a drifting machine.

    `order`, `runs` and `drift` are as in `drift_bias`. `noise` is the standard deviation of a
    run, `wander` that of each step of a random walk in the machine's speed, and `effect` is the
    true B − A. Equal generators give every order the same machine.

    >>> session("alternating", 2, np.random.default_rng(0)).is_b.tolist()
    [False, True, True, False]
    """
    shape = (1, count("runs", runs, least=2))
    a, b, level, timings = _simulate(order, shape, rng, noise, drift, wander)
    is_b = np.isin(np.arange(level.size), b)
    measured = timings[0] + finite("baseline", baseline) + finite("effect", effect) * is_b
    found = _analyse(order, measured[a[0]], measured[b[0]], alpha)
    return Session(is_b, level[0] + baseline, measured, found)


def sessions(
    order: str,
    runs: int,
    rng: np.random.Generator,
    *,
    noise: float = 1.0,
    drift: float = 0.0,
    wander: float = 0.0,
    effect: float = 0.0,
    alpha: float = 0.05,
    trials: int = 4000,
) -> Sessions:
    """Simulate many benchmarks as in `session`, to measure what an order does under drift.

    Runs × trials may be up to 5 million.

    >>> sessions("sequential", 10, np.random.default_rng(0), drift=5).significant.value > 0.9
    True
    """
    trials, runs = count("trials", trials, least=2), count("runs", runs, least=2)
    effect, alpha = finite("effect", effect), probability("alpha", alpha)
    slots_a, slots_b, _, timings = _simulate(order, (trials, runs), rng, noise, drift, wander)
    a = np.take_along_axis(timings, slots_a, axis=1)
    b = np.take_along_axis(timings, slots_b, axis=1) + effect
    if order == "sequential":
        se, df = welch_error(a.var(axis=1, ddof=1), runs, b.var(axis=1, ddof=1), runs)
    else:
        se, df = (b - a).std(axis=1, ddof=1) / np.sqrt(runs), np.array(runs - 1)
    differences = (b - a).mean(axis=1)
    p_values = t_p_value(differences, se, df)
    errors = differences - effect
    return Sessions(
        differences, mean_of(errors), mean_of(np.abs(errors)), mean_of(p_values <= alpha)
    )


def replay(runs: object, order: str, *, alpha: float = 0.05) -> Comparison:
    """Compare real runs of one version with themselves, as if made in a fixed order.

    The runs must be in the order they were made; an odd last one is left out.

    >>> [replay([10, 11, 12, 13], order).difference for order in ORDERS[:3]]
    [2.0, 1.0, 0.0]
    """
    means = run_means("runs", runs)
    pairs = count("len(runs)", means.size, least=4) // 2
    a, b = _slots(one_of("order", order, ORDERS[:3]), np.zeros(pairs, dtype=bool))
    return _analyse(order, means[a], means[b], alpha)
