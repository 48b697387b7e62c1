"""What a sweep's winner is worth, by quadrature."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, owens_t

from workings.stats._checks import count
from workings.stats._normal import critical_z
from workings.stats.selection._best import (
    best_nodes,
    best_quantile,
    best_sd,
    checked_candidates,
    expected_best,
)
from workings.stats.selection._shrinkage import shrinkage


@dataclass(frozen=True)
class Winner:
    """The candidate that measures best, on average over sweeps."""

    measured: float
    """Its measured gain."""
    true: float
    """Its true gain."""
    luck: float
    """The part of its measured gain that is noise."""
    shrinkage: float
    """The share of its measured gain that is real."""
    true_sd: float
    """How much its true gain varies from sweep to sweep."""
    best_available: float
    """The true gain of the truly best candidate."""
    chance_harmful: float
    """The chance that its true gain is below 0."""


@dataclass(frozen=True)
class Confirmation:
    """A fresh measurement of a sweep's winner."""

    mean: float
    """What it shows on average: the winner's true gain, without bias."""
    se: float
    """Its standard error."""
    chance_lower: float
    """The chance that it shows less than the sweep did."""
    chance_confirmed: float
    """The chance that it shows a significant gain."""


def _chance_above(candidates: int, slope: float, bar: float, sd: float) -> float:
    """P(slope × the standardised best + normal noise of this sd > bar), for slope ≥ 0."""
    if slope <= sd:
        points, weights = best_nodes(candidates)
        return min(1.0, float((weights * ndtr((slope * points - bar) / sd)).sum()))
    # The integrand above would be a steep step: average over the noise instead.
    noise, weights = best_nodes(1, 512)
    return float((weights * (1 - ndtr((bar - sd * noise) / slope) ** candidates)).sum())


def winner(candidates: int, true_sd: float, noise_sd: float) -> Winner:
    """What the best-looking of several candidates measures and is worth.

    True gains are normal with mean 0, and each is measured once with independent normal noise.
    With `true_sd=0` the candidates are reruns of one thing, and the winner is all luck.

    >>> found = winner(50, true_sd=3.33, noise_sd=5.26)
    >>> round(found.measured), round(found.true)
    (14, 4)
    """
    real, best = shrinkage(true_sd, noise_sd), expected_best(candidates)
    total = math.hypot(true_sd, noise_sd)
    posterior_sd = true_sd * noise_sd / total
    return Winner(
        measured=best * total,
        true=best * total * real,
        luck=best * total * (1 - real),
        shrinkage=real,
        true_sd=math.hypot(real * total * best_sd(candidates), posterior_sd),
        best_available=best * true_sd,
        chance_harmful=1 - _chance_above(candidates, real * total, 0, posterior_sd)
        if posterior_sd
        else 0.0,
    )


def confirmation(
    candidates: int, true_sd: float, noise_sd: float, *, runs: int = 1, alpha: float = 0.05
) -> Confirmation:
    """What the mean of fresh runs of a sweep's `winner` shows.

    The baseline and the noise are taken as known, and the test is two-sided at `alpha`.

    >>> round(confirmation(50, 3.33, 5.26).chance_lower, 2)
    0.94
    """
    real, total = shrinkage(true_sd, noise_sd), math.hypot(true_sd, noise_sd)
    se = noise_sd / math.sqrt(count("runs", runs))
    spread = math.hypot(true_sd * noise_sd / total, se)
    bar = critical_z(alpha) * se
    return Confirmation(
        mean=expected_best(candidates) * total * real,
        se=se,
        chance_lower=_chance_above(candidates, (1 - real) * total, 0, spread),
        chance_confirmed=_chance_above(candidates, real * total, bar, spread),
    )


def chance_truly_best(candidates: int, true_sd: float, noise_sd: float) -> float:
    """The chance that a sweep's `winner` is also the candidate with the largest true gain.

    >>> round(chance_truly_best(2, true_sd=1, noise_sd=1), 4)
    0.75
    """
    rho = math.sqrt(shrinkage(true_sd, noise_sd))
    if checked_candidates(candidates) == 1 or rho == 0:
        return 1 / candidates
    rest = noise_sd / math.hypot(true_sd, noise_sd)
    # The winner measures x and is worth y, both standardised. Given that a rival measures
    # less, the chance that it is also worth less is the bivariate normal Φ(x, y) / Φ(x).
    points, weights = best_nodes(candidates, 64)
    noise, noise_weights = best_nodes(1, 2 * math.ceil(12 + 8 * best_quantile(candidates, 0.5)))
    x = points[:, None]
    y = rho * x + rest * noise
    with np.errstate(divide="ignore"):
        tails = owens_t(x, noise / x) + owens_t(y, (rest * x - rho * noise) / y)
    beaten = (ndtr(-y) - ndtr(-x)) / 2 + tails + ((x < 0) != (y < 0)) / 2
    all_less = (1 - np.clip(beaten / ndtr(x), 0, 1)) ** (candidates - 1)
    return float((weights[:, None] * noise_weights * all_less).sum())
