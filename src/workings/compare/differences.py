"""How what a build shows differs from one record."""

import operator
from itertools import takewhile

from workings.compare.rewording import is_reworded
from workings.compare.tables import game_differences, table_differences
from workings.figures.summary import comparison
from workings.formats.registry import reading
from workings.results import Difference, Entry, Record

_EXCERPT = 150


def differences(old: Record, entry: Entry) -> list[Difference]:
    """A new format is no change, so long as the value still reads as before in the old one."""
    new = entry.record
    if new.kind == "figure":
        return comparison.differences(old.rows, new.rows)
    if new.kind == "table":
        return table_differences(old, entry)
    if new.kind == "game":
        return game_differences(old, entry)
    if is_reworded(old, new):
        return []
    if new.kind == "for" and old.shown == new.shown and old.detail and old.detail != new.detail:
        return [("", f"{old.shown} items", "as many others")]
    now = new.shown if old.format == new.format else reading(entry.raw, old.format)
    if now == old.shown or (now is None and new.shown == old.shown and not old.is_claim):
        return []
    if now is None and new.shown == old.shown:
        return [("", old.format, new.format)]
    # Another expression's value would mislead in the old one's format.
    shown = now if now and old.key == new.key else new.shown
    return [("", *_around_change(old.shown, shown if shown != old.shown else str(now)))]


def _around_change(old: str, new: str) -> tuple[str, str]:
    """Of two long texts, the parts where they first differ."""
    alike = sum(1 for _ in takewhile(bool, map(operator.eq, old, new)))
    start = max(0, alike - _EXCERPT // 3)

    def excerpt(text: str) -> str:
        part = text[start : start + _EXCERPT].replace("\n", " ")
        return "…" * bool(start) + part + "…" * (len(text) > start + _EXCERPT)

    return (excerpt(old), excerpt(new)) if max(len(old), len(new)) > _EXCERPT else (old, new)
