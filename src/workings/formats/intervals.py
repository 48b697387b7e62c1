"""The format for a pair of ends: `interval`."""

from datetime import date, datetime
from typing import Any

from workings.formats import registry
from workings.formats.kinds import as_number, as_time, is_infinite, is_number
from workings.formats.numbers import MINUS, as_decimal
from workings.formats.raw import ends_of
from workings.languages import say
from workings.problems import Refusal

_INFINITE = {float("inf"): "∞", float("-inf"): f"{MINUS}∞"}


@registry.built_in
def interval(value: object, format: str = "") -> str:
    """`format` is that of each end. A one-sided interval has an infinite end."""
    if (ends := ends_of(value)) is None:
        raise Refusal(
            f"`interval` takes two ends, but this is a {type(value).__name__} that is no pair.\n"
            "Give `(low, high)`, in brackets."
        )
    if not isinstance(format, str):
        raise Refusal('`interval` takes the format of its ends, as in `interval("pct(1)")`.')
    if not format and any(isinstance(end, float) and not is_infinite(end) for end in ends):
        raise Refusal('the ends of this interval need a format.\nWrite `interval("num(2)")`.')
    show = registry.read_format(registry.for_cells(format))
    low, high = (_INFINITE[float(end)] if is_infinite(end) else show(end) for end in ends)
    if _position(ends[0]) > _position(ends[1]):
        raise Refusal(
            f"the ends of this interval are reversed: {ends[0]} is above {ends[1]}.\n"
            "Give the low end first."
        )
    return say("{low} to {high}", low=low, high=high)


def _position(end: Any) -> Any:
    if is_number(end):
        return float(end) if is_infinite(end) else as_decimal(as_number(end))
    time = as_time(end)
    if type(time) is date:
        return datetime(time.year, time.month, time.day)
    return end if time is None else time
