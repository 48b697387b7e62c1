"""When and on which side a sequential test stops."""

from dataclasses import dataclass

import numpy as np

from workings.stats import _checks as check
from workings.stats._arrays import Floats, Numbers, numbers, scalar_or_array
from workings.stats._checks import probability, refuse


def _chance(total: float) -> float:
    return min(max(float(total), 0.0), 1.0)


@dataclass(frozen=True)
class Exits:
    """The chance of stopping at each look, and what follows from it."""

    fractions: Floats
    """The share of the whole sample seen at each look."""
    upper: Floats
    """The chance of first stopping at each look with B ahead."""
    lower: Floats
    """The chance of first stopping at each look with A ahead."""

    @property
    def by_look(self) -> Floats:
        """The chance of first stopping at each look, on either side."""
        return self.upper + self.lower

    @property
    def cumulative(self) -> Floats:
        """The chance of having stopped by each look."""
        return self.by_look.cumsum().clip(0, 1)

    @property
    def probability(self) -> float:
        """The chance of stopping at some look."""
        return _chance(self.by_look.sum())

    @property
    def prob_upper(self) -> float:
        """The chance of stopping with B ahead."""
        return _chance(self.upper.sum())

    @property
    def prob_lower(self) -> float:
        """The chance of stopping with A ahead."""
        return _chance(self.lower.sum())

    @property
    def mean_fraction(self) -> float:
        """The mean share of the sample used; a test that never stops uses all of it."""
        return 1 - float(self.by_look @ (1 - self.fractions))

    def share_by(self, look: int) -> float:
        """The share of all stops that come at this look or earlier, counting from 1."""
        look = check.count("look", look, most=len(self.fractions))
        if self.probability == 0:
            check.refuse("look", look, "this test never stops, so its stops have no shares")
        return _chance(self.cumulative[look - 1] / self.probability)


def conditional_mean(totals: Floats, chances: Floats) -> Floats:
    """The result is NaN where the condition is too rare for its chance to be accurate."""
    means: Floats = totals / np.where(chances > 1e-9, chances, np.nan)
    return means


@dataclass(frozen=True)
class StoppingTime:
    """The exact distribution of the number of observations that a test takes."""

    stop_at: Floats
    """`stop_at[n]` is the probability of stopping at observation n, from 0 to the horizon."""

    @property
    def stopped_by(self) -> Floats:
        """`stopped_by[n]` is the probability of having stopped at observation n or before."""
        return self.stop_at.cumsum().clip(max=1)

    @property
    def mean(self) -> float:
        """The mean number of observations; a test that never stops counts as the horizon."""
        return float((1 - self.stopped_by[:-1]).sum())

    def by(self, n: Numbers) -> Numbers:
        """The probability of having stopped by observation `n`, which may be an array."""
        index = numbers("n", n, least=0, most=self.stop_at.size - 1, whole=True).astype(int)
        return scalar_or_array(self.stopped_by[index], n)

    def quantile(self, q: float) -> int:
        """The first observation by which a share `q` of tests has stopped."""
        curve = self.stopped_by
        n = int(curve.searchsorted(probability("q", q) * (1 - 1e-12)))
        if n == curve.size:
            refuse("q", q, f"must be at most {curve[-1]:.6g}, the share stopped by {n - 1:,}")
        return n
