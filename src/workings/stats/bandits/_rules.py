"""Simulated allocation rules: Thompson sampling by the pull or by the day, and an even split."""

import numpy as np
from numpy.typing import ArrayLike

from workings.stats._arrays import Floats, Integers
from workings.stats._checks import count, generator, probability, refuse
from workings.stats.bandits._best import best_chances
from workings.stats.bandits._per_pull import play
from workings.stats.bandits._rates import MOST_PERIODS, rate_table, schedule
from workings.stats.bandits._runs import Runs


def thompson(rates: ArrayLike, pulls: int, runs: int = 500, *, rng: np.random.Generator) -> Runs:
    """Simulated Thompson sampling: before every pull, draw a rate for each arm and take the best.

    Priors are flat. `rates` lists the arms' true rates, and runs are recorded in 100 equal
    periods. For rates that change, or other periods, give one row for each period, as `drifting`
    and `switching` do. Limits: 50 arms, 1,000,000 pulls, and 2e9 for arms × pulls × runs.

    >>> result = thompson([0.1, 0.5], 200, runs=100, rng=np.random.default_rng(1))
    >>> result.regret.value < 10, round(result.even_regret)
    (True, 40)
    """
    pulls = count("pulls", pulls, most=10**6)
    table, lengths = schedule(rates, pulls)
    made, won = _records(table, runs, rng, most=2 * 10**9 // (table.shape[1] * pulls))
    total_made, total_won = np.zeros_like(made[0]), np.zeros_like(won[0])
    for period, length in enumerate(lengths.tolist()):
        play(total_won, total_made, table[period], length, rng)
        made[period], won[period] = total_made, total_won
    return Runs(table, np.diff(made, axis=0, prepend=0), np.diff(won, axis=0, prepend=0))


def daily_thompson(
    rates: ArrayLike,
    visitors: int,
    days: int,
    runs: int = 1000,
    *,
    memory: float = 1.0,
    floor: float = 0.0,
    rng: np.random.Generator,
) -> Runs:
    """Simulated Thompson sampling with one update a day.

    Each of a day's `visitors` goes to an arm with that morning's `chance_best`. `rates` lists the
    arms' true rates, or has one row for each day; a period of the result is a day. Two remedies
    for changing rates: each night the counts are multiplied by `memory`, and every arm is
    guaranteed a share `floor`. Limits: 50 arms, 10,000 days, 1e9 visitors in all, and 5e7 for
    arms² × days × runs.

    >>> result = daily_thompson([0.05, 0.055], 2000, 30, runs=400, rng=np.random.default_rng(1))
    >>> 0.8 < result.share(1).value < 0.9
    True
    """
    days = count("days", days, most=MOST_PERIODS)
    visitors = count("visitors", visitors, most=10**9 // days)
    table = rate_table("rates", rates)
    if table.ndim == 2 and len(table) != days:
        refuse("days", days, f"must equal the {len(table):,} rows of rates")
    arms = table.shape[-1]
    table = np.broadcast_to(table, (days, arms)).copy()
    memory = probability("memory", memory, ends=True)
    if probability("floor", floor, ends=True) * arms > 1:
        refuse("floor", floor, f"must be at most 1/{arms}, an even share")
    made, won = _records(table, runs, rng, most=5 * 10**7 // (arms**2 * days))

    wins, losses = np.zeros((2, *made[0].shape))
    for day in range(days):
        shares = floor + (1 - floor * arms) * best_chances(wins + 1, losses + 1)
        # Rounding keeps last-bit differences between machines out of the random draws.
        made[day] = rng.multinomial(visitors, np.floor(shares.T * 2**24 + 1e-3) / 2**24).T
        won[day] = rng.binomial(made[day], table[day, :, None])
        wins, losses = memory * (wins + won[day]), memory * (losses + made[day] - won[day])
    return Runs(table, made, won)


def even_split(rates: ArrayLike, pulls: int, runs: int = 1000, *, rng: np.random.Generator) -> Runs:
    """Simulated runs that pull the arms in turn, to set beside a bandit's.

    `rates` is as in `thompson`. Limits: 50 arms and 1e12 pulls.

    >>> result = even_split([0.1, 0.5], 200, rng=np.random.default_rng(1))
    >>> round(result.regret.value), result.share(0).value
    (40, 0.5)
    """
    table, lengths = schedule(rates, count("pulls", pulls, most=10**12))
    made, won = _records(table, runs, rng, most=10**7)
    arms = table.shape[1]
    turns = (lengths.cumsum()[:, None] + np.arange(arms)[::-1]) // arms
    made[:] = np.diff(turns, axis=0, prepend=0)[..., None]
    won[:] = rng.binomial(made, table[..., None])
    return Runs(table, made, won)


def _records(
    table: Floats, runs: int, rng: np.random.Generator, most: int
) -> tuple[Integers, Integers]:
    """Empty records of pulls and of successes, of at most 2e7 entries each."""
    generator(rng)
    shape = (*table.shape, count("runs", runs, least=2, most=min(most, 2 * 10**7 // table.size)))
    return np.zeros(shape, dtype=np.int64), np.zeros(shape, dtype=np.int64)
