"""The matplotlib renderer: shapes and layers, with the text that matplotlib places added."""

import math
from typing import Any

from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from workings.figures.layout import typeset
from workings.figures.layout.annotations import PlacedText
from workings.figures.layout.labels import ALONG, Box, Label, box_of, is_bold
from workings.figures.svg import colours
from workings.figures.svg.colours import Role
from workings.figures.svg.layers import LayerRenderer
from workings.figures.svg.text import write_label


class Renderer(LayerRenderer):
    dpi = 72.0

    def __init__(self, *, as_drawn: bool = False) -> None:
        """With `as_drawn`, text keeps the size that it was given."""
        super().__init__()
        self.as_drawn = as_drawn
        self.written: list[Label] = []
        self._groups: list[object] = []
        self._note: PlacedText | None = None

    # An artist's `gid` carries its Role, its PlacedText or the Text itself here.
    def open_group(self, s: str, gid: Any = None) -> None:
        self._groups.append(gid)
        if isinstance(gid, Role):
            self.role = gid
        elif isinstance(gid, PlacedText):
            self._note = gid

    def close_group(self, s: str) -> None:
        gid = self._groups.pop()
        if isinstance(gid, Role):
            self.role = Role.FREE
            self.backdrops += self._covered
            self._covered = []
        elif isinstance(gid, PlacedText):
            self._note = None

    def _size(self, font: Any) -> float:
        size = float(font.get_size_in_points())
        return size if self.as_drawn else typeset.legible(size)

    def get_text_width_height_descent(
        self, s: str, prop: Any, ismath: Any
    ) -> tuple[float, float, float]:
        size = self._size(prop)
        s = s if ismath or not self.as_drawn else s.replace("$", r"\$")
        return typeset.width(s, size, is_bold(prop.get_weight())), size, 0.22 * size

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        note = self._note
        if note and not note.box:
            return
        size = self._size(prop)
        s = s if ismath or note else s.replace("$", r"\$")
        bold, italic = is_bold(prop.get_weight()), prop.get_style() != "normal"
        label = Label(s, gc.get_rgb(), size, bold, italic, angle=angle)
        owner = self._groups[-1] if self._groups else None
        artist: Any = note.artist if note else owner if isinstance(owner, Text) else mtext
        # Anchor it as it is aligned, so that it stays put in a font of another width.
        label.along = ALONG[artist.get_ha()] if artist else 0.0
        if artist and angle % 180 == 90 and artist.get_rotation_mode() != "anchor":
            label.along = {"top": 1.0, "center": 0.5}.get(artist.get_va(), 0.0)
            label.along = label.along if angle == 90 else 1 - label.along
        elif note and note.box and not angle and getattr(artist, "arrow_patch", None):
            label.along = round(2 * (note.origin[0] - note.box.left) / (note.box.width or 1)) / 2
        x += label.along * label.width * math.cos(math.radians(angle))
        y += label.along * label.width * math.sin(math.radians(angle))
        label.x, label.y = note.origin if note else (x, y + size / 3)
        label.dx, label.dy = x - label.x, y - label.y + (note.lift if note else 0)
        box = label.box()
        x, y = (box.left + box.right) / 2, (box.bottom + box.top) / 2
        clip = gc.get_clip_rectangle()
        if not (note or (box_of(clip).grown(size) if clip else self.reach).holds(Box(x, y, x, y))):
            return
        self.written.append(label)
        role = self.role_at(Box(x, y, x, y))
        fill = colours.css(colours.to_hex(label.colour), role, on=self._fill_at(x, y))
        halo = ""
        if note and note.halo:
            pale = colours.lightness(colours.to_hex(label.colour)) > 0.7
            halo = colours.css("#000000" if pale else "#ffffff", role)
        self._flush()
        write_label(self.document, label, fill, halo=halo)

    def draw_tex(self, gc: Any, x: float, y: float, s: str, *rest: Any, **named: Any) -> None:
        self.draw_text(gc, x, y, s, *rest, **named)

    def _fill_at(self, x: float, y: float) -> str | None:
        for box, shape, colour in reversed(self.fills):
            inside = box.left <= x <= box.right and box.bottom <= y <= box.top
            if inside and Path(*shape).contains_point((x, y)):
                return str(colour)
        return None

    def draw_path(self, gc: Any, path: Any, transform: Any, rgbFace: Any = None) -> None:
        if not (note := self._note):
            super().draw_path(gc, path, transform, rgbFace)
        elif note.box:  # The frame around a note shrinks and moves with it.
            self.document.open_shrinking(*note.origin)
            super().draw_path(gc, path, transform + Affine2D().translate(0, note.lift), rgbFace)
            self.document.close_group()
