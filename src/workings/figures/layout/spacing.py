"""Share a figure's width and height among its panels, leaving gutters for their text."""

import itertools
from typing import Any

from workings.figures import matplotlib_private as private
from workings.figures.layout.labels import Box

_GAP = 10.0  # Between the texts of neighbouring panels.


def nominal_box(axes: Any, borrowed: list[Any]) -> Box:
    """Where the writer put a panel, as fractions of the figure, with no gaps in a grid.

    `borrowed` holds the grids that matplotlib made to take room for a colour bar.
    """
    figure, spec = axes.figure, axes.get_subplotspec()
    if spec is None:
        return _within(_figure_box(figure), Box(*axes.get_position(original=True).extents))
    while any(spec.get_gridspec() is grid for grid in borrowed):
        spec = private.outer_spec(spec.get_gridspec())
    if private.outer_spec(figure):
        return _within(_figure_box(figure), cell_box(spec))
    edges = figure.subplotpars
    return _within(Box(edges.left, edges.bottom, edges.right, edges.top), cell_box(spec))


def _figure_box(figure: Any) -> Box:
    if spec := private.outer_spec(figure):
        return _within(_figure_box(figure.get_figure(root=False)), cell_box(spec))
    return Box(0, 0, 1, 1)


def cell_box(spec: Any) -> Box:
    """A cell of a grid with no gaps and no margins, as fractions of its figure."""
    grid = spec.get_gridspec()
    xs = [0, *itertools.accumulate(grid.get_width_ratios())]
    ys = [0, *itertools.accumulate(grid.get_height_ratios())]
    columns, rows = spec.colspan, spec.rowspan
    left, right = xs[columns.start] / xs[-1], xs[columns.stop] / xs[-1]
    box = Box(left, 1 - ys[rows.stop] / ys[-1], right, 1 - ys[rows.start] / ys[-1])
    outer = private.outer_spec(grid)
    return _within(cell_box(outer), box) if outer else box


def _within(outer: Box, inner: Box) -> Box:
    origin, size = (outer.left, outer.bottom), (outer.width, outer.height)
    return Box(*(round(origin[i % 2] + edge * size[i % 2], 6) for i, edge in enumerate(inner)))


def scaled(inner: Box, old: Box, new: Box) -> Box:
    """Where a box goes when the one that it lies in moves."""
    origin, size = (old.left, old.bottom), (old.width, old.height)
    return _within(new, Box(*((e - origin[i % 2]) / size[i % 2] for i, e in enumerate(inner))))


class Spacing:
    """The panels along one direction: each panel's span, and the margins before and after it."""

    def __init__(self, spans: list[tuple[float, ...]], margins: list[list[float]]) -> None:
        self.spans = spans
        edges = sorted({edge for span in spans for edge in span})
        self.first, self.extent = edges[0], edges[-1] - edges[0] or 1.0
        self.gutters = {}
        for edge in edges:
            ending = [m[1] for span, m in zip(spans, margins, strict=True) if span[1] == edge]
            opening = [m[0] for span, m in zip(spans, margins, strict=True) if span[0] == edge]
            between = _GAP if ending and opening else 0.0
            self.gutters[edge] = max(ending, default=0.0) + max(opening, default=0.0) + between
        self.spent = sum(self.gutters.values())
        self.count = len({span[0] for span in spans})

    def share(self, room: float) -> list[tuple[float, float]]:
        """Each panel's start and end, when the panels together have this much room."""
        ends, starts, passed = {}, {}, 0.0
        for edge, gutter in self.gutters.items():
            ends[edge] = passed + (edge - self.first) / self.extent * room
            starts[edge] = ends[edge] + gutter
            passed += gutter
        return [(starts[start], ends[end]) for start, end in self.spans]
