"""Data as CSV, which is unrounded and the same in every language."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from typing import Any

from workings.formats.kinds import as_number, is_number
from workings.formats.numbers import in_full
from workings.present.tables.data import TableData
from workings.values import Estimate


def table_csv(table: TableData) -> str:
    columns = [
        column
        for heading, cells in zip(table.headings, zip(*table.raw, strict=True), strict=True)
        for column in _plain_columns(heading, cells)
    ]
    headings, cells = zip(*columns, strict=True)
    return as_csv(headings, zip(*cells, strict=True))


def _plain_columns(heading: str, cells: Sequence[Any]) -> Iterator[tuple[str, Sequence[Any]]]:
    """Intervals and estimates take two columns each, and a length of time is in seconds."""
    if any(isinstance(cell, tuple) for cell in cells):
        for index, end in enumerate(("low", "high")):
            ends = [cell[index] if isinstance(cell, tuple) else cell for cell in cells]
            yield from _plain_columns(f"{heading} ({end})", ends)
    elif any(isinstance(cell, timedelta) for cell in cells):
        seconds = [cell.total_seconds() if isinstance(cell, timedelta) else cell for cell in cells]
        yield f"{heading} (seconds)", seconds
    else:
        yield heading, cells
        if any(isinstance(cell, Estimate) for cell in cells):
            yield f"{heading} (standard error)", [getattr(cell, "se", None) for cell in cells]


def as_csv(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows([_csv_cell(cell) for cell in row] for row in (columns, *rows))
    # The byte-order mark tells spreadsheets that this is UTF-8.
    return "\ufeff" + out.getvalue()


def _csv_cell(cell: object) -> object:
    if isinstance(cell, float):
        return in_full(cell)
    if isinstance(cell, str):
        # A spreadsheet would run text that starts with these signs as a formula.
        return f"'{cell}" if cell.lstrip()[:1] in ("=", "+", "-", "@") else cell
    if isinstance(cell, bool):
        return "Yes" if cell else "No"
    return in_full(as_number(cell)) if is_number(cell) else cell
