"""Formats for plain numbers and chances, such as `num`, `pct` and `pvalue`."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal

from workings.formats.kinds import as_number
from workings.formats.numbers import (
    EXACT,
    SUPERSCRIPT,
    as_decimal,
    checked_digits,
    error_text,
    fixed,
    is_inner_probability,
    rounded,
    sign_of,
    step,
    written,
)
from workings.formats.registry import built_in, in_cells
from workings.languages import ENGLISH, current, language
from workings.problems import Refusal

# One minus a probability can fall this far below zero by the rounding of floats alone.
_NOISE = Decimal("1e-15")


@built_in
def num(value: object, digits: int = 0, *, error: bool = False, sign: bool = False) -> str:
    return fixed(as_number(value), checked_digits("num", digits), error=error, sign=sign)


@built_in
def sig(value: object, digits: int = 3, *, error: bool = False, sign: bool = False) -> str:
    number, digits = as_number(value), checked_digits("sig", digits, 1)
    exact = as_decimal(number, digits - 1 - as_decimal(number).adjusted())
    power = Context(prec=digits, rounding=ROUND_HALF_UP).plus(exact).adjusted() if exact else 0
    scale = 0 if -10 < power < 21 else -power
    text = fixed(number, digits - 1 - power - scale, scale, error=error, sign=sign)
    if not scale:
        return text
    mantissa = f"({text})" if "±" in text else text
    return f"{mantissa} × 10{str(power).translate(SUPERSCRIPT)}"


@built_in
def pct(value: object, digits: int = 0, *, error: bool = False, sign: bool = False) -> str:
    number, places = as_number(value), checked_digits("pct", digits, 0)
    shown = rounded(number, places, 2)
    prefix = sign_of(shown, sign)
    # A chance never reads as impossible or certain. With a sign, the value is a change instead.
    if shown in (0, 100) and not sign and is_inner_probability(number):
        prefix, shown = (">", EXACT.subtract(100, step(places))) if shown else ("<", step(places))
    text = current().notation.percent.format(written(shown.copy_abs()))
    return prefix + text + error_text(number, places, 2, error)


@built_in
def points(value: object, digits: int = 0, *, error: bool = False, sign: bool = False) -> str:
    number, places = as_number(value), checked_digits("points", digits, 0)
    lang = current() if current().is_shipped else language(ENGLISH)
    singular, plural = lang.data["points"]
    words = singular if lang.plural_form(rounded(number, places, 2)) == "one" else plural
    return f"{fixed(number, places, 2, error=error, sign=sign)} {words}"


@built_in
def coefficient(value: object, digits: int = 3) -> str:
    """An estimate with its standard error in brackets, as in a table of regressions."""
    text = fixed(as_number(value), checked_digits("coefficient", digits), error=True)
    return re.sub("± (.*)", r"(\1)", text)


@built_in
@in_cells(label=False)
def pvalue(value: object, digits: int = 3, *, label: bool = True, error: bool = False) -> str:
    number, places = as_number(value), checked_digits("pvalue", digits, 1)
    exact, least = as_decimal(number, places), step(places)
    if not -_NOISE <= exact <= 1:
        raise Refusal(f"a p-value lies between 0 and 1, but this is {exact}.")
    relation, shown = "=", rounded(number, places)
    if exact < least:
        relation, shown = "<", least
    elif shown == 1 and is_inner_probability(number):
        relation, shown = ">", EXACT.subtract(1, least)
    text = f"{relation} {written(shown)}{error_text(number, places, 0, error)}"
    return f"p {text}" if label else text.removeprefix("= ")
