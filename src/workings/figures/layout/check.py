"""Check the page's layout against the figure as the writer made it.

The layout hides matplotlib's titles, legends and ticks, draws its own, and moves the panels. It
passes if every text is still there and looks the same, and nothing has changed its panel or its
place in it. Otherwise the figure is published in matplotlib's own arrangement.
"""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib import collections, image, layout_engine, lines, offsetbox, patches, quiver
from matplotlib.inset import InsetIndicator
from matplotlib.legend import Legend
from matplotlib.table import Table
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Bbox

from workings.figures import matplotlib_private as private
from workings.figures.layout.arrangement import Arrangement
from workings.figures.layout.labels import Box, Label, box_of
from workings.figures.parts import (
    all_axes,
    all_figures,
    anchor_of,
    apply_aspect,
    contents,
    corners_of,
    data_transform,
    frame_name,
    is_flat_text,
    legends,
    titles,
    words,
)

_SHAPES = (lines.Line2D, patches.Patch, collections.Collection, image.AxesImage)
_KNOWN = (*_SHAPES, Text, Legend, Table, InsetIndicator, quiver.QuiverKey, offsetbox.OffsetBox)
_ENGINES = (
    layout_engine.ConstrainedLayoutEngine,
    layout_engine.PlaceHolderLayoutEngine,
    layout_engine.TightLayoutEngine,
)
# How far a thing may move inside its panel, as a share of the panel.
_SLACK = 0.04

Point = tuple[float, float]


class Original:
    """What a figure shows, and where, before the layout changes it."""

    def __init__(self, figure: Any, renderer: Any) -> None:
        self.figure, self.renderer = figure, renderer
        self.panels = all_axes(figure)
        holders = [*all_figures(figure), *self.panels]
        self.artists = [a for holder in holders for a in contents(holder) if a not in self.panels]
        self.replaced = [text for holder in holders for text in _headings(holder) if words(text)]
        texts = filter(is_flat_text, self.artists)
        self.free = [t for t in texts if t.get_text() or getattr(t, "arrow_patch", None)]
        self.canvas = box_of(figure.bbox)
        self.frames = self._frames()
        self.places = self._places()

    def obstacles(self) -> Iterator[str]:
        """What the layout is known not to handle."""
        engine = self.figure.get_layout_engine()
        if engine and not isinstance(engine, _ENGINES):
            yield "it has a layout engine of its own"
        if any(getattr(axes, "parasites", None) for axes in self.panels):
            yield "it has parasite axes"
        # A divider that only makes room for a colour bar follows its panel's cell.
        cells = [
            axes.get_subplotspec()
            for axes in self.figure.axes
            if axes.get_axes_locator() and not private.colorbar_of(axes)
        ]
        if None in cells or len(set(cells)) < len(cells):
            yield "its panels place themselves"
        for artist in self.artists:
            is_held = artist.axes or isinstance(artist, Text | Legend)
            if not (is_held and isinstance(artist, _KNOWN)):
                yield f"a {type(artist).__name__} is not tied to one panel"
        sizes = [text.get_fontsize() for text in self.free if text.get_text()]
        if sizes and max(sizes) > min(24, 2 * min(sizes)):
            yield "the sizes of its texts differ too much to be evened out"

    def faults(self, page: Arrangement) -> Iterator[str]:
        """What the layout got wrong."""
        rewritten = {label.model: label for label in page.decorations.labels}
        shown = {note.artist for note in page.notes if note.box}
        for text in self.replaced:
            if text not in rewritten:
                yield f"{text} is missing"
        for model in rewritten:
            if model.get_bbox_patch() or model.get_path_effects():
                yield f"{model} lost its box or outline"
        frames, places = self._frames(), self._places()
        for artist, label in rewritten.items():
            if artist in self.places:
                places[artist] = [(label.x + label.dx, label.y + label.dy)]
        for artist, before in self.places.items():
            if isinstance(artist, Text) and artist not in shown and artist not in rewritten:
                if artist.get_text() and before and self._was_in_sight(artist, before[0]):
                    yield f"{artist} is missing"
                continue
            for old, new in zip(before, places[artist], strict=False):
                if _has_moved(artist, old, new, self.frames, frames):
                    yield f"{artist} has moved"
        for a, b in itertools.combinations(frames, 2):
            if _overlap(self.frames[a], self.frames[b]) != _overlap(frames[a], frames[b]):
                yield "two panels overlap in one arrangement only"
        for axis in page.axis_layouts:
            apart = [frame for frame in frames.values() if not _overlap(frame, axis.frame)]
            if any(_overlap(frame, label.box()) for frame in apart for label in axis.labels):
                yield "the labels of an axis run over another panel"

    def _was_in_sight(self, text: Any, place: Point) -> bool:
        clip = text.get_clip_box() if text.get_clip_on() else None
        frame = self.frames[text.axes] if clip and text.axes else self.canvas
        return frame.holds(Box(*place, *place))

    def _frames(self) -> dict[Any, Box]:
        for axes in self.panels:
            apply_aspect(axes, self.renderer)
        return {axes: box_of(axes.bbox) for axes in self.panels}

    def _places(self) -> dict[Any, list[Point]]:
        """The points that could go wrong: of texts, and of shapes that are not held by a panel."""
        places = {text: self._anchors(text) for text in self.free}
        for artist in self.artists:
            if isinstance(artist, _SHAPES) and artist.axes and _may_stray(artist):
                corners = _extent(artist, self.renderer).get_points()
                places[artist] = corners.tolist() if np.isfinite(corners).all() else []
        return places

    def _anchors(self, text: Any) -> list[Point]:
        if not isinstance(text, Annotation):
            return [tuple(anchor_of(text))]
        if not private.target_is_in_view(text, self.renderer):
            return []
        target = tuple(private.target_position(text, self.renderer))
        if "offset" in str(text.anncoords):
            return [target]
        own = tuple(private.resolved(text, self.renderer, text.xyann, text.anncoords))
        return [own, target] if text.arrow_patch else [own]


