"""A figure's data in long form: a row for each point, bar or cell."""

import itertools
import sys
from functools import partial
from typing import Any

import numpy as np
from matplotlib import category, dates

from workings.figures.download.drawn import drawn_part
from workings.figures.download.headings import (
    category_names,
    column_heading,
    panel_names,
    series_names,
)
from workings.figures.layout.language import shows_dates
from workings.figures.summary.panels import Panel
from workings.figures.summary.series import Floats, Series

MOST_ROWS = 100_000
Cell = str | float


def tabulate(panels: list[Panel]) -> tuple[list[str], list[list[Cell]]]:
    """Columns and rows. Past `MOST_ROWS`, a last row says how many are left out."""
    blocks: list[dict[str, list[Cell]]] = []
    total = 0
    panels = [panel for panel in panels if panel.axes]  # What is on the figure itself has no scale.
    for panel, title in zip(panels, panel_names(panels), strict=True):
        parts = [(s, *drawn_part(s, panel.axes)) for s in panel.series if not s.is_blank]
        parts = [(series, data, keep) for series, data, keep in parts if data and keep.any()]
        names = series_names(panel, [series for series, *_ in parts])
        for (series, data, keep), name in zip(parts, names, strict=True):
            rows = np.flatnonzero(keep)[: max(MOST_ROWS - total, 0)]
            total += int(keep.sum())
            block: dict[str, list[Cell]] = {
                "panel": [title] * len(rows),
                "series": np.array(name, object)[rows % len(name)].tolist(),
                "kind": [series.kind] * len(rows),
            }
            if series.legend:
                data.pop("group", None)  # The names say it.
            for column, values in data.items():
                heading = column_heading(panel.axes, series, column)
                block[heading] = _cells(values[rows], panel.axes, series, column)
            blocks.append(block)
    columns = list(dict.fromkeys(itertools.chain(("panel", "series", "kind"), *blocks)))
    if len({title for block in blocks for title in block["panel"][:1]}) < 2:
        columns.remove("panel")
    table: list[list[Cell]] = []
    for block in blocks:
        blank: list[Cell] = [""] * len(block["kind"])
        table += map(list, zip(*(block.get(name, blank) for name in columns), strict=True))
    if total > len(table):
        note = f"The first {len(table):,} of {total:,} rows are given."
        table.append([note, *[""] * (len(columns) - 1)])
    return columns, table


def _cells(values: Floats, axes: Any, series: Series, column: str) -> list[Cell]:
    """Dates and categories as the reader sees them, not as matplotlib numbers them."""
    known = np.isfinite(values)
    whole = (values == np.rint(values)) & (abs(values) < 1e15)
    cells = values.astype(object)
    cells[whole], cells[~known] = values[whole].astype(int), ""
    numbers: list[Cell] = cells.tolist()
    name = column.partition(" ")[0]
    is_length = column == name and series.kind == "bars" and f"{name} base" in series.data
    if name not in ("x", "y") or is_length:
        return numbers
    axis = getattr(axes, f"{name}axis")
    if isinstance(axis.get_major_locator(), dates.DateLocator):
        cells[known] = list(map(_date, dates.num2date(values[known])))  # type: ignore[no-untyped-call]
        return list(cells)
    formatter = axis.get_major_formatter()
    if shows_dates(formatter) and hasattr(formatter, "freq"):  # Pandas numbers its periods.
        period = partial(sys.modules["pandas"].Period, freq=formatter.freq)
        cells[known] = [str(period(ordinal=round(value))) for value in values[known].tolist()]
        return list(cells)
    # Names on a few ticks of a measured axis must not replace the measurements.
    if names := category_names(axes, name):
        start = min(names) % 1
        # Bars stand side by side at their category, and points and error bars may be spread out.
        is_spread = series.kind != "line" or len(set(numbers)) == 1
        is_spread &= isinstance(axis.get_converter(), category.StrCategoryConverter)
        reach = 0.5 if column == name and (series.kind == "bars" or is_spread) else 1e-9
        nearest = np.round(values - start) + start
        if (
            all(place % 1 == start for place in names)
            and np.isin(nearest[known], list(names)).all()
            and (abs(values - nearest)[known] < reach).all()
        ):
            return [names.get(place, "") for place in nearest.tolist()]
    return numbers


def _date(moment: Any) -> str:
    return str(moment.isoformat(" ").removesuffix("+00:00").removesuffix(" 00:00:00"))
