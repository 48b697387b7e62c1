"""Compare two items of a summary field by field, and put what changed into words."""

from collections.abc import Iterator
from typing import Any

from workings.figures.summary.items import LONGEST_LIST, Item, check_tolerance, tolerance
from workings.results import Difference


def item_changes(name: str, old: Item, new: Item) -> Iterator[Difference]:
    """Each field that differs by more than its tolerance."""
    reported = {"precision"}
    if "uncut outline" in old and "uncut outline" in new:
        reported.add("outline")  # It has gaps for labels, and a font decides their size.
    if "in legend" not in old or "in legend" not in new:
        reported.add("in legend")  # It is found by colour, which a restyle may make ambiguous.
    single = "precision" in old or "precision" in new
    for field in sorted(old | new, key=lambda field: (":" in field, field)):
        base, _, view = field.partition(":")
        before, after = old.get(field), new.get(field)
        if base in reported:
            continue
        gap = "automatic" if field == "limits" else "missing"
        if change := _change(before, after, gap, single):
            reported.add(base)
            detail, was, now = change
            if field == "text" and name.endswith("axis"):
                base = "label"
            seen_as = {"log": " (log10)", "view": " (in view)"}.get(view, "")
            what = name if base == "text" and not detail else f"{name}: {base}{seen_as}{detail}"
            yield what, was, now


def _change(old: Any, new: Any, gap: str, single: bool) -> Difference | None:
    if old == new:
        return None
    if isinstance(old, dict) and isinstance(new, dict) and old["n"] == new["n"]:
        return _long_change(old, new, single)
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        numbers = [value for value in old + new if isinstance(value, int | float)]
        slack = tolerance(min(numbers, default=0), max(numbers, default=0), single=single)
        moved = [i for i, pair in enumerate(zip(old, new, strict=True)) if _apart(*pair, slack)]
        if not moved:
            return None
        first = moved[0]
        digits = _digits(old[first], new[first])
        if len(old) <= 4:
            return "", _show(old, digits, gap), _show(new, digits, gap)
        more = f" (and {len(moved) - 1} more)" if len(moved) > 1 else ""
        was, now = (_show([side[first]], digits, gap) for side in (old, new))
        return f", number {first + 1} of {len(old)}{more}", was, now
    return "", _show(old, gap=gap), _show(new, gap=gap)


def _long_change(old: Item, new: Item, single: bool) -> Difference | None:
    low, high = min(old["min"], new["min"]), max(old["max"], new["max"])
    count = f"{old['n']:,} values"
    if old.get("gaps") != new.get("gaps"):
        was, now = (f"{side.get('gaps', [0])[0]:,} missing" for side in (old, new))
        return f", {count}", was, now if now != was else f"{now}, in other places"
    for key, word in (("max", "highest"), ("min", "lowest"), ("mean", "mean")):
        if _apart(old[key], new[key], tolerance(low, high, single=single)):
            digits = _digits(old[key], new[key])
            return f", {word} of {count}", _show([old[key]], digits), _show([new[key]], digits)
    slack = check_tolerance(low, high, old["n"], single=single)
    if any(_apart(*pair, slack) for pair in zip(old["checks"], new["checks"], strict=True)):
        return "", _show(old), "the same range and mean, but some values moved or changed places"
    return None


def _apart(old: Any, new: Any, slack: float) -> bool:
    if isinstance(old, int | float) and isinstance(new, int | float):
        return abs(old - new) > slack
    return bool(old != new)


def _digits(old: Any, new: Any) -> int:
    """The fewest significant digits, from six, that tell two numbers apart."""
    return next((n for n in range(6, 17) if _show([old], n) != _show([new], n)), 17)


def _show(value: Any, digits: int = 6, gap: str = "missing") -> str:
    if value is None:
        return "not set"
    if isinstance(value, str):
        return f"“{value}”"
    if isinstance(value, dict):
        return f"{value['n']:,} values from {_show([value['min']])} to {_show([value['max']])}"
    if isinstance(value, list):
        shown = [gap if part is None else _show(part, digits) for part in value[:LONGEST_LIST]]
        more = f", … ({len(value):,} in all)" if len(value) > LONGEST_LIST else ""
        return (", ".join(shown) or "no values") + more
    return f"{value:,.{digits}g}"


def outline(item: Item) -> str:
    """An item in a few words."""
    fields = [field for field in item if field not in ("panel", "kind", "label", "precision")]
    shown = [
        _show(item[field]) if field == "text" else f"{field} {_show(item[field], gap='none')}"
        for field in fields
        if ":" not in field
    ]
    return "; ".join(shown) or "present"
