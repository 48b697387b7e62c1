"""Read a number as a writer quotes it, in the current language: "28.0%", "1 in 20", "€3 Mio."."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

from workings.formats.amounts import num, pct
from workings.formats.numbers import MINUS
from workings.formats.quantities import named_powers
from workings.languages import current
from workings.problems import Refusal


@dataclass(frozen=True)
class Amount:
    # One of < > ≤ ≥ <= >=, or nothing.
    relation: str
    sign: str
    number: Decimal
    places: int
    # The value times ten to this power is the number: 2 for a percentage, -6 for millions.
    scale: int
    words: str

    @property
    def is_percent(self) -> bool:
        return self.scale == 2 and self.words not in current().data["points"]


@dataclass(frozen=True)
class Ratio:
    top: int
    bottom: int
    words: str

    @property
    def is_exact(self) -> bool:
        return self.words == "/"


def read_quote(text: str) -> Amount | Ratio:
    spaced = " ".join(text.split())
    if quote := _amount(spaced) or _ratio(spaced):
        return quote
    examples = [pct(0.28, 1), num(31234), f"> {pct(0.999, 1)}", "299/4096"]
    examples += [f"1 {current().data['quoted']['ratios'][0]} 20"]
    listed = ", ".join(f'"{example}"' for example in examples)
    raise Refusal(
        f'`quoted` cannot read "{text}".\nOn this page it takes quotes such as {listed}. '
        "For other words, use `says`."
    )


def _amount(text: str) -> Amount | None:
    point = re.escape(current().notation.decimal)
    text = "".join(c for c in text if unicodedata.category(c) != "Sc")
    found = re.fullmatch(
        rf"(?P<relation>[<>]=?|[≤≥])? *[~≈]? *(?P<sign>[+{MINUS}]?) *(?P<before>%?)(?={point}?\d)"
        rf"(?P<whole>{_whole_number()})?(?:{point}(?P<decimals>\d+))? *(?P<words>\D*?) *",
        text,
    )
    if not found or (scale := _scale(words := found["before"] + found["words"])) is None:
        return None
    decimals, sign = found["decimals"] or "", found["sign"]
    number = Decimal(f"{'-' * (sign == MINUS)}{_digits(found['whole'] or '0')}.{decimals}")
    return Amount(found["relation"] or "", sign, number, len(decimals), scale, words)


def _scale(words: str) -> int | None:
    known: dict[str, int] = {"": 0, "×": 0, "x": 0, "%": 2} | current().data["quoted"]["scales"]
    known |= dict.fromkeys(current().data["points"], 2)
    if words not in known:
        for length in ("short", "long"):
            known |= {" ".join(w.split()): -power for w, power in named_powers(length).items()}
    return known.get(words)


def _ratio(text: str) -> Ratio | None:
    joiners = "|".join(map(re.escape, ["/", *current().data["quoted"]["ratios"]]))
    whole = _whole_number()
    found = re.fullmatch(rf"({MINUS}?)({whole}) ?({joiners}) ?({whole})", text)
    if not found or not (bottom := int(_digits(found[4]))):
        return None
    return Ratio(int(_digits(found[2])) * (-1 if found[1] else 1), bottom, found[3])


def _whole_number() -> str:
    """A pattern for digits that are either grouped rightly or not at all."""
    notation = current().notation
    last, earlier = notation.grouping
    group = notation.group_pattern
    return rf"[1-9]\d{{0,{earlier - 1}}}(?:{group}\d{{{earlier}}})*{group}\d{{{last}}}|\d+"


def _digits(digits: str) -> str:
    return re.sub(r"\D", "", digits)
