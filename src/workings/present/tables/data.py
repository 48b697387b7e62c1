"""Rows and columns of values, checked and formatted: what tables and games are made of."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from numbers import Integral
from typing import Any

from workings.formats import registry
from workings.formats.kinds import is_number
from workings.formats.numbers import TooNoisy
from workings.formats.raw import Raw, as_raw, ends_of
from workings.present.tables.cells import Column, as_text, name_of
from workings.present.tables.columns import columns_of
from workings.problems import Refusal, nearest
from workings.values import Markdown


@dataclass(frozen=True)
class TableData:
    # The data's own headings, which the ledger holds; and those shown, after `labels`.
    columns: list[str]
    headings: list[str]
    formats: dict[str, str]
    raw: list[list[Raw]]
    # Headings and cells that were marked with `workings.markdown` keep that type.
    shown: list[list[str]]
    # How many columns at the left name the rows, and how many rows at the foot sum them up.
    label_columns: int = 1
    summary_rows: int = 0

    def for_ledger(self) -> tuple[list[list[str]], list[list[Raw]]]:
        """The cells' texts, and the values from which to read them again in an older format."""
        # The text of a missing cell is the writer's own, who may reword it.
        texts = [
            ["(missing)" if cell is None else str(text) for cell, text in zip(*row, strict=True)]
            for row in zip(self.raw, self.shown, strict=True)
        ]
        # Rows at the foot do not follow their columns' formats, so their text stands for them.
        body = len(self.raw) - self.summary_rows
        return texts, self.raw[:body] + [list(row) for row in texts[body:]]


def table_data(
    data: object, formats: object = None, *, labels: object = None, missing: object = None
) -> TableData:
    if not isinstance(missing, str | None):
        raise Refusal(f'`missing` takes the text for such cells, as in "—", not {missing!r}.')
    columns = columns_of(data)
    chosen = _formats(formats, columns)
    headings = _by_column("labels", {} if labels is None else labels, columns)
    faults: list[tuple[int, str, Refusal]] = []
    shown = [_shown(column, chosen.get(column.name, ""), missing, faults) for column in columns]
    if faults:
        row, name, first = min(faults, key=lambda fault: fault[0])
        others = f"\nIn all, {len(faults):,} cells cannot be shown." if faults[1:] else ""
        kind = TooNoisy if isinstance(first, TooNoisy) else Refusal
        raise kind(f'row {row}, column "{name}": {first}{others}')
    raw = [map(_raw, column.cells, texts) for column, texts in zip(columns, shown, strict=True)]
    is_named = len(columns) > 1 and not any(map(_is_fractional, columns[0].cells))
    return TableData(
        [column.heading for column in columns],
        [headings.get(column.name, column.heading) for column in columns],
        {column.heading: chosen[column.name] for column in columns if column.name in chosen},
        [list(row) for row in zip(*raw, strict=True)],
        [list(row) for row in zip(*shown, strict=True)],
        sum(column.is_label for column in columns) or int(is_named),
    )


def _raw(cell: object, shown: str) -> Raw:
    return None if cell is None else as_raw(cell, shown)


def _shown(
    column: Column, format: str, missing: str | None, faults: list[tuple[int, str, Refusal]]
) -> list[str]:
    """The text of each cell. A cell that cannot be shown is added to `faults`."""
    if not format:
        column.cells = _unformatted_cells(column.cells)
    show = registry.cell_format(format, column.cells)

    def text_of(cell: object) -> str:
        if cell is None:
            if missing is None:
                raise Refusal('this cell is missing.\nSay what to show there: `missing="—"`.')
            return missing
        if not format and (wanted := _wanted_format(cell)):
            raise Refusal(f'{cell} needs a format.\nAdd `formats={{"{column.name}": "{wanted}"}}`.')
        return cell if isinstance(cell, Markdown) else show(cell)

    texts = []
    for row, cell in enumerate(column.cells, 1):
        try:
            texts.append(text_of(cell))
        except Refusal as refusal:
            faults.append((row, column.name, refusal))
    return texts


def _unformatted_cells(cells: list[Any]) -> list[Any]:
    """The cells of a column with no format. Integers that pandas made floats are restored."""
    if any(cell is None for cell in cells) and all(
        cell is None or (isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53)
        for cell in cells
    ):
        return [cell if cell is None else int(cell) for cell in cells]
    return [cell if type(cell) in (str, int) else as_text(cell) for cell in cells]


def _is_fractional(cell: object) -> bool:
    return type(cell) not in (str, int) and is_number(cell) and not isinstance(cell, Integral)


def _is_interval(cell: object) -> bool:
    """A list of two numbers may be just a list, so it is an interval only if a format says so."""
    ends = ends_of(cell) if isinstance(cell, tuple) or hasattr(cell, "low") else None
    return ends is not None and all(map(is_number, ends))


def _wanted_format(cell: object) -> str:
    """The format to suggest for a cell that cannot do without one."""
    if _is_interval(cell):
        return "interval('num(2)')"
    return "duration" if isinstance(cell, timedelta) else "num(2)" if _is_fractional(cell) else ""


def _formats(formats: object, columns: list[Column]) -> dict[str, str]:
    """Each column's format. One format alone is for every column of floats, or of their pairs."""
    if isinstance(formats, str):
        registry.read_format(formats)
        chosen = {c.name: formats for c in columns if any(map(_is_fractional, c.cells))}
        pairs = registry.write_format("interval", [formats], {})
        chosen |= {c.name: pairs for c in columns if any(map(_is_interval, c.cells))}
    else:
        chosen = _by_column("formats", {} if formats is None else formats, columns)
    return {c.name: registry.for_cells(chosen[c.name]) for c in columns if c.name in chosen}


def _by_column(argument: str, given: object, columns: list[Column]) -> dict[str, str]:
    """The texts of `formats` or `labels`, under the names of their columns."""
    if not isinstance(given, Mapping) or not all(isinstance(v, str) for v in given.values()):
        example = "pct(1)" if argument == "formats" else "Conversion rate"
        raise Refusal(f'`{argument}` gives text for each column, as in `{{"rate": "{example}"}}`.')
    names = {column.heading: column.name for column in columns}
    names |= {column.name: column.name for column in columns}
    for name in map(name_of, given):
        if name not in names:
            listed = ", ".join(f'"{column.name}"' for column in columns)
            hint = nearest(name, names) or f" Its columns are {listed}."
            raise Refusal(f'`{argument}` names "{name}", but this table has no such column.{hint}')
    return {names[name_of(label)]: text for label, text in given.items()}
