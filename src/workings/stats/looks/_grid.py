"""Many even looks at one threshold: a Gaussian walk convolved on a fixed grid.

The density is smooth, so sums over an even grid integrate it almost exactly. Cutting it at a
bound between two grid points takes the weights of a windowed sinc, which keeps that accuracy.
"""

import math
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import as_strided
from scipy.special import ndtr

from workings.stats._arrays import Floats

SPACING = 0.4  # The points lie this many standard deviations of one step apart.
BLOCK = 16  # One step moves mass by at most this many points.
EDGE = 22  # A cut touches this many points on either side.
TERMS = 14
CHUNK = 256


@cache
def _weights() -> tuple[Floats, Floats]:
    """The matrix of one step, and the cut's weights as polynomials in the bound's offset."""
    moves = np.arange(-BLOCK, 2 * BLOCK)[:, None] - np.arange(BLOCK)
    step = np.exp(-((moves * SPACING) ** 2) / 2) * (abs(moves) <= BLOCK)

    offsets = np.cos(np.pi * (np.arange(TERMS) + 0.5) / TERMS) / 2
    distances = np.arange(2 * EDGE) - EDGE + 0.5 - offsets[:, None]
    interval = 0.05
    frequencies = np.arange(interval / 2, 2 * np.pi, interval)
    spectrum = ndtr(4 * (np.pi - frequencies)) / frequencies * interval / np.pi
    beyond = 0.5 + np.sin(distances[..., None] * frequencies) @ spectrum
    return step / step.sum(axis=0), np.linalg.solve(np.vander(offsets), beyond).astype(float)


def first_crossings(looks: int, z: float, sides: int) -> Floats:
    """The chance, with no effect, of first crossing at each look."""
    step, cut = _weights()
    chances = np.zeros(looks)
    if z > 9:
        return chances  # The chances sum to under 1e-13.
    roots = np.sqrt(np.arange(1, looks + 1)) / SPACING
    # Two sides mirror each other at zero. One side needs only the paths that can still return.
    depths = np.minimum(7 * roots, 3.1 * roots[-1]) * (sides == 1)
    origin = BLOCK * (math.ceil(depths[-1] / BLOCK) + 3)
    positions = z * roots + origin
    size = int(positions[-1]) + EDGE + 4 * BLOCK
    buffers = np.zeros(size), np.zeros(size)
    first = (np.arange(-BLOCK, BLOCK) + 0.5) * SPACING
    buffers[0][origin - BLOCK : origin + BLOCK] = np.exp(-(first**2) / 2)
    buffers[0][:] /= buffers[0].sum()

    for begin in range(0, looks, CHUNK):
        end = min(begin + CHUNK, looks)
        nearest = np.rint(positions[begin:end])
        starts = (nearest.astype(int) - EDGE).tolist()
        removed = np.vander(positions[begin:end] - nearest, TERMS) @ cut
        if sides == 2:
            _fold(removed, starts, origin)
        low = origin - math.ceil(depths[end - 1]) - (BLOCK if sides == 1 else 0)
        rows = math.ceil((starts[-1] + 2 * EDGE - low) / BLOCK)
        views = [_views(buffer, low, rows, origin) for buffer in buffers]
        for look, start, lost, kept in zip(
            range(begin, end), starts, removed, 1 - removed, strict=True
        ):
            density, neighbourhoods, _, left, right = views[look % 2]
            edge = density[start : start + 2 * EDGE]
            chances[look] = lost.dot(edge)
            edge *= kept
            if sides == 2:
                left[:] = right
            neighbourhoods.dot(step, views[1 - look % 2][2])
    return chances * sides


def _fold(removed: Floats, starts: list[int], origin: int) -> None:
    """Move the weights that fall left of zero onto their mirror images."""
    for weights, start in zip(removed, starts, strict=True):
        overhang = origin - start
        if overhang <= 0:
            break
        weights[overhang : 2 * overhang] += weights[overhang - 1 :: -1]
        weights[:overhang] = 0


def _views(density: Floats, low: int, rows: int, origin: int) -> tuple[Floats, ...]:
    """The density; as a step reads it and writes it; and the points either side of zero."""
    item = density.itemsize
    return (
        density,
        as_strided(density[low - BLOCK :], (rows, 3 * BLOCK), (BLOCK * item, item)),
        density[low : low + rows * BLOCK].reshape(rows, BLOCK),
        density[origin - BLOCK : origin],
        density[origin : origin + BLOCK][::-1],
    )
