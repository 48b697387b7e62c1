"""The part of the matplotlib renderer that writes paths and markers."""

import functools
from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from workings.figures.layout.labels import Box, box_of, union
from workings.figures.parts import corners_of
from workings.figures.svg import colours
from workings.figures.svg.colours import Role
from workings.figures.svg.document import Document
from workings.figures.svg.geometry import bounds, flatten, flatten_within, number, path_data


class ShapeRenderer(RendererBase):
    def __init__(self) -> None:
        super().__init__()
        self.document = Document()
        self.size = (0.0, 0.0)
        self.role = Role.FREE
        # Areas in true colours. What is drawn on one keeps its colour too.
        self.backdrops: list[Box] = []
        # Solid fills, which text may be written on.
        self.fills: list[tuple[Box, Any, str]] = []
        # What is drawn with no clip, and so may lie outside its panel.
        self.unclipped: list[Box] = []

    @property
    def reach(self) -> Box:
        """The figure with a wide margin. What lies beyond it is not published."""
        return Box(0, 0, *self.size).grown(max(self.size) / 2)

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.size

    def role_at(self, box: Box) -> Role:
        if any(backdrop.holds(box, 2) for backdrop in self.backdrops):
            return Role.TRUE
        return self.role

    def draw_path(self, gc: Any, path: Any, transform: Any, rgbFace: Any = None) -> None:
        filled = _alpha(gc, rgbFace) > 0 or gc.get_hatch()
        if not (filled or _stroked(gc)):
            return
        points, codes = flatten_within(path, transform, self._in_sight(gc), filled=bool(filled))
        if len(points) < 2:
            return
        box = bounds(points[codes != Path.CLOSEPOLY])
        if (clip := self.clip(gc, box)) is None:
            return
        role = self.role_at(box)
        if _alpha(gc, rgbFace) > 0.6 and role is Role.FREE:
            self.fills.append((box, (points, codes), colours.to_hex(rgbFace)))
        element = f'<path d="{path_data(points, codes, self.document.height)}"/>'
        self.document.add(element, self.style(gc, rgbFace, role), clip)
        if gc.get_hatch():
            self.document.add(element, f"fill:url(#{self._hatch(gc, role)})", clip)

    def _in_sight(self, gc: Any) -> Box:
        """Shapes are cut to this box, so that the SVG holds no value that the picture hides."""
        outline, transform = gc.get_clip_path()
        if outline is not None:
            clip = bounds(transform.transform(corners_of(outline)))
        elif (rectangle := gc.get_clip_rectangle()) is not None:
            clip = box_of(rectangle)
        else:
            return self.reach
        return clip.grown(2 + gc.get_linewidth())

    def draw_markers(
        self, gc: Any, marker: Any, sizing: Any, path: Any, trans: Any, rgbFace: Any = None
    ) -> None:
        points = trans.transform(path.vertices).tolist()
        self.stamp(gc, self.marker(marker, sizing), points, rgbFace)

    def marker(self, path: Any, transform: Any) -> tuple[str, float]:
        """A marker's outline, and how far it reaches from its middle."""
        points, codes = flatten(path, transform)
        return path_data(points, codes, 0, 2), float(np.abs(points).max(initial=0))

    def stamp(
        self, gc: Any, marker: tuple[str, float], points: Any, face: Any, scale: float = 1.0
    ) -> None:
        outline, reach = marker
        left, bottom, right, top = self._in_sight(gc).grown(reach * scale - 2)
        points = [(x, y) for x, y in points if left <= x <= right and bottom <= y <= top]
        if not (points and reach * scale):
            return
        box = union(point * 2 for point in points)
        if not (style := self.style(gc, face, self.role_at(box))):
            return
        name = self.document.define("path", f' class="wk-dot" d="{outline}"/>')
        height = self.document.height
        place = 'x="{}" y="{}"'
        if scale != 1:
            place = f'transform="translate({{}} {{}})scale({number(scale, 3)})"'
        uses = [
            f'<use href="#{name}" {place.format(number(x), number(height - y))}/>'
            for x, y in points
        ]
        self.document.add("".join(uses), style, self.clip(gc, box) or "")

    def style(self, gc: Any, face: Any, role: Role) -> str:
        rules = []
        if alpha := _alpha(gc, face):
            rules.append(f"fill:{colours.css(colours.to_hex(face), role)}")
            rules += [f"fill-opacity:{number(alpha, 3)}"] * (alpha < 1)
        if _stroked(gc):
            rules.append(f"stroke:{colours.css(colours.to_hex(gc.get_rgb()), role)}")
            if (alpha := _alpha(gc, gc.get_rgb())) < 1:
                rules.append(f"stroke-opacity:{number(alpha, 3)}")
            if (width := gc.get_linewidth()) != 1:
                rules.append(f"stroke-width:{number(width, 2)}")
            if (dashes := gc.get_dashes()[1]) is not None:
                rules.append(f"stroke-dasharray:{' '.join(map(number, dashes))}")
            if width > 3 and (join := gc.get_joinstyle()) != "round":  # Thinner joins look alike.
                rules.append(f"stroke-linejoin:{join}")
            if (cap := gc.get_capstyle()) != "butt":
                rules.append(f"stroke-linecap:{'round' if cap == 'round' else 'square'}")
        return ";".join(rules)

    def clip(self, gc: Any, box: Box | None = None) -> str | None:
        """The id of the clip that a box needs: empty if it needs none, None if all is cut off."""
        outline, transform = gc.get_clip_path()
        if outline is not None:
            shape = path_data(*flatten(outline, transform), self.document.height)
        elif (rectangle := gc.get_clip_rectangle()) is not None:
            view = box_of(rectangle)
            if box is None or view.holds(box, 0.1):
                return ""
            if min((both := view.within(box)).width, both.height) < 0:
                return None
            shape = f"M{number(view.left)} {number(self.document.height - view.top)}"
            shape += f"h{number(view.width)}v{number(view.height)}H{number(view.left)}z"
        else:
            self.unclipped += [box] if box else []
            return ""
        return self.document.define("clipPath", f'><path d="{shape}"/></clipPath>')

    def _hatch(self, gc: Any, role: Role) -> str:
        shape = _hatch_outline(gc.get_hatch_path())
        colour = colours.css(colours.to_hex(gc.get_hatch_color()), role)
        style = f"fill:{colour};stroke:{colour};stroke-width:{number(gc.get_hatch_linewidth())}"
        tile = ' patternUnits="userSpaceOnUse" width="48" height="48"'
        content = f'<path style="{style}" d="{shape}"/>'
        return self.document.define("pattern", f"{tile}>{content}</pattern>")


@functools.lru_cache(16)
def _hatch_outline(path: Any) -> str:
    return path_data(*flatten(path, Affine2D().scale(48)), 48)


def _alpha(gc: Any, colour: Any) -> float:
    if colour is None:
        return 0.0
    return float(gc.get_alpha() if gc.get_forced_alpha() or len(colour) < 4 else colour[3])


def _stroked(gc: Any) -> bool:
    return bool(gc.get_linewidth() > 0 and _alpha(gc, gc.get_rgb()) > 0)


def colours_of(gc: Any, face: Any) -> set[str]:
    """The colours that a shape shows."""
    shown = [face] * (_alpha(gc, face) > 0) + [gc.get_rgb()] * _stroked(gc)
    return set(map(colours.to_hex, shown))
