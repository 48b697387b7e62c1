"""True rates, steady or changing, and the exact regret of the rules that need no simulation."""

import numpy as np
from numpy.polynomial import legendre
from numpy.typing import ArrayLike

from workings.stats._arrays import Floats, Integers, numbers, sequence
from workings.stats._checks import count, refuse
from workings.stats._counts import binomial_chances, likely_counts
from workings.stats.bandits._best import MOST_ARMS

MOST_PERIODS = 10_000
_DEFAULT_PERIODS = 100


def drifting(start: ArrayLike, end: ArrayLike, periods: int = 100) -> Floats:
    """Rates that move in a straight line from the first period to the last, one row a period.

    >>> drifting([0.1, 0.2], [0.3, 0.2], periods=3).round(2).tolist()
    [[0.1, 0.2], [0.2, 0.2], [0.3, 0.2]]
    """
    ends = _pair(start=start, end=end)
    return np.linspace(*ends, count("periods", periods, least=2, most=MOST_PERIODS))


def switching(before: ArrayLike, after: ArrayLike, at: int, periods: int = 100) -> Floats:
    """Rates that jump once, after `at` periods, one row a period.

    >>> switching([0.1, 0.2], [0.2, 0.1], at=1, periods=3).tolist()
    [[0.1, 0.2], [0.2, 0.1], [0.2, 0.1]]
    """
    periods = count("periods", periods, least=2, most=MOST_PERIODS)
    at = count("at", at, most=periods - 1)
    return np.repeat(_pair(before=before, after=after), [at, periods - at], axis=0)


def even_regret(rates: ArrayLike, pulls: int) -> float:
    """The exact number of successes that an even split gives up against the best arm.

    `rates` is as in `thompson`.

    >>> round(even_regret([0.10, 0.11, 0.12, 0.13], 20_000))
    300
    """
    table, lengths = schedule(rates, count("pulls", pulls, most=10**12))
    return float(lengths @ (table.max(axis=1) - table.mean(axis=1)))


def rate_table(name: str, rates: ArrayLike) -> Floats:
    table = numbers(name, rates, least=0, most=1)
    if table.ndim not in (1, 2) or not 2 <= table.shape[-1] <= MOST_ARMS:
        refuse(name, rates, f"must list the rates of 2 to {MOST_ARMS} arms, or a row a period")
    return table


def schedule(rates: ArrayLike, pulls: int) -> tuple[Floats, Integers]:
    """The rates in each period, and the periods' lengths, as equal as whole numbers allow."""
    table = rate_table("rates", rates)
    if table.ndim == 1:
        table = np.tile(table, (min(_DEFAULT_PERIODS, pulls), 1))
    if pulls < len(table):
        refuse("pulls", pulls, f"must be at least the {len(table):,} periods of rates")
    return table, np.diff(np.arange(len(table) + 1) * pulls // len(table))


def _pair(**rates: ArrayLike) -> tuple[Floats, Floats]:
    first, second = (rate_table(name, value) for name, value in rates.items())
    if first.ndim != 1 or first.shape != second.shape:
        other, name = rates
        refuse(name, rates[name], f"must be a flat list of as many rates as {other}")
    return first, second


def commit_regret(rates: ArrayLike, pulls: int, trial: int) -> float:
    """The exact mean regret of pulling each arm `trial` times, then only the one that leads.

    `pulls` includes the trial, and a tie is broken at random. `rates` are steady, and strictly
    between 0 and 1. Limits: 50 arms and 100,000 trial pulls of each.

    >>> round(commit_regret([0.10, 0.11, 0.12, 0.13], 20_000, trial=5_000))
    300
    """
    true = rate_table("rates", sequence("rates", rates, above=0, under=1))
    pulls = count("pulls", pulls, least=true.size, most=10**12)
    trial = count("trial", trial, most=min(pulls // true.size, 100_000))
    counts = likely_counts(trial, true.min(), true.max())
    exactly = np.array([binomial_chances(trial, rate, counts) for rate in true])
    fewer = exactly.cumsum(axis=1) - exactly
    # Adding a uniform fraction to each count breaks ties. The chance of beating every rival is
    # then a polynomial in that fraction, which these nodes integrate exactly.
    leads = np.zeros(true.size)
    for node, weight in zip(*legendre.leggauss(true.size // 2 + 1), strict=True):
        behind = np.maximum(fewer + exactly * (1 + node) / 2, 1e-300)
        leads += weight / 2 * (exactly / behind) @ behind.prod(axis=0)
    gaps = true.max() - true
    return float(trial * gaps.sum() + (pulls - trial * true.size) * (leads @ gaps))
