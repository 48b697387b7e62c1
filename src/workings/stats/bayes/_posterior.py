"""What the data so far say about two rates."""

from dataclasses import dataclass

import numpy as np
from scipy.special import betainccinv, betaincinv, betaln, ndtri

from workings.stats import _checks as check
from workings.stats._arrays import Floats, quiet_exp
from workings.stats._counts import binomial_chances, likely_counts
from workings.stats._roots import rising_root
from workings.stats.bayes._beta import MOST_TRIALS, Difference, checked_prior, overlap, posterior

MOST_POINTS = 2_001
UNSEEN = 1e-4  # A curve leaves out this chance at each end.


@dataclass(frozen=True)
class Comparison:
    """The posterior for two rates. Losses and differences are in the rates' own units."""

    mean_a: float
    """A's posterior mean."""
    mean_b: float
    """B's posterior mean."""
    prob_b_better: float
    """The chance that B's rate is the higher."""
    prob_a_better: float
    """The chance that A's rate is the higher."""
    loss_a: float
    """The rate given up on average by choosing A: the mean of max(B − A, 0)."""
    loss_b: float
    """The rate given up on average by choosing B: the mean of max(A − B, 0)."""
    interval: tuple[float, float]
    """The central credible interval for B − A."""

    @property
    def difference(self) -> float:
        """The posterior mean of B − A."""
        return self.mean_b - self.mean_a

    @property
    def loss_a_if_wrong(self) -> float:
        """The mean of B − A, given that B is better; NaN if that chance is under 1e-30."""
        return self.loss_a / self.prob_b_better if self.prob_b_better > 1e-30 else float("nan")

    @property
    def loss_b_if_wrong(self) -> float:
        """The mean of A − B, given that A is better; NaN if that chance is under 1e-30."""
        return self.loss_b / self.prob_a_better if self.prob_a_better > 1e-30 else float("nan")


@dataclass(frozen=True)
class Density:
    """A posterior curve, over a range that holds nearly all of it."""

    x: Floats
    """The middles of equal steps along that range."""
    density: Floats
    """The density at each."""


def compare(
    a: tuple[int, int],
    b: tuple[int, int],
    prior: tuple[float, float] = (1, 1),
    level: float = 0.95,
) -> Comparison:
    """The chance that B's rate beats A's, the expected loss of each choice, and an interval.

    `a` and `b` are (successes, trials), with up to a billion trials. Both rates have the same
    independent Beta `prior`, flat by default, whose parameters are at least 0.05. The interval
    holds B − A with chance `level`. The integrals are numerical, and good to 1e-8.

    >>> result = compare(a=(111, 1_300), b=(131, 1_300))
    >>> round(result.prob_b_better, 3), round(result.loss_b, 5)
    (0.911, 0.00047)
    >>> [round(end, 4) for end in result.interval]
    [-0.007, 0.0378]
    """
    start, tail = checked_prior(prior), (1 - check.probability("level", level)) / 2
    first, second = posterior("a", a, start), posterior("b", b, start)
    difference = Difference(first, second)
    # Working from the smaller chance keeps it, and its loss, accurate when they are tiny.
    gap, side = abs(difference.mean), 1 if difference.mean > 0 else -1
    wrong = 0.5 if first == second else difference.tail(0, -side)
    risk = max(overlap(first, second) * (1 / first.weight + 1 / second.weight) - gap * wrong, 0.0)
    chance_a, chance_b = (wrong, 1 - wrong)[::side]
    loss_a, loss_b = (risk + gap, risk)[::side]
    interval = _quantile(difference, tail, -1), _quantile(difference, tail, 1)
    return Comparison(first.mean, second.mean, chance_b, chance_a, loss_a, loss_b, interval)


def rate_density(
    data: tuple[int, int], prior: tuple[float, float] = (1, 1), points: int = 201
) -> Density:
    """The posterior curve of one rate, given (successes, trials), at up to 2,001 points.

    >>> curve = rate_density((111, 1_300))
    >>> round(float(curve.x[curve.density.argmax()]), 3)
    0.085
    """
    rate = posterior("data", data, checked_prior(prior))
    x = _middles(betaincinv(*rate, UNSEEN), betainccinv(*rate, UNSEEN), points)
    return Density(x, rate.density(x))


def difference_density(
    a: tuple[int, int], b: tuple[int, int], prior: tuple[float, float] = (1, 1), points: int = 201
) -> Density:
    """The posterior curve of B's rate minus A's, at up to 2,001 points.

    >>> curve = difference_density(a=(111, 1_300), b=(131, 1_300))
    >>> round(float(np.average(curve.x, weights=curve.density)), 4)
    0.0154
    """
    start = checked_prior(prior)
    difference = Difference(posterior("a", a, start), posterior("b", b, start))
    x = _middles(_quantile(difference, UNSEEN, -1), _quantile(difference, UNSEEN, 1), points)
    return Density(x, np.array([difference.density(value) for value in x.tolist()]))


def _middles(low: float, high: float, points: int) -> Floats:
    """The middles of equal steps. A Beta density may be infinite at the ends."""
    points = check.count("points", points, least=2, most=MOST_POINTS)
    return low + (high - low) * (np.arange(points) + 0.5) / points


def _quantile(difference: Difference, tail: float, side: int) -> float:
    """The difference that has chance `tail` beyond it on this side."""
    target, sd = float(ndtri(tail)), difference.sd

    def excess(value: float) -> float:
        return side * (target - float(ndtri(difference.tail(value, side))))

    radius = sd / tail**0.5  # Chebyshev's inequality brackets the quantile.
    low, high = max(difference.mean - radius, -1), min(difference.mean + radius, 1)
    return rising_root(excess, difference.mean - side * target * sd, 1 / sd, low, high, sd * 1e-10)


def bayes_factor(
    a: tuple[int, int], b: tuple[int, int], prior: tuple[float, float] = (1, 1)
) -> float:
    """How much better two separate rates explain the data than one shared rate does.

    `a`, `b` and `prior` are as for `compare`. A factor too large for a float is infinity.

    >>> round(bayes_factor(a=(111, 1_300), b=(131, 1_300)), 3)
    0.071
    """
    start = checked_prior(prior)
    first = posterior("a", a, start)
    apart = betaln(*first) + betaln(*posterior("b", b, start)) - betaln(*start)
    return float(quiet_exp(apart - betaln(*posterior("b", b, first))))


def null_mean_factor(rate: float, visitors: int) -> float:
    """The mean Bayes factor, with flat priors, of two pages that truly share this `rate`.

    An e-value's mean is at most 1 at every rate; this one's is not. Exact, for up to a billion
    `visitors` per arm.

    >>> round(null_mean_factor(0.5, 100), 2)
    1.88
    """
    rate = check.probability("rate", rate)
    both = 2 * check.count("visitors", visitors, most=MOST_TRIALS)
    # Chance × factor is the same for every way of sharing a total between the arms.
    likely = likely_counts(both, rate, rate)
    totals = np.arange(likely.start, likely.stop)
    ways = np.minimum(totals, both - totals) + 1
    return float(binomial_chances(both, rate, likely) @ ways) * (both + 1) / (both / 2 + 1) ** 2
