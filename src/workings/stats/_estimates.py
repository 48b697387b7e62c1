"""Turn simulated runs into an `Estimate`."""

import math

import numpy as np
from numpy.typing import ArrayLike

from workings.values import Estimate


def mean_of(runs: ArrayLike) -> Estimate:
    """The mean of independent runs (numbers, or booleans for a share) with its standard error."""
    values = np.asarray(runs, dtype=float)
    return Estimate(float(values.mean()), float(values.std(ddof=1)) / math.sqrt(values.size))


def quantile_of(runs: ArrayLike, q: float) -> Estimate:
    """A quantile of independent runs; those two binomial errors either side give its own error."""
    margin = 2 * math.sqrt(q * (1 - q) / np.size(runs))
    levels = np.clip([q - margin, q, q + margin], 0, 1)
    low, value, high = np.quantile(np.asarray(runs, dtype=float), levels)
    return Estimate(value, (high - low) / 4)
