"""A table as HTML, with its digits aligned on the decimal point."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from html import escape

from workings.evaluate.outputs import Passage
from workings.formats.raw import Raw, standard_error, unrounded
from workings.languages import current
from workings.present.tables.data import TableData
from workings.values import Estimate, Markdown

# Finds the maths and references in Markdown that a function returned.
ReadMarkdown = Callable[[str], Passage]

_LONGEST_UNBROKEN = 18


def scroll_box(label: str) -> str:
    """The opening tag of the `<div>` in which a wide table scrolls."""
    return f'<div class="wk-scroll" tabindex="0" role="group" aria-label="{escape(label)}">'


def table_parts(
    table: TableData, read: ReadMarkdown, footer: str = "", *, cell_cards: bool = False
) -> list[str]:
    """A `<table>` as HTML, broken only where a cell is Markdown.

    With `cell_cards`, each cell carries what a script needs to make its card.
    """
    columns = list(zip(*table.shown, strict=True))
    classes = list(map(_column_class, zip(*table.raw, strict=True), columns))
    labels = (
        f' data-labels="{table.label_columns}"' if cell_cards and table.label_columns != 1 else ""
    )
    parts: list[str] = []
    # A theme restyles any table that has no class.
    html = [f'<table class="wk-grid"{labels}><thead>']

    def add_row(opening: str, cells: Sequence[str], tag: str, attributes: Sequence[str]) -> None:
        html.append(opening)
        for cell, kind, more in zip(cells, classes, attributes, strict=True):
            html.append(f"<{tag}{more}{kind}>")
            if isinstance(cell, Markdown):
                parts.extend(["".join(html), read(cell)])
                html.clear()
            else:
                html.append(escape(cell, quote=False))
            html.append(f"</{tag}>")
        html.append("</tr>\n")

    add_row("<tr>", table.headings, "th", [' scope="col"'] * len(columns))
    html.append("</thead><tbody>")
    all_pads = zip(*map(_pads, columns), strict=True)
    for number, (row, raw, pads) in enumerate(zip(table.shown, table.raw, all_pads, strict=True)):
        attributes = [pad and f' data-pad="{pad}"' for pad in pads]
        if cell_cards:
            attributes = list(map(str.__add__, attributes, map(_card_facts, raw, row)))
        starts_summary = number == len(table.shown) - table.summary_rows
        add_row('<tr class="wk-totals">' if starts_summary else "<tr>", row, "td", attributes)
    return [*parts, f"{''.join(html)}</tbody>{footer}</table>"]


def _card_facts(raw: Raw, shown: str) -> str:
    if isinstance(raw, str | bool | None):
        return ""
    value = unrounded(raw, shown)
    error = f' data-se="{standard_error(raw)}"' if isinstance(raw, Estimate) else ""
    return error if value == shown else f' data-value="{escape(value)}"{error}'


def _number() -> re.Pattern[str]:
    """A number as it is shown. Its `tail` follows the whole part, up to any error or unit."""
    point, group = re.escape(current().notation.decimal), re.escape(current().notation.group)
    return re.compile(
        rf"(?:[<>] ?|[+−-])?\d[\d{group}]*"
        rf"(?P<tail>(?:{point}\d+)?(?:\s?%)?(?: ± [\d{point}]+| \([\d{point}]+\))?)"
    )


def _column_class(raw: Sequence[Raw], shown: Sequence[str]) -> str:
    has_numbers = not all(isinstance(cell, str | bool | date | None) for cell in raw)
    if has_numbers or all(map(_number().fullmatch, shown)):
        return ' class="wk-digits"'
    return ' class="wk-words"' if max(map(len, shown)) > _LONGEST_UNBROKEN else ""


def _pads(column: Sequence[str]) -> list[str]:
    """Unseen characters after each number, which bring the points of a column into line."""
    number, point = _number(), current().notation.decimal
    tails = {cell: found["tail"] for cell in column if (found := number.fullmatch(cell))}
    if len({re.sub(r"\d", "", tail).replace(point, "") for tail in tails.values()}) != 1:
        return [""] * len(column)
    sizes = {cell: (tail.count(point), sum(map(str.isdigit, tail))) for cell, tail in tails.items()}
    points, digits = map(max, zip(*sizes.values(), strict=True))
    pads = {
        cell: point * (points - own[0]) + "0" * (digits - own[1]) for cell, own in sizes.items()
    }
    return [pads.get(cell, "") for cell in column]
