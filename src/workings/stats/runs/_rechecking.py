"""Checking an interval after every run."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from workings.stats._arrays import Floats
from workings.stats._checks import count, one_of, positive, probability, size_limit
from workings.stats._estimates import mean_of
from workings.stats.runs._bootstrap import draw
from workings.stats.runs._comparisons import run_means
from workings.values import Estimate

INTERVALS = ("t", "sequence")

# This precision of the sequence's normal mixture over effect sizes suits tens of runs.
_PRECISION = 1.0


@dataclass(frozen=True)
class RunningInterval:
    """The interval of a mean after each run, from the first run at which it is finite."""

    runs: tuple[int, ...]
    """How many runs had been made."""
    mean: Floats
    """Their mean."""
    low: Floats
    """The lower end of the interval."""
    high: Floats
    """The upper end."""


@dataclass(frozen=True)
class Rechecking:
    """What comes of stopping as soon as an interval is narrow enough."""

    covered: Estimate
    """The share of final intervals that hold the true mean."""
    ever_missed: Estimate
    """The share whose interval left out the true mean at some check, had they gone on to the
    last run: the false positive rate of stopping on significance instead."""
    runs: Estimate
    """The mean number of runs made."""
    unfinished: Estimate
    """The share that were still too wide at the last run."""


def _running(values: Floats, kind: str, alpha: float) -> tuple[Floats, Floats]:
    """Means and half-widths after 2, 3, … values, along the last axis."""
    alpha = probability("alpha", alpha)
    size = np.arange(2.0, values.shape[-1] + 1)
    shifted = values - values[..., :1]
    mean = shifted.cumsum(-1)[..., 1:] / size
    variance = np.maximum((shifted**2).cumsum(-1)[..., 1:] / size - mean**2, 0)
    if one_of("kind", kind, INTERVALS) == "t":
        factor = stdtrit(size - 1, alpha / 2) ** 2 / (size - 1)
    else:
        # The interval holds the means whose scale-invariant mixture is still under 1 / alpha.
        total = size + _PRECISION
        root = np.exp((2 * np.log(alpha) + np.log(_PRECISION / total)) / size)
        room = root * total - _PRECISION
        factor = np.divide(total * (1 - root), room, out=np.full_like(size, np.inf), where=room > 0)
    finite = np.isfinite(factor)
    reach = np.where(finite, np.sqrt(variance * np.where(finite, factor, 0)), np.inf)
    return mean + values[..., :1], reach


def running_interval(runs: object, kind: str = "sequence", alpha: float = 0.05) -> RunningInterval:
    """The interval of the mean after each run, or after each pair's difference.

    A "sequence" is the t-test's confidence sequence: for independent normal runs with unknown
    noise it holds the true mean at every run at once, with probability 1 − `alpha`. The "t"
    interval holds only at a number of runs fixed beforehand.

    >>> running_interval([10, 12, 11, 9, 10, 11]).runs
    (5, 6)
    """
    mean, reach = _running(run_means("runs", runs), kind, alpha)
    kept = np.flatnonzero(np.isfinite(reach))
    mean, reach = mean[kept], reach[kept]
    return RunningInterval(tuple((kept + 2).tolist()), mean, mean - reach, mean + reach)


def recheck_width(
    reach: float,
    rng: np.random.Generator,
    *,
    kind: str = "t",
    first: int = 3,
    most: int = 200,
    distribution: str = "normal",
    shape: float | None = None,
    alpha: float = 0.05,
    trials: int = 4000,
) -> Rechecking:
    """Simulate adding runs until the interval reaches no further than `reach` either side.

    The `running_interval` of this `kind` is checked from run `first` to run `most`. Runs are
    drawn as in `bootstrap_coverage`; normal ones have standard deviation `shape`, 1 by default.
    `most` × `trials` may be up to 5 million.

    >>> recheck_width(0.7, np.random.default_rng(0), most=50).covered.value < 0.93
    True
    """
    reach, first = positive("reach", reach), count("first", first, least=2)
    size = count("trials", trials, least=2), count("most", most, least=first)
    size_limit("most × trials", size[0] * size[1], 5_000_000)
    values, truth = draw(distribution, shape, size, rng)
    means, reaches = (part[:, first - 2 :] for part in _running(values, kind, alpha))
    missed, narrow = np.abs(means - truth) > reaches, reaches <= reach
    finished = narrow.any(axis=1)
    stop = np.where(finished, narrow.argmax(axis=1), narrow.shape[1] - 1)
    return Rechecking(
        covered=mean_of(~missed[np.arange(size[0]), stop]),
        ever_missed=mean_of(missed.any(axis=1)),
        runs=mean_of(stop + first),
        unfinished=mean_of(~finished),
    )
