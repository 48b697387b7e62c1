"""Simulated A/B tests: whole paths for figures and games, and rates to set beside exact ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.special import erf

from workings.stats import _checks as check
from workings.stats._arrays import Floats, Integers
from workings.stats._estimates import mean_of
from workings.stats._pooled_z import TIE, pooled_z
from workings.stats._schedule import bounds_of, lifted, sizes_of
from workings.values import Estimate

MOST_POINTS = 5_000_000
MOST_DRAWS = 100_000_000
MOST_LOOKS = 1_000_000


@dataclass(frozen=True)
class Paths:
    """Simulated tests, each run to its end. Tables have a row per test and a column per look."""

    visitors: Integers
    """Visitors per arm so far, at each look."""
    a: Integers
    """A's conversions so far."""
    b: Integers
    """B's conversions so far."""
    rate_a: Floats
    """A's observed rate."""
    rate_b: Floats
    """B's observed rate."""
    lift: Floats
    """B's observed rate over A's, minus one; NaN while A has no conversions."""
    z: Floats
    """The pooled z statistic, positive when B is ahead."""
    confidence: Floats
    """One minus the two-sided p-value."""
    verdict: Integers
    """1 where B is significantly ahead, −1 where A is, and otherwise 0."""
    first_exit: Integers
    """For each test, its first significant look, counting from 1; 0 if it has none."""
    first_verdict: Integers
    """For each test, the verdict at that look; 0 if it has none."""
    first_lift: Floats
    """For each test, the lift at that look; NaN if it has none."""


def simulate_paths(
    rate: float,
    visitors: int,
    looks: int | Sequence[float],
    z: float | Sequence[float] = 1.96,
    lift: float = 0,
    *,
    runs: int,
    rng: np.random.Generator,
) -> Paths:
    """Simulated A/B tests look by look, with their counts, z, confidence and first exit.

    The parameters are those of `binomial_exits`. `runs × looks` may be up to 5 million.

    >>> paths = simulate_paths(0.05, 30_000, 30, runs=20, rng=np.random.default_rng(1))
    >>> paths.z.shape, int(paths.visitors[6])
    ((20, 30), 7000)
    """
    rate, rng = check.probability("rate", rate), check.generator(rng)
    sizes = np.array(sizes_of(visitors, looks, MOST_LOOKS))
    bounds, rate_b = np.array(bounds_of(z, len(sizes))), lifted(rate, lift)
    runs = check.count("runs", runs, most=MOST_POINTS // len(sizes))
    # Drawn test by test, so that asking for more tests leaves the first ones as they were.
    new = rng.binomial(np.diff(sizes, prepend=0), [[rate], [rate_b]], (runs, 2, len(sizes)))
    a, b = new.cumsum(axis=2).swapaxes(0, 1)
    statistic = pooled_z(a, b, sizes)
    verdict = np.sign(b - a) * (abs(statistic) >= bounds - TIE)
    first = (verdict != 0).argmax(axis=1)
    first_verdict = verdict[np.arange(runs), first]
    lifts = b / np.where(a > 0, a, np.nan) - 1
    return Paths(
        visitors=sizes,
        a=a,
        b=b,
        rate_a=a / sizes,
        rate_b=b / sizes,
        lift=lifts,
        z=statistic,
        confidence=erf(abs(statistic) / np.sqrt(2)),
        verdict=verdict,
        first_exit=(first + 1) * abs(first_verdict),
        first_verdict=first_verdict,
        first_lift=np.where(first_verdict != 0, lifts[np.arange(runs), first], np.nan),
    )


def simulate_crossing(
    rate: float,
    visitors: int,
    looks: int | Sequence[float],
    z: float | Sequence[float] = 1.96,
    lift: float = 0,
    *,
    runs: int = 10_000,
    rng: np.random.Generator,
) -> Estimate:
    """The simulated share of A/B tests that are significant at one or more looks.

    The parameters are those of `binomial_exits`. A look after every visitor (`looks=visitors`)
    is quick, because the simulation skips stretches in which no test could cross. Looks may
    number up to a million, `runs` up to 5 million, and their product up to 100 million, or a
    billion for a look after every visitor at one `z`.

    >>> share = simulate_crossing(0.05, 30_000, 30_000, runs=2_000, rng=np.random.default_rng(1))
    >>> abs(share.value - 0.586) < 3 * share.se
    True
    """
    rate, rng = check.probability("rate", rate), check.generator(rng)
    sizes = sizes_of(visitors, looks, MOST_LOOKS)
    bounds, rate_b = bounds_of(z, len(sizes)), lifted(rate, lift)
    skipping = len(sizes) == sizes[-1] and check.as_list(z) is None and 1e-9 < rate < 1 - 1e-9
    draws = MOST_DRAWS * (10 if skipping else 1)
    runs = check.count("runs", runs, least=2, most=min(MOST_POINTS, draws // len(sizes)))
    if skipping:
        crossed = _every_visitor(rate, rate_b, sizes[-1], bounds[0], runs, rng)
    else:
        a = b = np.zeros(runs, dtype=np.int64)
        for before, size, bound in zip([0, *sizes], sizes, bounds, strict=False):
            a = a + rng.binomial(size - before, rate, len(a))
            b = b + rng.binomial(size - before, rate_b, len(b))
            running = abs(pooled_z(a, b, size)) < bound - TIE
            a, b = a[running], b[running]
        crossed = runs - len(a)
    return mean_of(np.arange(runs) < crossed)


def _every_visitor(
    rate_a: float, rate_b: float, visitors: int, z: float, runs: int, rng: np.random.Generator
) -> int:
    """How many tests cross. The lead that a test needs never falls, so one that is short of it
    by g cannot cross before the g-th pair of visitors in which exactly one converts."""
    only_a, only_b, both = rate_a * (1 - rate_b), rate_b * (1 - rate_a), rate_a * rate_b
    split = only_a + only_b
    seen = lead = total = np.zeros(runs, dtype=np.int64)
    splits, crossed = np.ones(runs, dtype=np.int64), 0
    while len(seen):
        alike = rng.negative_binomial(splits, split)
        seen = seen + splits + alike
        lead = lead + 2 * rng.binomial(splits, only_b / split) - splits
        total = total + splits + 2 * rng.binomial(alike, min(both / (1 - split), 1))
        short = z * np.sqrt(total * (1 - total / (2 * seen))) - abs(lead) - TIE
        crossed += int(np.count_nonzero((short <= 0) & (seen <= visitors)))
        running = (short > 0) & (seen + short <= visitors)
        seen, lead, total = seen[running], lead[running], total[running]
        splits = np.ceil(short[running]).astype(np.int64)
    return crossed


def streak_share(paths: Paths, length: int) -> Estimate:
    """The share of simulated tests in which one page wins at `length` looks in a row.

    `paths` comes from `simulate_paths`, with at least two runs and at least `length` looks.

    >>> from numpy.random import default_rng
    >>> from workings.stats.looks import simulate_paths
    >>> paths = simulate_paths(0.05, 30_000, 30, runs=2_000, rng=default_rng(1))
    >>> round(streak_share(paths, 3).value, 1)
    0.1
    """
    check.instance("paths", paths, Paths, "the result of simulate_paths")
    runs, looks = paths.verdict.shape
    check.count("runs", runs, least=2)
    length = check.count("length", length, most=looks)
    totals = sliding_window_view(paths.verdict, length, axis=1).sum(axis=2)
    return mean_of((abs(totals) == length).any(axis=1))