def _headings(holder: Any) -> Iterator[Any]:
    yield from titles(holder).values()
    yield from (text for legend in legends(holder) for text in legend.findobj(Text))
    if getattr(holder, "name", "") == "rectilinear" and holder.axison:
        yield from (axis.label for axis in (holder.xaxis, holder.yaxis) if axis.get_visible())


def _may_stray(artist: Any) -> bool:
    """Whether a shape may lie outside its panel, or fail to follow it."""
    axes = artist.axes
    is_link = isinstance(artist, patches.ConnectionPatch)
    if is_link or axes.name == "3d" or private.colorbar_of(axes):
        return False
    transforms = [data_transform(artist)]
    if isinstance(artist, collections.Collection):
        transforms.append(artist.get_offset_transform())
    return not (artist.get_clip_on() and any(frame_name(axes, own) for own in transforms))


def _extent(artist: Any, renderer: Any) -> Any:
    """Where a shape is, without the markers and line widths that do not scale with a panel."""
    if isinstance(artist, lines.Line2D):
        points = artist.get_transform().transform(artist.get_xydata())
    elif isinstance(artist, collections.PathCollection):
        points = artist.get_offset_transform().transform(artist.get_offsets())
    elif isinstance(artist, collections.Collection):
        corners = np.concatenate([np.empty((0, 2)), *map(corners_of, artist.get_paths())])
        points = artist.get_transform().transform(corners)
    else:
        return artist.get_window_extent(renderer)
    box = Bbox.null()
    box.update_from_data_xy(points)
    return box


def _has_moved(
    artist: Any, old: Point, new: Point, before: dict[Any, Box], after: dict[Any, Box]
) -> bool:
    """Whether a point has changed its panel, its place in that panel, or its row or column."""
    was, now = (
        np.array([_share(point, frame) for frame in frames.values()]).reshape(-1, 2)
        for point, frames in ((old, before), (new, after))
    )
    inside, is_inside = (abs(shares - 0.5) < 0.5 for shares in (was, now))
    held, is_held = inside.all(axis=1), is_inside.all(axis=1)
    own = np.array([axes is artist.axes for axes in before], bool)
    stayed = (abs(was - now) < _SLACK).all(axis=1)
    if (own & stayed & (abs(was - 0.5) < 0.5 + _SLACK).all(axis=1)).any():
        return False
    # The layout keeps no room for shapes outside a panel.
    if not isinstance(artist, Text) or (held | is_held).any():
        return not (held.any() and stayed[held].all())
    lined_up = inside.any(axis=0) & is_inside.any(axis=0)
    return bool((lined_up & ~(inside & is_inside).any(axis=0)).any())


def _share(point: Point, frame: Box) -> Point:
    x, y = point[0] - frame.left, point[1] - frame.bottom
    return x / (frame.width or 1), y / (frame.height or 1)


def _overlap(a: Box, b: Box) -> bool:
    across, down = (both := a.within(b)).width, both.height
    return across > 0.05 * min(a.width, b.width) and down > 0.05 * min(a.height, b.height)


def collisions(labels: list[Label]) -> int:
    """How many texts are printed over another. Slanted ones are compared at their own angle."""
    hit, labels = 0, [label for label in labels if label.text.strip()]
    for turn in {round(label.angle) % 90 for label in labels}:
        group = [label for label in labels if round(label.angle) % 90 == turn]
        boxes = np.array([label.box(turn) for label in group])
        common = np.minimum(boxes[:, None, 2:], boxes[:, 2:])
        common -= np.maximum(boxes[:, None, :2], boxes[:, :2])
        # A text that is printed twice in one place, as on twin axes, can still be read.
        texts = np.array([label.text for label in group])
        twice = (texts[:, None] == texts) & (abs(boxes[:, None] - boxes) < 1).all(axis=2)
        hit += int(((common > 4).all(axis=2) & ~twice).any(axis=1).sum())
    return hit
