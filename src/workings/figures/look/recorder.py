"""A matplotlib renderer that draws nothing, and keeps every number and word that it is given."""

import enum
import itertools
import zlib
from array import array
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.path import Path

from workings.figures.parts import corners_of
from workings.figures.summary.fingerprint import weighted_sums
from workings.figures.summary.series import floats

# Numbers are in points, or in 255ths for colours. These two stand for infinite and missing ones.
_FAR, _MISSING = 1e5, -777.0
# Gauss's rule for five points, and the weights of a cubic curve's control points at each of them.
_T, _GAUSS = (np.array(part) / 2 for part in np.polynomial.legendre.leggauss(5))
_POWERS = np.vander(_T + 0.5, 4, increasing=True)
_CUBIC = np.array([[1, 0, 0, 0], [-3, 3, 0, 0], [3, -6, 3, 0], [-1, 3, -3, 1]])
_ON_CURVE, _SLOPE = _POWERS @ _CUBIC, _POWERS[:, :3] * (1, 2, 3) @ _CUBIC[1:]


class Geometry(enum.Enum):
    """How much is kept of where things are."""

    PLACED = enum.auto()
    RELATIVE = enum.auto()  # Shapes without their places, as of a legend's samples.
    IGNORED = enum.auto()


class Recorder(RendererBase):
    def __init__(self) -> None:
        super().__init__()
        self._numbers: dict[str, array[float]] = defaultdict(lambda: array("d"))
        self._words: dict[str, list[str]] = defaultdict(list)
        self.geometry = Geometry.PLACED
        # How many colours of the current collection come from a colour map, and are noted apart.
        self.mapped = 0

    def note(self, aspect: str, *values: Any) -> None:
        """Keep numbers and arrays to compare within a tolerance, and words to compare exactly."""
        for value in values:
            if value is None or isinstance(value, (str, bool, np.bool_)):
                self._words[aspect].append(str(value))
            elif isinstance(value, (int, float)):
                self._numbers[aspect].append(value)
            else:
                self._numbers[aspect].frombytes(floats(value).tobytes())

    def note_colour(self, colour: Any, alpha: float | None = None) -> None:
        rgba = (0, 0, 0, 0) if colour is None else to_rgba(colour, alpha)
        self._numbers["colours"].extend([255 * part for part in rgba])

    def note_points(self, points: Any) -> None:
        if self.geometry is Geometry.PLACED:
            self.note("shapes", points)
        elif self.geometry is Geometry.RELATIVE:
            self.note("shapes", points - points[:1])

    @contextmanager
    def keeping(self, geometry: Geometry) -> Iterator[None]:
        before, self.geometry = self.geometry, geometry
        yield
        self.geometry = before

    def fields(self) -> dict[str, list[Any]]:
        """For each aspect: a CRC of its words, a count of its numbers, and two sums of them."""
        fields = {}
        for aspect in sorted(self._numbers.keys() | self._words.keys()):
            values = np.frombuffer(self._numbers[aspect]).clip(-_FAR, _FAR)
            values[np.isnan(values)] = _MISSING
            crc = zlib.crc32("\0".join(self._words[aspect]).encode(errors="surrogatepass"))
            sums = [round(total, 4) + 0.0 for total in weighted_sums(values)]
            fields[aspect] = [f"{crc:08x}", len(values), *sums]
        return fields

    def draw_path(self, gc: Any, path: Any, transform: Any, rgbFace: Any = None) -> None:
        self._note_pen(gc, rgbFace)
        self.note_points(_outline(path, transform))

    def draw_markers(
        self, gc: Any, marker: Any, sizing: Any, path: Any, trans: Any, rgbFace: Any = None
    ) -> None:
        self._note_pen(gc, rgbFace)
        self.note("sizes", sizing.transform(corners_of(marker)))
        self.note_points(trans.transform(path.vertices))

    def draw_path_collection(self, gc: Any, *shapes: Any, **named: Any) -> None:
        master, paths, sizes, at, to, faces, edges, widths, dashes, *_ = shapes
        if not (len(paths) and len(at)):  # Matplotlib 3.11 first asks what this method accepts.
            return
        self._note_pen(gc, None)
        self.note_fills(faces, edges)
        self.note("sizes", widths, np.reshape(sizes, (-1, 3, 3))[:, :2], *itertools.chain(*dashes))
        self.note_points(to.transform(at))
        self.note_points(master.transform(np.concatenate([corners_of(path) for path in paths])))

    def draw_quad_mesh(self, gc: Any, master: Any, *rest: Any) -> None:
        _columns, _rows, corners, _at, _to, faces, _smooth, edges = rest
        self._note_pen(gc, None)
        self.note_fills(faces, edges)
        self.note_points(master.transform(np.reshape(corners, (-1, 2))))

    def draw_gouraud_triangles(
        self, gc: Any, triangles_array: Any, colors_array: Any, transform: Any
    ) -> None:
        self.note("colours", colors_array[..., 3 if self.mapped else slice(None)] * 255)
        self.note_points(transform.transform(np.reshape(triangles_array, (-1, 2))))

    def draw_image(self, gc: Any, x: float, y: float, im: Any, transform: Any = None) -> None:
        self.note("colours", im)
        self.note_points(np.array([(x, y)]))

    def draw_text(
        self, gc: Any, x: float, y: float, s: str, prop: Any, angle: float, *_: Any, **__: Any
    ) -> None:
        """Text that another artist draws for itself. `x` and `y` depend on the font."""
        self.note("text", s, prop.get_size_in_points(), angle)
        self.note_colour(gc.get_rgb())

    def note_clip(self, outline: Any, transform: Any) -> None:
        if outline is not None and self.geometry is Geometry.PLACED:
            self.note("shapes", _outline(outline, transform))

    def _note_pen(self, gc: Any, face: Any) -> None:
        forced = gc.get_alpha() if gc.get_forced_alpha() else None
        self.note_colour(face, forced)
        self.note_colour(gc.get_rgb(), forced)
        self.note("sizes", gc.get_linewidth(), *gc.get_dashes(), gc.get_hatch())
        self.note("sizes", gc.get_capstyle(), gc.get_joinstyle())
        self.note("shapes", gc.get_clip_rectangle() is None)
        self.note_clip(*gc.get_clip_path())

    def note_fills(self, *arrays: Any) -> None:
        for colours in arrays:
            rgba = np.reshape(colours, (-1, 4)) * 255
            if len(rgba) == self.mapped:
                rgba = rgba[:, 3:]
            # One colour for all is the same as that colour repeated.
            self.note("colours", rgba[:1] if (rgba == rgba[:1]).all() else rgba)


def _outline(path: Any, transform: Any) -> Any:
    """A path's corners, then three integrals along its curves.

    The integrals replace the control points. Matplotlib cuts an arc of just over a right angle
    into twice as many pieces as one of just under, and the two must not differ.
    """
    points = transform.transform(path.vertices)
    if path.codes is None:
        return points
    curved = path.codes == Path.CURVE4
    controls, is_corner = np.flatnonzero(curved), path.codes != Path.CLOSEPOLY
    if not len(controls) or len(controls) % 3:
        return points[is_corner]
    corners = points[is_corner & ~(curved & np.r_[curved[1:], False])]
    pieces = points[np.c_[controls[::3] - 1, controls.reshape(-1, 3)]] - points[0]
    (x, y), (dx, _) = (_ON_CURVE @ pieces).T, (_SLOPE @ pieces).T
    area, *moments = ((_GAUSS @ (f * dx)).sum() for f in (y / 1e4, x * y / 1e7, y * y / 1e7))
    return np.concatenate([corners, points[0] + [(area, 0), moments]])
