"""Judge one metric from its p-values, and name the cause of a failure from its values."""

import math
from dataclasses import dataclass, field

import numpy as np
from scipy.special import bdtrc, ndtri

from workings.stats import _normal as normal
from workings.stats._arrays import Floats
from workings.stats._checks import count
from workings.stats._estimates import mean_of
from workings.stats.audit._splits import centred
from workings.stats.audit._uniformity import anderson_darling, limiting_p_value
from workings.values import Estimate

FEWEST_UNITS = 10  # The smaller arm needs this many units.

REMEDIES = {
    "healthy": "Keep it.",
    "one outlier": "Cap it, then audit again.",
    "several outliers": "Cap it, then audit again.",
    "rare event": "Drop it, or collect more events.",
    "skewed": "Split evenly, cap it or collect more units, then audit again.",
    "constant": "Drop it, and check its logging.",
    "too few units": "Collect more units, and check its logging.",
    "not uniform": "Audit with another seed; if it fails again, check the unit of analysis.",
}


@dataclass(frozen=True)
class MetricAudit:
    """How one metric behaved over many A/A splits."""

    verdict: str
    """"healthy", "one outlier", "several outliers", "rare event", "constant" or "skewed" (too
    lopsided for an uneven split); else "not uniform" (it failed, with none of those causes) or
    "too few units" (under 10 in the smaller arm)."""
    remedy: str
    """What to do about the verdict."""
    p_values: Floats = field(repr=False)
    """Welch's two-sided p-value in each split; 1 where no test was possible."""
    statistic: float
    """The Anderson–Darling statistic of the p-values, with any steps in them smoothed."""
    uniform_p: float
    """The chance of a statistic this large from a sound metric of this many units."""
    false_positive_rate: Estimate
    """The share of splits with p < 0.05."""
    largest_share: float
    """The share of the metric's variance that comes from its most extreme value."""
    tested: int
    """How many values entered each test: one for each unit that has any."""
    missing_rows: int
    """How many rows had no value."""
    left_out: int
    """How many units had no value in any row, and so were left out of this metric."""
    capped: int
    """How many values capping changed."""

    def histogram(self, bins: int = 20) -> tuple[Floats, Floats]:
        """The share of p-values in each of `bins` equal bins, and the bins' edges."""
        counts, edges = np.histogram(self.p_values, count("bins", bins, most=10_000), (0, 1))
        return counts / self.p_values.size, edges

    def cumulative(self) -> tuple[Floats, Floats]:
        """The p-values in order, and the share of splits up to each."""
        size = self.p_values.size
        return np.sort(self.p_values), np.linspace(1 / size, 1, size)


def judge(
    values: Floats,
    p_values: Floats,
    alpha: float,
    share: float,
    *,
    missing_rows: int,
    capped: int = 0,
) -> MetricAudit:
    absent = np.isnan(values)
    present = values[~absent] if absent.any() else values
    deviations = centred(present)
    squares = deviations**2
    total = squares.sum()
    # The sum of the deviations in one arm has this standard deviation.
    spread = math.sqrt(total * share * (1 - share))
    smooth = _smoothed(p_values, _step(deviations, spread)) if total else p_values
    statistic = float(anderson_darling(smooth))
    smaller_arm = round(present.size * min(share, 1 - share), 9)
    # Welch's test is off by about 1 / units even on a sound metric, which adds its square to the
    # statistic with every split. Without this allowance, enough splits would fail any small sample.
    allowance = p_values.size / max(smaller_arm, FEWEST_UNITS) ** 2
    uniform_p = limiting_p_value(statistic - allowance)
    if smaller_arm < FEWEST_UNITS:
        verdict = "too few units"
    elif total == 0:
        verdict = "constant"
    elif _is_rare(present):
        verdict = "rare event"
    else:
        # Skew between uneven arms bends the smallest p-values most, and Anderson–Darling can miss
        # that. So the false winners are counted too, and each test gets half of alpha.
        evidence = uniform_p if share == 0.5 else 2 * min(uniform_p, _excess_p(smooth, smaller_arm))
        verdict = "healthy" if evidence >= alpha else _cause(present, share)
    return MetricAudit(
        verdict=verdict,
        remedy=REMEDIES[verdict],
        p_values=p_values,
        statistic=statistic,
        uniform_p=uniform_p,
        false_positive_rate=mean_of(p_values < 0.05),
        largest_share=float(squares.max() / total) if total else 0.0,
        tested=present.size,
        missing_rows=missing_rows,
        left_out=values.size - present.size,
        capped=capped,
    )


def _step(values: Floats, spread: float) -> float:
    """The least distance between two values, over `spread`.

    It is 0 if too small to matter, and if at most 2% of the units differ: those steps are a fault.
    """
    for some in (values[:1_000], values):  # The first few spare a continuous metric a long sort.
        levels, counts = np.unique(some, return_counts=True)
        if (step := np.diff(levels).min(initial=np.inf) / spread) < 1e-3:
            return 0.0
    return 0.0 if counts.max() >= 0.98 * values.size else float(step)


def _smoothed(p_values: Floats, step: float) -> Floats:
    """Spread each split's z-score evenly over the `step` around it, keeping their variance.

    Anderson–Darling assumes continuous p-values, and would fail a sound metric for its ties.
    """
    if step == 0:
        return p_values
    # Multiples of the golden ratio fill the step evenly, and need no seed.
    offsets = np.arange(p_values.size) * (math.sqrt(5) - 1) / 2 % 1 - 0.5
    return normal.p_value((ndtri(p_values / 2) + step * offsets) / math.sqrt(1 + step**2 / 12))


def _excess_p(p_values: Floats, smaller_arm: float) -> float:
    """The chance that a sound metric of this many units gives so many false winners."""
    sound_rate = 0.05 + 0.25 / smaller_arm
    return float(bdtrc(np.count_nonzero(p_values < 0.05) - 1, p_values.size, sound_rate))


def _is_rare(values: Floats) -> bool:
    """Whether so few units differ from the rest that no test of them is worth reading."""
    most = min(30, values.size // 20)
    # If so few differ, any 2 × most + 1 of the values have the commonest as their median.
    commonest = np.median(values[: 2 * most + 1])
    return int(np.count_nonzero(values != commonest)) <= most


def _cause(values: Floats, share: float) -> str:
    distances = np.abs(values - np.median(values))
    events = distances[distances > 0] / distances.max()
    outliers = events[(events >= 0.2) & (events > 10 * np.median(events))]
    total = (events**2).sum()
    weight = (outliers**2).sum() / total
    # A long tail alone is no cause: outliers must be nearly everything, or the largest be large.
    if weight >= 0.9 or (weight >= 0.25 and 1 / total >= 0.05):
        return "one outlier" if outliers.size == 1 else "several outliers"
    deviations = centred(values)
    skew = (deviations**3).sum() / (deviations**2).sum() ** 1.5
    # This is the skewness of the difference between the arms.
    if abs(skew * (1 - 2 * share)) / math.sqrt(share * (1 - share)) >= 0.1:
        return "skewed"
    return "rare event" if events.size <= min(1000, values.size / 5) else "not uniform"
