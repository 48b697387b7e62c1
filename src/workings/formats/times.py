"""Formats for time: `date` and `duration`."""

import datetime
import re
from contextlib import suppress
from decimal import localcontext
from fractions import Fraction
from typing import Any

from workings.formats.kinds import Number, as_number, as_time, describe, is_number
from workings.formats.numbers import EXACT, checked_digits, fixed, rounded
from workings.formats.registry import built_in
from workings.languages import ENGLISH, current, language
from workings.problems import Refusal, nearest

_STYLES = ("short", "medium", "long", "full")
_MICROSECOND = datetime.timedelta(microseconds=1)
# Months and years have no fixed length, so only a plain number can count them.
_UNEVEN_UNITS = ("years", "months")
_UNITS = ("weeks", "days", "hours", "minutes", "seconds", "milliseconds", "microseconds")


@built_in
def date(value: object, style: str = "long") -> str:
    """`style` is a length, or a pattern of Unicode's such as "MMMM y"."""
    from babel.dates import format_date, format_datetime

    day = _moment(value)
    # To Babel, plain English is American.
    locale = (language("en-GB") if current().code == ENGLISH else current()).locale
    if style in _STYLES:
        return format_date(day, style, locale)
    letters = re.sub("'[^']*'", "", style) if isinstance(style, str) else ""
    # Most other letters are mistakes that would pass unseen: "DD" is the day of the year.
    fields = "yQMLdE" + "HhmsaZz" * isinstance(day, datetime.datetime)
    if letters and re.fullmatch(rf"(?:([{fields}])\1{{0,3}}(?!\1)|[^A-Za-z%])+", letters):
        with suppress(KeyError, ValueError):
            show = format_datetime if isinstance(day, datetime.datetime) else format_date
            return show(day, style, locale=locale)
    raise Refusal(
        f'`date` cannot use the style "{style}" for {day}.\nWrite "short", "medium", "long" or '
        '"full", or a pattern such as "MMMM y", "yyyy-MM-dd" or, for a time, "d MMMM, HH:mm".'
    )


def _moment(value: object) -> datetime.date:
    if isinstance(value, str):
        with suppress(ValueError):
            moment = datetime.datetime.fromisoformat(value)
            return moment if ":" in value else moment.date()
        raise Refusal(f'`date` cannot read "{value}".\nGive a date, or text such as "2027-03-04".')
    if not isinstance(day := as_time(value), datetime.date):
        raise Refusal(f"a date is needed here, but this is {describe(value)}")
    return day


@built_in
def duration(value: object, unit: str = "", digits: int = 0, *, error: bool = False) -> str:
    """A length of time in `unit`, or a plain number that counts that unit."""
    from babel.units import format_unit

    if isinstance(unit, int):
        unit, digits = "", unit
    count, unit = _counted(value, unit and f"{str(unit).removesuffix('s')}s")
    places = checked_digits("duration", digits)
    # Babel chooses the words for the rounded count, and our digits replace its own.
    shown = rounded(count, places).copy_abs()
    with localcontext(EXACT):
        phrase = format_unit(shown, f"duration-{unit[:-1]}", format="0", locale=current().locale)
    return re.sub(r"\d+", fixed(count, places, error=error), phrase, count=1)


def _counted(value: object, unit: str) -> tuple[Number, str]:
    known = (*_UNEVEN_UNITS, *_UNITS)
    if unit and unit not in known:
        raise Refusal(
            f'`duration` has no unit "{unit}".{nearest(unit, known)}\nIt has {", ".join(known)}.'
        )
    if is_number(value):
        if not unit:
            raise Refusal('a plain number does not say what it counts.\nWrite `duration("days")`.')
        return as_number(value), unit
    if not isinstance(length := as_time(value), datetime.timedelta):
        raise Refusal(f"a length of time is needed here, but this is {describe(value)}")
    if abs(length) < 1000 * _MICROSECOND and _has_nanoseconds(value):
        raise Refusal('`duration` counts no nanoseconds.\nGive their number to `unit("ns")`.')
    if unit in _UNEVEN_UNITS:
        raise Refusal(f"{unit} differ in length.\nShow weeks or days, or give a number of {unit}.")
    counts = {
        name: Fraction(length // _MICROSECOND, datetime.timedelta(**{name: 1}) // _MICROSECOND)
        for name in _UNITS
    }
    # Rounding a count below two would mislead, so a day and a half is 36 hours.
    fitting = (name for name in _UNITS[1:] if abs(counts[name]) >= 2 or abs(counts[name]) == 1)
    unit = unit or next(fitting, "seconds")
    return counts[unit], unit


def _has_nanoseconds(length: Any) -> bool:
    """NumPy and pandas hold a part of a microsecond, which Python's own type would drop."""
    if hasattr(length, "astype"):
        return bool(length.astype("timedelta64[us]") != length)
    return bool(getattr(length, "nanoseconds", 0))
