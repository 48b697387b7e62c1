"""Formats for whole numbers in a sentence: `words`, `ordinal` and `plural`."""

import re
from functools import cache
from typing import TYPE_CHECKING

from workings import limits
from workings.formats.kinds import Number, as_number
from workings.formats.numbers import (
    as_decimal,
    checked_digits,
    fixed,
    require_precision,
    rounded,
    step,
)
from workings.formats.registry import built_in
from workings.languages import Language, current
from workings.problems import Refusal
from workings.values import Estimate

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine


@built_in
def words(value: object) -> str:
    return _spelled(_whole(as_number(value), "words"), "spellout-numbering")


@built_in
def ordinal(value: object, *, words: bool = False) -> str:
    place, language = _whole(as_number(value), "ordinal"), current()
    if place < 0:
        raise Refusal(f"`ordinal` takes a place in an order, which {place} cannot be.")
    if not language.is_shipped:
        raise Refusal(
            f'Workings has no ordinals in "{language.code}".\nUse `num`, and add the rest.'
        )
    ordinals = language.data["ordinals"]
    if words:
        return _spelled(place, ordinals["words"])
    ending: str = ordinals.get(language.locale.ordinal_form(place), ordinals["other"])
    return fixed(place, 0) + ending


@built_in
def plural(
    value: object,
    singular: str,
    plural: str | None = None,
    *,
    digits: int | None = None,
    error: bool = False,
) -> str:
    for given in (singular, singular if plural is None else plural):
        if not isinstance(given, str) or not given.strip():
            raise Refusal(f'`plural` takes a noun, as in `plural("test")`, not {given!r}.')
    number = as_number(value)
    if digits is None and not isinstance(number, Estimate):
        _whole(number, "plural", "Say how to round it, as in `digits=1` or `digits=0`.")
    places = checked_digits("plural", digits or 0)
    noun = singular if current().plural_form(rounded(number, places)) == "one" else plural
    return f"{fixed(number, places, error=error)} {noun or _plural_of(singular)}"


def _plural_of(noun: str) -> str:
    """The plural by the first of the language's rules that fits."""
    rules = current().data["plurals"] if current().is_shipped else []
    for ending, replacement in rules:
        if re.search(f"(?:{ending})$", noun):
            if replacement is not False:
                return re.sub(f"(?:{ending})$", replacement, noun, count=1)
            break
    raise Refusal(
        f'no rule gives the plural of "{noun}".\nGive it too, as in `plural("{noun}", "…")`.'
    )


def _whole(number: Number, name: str, remedy: str = "Round it first, or use `num`.") -> int:
    """An estimate is rounded, if its error allows. An exact number must be whole already."""
    whole = rounded(number, 0)
    require_precision(number, step(0))
    if whole != as_decimal(number) and not isinstance(number, Estimate):
        raise Refusal(f"`{name}` takes a whole number, but this is {number}.\n{remedy}")
    return int(whole)


def _spelled(number: int, rules: str) -> str:
    limits.within(abs(number), limits.SPELLED_NUMBER, "too large for words", "Use `compact`.")
    return _speller(current()).format_number(number, ruleset_names=[rules]).text


@cache
def _speller(language: Language) -> "RbnfEngine":
    from unicode_rbnf import RbnfEngine

    for name in (language.code.replace("-", "_"), language.base):
        if name in RbnfEngine.get_supported_languages():
            return RbnfEngine.for_language(name)
    raise Refusal(f'Workings cannot spell numbers in "{language.code}".\nUse `num`.')
