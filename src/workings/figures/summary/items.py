"""The format of a figure's summary in the ledger, and how far its numbers may move.

A summary is a list of items. Each has a `panel` (from 1 in the order made; 0 is the figure
itself), a `kind` such as "line" or "x axis", a `label` if the writer gave one, and fields. A
field is a string or a list of strings, compared exactly, or a column of numbers:

- up to `LONGEST_LIST` numbers are a list, with null for a gap or an automatic limit;
- more are `{"n", "min", "max", "mean", "checks"}`. The checks are two sums of (value - min) /
  (largest magnitude), with a fixed pseudo-random weight for each position, so they move when
  any value or their order does. `"gaps"`, if any, gives their count and a CRC-32 of their places.

A field such as "y:log" or "y:view" repeats "y" as a logarithmic or zoomed axis shows it.
"""

import math
from typing import Any

Item = dict[str, Any]

# Its `digest` is that of the code that drew the figure. A summary of format 1 has no such item.
CODE = "drawing code"
# All that a panel draws. Each field is [CRC-32 of words, count of numbers, two weighted sums].
LOOK = "look"
# Many unnamed series `of` one kind, in a form that does not depend on their order.
UNORDERED = "in any order"

LONGEST_LIST = 12
_OF_RANGE = 1e-9
_OF_SIZE = 1e-13
_LAST_BITS = 2e-15
_LAST_BITS_OF_SINGLE = 5e-7

# The fields that format 1 did not have.
NEWER_FIELDS = frozenset(
    {
        "1 maps to",
        "a million reads",
        "angles",
        "colour range",
        "colour stops",
        "in legend",
        "level names",
        "marked at",
        "precision",
        "uncut outline",
    }
)


def tolerance(low: float, high: float, *, single: bool = False) -> float:
    """How far a value may move, in a column from `low` to `high`. `single` is for 32-bit data."""
    of_size = _LAST_BITS_OF_SINGLE if single else _OF_SIZE
    return _OF_RANGE * high - _OF_RANGE * low + of_size * max(abs(low), abs(high))


def check_tolerance(low: float, high: float, count: int, *, single: bool = False) -> float:
    """How far a check may move. Noise under weights of random sign grows as a square root."""
    size = max(abs(low), abs(high)) or 1.0
    noise = 4 * _LAST_BITS_OF_SINGLE if single else _LAST_BITS
    return math.sqrt(count) * (_OF_RANGE * (high / size - low / size) + noise) + _OF_SIZE


def look_tolerance(count: float) -> float:
    """How far a sum of a look's numbers may move, in points or in 255ths of a colour."""
    return 0.001 + 1e-4 * math.sqrt(count)


def is_well_formed(item: Item) -> bool:
    fields = [value for name, value in item.items() if name not in ("panel", "kind")]
    columns = (field for field in fields if isinstance(field, dict))
    return (
        isinstance(item.get("panel"), int)
        and isinstance(item.get("kind"), str)
        and all(column.keys() >= {"n", "min", "max", "mean", "checks"} for column in columns)
        and (item["kind"] != LOOK or all(map(_is_look_field, fields)))
        and (item["kind"] != UNORDERED or "of" in item)
    )


def _is_look_field(field: Any) -> bool:
    match field:
        case [str(), int(count), int() | float(), int() | float()]:
            return count >= 0
    return False
