"""One simulated coin, as each rule sees it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from workings.stats._arrays import Floats, Integers, first_index
from workings.stats._checks import count, generator, probability
from workings.stats.coin._bayes_factor import bayes_factor
from workings.stats.coin._rules import Rule, bayes_rule, z_rule
from workings.stats.coin._single_look import z_score
from workings.stats.coin._watching import MOST_TOSSES


@dataclass(frozen=True)
class Path:
    """One coin's history. Every array has one entry for each toss."""

    tosses: Integers
    """1, 2, 3, …"""
    outcomes: Integers
    """1 for heads and 0 for tails."""
    heads: Integers
    """Heads so far."""
    z: Floats
    """The z-score so far."""
    bayes_factor: Floats
    """The Bayes factor so far."""

    def first_significant(self, z: float = 1.96, start: int = 10) -> int | None:
        """The first toss from `start` at which |z| reaches the bar, if there is one."""
        return first_index(self._crossed(z_rule(z), start))

    def first_bayes_factor(self, factor: float = 20, start: int = 10) -> int | None:
        """The first toss from `start` at which the Bayes factor reaches the bar, if any."""
        return first_index(self._crossed(bayes_rule(factor), start))

    def excursions(self, z: float = 1.96, start: int = 10) -> int:
        """The number of separate spells from `start` in which |z| is at or above the bar."""
        return int((np.diff(self._crossed(z_rule(z), start).astype(int), prepend=0) == 1).sum())

    def _crossed(self, rule: Rule, start: int) -> NDArray[np.bool_]:
        watched = self.tosses >= count("start", start)
        return watched & rule(np.abs(2 * self.heads - self.tosses), self.tosses)


def path(tosses: int, bias: float = 0.5, *, rng: np.random.Generator) -> Path:
    """One simulated coin, with its z-score and its Bayes factor after every toss.

    It is an illustration and not a result. Limit: 2,000,000 tosses.

    >>> coin = path(20, bias=1, rng=np.random.default_rng(1))
    >>> coin.first_significant(start=1), coin.first_bayes_factor(start=1)
    (4, 8)
    """
    n = np.arange(1, count("tosses", tosses, most=MOST_TOSSES) + 1)
    bias = probability("bias", bias, ends=True)
    outcomes = (generator(rng).random(n.size) < bias).astype(np.int64)
    heads = outcomes.cumsum()
    return Path(n, outcomes, heads, z_score(heads, n), bayes_factor(heads, n))
