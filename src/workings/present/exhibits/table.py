"""The filters `table` and `regression`."""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from typing import ClassVar

from workings.evaluate.outputs import Origin, Passage, Position
from workings.formats import registry
from workings.languages import say
from workings.present.builder import PageBuilder
from workings.present.exhibits.exhibit import Exhibit, checked_id
from workings.present.tables.data import TableData, table_data
from workings.present.tables.downloads import table_csv
from workings.present.tables.html import ReadMarkdown, scroll_box, table_parts
from workings.results import Record


@dataclass(frozen=True)
class Table(Exhibit):
    PROSE: ClassVar[tuple[str, ...]] = ("caption", "note")

    data: TableData
    note: str = ""
    # A sentence of the interface that says how to read the cells. It stands before the note.
    legend: str = ""

    def place(self, builder: PageBuilder, origin: Origin, at: Position, read: ReadMarkdown) -> str:
        data, csv = self.data, table_csv(self.data)
        target = builder.target(f"tbl-{self.id}", at.location)
        attributes, caption = self._caption(builder, target, origin, csv)
        body = table_parts(data, read, cell_cards=True)
        columns, (rows, raw) = list(map(str, data.columns)), data.for_ledger()
        record = Record("table", self.id, data.formats, columns, origin.expression, rows)
        builder.record(record, raw, at.location)
        note = [f'<p class="wk-table-note">{escape(self.legend)} ', Passage(self.note), "</p>"]
        return builder.block(
            f'<figure class="wk-table" {attributes}>',
            *caption,
            scroll_box(target.label),
            *body,
            "</div>",
            *(note if self.legend or self.note else []),
            "</figure>",
        )


def table(
    data: object,
    *,
    id: str,
    caption: str = "",
    formats: object = None,
    labels: object = None,
    missing: str | None = None,
    note: str = "",
) -> Table:
    checked = checked_id(id, "tbl-")
    return Table(checked, caption, table_data(data, formats, labels=labels, missing=missing), note)


def regression(
    fit: object,
    *,
    id: str,
    caption: str = "",
    labels: object = None,
    digits: int | None = None,
    alpha: float = 0.05,
    note: str = "",
) -> Table:
    from workings.present.tables.regression import regression_data

    legend = say("Standard errors are in brackets.") if isinstance(fit, Mapping) else ""
    # The site's own `num` or `pvalue` need not take the arguments that ours do.
    with registry.using({}):
        data = regression_data(fit, labels, digits, alpha)
    return Table(checked_id(id, "tbl-"), caption, data, note, legend)
