"""Write paths in few characters: relative steps, to a tenth of a unit."""

import functools
import itertools
from typing import Any

import numpy as np
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from workings.figures.layout.labels import Box

_MOVE, _LINE, _CLOSE = int(Path.MOVETO), int(Path.LINETO), int(Path.CLOSEPOLY)
# Each curve's command, and how many points follow its first.
_CURVES = {int(Path.CURVE3): ("q", 1), int(Path.CURVE4): ("c", 2)}
_FAR = 1e5  # Browsers lose precision beyond this.


def number(value: float, digits: int = 1) -> str:
    text = f"{value:z.{digits}f}".rstrip("0").rstrip(".")
    return text.replace("0.", ".", 1) if text.startswith(("0.", "-0.")) else text


@functools.lru_cache(8192)
def _step(count: int, digits: int) -> str:
    return ("" if count < 0 else " ") + number(count / 10**digits, digits)


def bounds(points: Any) -> Box:
    return Box(*points.min(axis=0).tolist(), *points.max(axis=0).tolist())


def flatten_within(path: Any, transform: Any, box: Box, *, filled: bool) -> tuple[Any, Any]:
    """Like `flatten`, without what lies outside a box."""
    points, codes = flatten(path, transform, None if filled else tuple(box))
    if not len(points) or box.holds(bounds(points[codes != _CLOSE]), 1.01):
        return points, codes
    if not filled:  # Matplotlib cuts straight lines only.
        return flatten(Path(points, codes).cleaned(), None, tuple(box))
    # `clip_to_bbox` would take the unused vertex that closes a path for a corner.
    loops, frame = Path(points, codes).to_polygons(), Bbox.from_extents(*box)
    cut = Path.make_compound_path(*(Path(loop).clip_to_bbox(frame) for loop in loops))
    return cut.vertices, np.empty(0) if cut.codes is None else cut.codes


def flatten(path: Any, transform: Any, clip: Any = None) -> tuple[Any, Any]:
    """A path's points and codes in the picture's units, without detail too fine to see."""
    simplify = path.should_simplify and clip is not None
    clean = path.cleaned(transform, remove_nans=True, clip=clip, simplify=simplify, curves=True)
    points, codes = clean.vertices[:-1], clean.codes[:-1]
    if len(points) > 800 and not np.isin(codes, list(_CURVES)).any():
        return _envelope(points, codes)
    return points, codes


def _envelope(points: Any, codes: Any) -> tuple[Any, Any]:
    """Of each run of points within half a unit of x, keep the lowest and the highest."""
    column, special = np.floor(points[:, 0] * 2), codes != _LINE
    opens = np.r_[True, (column[1:] != column[:-1]) | special[1:] | special[:-1]]
    starts, run = np.flatnonzero(opens), np.cumsum(opens) - 1
    keep = special | np.r_[special[1:], True]
    for pick in (np.minimum, np.maximum):
        found = np.flatnonzero(points[:, 1] == pick.reduceat(points[:, 1], starts)[run])
        keep[found[np.r_[True, np.diff(run[found]) > 0]]] = True
    # Where the path comes from afar, or leaves for afar, the run's own ends matter too.
    leaps = np.abs(np.diff(points[:, 0])) > 1
    keep |= np.r_[leaps, False] | np.r_[False, leaps]
    return points[keep], codes[keep]


def path_data(points: Any, codes: Any, height: float, digits: int = 1) -> str:
    """The `d` attribute, with y turned to run down from `height`."""
    grid = np.rint(((points * (1, -1)).clip(-_FAR, _FAR) + np.array((0, height))) * 10**digits)
    steps = zip(codes.tolist(), *grid.astype(int).T.tolist(), strict=True)
    parts: list[str] = []
    x = y = 0
    start, previous = (0, 0), ""
    for kind, to_x, to_y in steps:
        dx, dy = to_x - x, to_y - y
        if kind == _MOVE:
            command, text, start = "M", _step(to_x, digits) + _step(to_y, digits), (to_x, to_y)
        elif kind == _CLOSE:
            command, text, (to_x, to_y) = "z", "", start
        elif kind != _LINE:
            command, more = _CURVES[kind]
            text = _step(dx, digits) + _step(dy, digits)
            for _, to_x, to_y in itertools.islice(steps, more):
                text += _step(to_x - x, digits) + _step(to_y - y, digits)
        elif dx and dy:
            command, text = "l", _step(dx, digits) + _step(dy, digits)
        elif dx or dy or previous == "M":
            command, text = "v" if dy else "h", _step(dx or dy, digits)
        else:
            continue
        parts.append(text if command == previous != "M" else command + text.lstrip())
        x, y, previous = to_x, to_y, command
    return "".join(parts)
