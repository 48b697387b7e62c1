"""The `figure` filter."""

from dataclasses import dataclass

from workings.evaluate.outputs import Origin, Position
from workings.figures import Drawing
from workings.present.builder import PageBuilder
from workings.present.exhibits.exhibit import Exhibit, checked_id
from workings.present.tables.downloads import as_csv
from workings.present.tables.html import ReadMarkdown
from workings.problems import Refusal
from workings.results import Record

# What stands before a plot's SVG, by which later stages find it in a page.
PICTURE = '<div class="wk-picture">'


@dataclass(frozen=True)
class Figure(Exhibit):
    PROSE = ("alt", "caption")

    alt: str
    drawing: Drawing

    def place(self, builder: PageBuilder, origin: Origin, at: Position, read: ReadMarkdown) -> str:
        drawing = self.drawing
        csv = as_csv(drawing.columns, drawing.rows)
        target = builder.target(f"fig-{self.id}", at.location)
        attributes, caption = self._caption(builder, target, origin, csv)
        record = Record("figure", self.id, "", "", origin.expression, drawing.summary)
        builder.record(record, drawing.summary, at.location)
        alt = builder.plain(self.alt)
        # The second run of `workings check` makes no pictures.
        svg = drawing.svg(builder.next_id("wk-svg"), alt) if drawing.markup else ""
        opening = f'<figure class="wk-figure" {attributes}>{PICTURE}{svg}</div>'
        return builder.block(opening, *caption, "</figure>")


def figure(
    drawing: Drawing, *, id: str, alt: str, caption: str = "", layout: str = "auto"
) -> Figure:
    """`layout` has had its effect by now, since the figure arrives drawn."""
    if not alt.strip():
        raise Refusal("a figure needs `alt`: say what it shows, for readers who cannot see it.")
    return Figure(checked_id(id, "fig-"), caption, alt, drawing)
