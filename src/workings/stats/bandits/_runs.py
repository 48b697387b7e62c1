"""The record of many simulated runs of an allocation rule, and what can be read from it."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import betainc

from workings.stats import _normal as normal
from workings.stats._arrays import Floats, Integers
from workings.stats._checks import count, instance, probability, refuse
from workings.stats._estimates import mean_of
from workings.values import Estimate


@dataclass(frozen=True)
class Runs:
    """Independent runs of one allocation rule, recorded period by period.

    Arms are numbered from 0. Regret is the sum, over pulls, of the best rate at the time minus
    the pulled arm's rate.
    """

    rates: Floats
    """The true rates, as periods by arms."""
    pulls: Integers
    """The pulls made in each period, as periods by arms by runs."""
    wins: Integers
    """The successes in each period, in the same shape."""

    @property
    def time(self) -> Integers:
        """The pulls made by the end of each period: the horizontal axis of every curve."""
        return np.asarray(self.pulls[:, :, 0].sum(axis=1).cumsum())

    @property
    def allocation(self) -> Floats:
        """Each arm's mean share of the pulls within each period, as periods by arms."""
        total = self.pulls.sum(axis=2)
        return np.asarray(total / total.sum(axis=1, keepdims=True))

    @property
    def regret_paths(self) -> Floats:
        """The regret so far, as periods by runs."""
        return np.asarray((self.pulls * self._gaps[..., None]).sum(axis=1).cumsum(axis=0))

    @property
    def regret(self) -> Estimate:
        """The mean regret at the end."""
        return mean_of(self.regret_paths[-1])

    @property
    def even_regret_path(self) -> Floats:
        """The exact regret so far of an even split, for each period."""
        return np.asarray((np.diff(self.time, prepend=0) * self._gaps.mean(axis=1)).cumsum())

    @property
    def even_regret(self) -> float:
        """The exact regret at the end of an even split."""
        return float(self.even_regret_path[-1])

    @property
    def successes(self) -> Estimate:
        """The mean number of successes in a run."""
        return mean_of((self.pulls * self.rates[..., None]).sum(axis=(0, 1)))

    @property
    def wrong_favourite(self) -> Estimate:
        """The share of runs whose most pulled arm is not the best on average over the run."""
        favourite = self.pulls.sum(axis=0).argmax(axis=0)
        return mean_of(~np.isclose(self.true_rates[favourite], self.true_rates.max(), 1e-12, 0))

    @property
    def true_rates(self) -> Floats:
        """Each arm's rate averaged over the run: what an even split estimates."""
        return np.asarray(np.average(self.rates, axis=0, weights=np.diff(self.time, prepend=0)))

    def regret_band(self, low: float = 0.05, high: float = 0.95) -> tuple[Floats, Floats]:
        """Two quantiles of the regret so far, for each period."""
        levels = [probability("low", low), probability("high", high)]
        lower, upper = np.quantile(self.regret_paths, levels, axis=1)
        return lower, upper

    def regret_quantile(self, q: float) -> Estimate:
        """A quantile of the regret at the end, with its Maritz–Jarrett standard error."""
        ordered = np.sort(self.regret_paths[-1])
        runs = ordered.size
        if runs * min(probability("q", q), 1 - q) < 2:
            refuse("q", q, f"must leave at least 2 of the {runs:,} runs on each side")
        weights = np.diff(betainc(q * (runs + 1), (1 - q) * (runs + 1), np.arange(runs + 1) / runs))
        variance = weights @ (ordered - weights @ ordered) ** 2
        return Estimate(float(np.quantile(ordered, q)), math.sqrt(max(variance, 0)))

    def share(self, arm: int, period: int | None = None) -> Estimate:
        """An arm's mean share of all pulls, or of those in one period (−1 is the last)."""
        pulls = self.pulls
        if period is not None:
            pulls = pulls[[count("period", period, least=-len(pulls), most=len(pulls) - 1)]]
        return mean_of(pulls[:, self._arm(arm)].sum(axis=0) / pulls[:, :, 0].sum())

    def observed_rates(self, arm: int) -> Floats:
        """An arm's successes over its pulls, in each run that pulled it."""
        return self._observed(arm)[0]

    def observed_rate(self, arm: int) -> Estimate:
        """The mean of an arm's `observed_rates`."""
        return mean_of(self.observed_rates(arm))

    def bias(self, arm: int) -> Estimate:
        """An arm's mean observed rate minus its true rate averaged over the run."""
        return self.observed_rate(arm) - float(self.true_rates[self._arm(arm)])

    def coverage(self, arm: int, level: float = 0.95) -> Estimate:
        """How often the textbook interval, rate ± z standard errors, holds an arm's true rate."""
        rate, pulls = self._observed(arm)
        z = normal.critical_z(1 - probability("level", level))
        radius = z * np.sqrt(rate * (1 - rate) / pulls)
        return mean_of(np.abs(rate - self.true_rates[self._arm(arm)]) <= radius)

    @property
    def _gaps(self) -> Floats:
        return np.asarray(self.rates.max(axis=1, keepdims=True) - self.rates)

    def _arm(self, arm: int, name: str = "arm") -> int:
        return count(name, arm, least=0, most=self.rates.shape[1] - 1)

    def _observed(self, arm: int) -> tuple[Floats, Integers]:
        wins, pulls = (record[:, self._arm(arm)].sum(axis=0) for record in (self.wins, self.pulls))
        if np.count_nonzero(pulls) < 2:
            refuse("arm", arm, "must have been pulled in at least 2 runs")
        return wins[pulls > 0] / pulls[pulls > 0], pulls[pulls > 0]


def observed_gap(runs: Runs, a: int, b: int) -> Estimate:
    """The mean of arm `b`'s observed rate minus arm `a`'s, over the runs that pulled both.

    The two rates of a run depend on each other, so the error comes from their differences.

    >>> import numpy as np
    >>> from workings.stats.bandits import even_split
    >>> runs = even_split([0.1, 0.5], 200, rng=np.random.default_rng(1))
    >>> round(observed_gap(runs, 0, 1).value, 1)
    0.4
    """
    instance("runs", runs, Runs, "the result of a simulation, such as thompson")
    arms = [runs._arm(a, "a"), runs._arm(b, "b")]
    wins, pulls = (record[:, arms].sum(axis=0) for record in (runs.wins, runs.pulls))
    both = pulls.all(axis=0)
    if both.sum() < 2:
        refuse("b", b, f"must have been pulled, as well as arm {a}, in at least 2 runs")
    rate_a, rate_b = wins[:, both] / pulls[:, both]
    return mean_of(rate_b - rate_a)
