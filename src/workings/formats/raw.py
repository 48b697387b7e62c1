"""The unrounded value behind a text, in plain types that can leave a worker."""

from collections.abc import Mapping, Set
from datetime import date, timedelta
from typing import Any, TypeAlias

from workings.formats.kinds import (
    Number,
    as_number,
    as_time,
    is_infinite,
    is_number,
    is_truth_value,
)
from workings.formats.numbers import in_short
from workings.languages import current, say
from workings.values import Estimate

# None is a table's missing cell, and a pair is an interval.
Raw: TypeAlias = Number | str | bool | date | timedelta | tuple["Raw", "Raw"] | None


def as_raw(value: Any, shown: str | None = None) -> Raw:
    """Given its text `shown`, a value may also be NaN, infinite, a pair, or else just that text."""
    if isinstance(value, str):
        return str.__str__(value)
    if is_truth_value(value):
        return bool(value)
    if is_number(value):
        is_kept = shown is not None and (is_infinite(value) or value != value)
        return float(value) if is_kept else as_number(value)
    if (time := as_time(value)) is not None:
        return time
    if shown is None:
        return as_number(value)
    if (ends := ends_of(value)) and all(is_number(end) or as_time(end) is not None for end in ends):
        return as_raw(ends[0], shown), as_raw(ends[1], shown)
    return str.__str__(shown)


def ends_of(value: Any) -> tuple[Any, Any] | None:
    """The ends of an interval: a pair, or a result of SciPy's or pandas' that names them."""
    for low, high in (("low", "high"), ("left", "right")):
        if hasattr(value, low) and hasattr(value, high):
            return getattr(value, low), getattr(value, high)
    is_sequence = hasattr(value, "__len__") and not isinstance(value, str | bytes | Mapping | Set)
    if is_sequence and getattr(value, "shape", (2,)) == (2,) and len(value) == 2:
        low, high = value
        return low, high
    return None


def unrounded(raw: Raw, shown: str = "") -> str:
    """A raw value for its card, with the language's decimal point. `shown` is its text."""
    if isinstance(raw, tuple):
        return say("{low} to {high}", low=unrounded(raw[0], shown), high=unrounded(raw[1], shown))
    if isinstance(raw, str | bool | date | timedelta | None):
        return str(raw)
    return in_short(raw, shown).replace(".", current().notation.decimal)


def standard_error(estimate: Estimate) -> str:
    return unrounded(float(f"{estimate.se:.3g}"))
