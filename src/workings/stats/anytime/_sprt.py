"""Wald's sequential probability ratio test between two success rates."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from workings.stats import coin
from workings.stats._arrays import Floats, Integers, first_index, sequence
from workings.stats._checks import probability, refuse
from workings.stats._exits import StoppingTime
from workings.stats.anytime._wald import TIE, LogRatioWalk, StoppingPoints


@dataclass(frozen=True)
class Sprt:
    """Wald's test on one stream. The arrays run on past the stop, to the end of the data."""

    n: Integers
    """1, 2, 3, …"""
    log_ratio: Floats
    """The log likelihood ratio so far, alternative over null."""
    lower: float
    """The test decides for the null at or below ln((1 − power) / (1 − alpha))."""
    upper: float
    """The test decides for the alternative at or above ln(power / alpha)."""
    stopped_at: int | None
    """The first n at which a limit is reached, if there is one."""
    decision: str
    """`"null"`, `"alternative"` or `"undecided"`."""


@dataclass(frozen=True)
class SprtPerformance(StoppingTime):
    """When Wald's test stops: `stop_at`, `by(n)`, `quantile(q)`, `mean`, and these fields."""

    rejects: float
    """The probability of deciding for the alternative."""
    fixed_sample: int
    """The size of a single one-sided test with the same nominal alpha and power."""


@dataclass(frozen=True)
class SprtCurve:
    """The operating characteristics of Wald's test, with one entry for each true rate."""

    truth: Floats
    """The true rates."""
    rejects: Floats
    """The probability of deciding for the alternative."""
    mean_sample: Floats
    """The mean number of observations."""
    fixed_sample: int
    """The size of a single one-sided test with the same nominal alpha and power."""


def sprt(
    outcomes: ArrayLike, null: float, alternative: float, alpha: float = 0.05, power: float = 0.8
) -> Sprt:
    """Wald's test between two success rates, checked after every outcome of 0 or 1.

    Wald's limits keep false alarms under `alpha` / `power` and misses under
    (1 − `power`) / (1 − `alpha`). `sprt_performance` gives the exact rates.

    >>> test = sprt([1] * 10, null=0.5, alternative=0.75)
    >>> test.decision, test.stopped_at
    ('alternative', 7)
    """
    walk = LogRatioWalk.of(null, alternative, alpha, power)
    values = sequence("outcomes", outcomes, least=0, most=1, whole=True)
    n, successes = np.arange(1, values.size + 1), values.cumsum()
    log_ratio = successes * walk.success + (n - successes) * walk.failure
    stopped_at = first_index((log_ratio <= walk.lower + TIE) | (log_ratio >= walk.upper - TIE))
    decision = "undecided"
    if stopped_at is not None:
        decision = "alternative" if log_ratio[stopped_at - 1] > 0 else "null"
    return Sprt(n, log_ratio, walk.lower, walk.upper, stopped_at, decision)


def sprt_performance(
    truth: float, null: float, alternative: float, alpha: float = 0.05, power: float = 0.8
) -> SprtPerformance:
    """The exact error rate of Wald's test at one true rate, and the distribution of its length.

    Limit: the test's limits may be at most 250 of the rarer outcome apart, and 8,000 of the
    commoner. At the default error rates that allows 0.5 against 0.51, 0.05 against 0.051, and
    0.01 against 0.011.

    >>> result = sprt_performance(0.55, null=0.5, alternative=0.55)
    >>> round(result.rejects, 2), round(result.mean), result.fixed_sample
    (0.81, 394, 617)
    """
    truth = probability("truth", truth, ends=True)
    exits, fixed = _exits(null, alternative, alpha, power)
    chances = exits.chances(truth)
    return SprtPerformance(
        np.bincount(exits.n, chances).astype(float), min(float(chances @ exits.rejects), 1.0), fixed
    )


def sprt_curve(
    truths: ArrayLike, null: float, alternative: float, alpha: float = 0.05, power: float = 0.8
) -> SprtCurve:
    """The exact chance that Wald's test rejects, and its mean length, over a range of true rates.

    Limits: those of `sprt_performance`, and 1,000 rates.

    >>> sprt_curve([0.5, 0.55], null=0.5, alternative=0.55).rejects.round(2).tolist()
    [0.05, 0.81]
    """
    rates = sequence("truths", truths, least=0, most=1)
    if rates.size > 1000:
        refuse("truths", truths, "must hold at most 1,000 rates")
    exits, fixed = _exits(null, alternative, alpha, power)
    measures = np.array([exits.rejects, exits.n])
    rejects, mean_sample = np.transpose([measures @ exits.chances(rate) for rate in rates])
    return SprtCurve(rates.copy(), np.minimum(rejects, 1), mean_sample, fixed)


def _exits(
    null: float, alternative: float, alpha: float, power: float
) -> tuple[StoppingPoints, int]:
    walk = LogRatioWalk.of(null, alternative, alpha, power)
    if walk.steps_across > 250 or walk.width > 8000:
        refuse("alternative", alternative, f"must be farther from null={null} for an exact result")
    return walk.exits(), coin.sample_size(alternative, alpha, power, null=null, sides=1)
