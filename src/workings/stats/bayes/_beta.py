"""Beta distributions, and the distribution of the difference between two of them."""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import betainc, betaincc, betainccinv, betaincinv, betaln, expit, xlog1py, xlogy

from workings.stats import _checks as check
from workings.stats._arrays import Floats

MOST_TRIALS = 10**9

# This tanh-sinh rule on (0, 1) crowds both ends, where a Beta quantile is not smooth.
_STEPS = np.arange(-54, 55) / 12
_FROM_LOW = expit(np.pi * np.sinh(_STEPS))
_FROM_HIGH = _FROM_LOW[::-1]
_WEIGHTS = np.pi / 12 * np.cosh(_STEPS) * _FROM_LOW * _FROM_HIGH


class Beta(NamedTuple):
    wins: float
    losses: float

    @property
    def weight(self) -> float:
        return self.wins + self.losses

    @property
    def mean(self) -> float:
        return self.wins / self.weight

    @property
    def variance(self) -> float:
        return self.wins * self.losses / (self.weight**2 * (self.weight + 1))

    @property
    def count_variance(self) -> float:
        """The variance of the successes among as many visitors as it weighs."""
        return self.wins * self.losses / self.weight

    def mirrored(self) -> "Beta":
        return Beta(self.losses, self.wins)

    def density(self, x: Floats) -> Floats:
        inside = (x > 0) & (x < 1)
        x = np.where(inside, x, self.mean)
        logs = xlogy(self.wins - 1, x) + xlog1py(self.losses - 1, -x) - betaln(*self)
        return np.where(inside, np.exp(logs), 0)


def checked_prior(prior: object, name: str = "prior") -> Beta:
    numbers = [check.finite(name, number) for number in check.as_list(prior) or []]
    if len(numbers) != 2 or not all(0.05 <= number <= MOST_TRIALS for number in numbers):
        check.refuse(name, prior, "must be a Beta prior's two parameters, from 0.05 to a billion")
    return Beta(*numbers)


def posterior(name: str, data: object, prior: Beta) -> Beta:
    successes, trials = check.counts(name, data, "successes", "trials", least=0, most=MOST_TRIALS)
    if trials == 0 and min(prior) < 0.25:
        check.refuse(name, data, "needs a trial when a parameter of the prior is under 0.25")
    return Beta(prior.wins + successes, prior.losses + (trials - successes))


class Difference:
    """B − A, integrated over the quantiles of the narrower one, where the other is smooth."""

    def __init__(self, a: Beta, b: Beta) -> None:
        self.mean, self.sd = b.mean - a.mean, math.sqrt(a.variance + b.variance)
        self._narrow, self._wide, self._sign = (a, b, 1) if a.variance < b.variance else (b, a, -1)
        if self._narrow.mean > 0.5:  # Floats are finer near 0 than near 1.
            self._narrow, self._wide = self._narrow.mirrored(), self._wide.mirrored()
            self._sign *= -1
        self._whole = self._quantiles(0, 0)

    def _quantiles(self, under: float, over: float) -> Floats:
        """The rule's points between the tails that hold `under` and `over`."""
        below = under + (1 - under - over) * _FROM_LOW
        above = over + (1 - under - over) * _FROM_HIGH
        low = below < above
        points = np.empty(len(low))
        points[low] = betaincinv(*self._narrow, below[low])
        points[~low] = betainccinv(*self._narrow, above[~low])
        return points

    def _shifted(self, difference: float) -> tuple[Floats, Floats, float, float]:
        """Points of the wider one, their weights, and the weights that fall under 0 and over 1."""
        shift = self._sign * difference
        under = float(betainc(*self._narrow, min(-shift, 1))) if shift < 0 else 0
        over = float(betaincc(*self._narrow, max(1 - shift, 0))) if shift > 0 else 0
        points = self._whole if under + over < 1e-14 else self._quantiles(under, over)
        return np.clip(points + shift, 0, 1), _WEIGHTS * (1 - under - over), under, over

    def tail(self, difference: float, side: int) -> float:
        """The chance of a difference above this one (`side` 1) or below it (−1)."""
        points, weights, under, over = self._shifted(difference)
        if side == self._sign:
            return min(under + float(weights @ betaincc(*self._wide, points)), 1)
        return min(over + float(weights @ betainc(*self._wide, points)), 1)

    def density(self, difference: float) -> float:
        points, weights, _, _ = self._shifted(difference)
        return float(weights @ self._wide.density(points))


def overlap(a: Beta, b: Beta) -> float:
    """The integral of x(1 − x) times both densities.

    By Stein's identity, choosing B loses (mean A − mean B) × P(A > B) + overlap × (1/weight A +
    1/weight B) on average.
    """
    return math.exp(betaln(a.wins + b.wins, a.losses + b.losses) - betaln(*a) - betaln(*b))
