"""Did a live split put the planned share of units in each arm?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import chdtrc

from workings.stats import _normal as normal
from workings.stats._arrays import sample, within
from workings.stats._checks import count, probability, refuse, same_length


@dataclass(frozen=True)
class SampleRatio:
    """A chi-square test of the arms' sizes against the plan."""

    shares: tuple[float, ...]
    """The share of units seen in each arm."""
    expected: tuple[float, ...]
    """The number of units planned for each arm."""
    statistic: float
    """Pearson's chi-square."""
    p_value: float
    """The chance of an imbalance this large under the plan."""
    mismatch: bool
    """Whether the p-value is at most `alpha`, so that the split should not be trusted."""


def sample_ratio(
    counts: Sequence[int], planned: Sequence[float] | None = None, *, alpha: float = 0.001
) -> SampleRatio:
    """Check the number of units in each arm against the planned ratio, equal by default.

    `planned` may be shares or any weights. Each arm must expect at least five units.
    Count units, not rows, and check once: checking daily is peeking too.

    >>> found = sample_ratio([50_000, 48_800])
    >>> round(found.p_value, 5), found.mismatch
    (0.00013, True)
    """
    seen = within("counts", sample("counts", counts), least=0, whole=True)
    weights = np.ones(seen.size)
    if planned is not None:
        weights = within("planned", sample("planned", planned), above=0)
        same_length("planned", weights.size, "counts", seen.size)
    expected = seen.sum() * weights / weights.sum()
    if expected.min() < 5:
        refuse("counts", counts, "must be large enough for each arm to expect at least 5 units")
    statistic = float(((seen - expected) ** 2 / expected).sum())
    p_value = float(chdtrc(seen.size - 1, statistic))
    return SampleRatio(
        shares=tuple((seen / seen.sum()).tolist()),
        expected=tuple(expected.tolist()),
        statistic=statistic,
        p_value=p_value,
        mismatch=p_value <= probability("alpha", alpha),
    )


def sample_ratio_power(units: int, lost: float, *, alpha: float = 0.001) -> float:
    """The chance of noticing that one arm of an even split loses a share of its units.

    `units` is the total before the loss. This is the normal approximation, for hundreds or more.

    >>> round(sample_ratio_power(100_000, 0.02), 2)
    0.46
    """
    units, lost = count("units", units, least=10), probability("lost", lost, ends=True)
    gap = units * lost / 2
    limit = normal.critical_z(alpha) * math.sqrt(units - gap)
    spread = math.sqrt(units - gap - gap**2 / units)
    return float(normal.power(gap / spread, limit / spread))
