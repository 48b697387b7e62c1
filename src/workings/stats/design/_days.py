"""Read a table of daily totals, or say which row is wrong."""

import datetime
import math
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from numbers import Number
from typing import Any, NoReturn, cast

import numpy as np

from workings.stats import _checks as check
from workings.stats._arrays import Integers
from workings.stats._schedule import MOST_VISITORS

COLUMNS = ("visitors_a", "conversions_a", "visitors_b", "conversions_b")
LABELS = ("date", "day")


@dataclass(frozen=True)
class Days:
    counts: Integers
    """Each day's own counts: a row for each day, and a column for each of `COLUMNS`."""
    first_date: datetime.date | None

    @classmethod
    def read(cls, table: object, running_totals: bool | None) -> "Days":
        columns = _columns(table)
        label = next((name for name in LABELS if name in columns), None)
        rows = _Rows(columns[label] if label else [])
        first_date = rows.check_order(label) if label else None
        counts = np.array(
            [
                [rows.count(row, name, columns[name][row]) for name in COLUMNS]
                for row in range(len(columns[COLUMNS[0]]))
            ],
            dtype=np.int64,
        ).reshape(-1, 4)
        if running_totals is None and _look_like_running_totals(counts):
            raise ValueError(
                "days: every column rises steadily, as running totals do; say which they are, "
                "with running_totals=True or running_totals=False"
            )
        daily = np.diff(counts, axis=0, prepend=0) if running_totals else counts
        for row, column in np.argwhere(daily < 0).tolist():
            rows.refuse(
                row, f"{COLUMNS[column]}={counts[row, column]}: a running total cannot fall"
            )
        for row, arm in np.argwhere(counts[:, 1::2] > counts[:, ::2]).tolist():
            visitors, conversions = (
                f"{COLUMNS[at]}={counts[row, at]}" for at in (2 * arm, 2 * arm + 1)
            )
            rows.refuse(row, f"{conversions}: must be at most {visitors}")
        return cls(daily, first_date)

    def numbers_of(self, look_days: object) -> list[int]:
        """The look days as numbers from 1."""
        days = [self._number(day) for day in check.as_list(look_days) or []]
        if not days or days != sorted(set(days)):
            check.refuse("look_days", look_days, "must list days in rising order, such as [7, 14]")
        return days

    def _number(self, day: object) -> int:
        date = None if isinstance(day, Number) else _date(day)
        if date is None:
            return check.count("look_days", day)
        if self.first_date is None or date < self.first_date:
            check.refuse("look_days", day, "needs a date column that starts on or before it")
        return (date - self.first_date).days + 1


@dataclass(frozen=True)
class _Rows:
    """Names a row by its position and, if the table has them, by its date or day."""

    labels: list[Any]

    def refuse(self, row: int, problem: str) -> NoReturn:
        label = self.labels[row] if self.labels else None
        shown = _date(label) or (_whole(label) is not None and f"day {_whole(label)}")
        raise ValueError(f"days, row {row + 1}{f' ({shown})' if shown else ''}: {problem}")

    def count(self, row: int, name: str, value: object) -> int:
        number = _whole(value)
        if _is_blank(value):
            self.refuse(row, f"{name} is missing; write 0 if there were none")
        if number is None or not 0 <= number <= MOST_VISITORS:
            shown = repr(value if isinstance(value, str) else np.asarray(value).tolist())
            self.refuse(row, f"{name}={shown}: must be a count: whole, in digits, and at least 0")
        return number

    def check_order(self, name: str) -> datetime.date | None:
        """Check that each row is one day after the last, and return the first date, if any."""
        first = _date(self.labels[0]) if self.labels else None
        days: list[int] = []
        for row, label in enumerate(self.labels):
            date = _date(label)
            day = _whole(label) if first is None else (date - first).days if date else None
            if day is None:
                self.refuse(row, f"{name}={label!r}: must be a date as YYYY-MM-DD, or a day number")
            days.append(day)
        for row in range(1, len(days)):
            if days[row] <= days[row - 1] and days[row] in days[:row]:
                self.refuse(row, f"repeats row {days.index(days[row]) + 1}; give each day one row")
            if days[row] < days[row - 1]:
                self.refuse(row, f"is out of order; sort the rows by {name}")
        for row, day in enumerate(days):
            if gap := day - (days[row - 1] + 1 if row else min(max(day, 0), 1)):
                before = "a day is" if gap == 1 else f"{gap} days are"
                problem = f"{before} missing before it; a day with no visitors needs a row of zeros"
                self.refuse(row, problem if gap > 0 else "days count from 1")
        return first


