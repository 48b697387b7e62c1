"""Compare two summaries of a figure. items.py has their format. The rules:

1. What is plotted or written is always compared: data, text, scales and limits.
2. While the drawing code is the same, so are the look and the order of drawing.
3. A summary of format 1 knows neither code nor look. All that it holds is compared, in order.

This module imports neither matplotlib nor NumPy.
"""

import difflib
import json
from collections import Counter, defaultdict
from collections.abc import Iterator

from workings.figures.summary.changes import item_changes, outline
from workings.figures.summary.items import (
    CODE,
    LOOK,
    NEWER_FIELDS,
    UNORDERED,
    Item,
    is_well_formed,
    look_tolerance,
)
from workings.results import Difference

__all__ = ["differences", "is_current", "is_well_formed"]

_ASPECTS = {
    "colours": "colours",
    "shapes": "shapes or places",
    "sizes": "sizes, widths or patterns",
    "text": "text, or its size or angle",
    "ticks": "ticks or their labels",
}


def differences(old: list[Item], new: list[Item]) -> list[Difference]:
    """What drifted, with its old and new state. Empty if the figures agree within tolerance."""
    if old == new:
        return []
    several = any(item["panel"] > 1 for item in old + new)
    if _code(old) is None:
        return _in_order(_plotted(old), _as_format_1(_plotted(new)), several)
    old, new = _without_contour_labels(old), _without_contour_labels(new)
    if _code(old) == _code(new):
        return _in_order(_plotted(old), _plotted(new), several) or _look_changes(old, new, several)
    return _in_order(*_unmatched(old, _without_added_labels(old, new)), several)


def is_current(old: list[Item], new: list[Item]) -> bool:
    """Whether the recorded summary can stay. After a restyle or an upgrade it must be replaced."""
    return _code(old) == _code(new) and not differences(old, new)


def _code(summary: list[Item]) -> str | None:
    return next((str(item.get("digest")) for item in summary if item["kind"] == CODE), None)


def _plotted(summary: list[Item]) -> list[Item]:
    return [item for item in summary if item["kind"] not in (CODE, LOOK, UNORDERED)]


def _without_contour_labels(summary: list[Item]) -> list[Item]:
    """A font decides how many labels fit a contour. Its "level names" have their words."""
    panels = {item["panel"] for item in summary if "level names" in item}
    return [item for item in summary if item["kind"] != "labels" or item["panel"] not in panels]


def _without_added_labels(old: list[Item], new: list[Item]) -> list[Item]:
    """Naming a series draws nothing. A legend that shows the name is an item of its own."""
    was, now = ({item.get("label") for item in side} - {None} for side in (old, new))
    added = now - was if was <= now else set()
    return [
        {name: value for name, value in item.items() if name != "label" or value not in added}
        for item in new
    ]


def _as_format_1(items: list[Item]) -> list[Item]:
    older = [{name: item[name] for name in item if name not in NEWER_FIELDS} for item in items]
    return [item for item in older if len(item) > 2 or not item["kind"].endswith(" axis")]


def _look_changes(old: list[Item], new: list[Item], several: bool) -> list[Difference]:
    before, after = ({i["panel"]: i for i in side if i["kind"] == LOOK} for side in (old, new))
    found = []
    for panel in sorted(before | after):
        was, now = before.get(panel, {}), after.get(panel, {})
        changed = [
            words for aspect, words in _ASPECTS.items() if _moved(was.get(aspect), now.get(aspect))
        ]
        if changed:
            name = f"panel {panel}, look" if several and panel else "look"
            found.append((name, "as recorded", "other " + "; other ".join(changed)))
    return found


def _moved(old: list[float] | None, new: list[float] | None) -> bool:
    if old is None or new is None or old[:2] != new[:2]:
        return old != new
    return any(abs(a - b) > look_tolerance(old[1]) for a, b in zip(old[2:], new[2:], strict=True))


def _unmatched(old: list[Item], new: list[Item]) -> tuple[list[Item], list[Item]]:
    """The items of each summary that have no equal in the other, but for look and order."""
    groups = [
        {(item["panel"], item["of"]): item for item in side if item["kind"] == UNORDERED}
        for side in (old, new)
    ]
    equal = {key for key, item in groups[0].items() if _agree(item, groups[1].get(key, {}))}
    before, after = (
        [
            _without_look(item)
            for item in _plotted(side)
            if "label" in item or "text" in item or (item["panel"], item["kind"]) not in equal
        ]
        for side in (old, new)
    )
    waiting = defaultdict(list)
    for item in after:
        waiting[item["panel"], item["kind"], item.get("label"), str(item.get("text"))].append(item)
    left, matched = [], set()
    for item in before:
        alike = waiting[item["panel"], item["kind"], item.get("label"), str(item.get("text"))]
        if twin := next((other for other in alike if _agree(item, other)), None):
            matched.add(id(alike.pop(alike.index(twin))))
        else:
            left.append(item)
    return left, [item for item in after if id(item) not in matched]


def _agree(old: Item, new: Item) -> bool:
    return next(item_changes("", old, new), None) is None


def _without_look(item: Item) -> Item:
    """An item without the width of its bars, the order of its legend, or its markers' scale."""
    item = {name: value for name, value in item.items() if " edge" not in name}
    if item["kind"] == "legend":
        item["text"] = sorted(item["text"])
    sizes = item.get("size")
    if isinstance(sizes, list) and (largest := max(size or 0 for size in sizes)):
        item["size"] = [size and round(size / largest, 7) for size in sizes]
    elif isinstance(sizes, dict) and sizes["max"]:
        item["size"] = sizes | {
            n: round(sizes[n] / sizes["max"], 7) for n in ("min", "mean", "max")
        }
    return item


def _in_order(old: list[Item], new: list[Item], several: bool) -> list[Difference]:
    old_names, new_names = _names(old, several), _names(new, several)
    found: list[Difference] = []
    for before, after in _pairs(old, new):
        if before is not None and after is not None:
            found += item_changes(old_names[before], old[before], new[after])
        elif before is not None:
            found.append((old_names[before], outline(old[before]), "removed"))
        elif after is not None:
            found.append((new_names[after], "absent", outline(new[after])))
    return found


def _pairs(old: list[Item], new: list[Item]) -> Iterator[tuple[int | None, int | None]]:
    """Match items by position, so that one added line is one difference."""
    kinds = [[(item["panel"], item["kind"]) for item in side] for side in (old, new)]
    if kinds[0] == kinds[1]:
        yield from ((index, index) for index in range(len(old)))
        return
    texts = [[json.dumps(item, sort_keys=True) for item in side] for side in (old, new)]
    matcher = difflib.SequenceMatcher(a=texts[0], b=texts[1])
    for _, start, stop, first, last in matcher.get_opcodes():
        waiting = list(range(first, last))
        for before in range(start, stop):
            after = next((i for i in waiting if kinds[1][i] == kinds[0][before]), None)
            if after is not None:
                waiting.remove(after)
            yield before, after
        yield from ((None, after) for after in waiting)


def _names(summary: list[Item], several: bool) -> list[str]:
    totals = Counter((item["panel"], item["kind"]) for item in summary)
    seen: Counter[tuple[int, str]] = Counter()
    names = []
    for item in summary:
        key = panel, name = item["panel"], item["kind"]
        seen[key] += 1
        if "label" in item:
            name += f" “{item['label']}”"
        elif totals[key] > 1:
            name += f" {seen[key]}"
        names.append(f"panel {panel}, {name}" if several and panel else name)
    return names
