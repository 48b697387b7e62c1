"""Tell the kinds of value apart, without importing the libraries that they come from."""

import math
from datetime import date, datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any

from workings.problems import Refusal
from workings.values import Estimate

Number = int | float | Fraction | Decimal | Estimate

# The plain types come first, because `isinstance` is slow with an abstract one.
_NUMBERS = (float, int, Estimate, Decimal, Real)
# The digits to which SymPy works out a number such as π: more than any format shows.
_SYMBOLIC_DIGITS = 60


def is_truth_value(value: object) -> bool:
    return type(value).__name__ in ("bool", "bool_", "BooleanTrue", "BooleanFalse")


def is_symbolic(value: object) -> bool:
    """Whether SymPy can typeset the value."""
    return any(kind.__module__.startswith("sympy.") for kind in type(value).__mro__)


def is_number(value: Any) -> bool:
    if isinstance(value, _NUMBERS):
        return type(value).__name__ not in ("bool", "timedelta64")
    return is_symbolic(value) and bool(getattr(value, "is_comparable", False))


def is_infinite(value: Any) -> bool:
    return is_number(value) and not isinstance(value, Estimate) and value in (math.inf, -math.inf)


def as_number(value: Any) -> Number:
    """The value as a finite number of a plain Python type."""
    if type(value) is int or (type(value) is float and math.isfinite(value)):
        return value
    if not is_number(value):
        raise Refusal(f"a number is needed here, but this is {describe(value)}")
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Estimate):
        # A site's own subclass could not be unpickled outside its worker.
        return Estimate(value.value, value.se)
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    number = _inexact(value)
    if not (number.is_finite() if isinstance(number, Decimal) else math.isfinite(number)):
        raise Refusal(
            f"this value is {'NaN' if Decimal(number).is_nan() else 'infinity'}.\n"
            "Look for a division by zero or missing data in the function."
        )
    return number


def _inexact(value: Any) -> float | Decimal:
    if isinstance(value, Decimal):
        return Decimal(value)
    if isinstance(value, float) or not math.isfinite(value):
        return float(value)
    if is_symbolic(value) and not value.is_Float:
        return Decimal(str(value.evalf(_SYMBOLIC_DIGITS)))
    if float(value) != value:
        return Decimal(str(value))
    # Through its text, a 32-bit 0.1 stays 0.1. But the text of a large one ends in false zeros.
    return float(value) if is_symbolic(value) or value == int(value) else float(str(value))


def as_time(value: Any) -> date | timedelta | None:
    """A date, a moment or a length of time as a plain Python type; None for any other value."""
    if type(value).__name__ in ("datetime64", "timedelta64"):
        # NumPy gives an integer for a time in nanoseconds, and a month has no fixed length.
        unit = value.dtype.name.partition("[")[2]
        value = value.astype(f"{type(value).__name__}[us]") if unit[:2] in ("ns", "ps") else value
        value = value.item()
    if not isinstance(value, date | timedelta) or value != value:
        return None
    if isinstance(value, datetime):
        return datetime.combine(value.date(), value.timetz())
    if isinstance(value, date):
        return date(value.year, value.month, value.day)
    return timedelta(value.days, value.seconds, value.microseconds)


def describe(value: object) -> str:
    """What a value is, and what to write instead, when it cannot be shown."""
    if value is None:
        return "None.\nMake the function return its result."
    if is_truth_value(value):
        return f'{value}.\nGuard some words with it: `| says("…")`, or test it with `{{% if %}}`.'
    if isinstance(value, str):
        return f"the text {value[:40]!r}.\nReturn the number itself, and round it only once."
    if is_number(value):
        return f"the number {value}.\nUse a format for numbers, such as `| num`."
    if is_symbolic(value):
        return "a SymPy expression with no real value.\nPut it in maths, as in `${{ … }}$`."
    if callable(value):
        return "a function that was never called.\nAdd `()` and its arguments."
    if type(value).__name__ == "Figure":
        return 'a figure.\nAdd `| figure(id="…", caption="…", alt="…")`.'
    if getattr(value, "shape", None) == () and hasattr(value, "__len__"):
        return "an array of one value.\nAdd `.item()`."
    if str(value) in ("NaT", "<NA>"):
        return "a missing value.\nLook for missing data in the function."
    if (time := as_time(value)) is not None:
        is_date = isinstance(time, date)
        return "a date.\nAdd `| date`." if is_date else "a length of time.\nAdd `| duration`."
    if hasattr(value, "__len__"):
        kind = "an array" if hasattr(value, "shape") else f"a {type(value).__name__}"
        return f'{kind}.\nPick one item, as in `[0]`, or show all with `| table(id="…")`.'
    fields = ", ".join(f"`.{name}`" for name in getattr(value, "__dataclass_fields__", ()))
    remedy = f"Pick one of its fields: {fields}." if fields else "Return a number or a string."
    return f"a {type(value).__name__}.\n{remedy}"
