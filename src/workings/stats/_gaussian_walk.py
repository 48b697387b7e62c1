"""Brownian motion watched at given times: the recursion of Armitage, McPherson and Rowe.

The paths that have not stopped are held as masses on Gauss–Legendre points. Every term is
positive, so far tails keep their relative accuracy.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr

from workings.stats import _normal as normal
from workings.stats._arrays import Floats

POINTS_PER_SD = 2.2
LARGEST_PANEL = 96


@cache
def _panel(size: int) -> tuple[Floats, Floats]:
    """Points and weights on (0, 1), by Golub and Welsch: ten times as fast as `leggauss`."""
    order = np.arange(1, size)
    points, vectors = np.linalg.eigh(np.diag(order / np.sqrt(4 * order**2 - 1), -1))
    return (points + 1) / 2, vectors[0] ** 2


def _quadrature(sds: float) -> tuple[Floats, Floats]:
    """A rule on (0, 1) for an integrand whose features are 1/`sds` wide."""
    needed = sds * POINTS_PER_SD
    if needed <= LARGEST_PANEL:
        return _panel(4 * math.ceil(needed / 4) + 4)
    panels = math.ceil(needed / LARGEST_PANEL)
    points, weights = _quadrature(sds / panels)
    return (np.arange(panels)[:, None] + points).ravel() / panels, np.tile(weights / panels, panels)


def point_of_no_return(time: float, lowest_bound: float = 0) -> float:
    """A level so low that under 1e-9 of paths touch it and still reach a bound by time 1."""
    return max(-7 * math.sqrt(time), min(lowest_bound, 0) - 3.1)


class Walk:
    """`points[k]` and `masses[k]` are the paths still running just after k looks, with no drift.

    A step of more than `cutoff` standard deviations may be ignored.
    """

    def __init__(self, times: Sequence[float], cutoff: float = 7.5) -> None:
        self.times, self.cutoff = times, cutoff
        self.sds = [math.sqrt(late - early) for early, late in pairwise([0, *times])]
        self.points: list[Floats] = [np.zeros(1)]
        self.masses: list[Floats] = [np.ones(1)]

    def keep(self, low: float, high: float) -> None:
        """Go to the next look, which must not be the last, and keep what lies between."""
        look = len(self.points) - 1
        sd, width = self.sds[look], max(high - low, 0.0)
        unit_points, unit_weights = _quadrature(width / min(sd, self.sds[look + 1]))
        points, sources, masses = unit_points * width + low, self.points[look], self.masses[look]
        if len(points) <= 2 * LARGEST_PANEL:
            mass = _spread(points, sources, masses, sd)
        else:
            mass = np.empty(len(points))
            for start in range(0, len(points), 64):
                part = points[start : start + 64]
                ends = part[0] - self.cutoff * sd, part[-1] + self.cutoff * sd
                near = slice(*sources.searchsorted(ends))
                mass[start : start + 64] = _spread(part, sources[near], masses[near], sd)
        mass *= unit_weights
        mass *= width / (sd * math.sqrt(2 * math.pi))
        self.points.append(points)
        self.masses.append(mass)


def heights(z: ArrayLike, times: Floats, drift: float) -> Floats:
    """Bounds on z as heights of the walk. A drift lowers the bounds and leaves the paths alone."""
    return np.multiply(z, np.sqrt(times)) - drift * times


def walk_between(times: Floats, lower: Floats, upper: Floats, cutoff: float = 7.5) -> Walk:
    """A walk kept between these heights, and within `cutoff` standard deviations of 0."""
    walk = Walk(times.tolist(), cutoff)
    for time, low, high in zip(walk.times[:-1], lower.tolist(), upper.tolist(), strict=False):
        walk.keep(max(low, -7.5 * math.sqrt(time)), min(high, cutoff * math.sqrt(time)))
    return walk


def chance_above(times: Floats, lower: Floats, upper: Floats, cutoff: float = 7.5) -> float:
    """The chance that a walk between these heights leaves by the upper one."""
    return min(Crossings(walk_between(times, lower, upper, cutoff), upper).total_above(), 1.0)


def _spread(points: Floats, sources: Floats, masses: Floats, sd: float) -> Floats:
    kernel = points[:, None] - sources
    kernel *= kernel
    kernel *= -0.5 / sd**2
    total: Floats = np.exp(kernel, out=kernel).dot(masses)
    return total


class Crossings:
    """The chances that a finished walk first passes each of its bounds at each look, for any drift.

    A drift multiplies each mass by a likelihood ratio, so it needs no second recursion.
    """

    def __init__(self, walk: Walk, upper: ArrayLike, lower: ArrayLike | None = None) -> None:
        sizes = np.array([len(points) for points in walk.points])
        self._starts = sizes.cumsum() - sizes
        self._points, self._masses = np.concatenate(walk.points), np.concatenate(walk.masses)
        lower = [-math.inf] * len(sizes) if lower is None else lower
        by_look = np.array([[0, *walk.times[:-1]], walk.sds, upper, lower])
        self._times, self._sds, top, self._lower = by_look.repeat(sizes, axis=1)
        self._gaps = (self._points - top) / self._sds

    def _masses_under(self, drift: float) -> Floats:
        if drift == 0:
            return self._masses
        ratios: Floats = np.exp(drift * (self._points - drift / 2 * self._times))
        return self._masses * ratios

    def _rising(self, drift: float) -> Floats:
        gaps = self._gaps + drift * self._sds if drift else self._gaps
        chances: Floats = self._masses_under(drift) * ndtr(gaps)
        return chances

    def total_above(self, drift: float = 0) -> float:
        return float(self._rising(drift).sum())

    def above(self, drift: float = 0) -> Floats:
        return np.add.reduceat(self._rising(drift), self._starts)

    def below(self, drift: float = 0) -> Floats:
        chances = ndtr((self._lower - self._points) / self._sds - drift * self._sds)
        return np.add.reduceat(self._masses_under(drift) * chances, self._starts)

    def height_above(self) -> Floats:
        """With no drift, the mean height at each look, counting only paths that exit there."""
        means = self._points * ndtr(self._gaps) + self._sds * normal.density(self._gaps)
        return np.add.reduceat(self._masses * means, self._starts)