def _columns(table: object) -> dict[str, list[Any]]:
    """The columns that matter, under their plain names and all of one length."""
    found, columns = _headed_columns(table), {}
    for heading, values in found:
        name = "_".join(re.findall(r"[^\W_]+", str(heading).lower()))
        if name in COLUMNS + LABELS:
            cells = check.as_list(values.values() if isinstance(values, Mapping) else values)
            doubled = getattr(values, "ndim", 1) != 1 or (name in COLUMNS and name in columns)
            if cells is None or doubled:
                check.refuse("days", heading, "must be one column, with a value for each day")
            columns[name] = cells
    if absent := [name for name in COLUMNS if name not in columns]:
        headings = ", ".join(repr(heading) for heading, _ in found)
        raise ValueError(f"days: has no column {', '.join(absent)}; its columns are {headings}")
    rows = list(zip_longest(*columns.values()))
    while rows and all(map(_is_blank, rows[-1])):  # Spreadsheets export empty rows under a table.
        rows.pop()
    return {name: [row[place] for row in rows] for place, name in enumerate(columns)}


def _headed_columns(table: Any) -> list[tuple[Any, Any]]:
    """Each heading with its column, from a data frame, a dict of columns or rows that are dicts."""
    if hasattr(table, "collect"):  # A lazy frame must be computed first.
        table = table.collect()
    if hasattr(table, "to_pydict"):  # An Arrow table converts itself.
        table = table.to_pydict()
    if isinstance(table, Mapping):
        return list(table.items())
    if isinstance(table, np.ndarray) and table.dtype.names:
        return [(name, table[name]) for name in table.dtype.names]
    if hasattr(table, "columns"):
        index: Any = getattr(table, "index", None)  # pandas may hold the days there.
        label = getattr(index, "name", None) or ("date" if hasattr(index, "date") else None)
        columns = [(name, table[name]) for name in table.columns]
        return [(label, index), *columns] if label else columns
    rows = check.as_list(table)
    if not rows or not all(isinstance(row, Mapping) for row in rows):
        rule = "must be a data frame, a dict of columns or a list of dicts"
        check.refuse("days", table, "has no rows" if rows == [] else rule)
    return _transposed(cast(list[Mapping[Any, Any]], rows))


def _transposed(rows: list[Mapping[Any, Any]]) -> list[tuple[Any, Any]]:
    for row, cells in enumerate(rows):
        if None in cells:  # This is where csv.DictReader puts the surplus.
            _Rows([]).refuse(row, "has more cells than the table has columns")
    headings = dict.fromkeys(heading for cells in rows for heading in cells)
    return [(heading, [cells.get(heading) for cells in rows]) for heading in headings]


def _is_blank(value: object) -> bool:
    return str(value).strip().lower() in ("", "none", "nan", "nat", "<na>", "--")


def _whole(value: Any) -> int | None:
    # Text such as "1.000" may mean a thousand, so only ".0" may follow the digits.
    if isinstance(value, str):
        match = re.fullmatch(r"\s*(-?[0-9]{1,18})(\.0)?\s*", value)
        return int(match[1]) if match else None
    with suppress(TypeError, ValueError, OverflowError):
        if isinstance(value, Number) and not isinstance(value, bool):
            number: Any = value
            return int(number) if number == math.floor(number) else None
    return None


def _date(value: object) -> datetime.date | None:
    with suppress(ValueError):
        return datetime.date.fromisoformat(str(value).strip()[:10])
    return None


def _look_like_running_totals(counts: Integers) -> bool:
    """Whether, for a week or more, no count falls and visitors rise by much of a first day's."""
    steps = np.diff(counts, axis=0)
    if len(counts) < 7 or (steps < 0).any():
        return False
    visitors = np.diff(counts[:, 0] + counts[:, 2], prepend=0)
    return bool(visitors[1:].mean() > visitors[0] / 3)
