"""Draw the ticks, grid and label of a straight axis, for a fraction of matplotlib's cost."""

import re
from typing import Any

from matplotlib.artist import Artist
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform

from workings.figures.edits import Edits
from workings.figures.layout import ticks as tick_layout
from workings.figures.layout.labels import SIDES, Box, Decorations, Label, Strokes, union
from workings.figures.layout.language import shows_dates
from workings.figures.layout.ticks import Tick
from workings.figures.layout.typeset import SMALLEST
from workings.figures.palette import FAINT, MUTED
from workings.figures.parts import words

# As in matplotlib, side 1 of an axis is the bottom or left, and side 2 the top or right.
_OUTWARDS = {1: -1, 2: 1}


class AxisLayout(Artist):
    """Replaces a matplotlib Axis. It is an artist, so that grid lines keep their drawing order."""

    def __init__(self, axis: Any, edits: Edits) -> None:
        super().__init__()
        self.axis, self.across = axis, axis.axis_name == "x"
        self.ticks: list[Tick] = []
        self.frame = Box(0, 0, 0, 0)
        # How many times longer the axis must be for every category to show its name.
        self.stretch = 1.0
        self.labels: list[Label] = []
        self.lost_names: list[str] = []
        self.set_zorder(axis.get_zorder())
        edits.set(axis, "visible", False)
        axis.axes.add_artist(self)
        edits.callback(self.remove)

    def measure(self, frame: Box) -> Decorations:
        self.frame, self.stretch, decorations = frame, 1.0, Decorations()
        self.lost_names = []
        span = frame[0::2] if self.across else frame[1::2]
        major = tick_layout.choose(self.axis, *span)
        minor = tick_layout.choose(self.axis, *span, minor=True)
        self.ticks = major + minor
        for side in _OUTWARDS:
            self._add_tick_marks(decorations, side, major)
            self._add_tick_marks(decorations, side, minor)
            kept = self._tick_labels(major, side, [], minor=False)
            for label in kept + self._tick_labels(minor, side, kept, minor=True):
                decorations.add(label)
        self._add_offset(decorations)
        self._add_title(decorations)
        self.labels = decorations.labels
        return decorations

    def _outer_end(self, side: int, model: Any) -> float:
        """Where one side's tick marks end. They start at its spine, which may have been moved."""
        axes, name = self.axis.axes, self.axis.axis_name
        transform = getattr(axes, f"get_{name}axis_transform")(f"tick{side}")
        somewhere = self.axis.get_view_interval()[0]
        point = (somewhere, side - 1) if self.across else (side - 1, somewhere)
        spine = transform.transform(point)[int(self.across)]
        return float(spine + _OUTWARDS[side] * model.get_tick_padding())

    def _add_tick_marks(self, decorations: Decorations, side: int, ticks: list[Tick]) -> None:
        if not ticks:
            return
        model = ticks[0].model
        line = getattr(model, f"tick{side}line")
        if not line.get_visible() or not (length := line.get_markersize()):
            return
        far = self._outer_end(side, model)
        near = far - _OUTWARDS[side] * length
        ends = [(t.at, near, t.at, far) if self.across else (near, t.at, far, t.at) for t in ticks]
        chosen = line.get_markeredgecolor()
        colour = to_rgba(FAINT if chosen == MUTED else chosen)  # Fainter than their labels.
        decorations.strokes.append(Strokes(ends, colour, line.get_markeredgewidth()))

    def _tick_labels(
        self, ticks: list[Tick], side: int, placed: list[Label], *, minor: bool
    ) -> list[Label]:
        """The labels that fit beside each other, and between those already placed."""
        shown = [t for t in ticks if t.text and getattr(t.model, f"label{side}").get_visible()]
        if not shown:
            return []
        edge, outwards = self._outer_end(side, shown[0].model), _OUTWARDS[side]
        labels = []
        for tick in shown:
            model = getattr(tick.model, f"label{side}")
            label = Label.like(model, tick.text, SMALLEST)
            label.angle = (model.get_rotation() + 180) % 360 - 180
            if self.across:
                label.x, label.y, label.dy = tick.at, edge, outwards * 2
                label.along, label.up = 0.5, 2 - side
            else:
                label.x, label.y, label.dx = edge, tick.at, outwards * 4
                label.along, label.up = 2 - side, 0.5
                if abs(label.angle) > 45:
                    label.along, label.up = 0.5, float((side == 1) != (label.angle > 0))
            labels.append(label)
        names = tick_layout.are_names(self.axis, shown, minor=minor)
        dates = shows_dates((self.axis.minor if minor else self.axis.major).formatter)
        if self.across:
            tick_layout.fit_across(labels, names, self.frame.width)
        else:
            tick_layout.fit_down(labels, names)
        kept = tick_layout.clear_of(placed, tick_layout.thin(labels, dates))
        if names and len(kept) < len(labels):
            places = sorted(tick.at for tick in shown)
            step = (places[-1] - places[0]) / max(len(places) - 1, 1)
            pitch = max(label.height for label in labels) + 1
            self.stretch = max(pitch / max(step, 1), self.stretch)
            found = set(map(id, kept))
            self.lost_names += [label.text for label in labels if id(label) not in found]
        return kept

    def _add_offset(self, decorations: Decorations) -> None:
        """A shared factor such as 1e9, or the year under an axis of months."""
        text = self.axis.major.formatter.get_offset() if decorations.labels else ""
        if not text or not self.axis.offsetText.get_visible():
            return
        text = re.sub(r"^1e(−?\d+)$", r"$\\mathdefault{\\times10^{\1}}$", text).replace("{−", "{-")
        label, frame = Label.like(self.axis.offsetText, text, SMALLEST), self.frame
        if self.across:
            label.x, label.y, label.along, label.up = frame.right, frame.bottom, 1, 1
            label.dy = min(union(decorations.boxes).bottom - frame.bottom, 0)
        else:
            label.along = float(decorations.labels[0].dx > 0)
            label.x, label.y = frame.right if label.along else frame.left, frame.top
            label.dy, label.up = 3, 0
        decorations.add(label)

    def _add_title(self, decorations: Decorations) -> None:
        if not words(self.axis.label):
            return
        label, frame = Label.like(self.axis.label), self.frame
        side = SIDES.index(self.axis.get_label_position())
        # On a wide page the text shrinks towards its anchor, which must clear the tick marks.
        outwards = -1 if side < 2 else 1
        edge = frame[side] + 3 * outwards
        reach = max(frame.overflow(union([frame, *decorations.boxes]))[side] - 3, 0)
        label.along = 0.5
        if self.across:
            label.wrapped(max(frame.width + 10, 70))
            label.x, label.y = (frame.left + frame.right) / 2, edge
            label.dy, label.up = outwards * (reach + 3), float(side == 1)
        else:
            label.x, label.y = edge, (frame.bottom + frame.top) / 2
            label.dx = outwards * (reach + 4)
            if self.axis.label.get_rotation() == 0:
                label.wrapped(80)
                label.along, label.up = float(side == 0), 0.5
            else:
                label.wrapped(max(frame.height + 15, 70))
                label.angle, label.up = 90, float(side == 2)
        decorations.add(label)

    def draw(self, renderer: Any) -> None:
        left, bottom, right, top = self.frame
        for tick in self.ticks:
            if not (line := tick.model.gridline).get_visible():
                continue
            pen = renderer.new_gc()
            pen.set_foreground(to_rgba(line.get_color(), line.get_alpha()), isRGBA=True)
            pen.set_linewidth(line.get_linewidth())
            if line.is_dashed():
                pen.set_dashes(0, [1, 2] if line.get_linestyle() == ":" else [4, 2])
            at = tick.at
            ends = [(at, bottom), (at, top)] if self.across else [(left, at), (right, at)]
            renderer.draw_path(pen, Path(ends), IdentityTransform())
