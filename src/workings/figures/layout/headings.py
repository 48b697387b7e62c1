"""Titles and legends. They are placed above their panel, so that they hide no data."""

from typing import Any

from matplotlib.offsetbox import DrawingArea

from workings.figures import matplotlib_private as private
from workings.figures.edits import Edits
from workings.figures.layout.labels import Box, Decorations, Label, LegendSample
from workings.figures.parts import legends, titles, words

_BETWEEN_ENTRIES = 12.0
_AFTER_KEY = 5.0


class Headings:
    def __init__(self, holders: list[Any], edits: Edits) -> None:
        self.titles: list[tuple[str, Any, str]] = []
        self.legends: list[list[tuple[Any, Any]]] = []
        for holder in holders:
            shown = {name: title for name, title in titles(holder).items() if words(title)}
            for name, title in shown.items():
                # The house style puts a panel's only title on the left.
                is_only = len(shown) == 1 and private.has_default_location(title)
                self.titles.append(("left" if is_only else name, title, words(title)))
                edits.set(title, "text", "")
            for legend in legends(holder):
                heading = [(None, legend.get_title())] if words(legend.get_title()) else []
                samples = legend.findobj(DrawingArea)
                self.legends.append([*heading, *zip(samples, legend.get_texts(), strict=False)])
                edits.set(legend, "visible", False)

    def add_above(self, decorations: Decorations, frame: Box, rise: float, room: float) -> None:
        self.add_titles(decorations, frame, self.add_legends(decorations, frame, rise, room), room)

    def add_legends(self, decorations: Decorations, frame: Box, rise: float, room: float) -> float:
        """Set the entries in rows, from `rise` above the frame. Return the height reached."""
        x, y = frame.left, frame.top
        rows = [row for entries in self.legends for row in _rows(entries, room)]
        for index, row in enumerate(reversed(rows)):
            rise += max(label.height for _, label, _ in row) + (1 if index else 5)
            for sample, label, start in row:
                label.x, label.y, label.dy, label.up = x, y, rise, 1
                box = decorations.add(label)
                if sample is not None:
                    dy = rise - 0.6 * label.size - sample.height / 2
                    decorations.samples.append(LegendSample(sample, x, y, start, dy))
                    decorations.boxes.append(Box(x + start, box.bottom, box.right, box.top))
        return rise

    def add_titles(self, decorations: Decorations, frame: Box, rise: float, room: float) -> None:
        """Set the titles from `rise` above the frame."""
        heads = [title for title in self.titles if not title[0].endswith("label")]
        # The titles of twin axes may want the same place, and are then stacked.
        reached = {name: rise for name, _, _ in heads}
        for name, model, text in heads:
            label = Label.like(model, text)
            label.along = {"center": 0.5, "right": 1.0}.get(name, 0.0)
            label.wrapped((frame.width if label.along else room) / len(reached))
            label.x, label.y = frame.left + label.along * frame.width, frame.top
            label.dy, label.up = reached[name] + 5, 0
            reached[name] = decorations.add(label).top - frame.top

    def add_shared_labels(self, decorations: Decorations, frame: Box, taken: Box) -> None:
        """Set `supxlabel` and `supylabel` outside `taken`, the box of the panels and their text."""
        for name, model, text in self.titles:
            label = Label.like(model, text)
            label.along = 0.5
            if name == "x label":
                label.x, label.y = (frame.left + frame.right) / 2, frame.bottom
                label.dy, label.up = taken.bottom - frame.bottom - 4, 1
                decorations.add(label.wrapped(frame.width))
            elif name == "y label":
                label.x, label.y = frame.left, (frame.bottom + frame.top) / 2
                label.dx, label.up, label.angle = taken.left - frame.left - 4, 0, 90
                decorations.add(label.wrapped(frame.height))


def _rows(entries: list[tuple[Any, Any]], room: float) -> list[list[tuple[Any, Label, float]]]:
    rows: list[list[tuple[Any, Label, float]]] = []
    start = room
    for sample, model in entries:
        indent = 0 if sample is None else sample.width + _AFTER_KEY
        label = Label.like(model).wrapped(room - indent)
        if start + indent + label.width > room or not rows:
            rows.append([])
            start = 0
        label.dx = start + indent
        rows[-1].append((sample, label, start))
        start += indent + label.width + _BETWEEN_ENTRIES
    return rows
