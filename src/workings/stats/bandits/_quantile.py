"""A cheap approximation to Beta quantiles in single precision, with a bound on its error.

The uniform number behind a draw is known here only to 16 bits: its cell. The bound covers the
width of the cell, rounding, and the terms that the expansion leaves out. That last part has the
form of the next term; the tests hold the whole bound against exact quantiles over the full range.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

Singles = NDArray[np.float32]
Cells = NDArray[np.uint16]

CELLS = 2**16
# The expansion is about the median, which is near (a − 1/3) / (a + b − 2/3).
SHIFT = 1 / 3


def prepare(a: Singles, n: Singles, cells: Cells, out: Singles) -> None:
    """Fill the six rows of `out`: the error bound, then the five terms that `approximate` takes.

    `cells` has a row for each coming pull, and the bound holds however those pulls turn out. Work
    is in place because fresh arrays of this size cost more to allocate than to compute.
    """
    error, z, even, twice_even, odd, odd_cross = out
    index = cells.astype(np.intp)
    for table, row in zip(_tables(), (z, error), strict=True):
        table.take(index, out=row, mode="wrap")
    np.square(z, out=even)

    b, pulls = n - a, len(cells)
    error *= np.sqrt(np.minimum(a, b) + pulls) / n  # The widest spread scales the cell.
    left_out = np.square(even, out=odd)
    left_out *= 0.016 / (a * b)
    left_out += 0.04 / (a * b) + 4e-7 * (a + pulls) / n  # The last term is rounding.
    error += left_out

    np.subtract(even, 1, out=odd)
    np.multiply(even, -13, out=odd_cross)
    odd_cross += 1
    np.multiply(z, 1 / 36, out=twice_even)
    odd *= twice_even  # (z³ − z) / 36
    odd_cross *= twice_even  # (z − 13z³) / 36
    even *= 1 / 3  # z² / 3
    np.add(even, even, out=twice_even)


def approximate(
    a: Singles,
    n: Singles,
    z: Singles,
    even: Singles,
    twice_even: Singles,
    odd: Singles,
    odd_cross: Singles,
) -> Singles:
    """The Cornish–Fisher quantile of Beta(a, n − a) to third order, given shifted parameters."""
    median = a / n
    spread = np.sqrt(median * (n - a))
    quantile: Singles = odd_cross / n
    quantile += z
    quantile *= spread
    quantile += odd / spread
    quantile += even
    quantile -= median * twice_even
    quantile += a
    quantile /= n
    return quantile


@cache
def _tables() -> tuple[Singles, Singles]:
    """Each cell's normal score, and how far its edges can lie, in standard deviations."""
    edges = ndtri(np.arange(CELLS + 1) / CELLS)
    z = ndtri((np.arange(CELLS) + 0.5) / CELLS)
    # Skew stretches the cells in the tails. The two end cells reach to infinity.
    radius = np.maximum(edges[1:] - z, z - edges[:-1]) * (1.4 + 0.08 * z**2)
    return z.astype(np.float32), radius.astype(np.float32)
