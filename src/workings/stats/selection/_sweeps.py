"""Simulated sweeps."""

import math
from dataclasses import dataclass, field

import numpy as np

from workings.stats._arrays import Floats
from workings.stats._checks import count, generator, non_negative, positive, size_limit
from workings.stats._estimates import mean_of
from workings.stats.selection._shrinkage import james_stein
from workings.values import Estimate


@dataclass(frozen=True)
class Sweep:
    """One simulated sweep, with a value for each candidate."""

    true: Floats
    """The true gains."""
    measured: Floats
    """What the sweep measured."""
    confirmed: Floats
    """What fresh runs measured."""
    winner: int
    """The position of the candidate that measured best."""
    winner_rank: int
    """Its true rank, 1 being the best."""


@dataclass(frozen=True)
class Sweeps:
    """The winners of many simulated sweeps."""

    measured: Estimate
    """Their mean measured gain."""
    true: Estimate
    """Their mean true gain."""
    confirmed: Estimate
    """Their mean gain in fresh runs."""
    shrunk: Estimate
    """Their mean gain after `shrink`."""
    truly_best: Estimate
    """The share that were the truly best candidate."""
    errors: dict[str, Estimate]
    """The mean distance from the true gain of "measured", "confirmed" and "shrunk"."""
    winners: dict[str, Floats] = field(repr=False)
    """Each winner's "measured", "true", "confirmed" and "shrunk" gain."""


def _draw(
    shape: tuple[int, ...], true_sd: float, noise_sd: float, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    size_limit("candidates × trials", math.prod(shape))
    true = generator(rng).normal(0, non_negative("true_sd", true_sd), shape)
    return true, true + rng.normal(0, positive("noise_sd", noise_sd), shape)


def _remeasure(true: Floats, noise_sd: float, runs: int, rng: np.random.Generator) -> Floats:
    return true + rng.normal(0, noise_sd / math.sqrt(count("runs", runs)), true.shape)


def sweep(
    candidates: int, true_sd: float, noise_sd: float, rng: np.random.Generator, *, runs: int = 1
) -> Sweep:
    """Simulate one sweep as in `winner`, then measure every candidate again with fresh `runs`.

    >>> found = sweep(50, 3.33, 5.26, np.random.default_rng(0))
    >>> bool(found.measured[found.winner] == found.measured.max())
    True
    """
    true, measured = _draw((count("candidates", candidates),), true_sd, noise_sd, rng)
    best = int(measured.argmax())
    rank = 1 + int((true > true[best]).sum())
    return Sweep(true, measured, _remeasure(true, noise_sd, runs, rng), best, rank)


def sweeps(
    candidates: int,
    true_sd: float,
    noise_sd: float,
    rng: np.random.Generator,
    *,
    runs: int = 1,
    noise_runs: int | None = None,
    trials: int = 4000,
) -> Sweeps:
    """Simulate many sweeps of four or more candidates, and compare estimates of their winners.

    The confirmation is the mean of `runs` fresh runs. Shrinkage knows `noise_sd` exactly, or
    estimates it from `noise_runs` reruns of one candidate. Candidates × trials may be up to 20
    million.

    >>> found = sweeps(50, 3.33, 5.26, np.random.default_rng(0))
    >>> round(found.measured.value), round(found.confirmed.value)
    (14, 4)
    """
    shape = count("trials", trials, least=2), count("candidates", candidates, least=4)
    true, measured = _draw(shape, true_sd, noise_sd, rng)
    best = np.arange(shape[0]), measured.argmax(axis=1)
    confirmed = _remeasure(true[best], noise_sd, runs, rng)
    noise: Floats | float = noise_sd
    if noise_runs is not None:
        df = count("noise_runs", noise_runs, least=2) - 1
        noise = noise_sd * np.sqrt(rng.chisquare(df, (shape[0], 1)) / df)
    estimates = {
        "measured": measured[best],
        "confirmed": confirmed,
        "shrunk": james_stein(measured, noise)[0][best],
    }
    winners = {"true": true[best], **estimates}
    return Sweeps(
        **{name: mean_of(gains) for name, gains in winners.items()},
        truly_best=mean_of(true.argmax(axis=1) == best[1]),
        errors={name: mean_of(np.abs(gains - true[best])) for name, gains in estimates.items()},
        winners=winners,
    )
