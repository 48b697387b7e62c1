"""Formats for a number of something: `money`, `compact` and `unit`."""

import re

from workings.formats.kinds import Number, as_number
from workings.formats.numbers import MINUS, checked_digits, fixed, require_precision, rounded, step
from workings.formats.registry import built_in
from workings.languages import current
from workings.problems import Refusal


@built_in
def unit(
    value: object, symbol: str, digits: int = 0, *, error: bool = False, sign: bool = False
) -> str:
    if not isinstance(symbol, str) or not symbol.strip():
        raise Refusal(f'`unit` takes the unit\'s symbol first, as in `unit("ms")`, not {symbol!r}.')
    text = fixed(as_number(value), checked_digits("unit", digits), error=error, sign=sign)
    # The signs of an angle stand against their number.
    return f"{text}{symbol}" if symbol in ("°", "′", "″") else f"{text} {symbol}"


@built_in
def compact(
    value: object, digits: int | None = None, *, error: bool = False, sign: bool = False
) -> str:
    """Without `digits`, one decimal is shown unless it is a zero."""
    number = as_number(value)
    places = 1 if digits is None else checked_digits("compact", digits, 0)
    power = _named_power(number, places)
    # An estimate must support its decimal, even one that is then dropped as a zero.
    if not error:
        require_precision(number, step(places - power))
    if digits is None and not error and rounded(number, 1, -power) == rounded(number, 0, -power):
        places = 0
    text = fixed(number, places, -power, error=error, sign=sign)
    if not power:
        return text
    patterns, size = current().locale.compact_decimal_formats["long"], str(10**power)
    plural_form = current().plural_form(rounded(number, places, -power))
    pattern = patterns.get(plural_form, {}).get(size) or patterns["other"][size]
    return re.sub("0+", text, pattern.pattern.replace("'", ""))


def _named_power(number: Number, places: int) -> int:
    """The largest power of ten that has a name and that the number reaches once it is rounded."""
    power = 0
    for larger in sorted(set(named_powers("long").values())):
        if rounded(number, places, -power).copy_abs() >= 10 ** (larger - power):
            power = larger
    return power


def named_powers(length: str) -> dict[str, int]:
    """The current language's words for powers of ten, "long" or "short": {"million": 6, …}."""
    return {
        re.sub("[0']", "", pattern.pattern).strip(): len(size) - pattern.pattern.count("0")
        for patterns in current().locale.compact_decimal_formats[length].values()
        for size, pattern in patterns.items()
        if "0" in pattern.pattern and pattern.pattern != "0"
    }


# In `money`, an argument hides the name `compact`.
_compact = compact


@built_in
def money(
    value: object,
    currency: str,
    digits: int | None = None,
    *,
    compact: bool = False,
    error: bool = False,
    sign: bool = False,
) -> str:
    """Without `digits`, an amount has as many decimals as its currency."""
    from babel.numbers import format_currency, get_currency_precision, is_currency

    number, code = as_number(value), str(currency).upper()
    if not is_currency(code):
        raise Refusal(
            f'there is no currency "{currency}".\nWrite its ISO code, as in `money("GBP")`.'
        )
    if compact:
        text = _compact(number, digits, error=error, sign=sign)
    else:
        places = get_currency_precision(code) if digits is None else checked_digits("money", digits)
        text = fixed(number, places, error=error, sign=sign)
    # Babel formats 1 or -1 in the currency, and our digits replace that 1.
    amount = text.lstrip(f"+{MINUS}")
    around = format_currency(1 if amount == text else -1, code, locale=current().locale)
    around = re.sub(r"(?<=[^\W\d])(?=\d)", "\xa0", around).replace("-", text[0])
    return re.sub(r"1(?:\D0+)?", amount, around, count=1)
