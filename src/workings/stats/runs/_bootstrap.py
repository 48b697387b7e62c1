"""The percentile bootstrap, and how often it covers on timings of several shapes."""

import math
from dataclasses import dataclass, field

import numpy as np

from workings.stats._arrays import Floats
from workings.stats._checks import (
    count,
    finite,
    generator,
    one_of,
    positive,
    probability,
    refuse,
    size_limit,
)
from workings.stats._estimates import mean_of, quantile_of
from workings.stats.runs._comparisons import run_means
from workings.values import Estimate


@dataclass(frozen=True)
class Bootstrap:
    """A percentile bootstrap interval."""

    value: float
    """The statistic of the runs themselves."""
    interval: tuple[Estimate, Estimate]
    """Its ends, each with the error that comes from resampling."""
    resampled: Floats = field(repr=False)
    """The statistic of each resample."""


@dataclass(frozen=True)
class Coverage:
    """How often bootstrap intervals hold the true mean."""

    covered: Estimate
    """The share that hold it."""
    too_low: Estimate
    """The share that lie wholly below it."""
    too_high: Estimate
    """The share that lie wholly above it."""
    mean: float
    """The true mean."""
    intervals: Floats = field(repr=False)
    """The two ends of each interval, one row for each trial."""


def bootstrap(
    runs: object,
    rng: np.random.Generator,
    *,
    statistic: str = "mean",
    resamples: int = 9999,
    alpha: float = 0.05,
) -> Bootstrap:
    """A percentile bootstrap interval for the "mean" or "median" of runs.

    Runs are as in `compare`, and are resampled whole. The interval is too narrow for few runs
    or heavy tails: see `bootstrap_coverage`. Runs × resamples may be up to 20 million.

    >>> low, high = bootstrap(range(100), np.random.default_rng(0)).interval
    >>> round(low.value), round(high.value)
    (44, 55)
    """
    values, tail = run_means("runs", runs), probability("alpha", alpha) / 2
    summary = np.mean if one_of("statistic", statistic, ("mean", "median")) == "mean" else np.median
    resamples = count("resamples", resamples, least=100)
    size_limit("runs × resamples", values.size * resamples)
    picks = generator(rng).integers(values.size, size=(resamples, values.size))
    resampled = summary(values[picks], axis=1)
    interval = quantile_of(resampled, tail), quantile_of(resampled, 1 - tail)
    return Bootstrap(float(summary(values)), interval, resampled)


def bootstrap_coverage(
    distribution: str,
    runs: int,
    rng: np.random.Generator,
    *,
    shape: float | None = None,
    resamples: int = 999,
    alpha: float = 0.05,
    trials: int = 3000,
) -> Coverage:
    """How often a percentile bootstrap interval holds the true mean of a distribution.

    `distribution` is "normal", "lognormal" (`shape` is the standard deviation of its logarithm,
    1 by default) or "pareto" (minimum 1; `shape` is its tail index, 1.5 by default).
    Runs × resamples × trials may be up to 10 billion.

    >>> round(bootstrap_coverage("pareto", 30, np.random.default_rng(0)).covered.value, 1)
    0.7
    """
    runs, trials = count("runs", runs, least=2), count("trials", trials, least=2)
    resamples, tail = count("resamples", resamples, least=100), probability("alpha", alpha) / 2
    size_limit("runs × resamples", runs * resamples)
    size_limit("resamples × trials", resamples * trials, 200_000_000)
    size_limit("runs × resamples × trials", runs * resamples * trials, 10**10)
    samples, mean = draw(distribution, shape, (trials, runs), rng)
    ranks = np.arange(1, resamples + 1) / (resamples + 1)
    positions = np.rint(np.interp([tail, 1 - tail], ranks, np.arange(resamples))).astype(int)
    ends = []
    # A batch of trials shares its resampling pattern, which turns resampling into one matrix
    # product. The samples are independent, so each interval is still an ordinary bootstrap.
    for batch in np.array_split(samples, -(-trials // 100)):
        picks = rng.integers(runs, size=(runs, resamples)) * resamples + np.arange(resamples)
        weights = np.bincount(picks.ravel(), minlength=picks.size).reshape(picks.shape) / runs
        ends.append(np.sort(batch @ weights, axis=1)[:, positions])
    intervals = np.concatenate(ends)
    low, high = intervals[:, 1] < mean, intervals[:, 0] > mean
    return Coverage(mean_of(~low & ~high), mean_of(low), mean_of(high), mean, intervals)


DISTRIBUTIONS = ("normal", "lognormal", "pareto")


def draw(
    distribution: str, shape: float | None, size: tuple[int, int], rng: np.random.Generator
) -> tuple[Floats, float]:
    """Draws, and their true mean."""
    size_limit("runs × trials", math.prod(size))
    generator(rng)
    if one_of("distribution", distribution, DISTRIBUTIONS) == "pareto":
        index = 1.5 if shape is None else finite("shape", shape)
        if index <= 1:
            refuse("shape", shape, "must be greater than 1, or a Pareto distribution has no mean")
        return 1 + rng.pareto(index, size), index / (index - 1)
    sd = 1.0 if shape is None else positive("shape", shape)
    if distribution == "normal":
        return rng.normal(0, sd, size), 0.0
    finite("shape", sd, most=10)
    return rng.lognormal(0, sd, size), math.exp(sd**2 / 2)
