"""The writer's own words, published only while the value bears them out."""

import operator
import re
from decimal import Decimal
from fractions import Fraction
from typing import Any

from workings.formats import numbers
from workings.formats.amounts import pct
from workings.formats.kinds import Number, as_number, describe, is_number, is_truth_value
from workings.formats.numbers import EXACT, MINUS, as_decimal
from workings.formats.quotes import Amount, Ratio, read_quote
from workings.formats.registry import bare, built_in
from workings.problems import Refusal
from workings.values import Estimate

_RELATIONS = {"<": operator.lt, ">": operator.gt, "≤": operator.le, "≥": operator.ge}
_RELATIONS |= {"<=": operator.le, ">=": operator.ge}
# A value must be this near its ratio, because rounding alone would let 66% pass as "1 in 2".
_FURTHEST_FROM_RATIO = Fraction(1, 20)
# The default of a bound is not None, so that a function that returns None is refused.
_NO_BOUND: Any = object()


class FalseClaim(Refusal):
    """The value does not bear out a `quoted` or `says`. No `accept` can override it."""

    # The expression that the claim is about.
    key = ""


@built_in
def quoted(value: object, text: str) -> str:
    number = as_number(value)
    if not isinstance(text, str):
        raise Refusal(f'`quoted` takes text, so that its zeros count: write `quoted("{text}")`.')
    text = re.sub("[-–]", MINUS, text.strip())
    quote = read_quote(text)
    actual = _misquoted(number, quote) if isinstance(quote, Amount) else _off_ratio(number, quote)
    if actual:
        raise FalseClaim(
            f'the essay quotes "{text}", but the value is {actual}.\n'
            "Rewrite the quote, and its sentence if that no longer follows."
        )
    return text


@built_in
def says(value: object, words: str, *, above: float = _NO_BOUND, below: float = _NO_BOUND) -> str:
    if not isinstance(words, str):
        raise Refusal(f'`says` takes the words to publish, as in `says("most")`, not {words!r}.')
    if "{{" in words:
        raise Refusal("the words of `says` cannot hold a macro.\nPut it outside them.")
    for name, bound in (("above", above), ("below", below)):
        if bound is not _NO_BOUND and not is_number(bound):
            raise Refusal(f"`{name}` needs a number, but this is {describe(bound)}")
    if above is not _NO_BOUND or below is not _NO_BOUND:
        actual = _outside(as_number(value), above, below)
    elif is_truth_value(value):
        actual = "" if value else "its condition is false"
    else:
        raise Refusal(
            "with no bounds, `says` needs True or False.\n"
            "Give `above=` or `below=`, or compare in brackets: `(a > b) | says(…)`."
        )
    if actual:
        raise FalseClaim(
            f'the essay says "{words}", but {actual}.\nRewrite the sentence to fit the value.'
        )
    return words


@built_in
def cited(value: object, key: str) -> str:
    if not isinstance(key, str):
        raise Refusal(f"`cited` takes a key of references.bib in quotes, not {key!r}.")
    if isinstance(value, float):
        raise Refusal(
            f'put a cited figure in quotes, as its source prints it: `"{value}" | cited`.'
        )
    return bare(value)


def _outside(number: Number, above: object, below: object) -> str:
    low, high = _plausible(number)
    if above is not _NO_BOUND and not low > _plausible(as_number(above))[1]:
        return f"the value, {_with_error(number)}, is not above {_with_error(as_number(above))}"
    if below is not _NO_BOUND and not high < _plausible(as_number(below))[0]:
        return f"the value, {_with_error(number)}, is not below {_with_error(as_number(below))}"
    return ""


def _plausible(number: Number, places: int = 0) -> tuple[Decimal, Decimal]:
    """A claim about an estimate must hold two standard errors either side of it."""
    if isinstance(number, Estimate):
        return as_decimal(number - 2 * number.se), as_decimal(number + 2 * number.se)
    return as_decimal(number, places), as_decimal(number, places)


def _with_error(number: Number) -> str:
    if isinstance(number, Estimate):
        return f"{number.value:.6g} give or take two standard errors of {number.se:.2g}"
    return f"{float(number):.6g}" if abs(as_decimal(number)) < 10**6 else numbers.in_short(number)


def _misquoted(number: Number, quote: Amount) -> str:
    """How the value reads, if that is not as the quote has it."""
    places, scale = quote.places, quote.scale
    if quote.relation:
        holds, bound = _RELATIONS[quote.relation], EXACT.scaleb(quote.number, -scale)
        is_true = all(holds(end, bound) for end in _plausible(number, places + scale))
        return "" if is_true else _with_error(number)
    numbers.require_precision(number, numbers.step(places + scale))
    shown = numbers.rounded(number, places, scale)
    is_chance = quote.is_percent and not quote.sign
    hides_a_chance = is_chance and shown in (0, 100) and numbers.is_inner_probability(number)
    if shown == quote.number and not hides_a_chance and not (quote.sign == MINUS and not shown):
        return ""
    reads = f"{numbers.written(shown)} {quote.words}".strip()
    reads = pct(number, places, sign=bool(quote.sign)) if quote.is_percent else reads
    return reads if reads == _with_error(number) else f"{reads} ({_with_error(number)})"


def _off_ratio(number: Number, quote: Ratio) -> str:
    """How the value reads, if the ratio does not describe it."""
    top, bottom = quote.top, quote.bottom
    if quote.is_exact:
        numbers.require_precision(number, Decimal(0))
        if isinstance(number, float | Estimate):
            return "" if as_decimal(number) == as_decimal(top / bottom) else _with_error(number)
        return "" if Fraction(number) == Fraction(top, bottom) else str(number)
    value = Fraction(as_decimal(number))
    # "1 in 20" rounds the 20, and "9 in 10" rounds the 9.
    rounds_bottom = top == 1 and value > 0
    last_digit = min(Fraction(value if rounds_bottom else 1, bottom), 2 * _FURTHEST_FROM_RATIO)
    numbers.require_precision(number, as_decimal(last_digit))
    if rounds_bottom:
        actual = (Decimal(1), numbers.rounded(1 / value, 0))
    else:
        actual = (numbers.rounded(value * bottom, 0), Decimal(bottom))
    if actual != (Decimal(top), Decimal(bottom)):
        return f" {quote.words} ".join(map(numbers.written, actual))
    hides_a_chance = top in (0, bottom) and 0 < value < 1
    if hides_a_chance or abs(value - Fraction(top, bottom)) > _FURTHEST_FROM_RATIO:
        return _with_error(number)
    return ""
