"""Two identical pages, tested two-sided after every pair of visitors: the exact recursion.

Three facts make it several times faster than the general one. The arms mirror each other, so
only leads from 0 up are kept. A step is two shifted additions. And z falls while the counts
stand still, so paths can stop only in the first significant cell of each column.
"""

import numpy as np

from workings.stats._arrays import Floats, Integers
from workings.stats._counts import likely_counts
from workings.stats._pooled_z import critical_counts
from workings.stats._two_arms import LOG_TAIL, Stops

BLOCK = 64  # This many steps share one layout of the table.


def null_stops(rate: float, visitors: int, z: float) -> Stops:
    rate = min(rate, 1 - rate)  # The test treats failures as it does successes.
    wins, leads = np.zeros((2, 1, visitors))
    # Row 1 + d holds lead d, by the count of the arm behind. Row 0 is for the mirror image.
    table, first = np.array([[0.0], [1.0]]), 0
    for before in range(0, visitors, BLOCK):
        sizes = np.arange(before + 1, min(before + BLOCK, visitors) + 1)
        least = likely_counts(2 * before, rate, rate, LOG_TAIL).start
        most = likely_counts(2 * int(sizes[-1]), rate, rate, LOG_TAIL).stop
        start = max(first, (least - len(table)) // 2)
        needed = _needed_leads(np.arange(start, most // 2 + 2), sizes, z)
        kept = table[: needed.max() + 3, start - first :][:, : needed.shape[1]]
        table, first = np.zeros((needed.max() + 3, needed.shape[1])), start
        table[: len(kept), : kept.shape[1]] = kept

        stopped = _steps(table, needed, rate)
        wins[0, sizes - 1], leads[0, sizes - 1] = stopped.sum(1), (stopped * needed).sum(1)
    return Stops(wins, wins.copy(), leads)


def _needed_leads(behind: Integers, sizes: Integers, z: float) -> Integers:
    """The least significant lead, with a row for each size and a column for each count."""

    def at(counts: Integers, some_sizes: Integers) -> Integers:
        column = some_sizes[:, None]
        possible = np.minimum(counts, column)
        return critical_counts(possible, column, column, z)[1] - possible

    early, late = at(behind, sizes[[0, -1]])
    needed = np.tile(early, (len(sizes), 1))
    changing = (early != late) | (behind + early > sizes[0])
    needed[:, changing] = at(behind[changing], sizes)
    return needed


def _steps(table: Floats, needed: Integers, rate: float) -> Floats:
    """Advance the table in place, and return the mass that stops in each column at each step."""
    width, odds, cells = table.shape[1], rate / (1 - rate), table.reshape(-1)
    halfway = np.empty(cells.size - width)
    stopped = np.empty(needed.shape)
    mirror, image = table[0, 1:], table[2, :-1]
    lower, same, result = cells[:-width], cells[width:], cells[width : 1 - width]
    same_halfway, higher = halfway[: 1 - width], halfway[width - 1 :]
    for places, row in zip((needed + 1) * width + np.arange(width), stopped, strict=True):
        mirror[:] = image
        np.multiply(lower, odds, out=halfway)
        halfway += same
        np.multiply(higher, odds, out=result)
        result += same_halfway
        row[:] = cells[places]
        cells[places] = 0
    # Each step left out the chance that neither visitor converts, a factor common to all cells.
    scales = (1 - rate) ** (2.0 * np.arange(1, len(needed) + 1))
    table *= scales[-1]
    stopped *= scales[:, None]
    return stopped
