"""A column of cells in plain Python types, whichever library they came from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from enum import Enum
from itertools import islice
from typing import Any
from uuid import UUID

from workings import limits
from workings.formats.kinds import as_number, as_time, is_infinite, is_number, is_truth_value
from workings.formats.raw import unrounded
from workings.formats.registry import unformatted
from workings.formats.symbolic import tex_of
from workings.languages import ENGLISH, speaking
from workings.problems import Refusal
from workings.values import Markdown

SHAPES = "A table takes a list of dicts, a dict of columns, or a data frame or series."
SHORTEN = "Summarise the data, or link to a file."

_MISSING_TYPES = ("NoneType", "NAType", "NaTType", "MaskedConstant")


@dataclass
class Column:
    # What `formats` and `labels` call the column, in any language; and what readers see above it.
    name: str
    heading: str
    cells: list[Any]
    # Whether it names the rows, as an index does.
    is_label: bool = False


def named(label: object, cells: list[Any], *, is_label: bool = False) -> Column:
    return Column(name_of(label), label_text(label), cells, is_label)


def name_of(label: object) -> str:
    with speaking(ENGLISH):
        return label_text(label)


def label_text(label: object) -> str:
    """The text of a column's label, which pandas lets be any value."""
    if isinstance(label, tuple):
        return " ".join(map(label_text, label)).strip()
    cell = as_text(cells_of([label])[0])
    if is_number(cell) and not is_infinite(cell):
        return unrounded(as_number(cell))
    if is_truth_value(cell):
        return unformatted(cell)
    return cell if isinstance(cell, str) else str(label if cell is None else cell)


def bounded(items: object) -> list[Any]:
    if isinstance(items, str | bytes | set | frozenset | Mapping) or not (
        isinstance(items, Iterable) and getattr(items, "ndim", 1) == 1
    ):
        raise Refusal(f"this {type(items).__name__} cannot fill a table.\n{SHAPES}")
    listed = list(islice(items, limits.TABLE_ROWS + 1))
    limits.within(len(listed), limits.TABLE_ROWS, "too many rows in a table", SHORTEN)
    return listed


def cells_of(items: object) -> list[Any]:
    """The cells, with None for every library's missing value."""
    cells = [cell if type(cell) in (str, int) else _plain(cell) for cell in bounded(items)]
    # Midnight is a date only where no cell of the column has another time.
    if all(cell.time() == time() for cell in cells if isinstance(cell, datetime)):
        return [cell.date() if isinstance(cell, datetime) else cell for cell in cells]
    return cells


def _plain(cell: Any) -> Any:
    kind = type(cell).__name__
    if hasattr(cell, "as_py"):
        return _plain(cell.as_py())
    if kind in _MISSING_TYPES or (isinstance(cell, Decimal) and cell.is_nan()):
        return None
    if (is_number(cell) or kind in ("datetime64", "timedelta64")) and cell != cell:
        return None
    # Python's dates can hold neither a whole month nor a nanosecond.
    if kind == "datetime64" and cell.dtype.name.endswith(("[Y]", "[M]")):
        return str(cell)
    if isinstance(cell, date) and getattr(cell, "nanosecond", None):
        return str(cell)
    return cell if (plain := as_time(cell)) is None else plain


def as_text(cell: Any) -> Any:
    """A cell that has one obvious text, such as a bin or a quarter, as that text."""
    if tex := tex_of(cell):
        return Markdown(f"${tex}$")
    if isinstance(cell, Enum):
        return cell.value if isinstance(cell.value, str) else cell.name
    if isinstance(cell, bytes) and cell.isascii():
        return cell.decode()
    is_text = isinstance(cell, time | UUID) or type(cell).__name__ in ("Interval", "Period")
    return str(cell) if is_text else cell
