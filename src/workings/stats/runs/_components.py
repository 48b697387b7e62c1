"""Noise within runs and between them."""

import math
from dataclasses import dataclass, field

import numpy as np

from workings.stats._arrays import Floats
from workings.stats._checks import count, generator, probability, refuse, size_limit
from workings.stats._estimates import mean_of, quantile_of
from workings.stats._student import moments, welch_from_sums
from workings.stats.runs._comparisons import each_run
from workings.values import Estimate


@dataclass(frozen=True)
class Components:
    """The variance of timings, split by one-way analysis of variance."""

    mean: float
    """The mean of the runs' means."""
    within_sd: float
    """The standard deviation of values within one run."""
    between_sd: float
    """The standard deviation of the runs' own levels; 0 if the estimate would be negative."""
    between_share: float
    """The share of one value's variance that lies between runs."""
    run_sd: float
    """The standard deviation of the runs' means."""
    se: float
    """The standard error of the mean, counting each run once."""
    naive_se: float
    """The standard error claimed by counting every value as independent."""
    run_means: Floats = field(repr=False)
    """Each run's mean."""

    def standard_error(self, runs: int, values: int = 1) -> float:
        """The standard error of the mean of this many runs, with this many values in each."""
        variance = self.between_sd**2 + self.within_sd**2 / count("values", values)
        return math.sqrt(variance / count("runs", runs))


@dataclass(frozen=True)
class Floor:
    """Runs of one version compared with each other."""

    differences: Floats = field(repr=False)
    """The difference between the two arms in each split, as a share of the overall mean."""
    floor: Estimate
    """The size of difference that only a share `alpha` of the splits exceed."""
    false_positives: Estimate
    """The share of splits significant when each run counts once."""
    naive_false_positives: Estimate
    """The share significant when every value counts as independent."""


def variance_components(runs: object) -> Components:
    """Split the noise of timings into the part within a run and the part between runs.

    `runs` holds a list of values for each run; their lengths may differ. More values in each
    run average out only the first part.

    >>> found = variance_components([[9, 11], [13, 15], [17, 19]])
    >>> round(found.within_sd**2, 1), round(found.between_sd**2, 1)
    (2.0, 15.0)
    """
    found = each_run("runs", runs)
    values, sizes = np.concatenate(found), np.array([run.size for run in found])
    if values.size == sizes.size:
        refuse("runs", runs, "must have a run with at least 2 values")
    means = np.array([run.mean() for run in found])
    within = float(((values - np.repeat(means, sizes)) ** 2).sum()) / (values.size - sizes.size)
    across = float((sizes * (means - values.mean()) ** 2).sum()) / (sizes.size - 1)
    typical_size = (values.size - float((sizes**2).sum()) / values.size) / (sizes.size - 1)
    between = max(across - within, 0) / typical_size
    return Components(
        mean=float(means.mean()),
        within_sd=math.sqrt(within),
        between_sd=math.sqrt(between),
        between_share=between / (between + within) if between else 0.0,
        run_sd=float(means.std(ddof=1)),
        se=mean_of(means).se,
        naive_se=mean_of(values).se,
        run_means=means,
    )


def aa_floor(
    runs: object,
    rng: np.random.Generator,
    *,
    per_arm: int | None = None,
    alpha: float = 0.05,
    trials: int = 4000,
) -> Floor:
    """Deal the runs of one version into two arms many times, to see what noise alone shows.

    Each arm gets `per_arm` different runs, by default half of them. Shuffling removes drift,
    which `replay` keeps. Runs × trials may be up to 20 million.

    >>> rng = np.random.default_rng(0)
    >>> found = aa_floor(rng.normal(100, 8, size=600), rng, per_arm=3)
    >>> round(found.floor.value, 1)
    0.1
    """
    found = each_run("runs", runs)
    half = count("len(runs)", len(found), least=4) // 2
    per_arm = count("per_arm", half if per_arm is None else per_arm, least=2, most=half)
    trials, alpha = count("trials", trials, least=100), probability("alpha", alpha)
    size_limit("runs × trials", len(found) * trials)
    centre = np.mean([run.mean() for run in found])
    if centre <= 0:
        refuse("runs", runs, "must have a positive mean")
    shares = [run / centre - 1 for run in found]
    by_run = moments(np.array([run.mean() for run in shares]))
    by_value = np.array([moments(run).sum(axis=1) for run in shares]).T
    dealt = generator(rng).permuted(np.tile(np.arange(len(found)), (trials, 1)), axis=1)
    a, b = dealt[:, :per_arm], dealt[:, per_arm : 2 * per_arm]
    (differences, p_values), (_, naive) = (
        welch_from_sums(sums[:, a].sum(-1), sums[:, b].sum(-1)) for sums in (by_run, by_value)
    )
    return Floor(
        differences,
        quantile_of(np.abs(differences), 1 - alpha),
        mean_of(p_values <= alpha),
        mean_of(naive <= alpha),
    )
