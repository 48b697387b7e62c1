"""Find numerals that a writer typed with nothing behind them.

The words that tell a quantity from a year or a label are in each language's data file.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from unicodedata import normalize

from workings.languages import Language, current
from workings.read.document import Document
from workings.read.pieces import Maths, Piece, Prose
from workings.read.scan import flattened

_YEAR = r"(?:1[5-9]|20)\d\d"
_MARKUP = [
    r"\]\([^)\]\n]*\)|\]\[[^\]\n]*\]|\[\^[^\]\n]*\]|^ {0,3}\[[^\]\n^]+\]:.*",  # links
    r"</?[A-Za-z][^<>]*>|&#?\w+;|\{:? ?(?:[#.]|\w+=)[^{}\n]*\}|-+8<-+",  # HTML and attributes
    r"\b(?:\w+://|www\.|doi:|10\.\d{4,}/)\S+|\b[\w.+-]{1,64}@[\w.-]+",  # addresses
    r"\b[\w-]{1,64}\.(?:com|org|net|io|md|py|csv)\b\S*",  # hosts and files
]
_NAME = re.compile(
    r"\b(?P<letters>[^\W\d_]+)_?\d\w*(?:\.\d+)?|\b[A-Z][A-Za-z]*[A-Z]-\d+\b|\b[23]D\b"
)
_CURRENCY_LETTERS = ("Rs", "Rp", "RM", "kr", "Kr", "Fr", "zł")
_LIST_MARKER = re.compile(
    r"[ \t>]*(?:(?P<bullet>[-*+] +)|(?P<heading>#+ *))?(?P<number>\d+[.)]\s)?"
)
_TEX_LENGTH = re.compile(r"\d*\.\d+\s*(?:em|ex|pt|mu|cm|mm)\b")


class _Patterns:
    """What numerals look like in one language, and what surrounds those that are no quantities."""

    def __init__(self, language: Language) -> None:
        words, notation = language.data["numerals"], language.notation
        group, point = notation.group_pattern, re.escape(notation.decimal)
        month = _months(language)
        day = rf"\b(?:[12]\d|3[01]|0?[1-9])(?:{words['day_endings']}|\b)(?![.,]\d|\s?%)"
        of = rf"\s(?:(?:{words['date_joiner']})\s)?"
        uncounted = rf"(?![\d%]|\s%|[.,]\d|{group}\d{{3}}|\s(?:{words['surely_counted']})\b)"
        # In German, 1.234.567 is no version number.
        grouped = rf"[1-9]\d{{0,2}}(?:{group}\d{{3}})+(?![\d]|\.\d)"
        self.not_quantities = re.compile(
            "|".join(
                [
                    *_MARKUP,
                    rf"(?<![\d.])\b(?!{grouped})\d+(?:\.\d+){{2,}}(?::\d+)?",  # versions
                    rf"\b{_YEAR}-\d\d-\d\d\b|\b\d\d?[/.]\d\d?[/.]{_YEAR}\b",  # dates
                    r"\b(?:[01]?\d|2[0-4])(?::[0-5]\d){1,2}\b",  # times of day
                    rf"(?:{day}{of}{month}|\b{month}\s{day}{uncounted})(?:,?{of}{_YEAR}\b)?",
                    rf"\b{month}{of}{_YEAR}\b{uncounted}",
                    rf"\b{_YEAR}(?:['’]?s|er)\b|\b{_YEAR}[–-]\d\d\b",  # decades and spans
                    rf"\b{_YEAR} ?[–-] ?{_YEAR}\b(?!\s(?:{words['surely_counted']}))",
                ]
            ),
            re.M,
        )
        more = rf"(?:(?:,\s|,?\s(?:{words['list_joiners']})\s|[–-])\d\d?)*"
        self.labelled = re.compile(
            rf"(?P<determiner>\b(?i:{words['determiners']})\s)?"
            rf"(?<!\w)(?P<label>(?i:{words['labels']}))\s?\d+(?:\.\d+)?{more}{uncounted}"
            rf"|(?<!\w)(?i:{words['classes']})\s?\d+(?:\.\d+)?{more}{uncounted}"
        )
        self.numeral = re.compile(
            rf"[$€£]?(?:\d+(?:{group}\d{{3}}(?!\d))*(?:[.{point}]\d+)?|(?<![\w.])\.\d+)"
            r"(?:[ \xa0\u202f]?%)?"
        )
        comma = r"\d+\{,\}\d+|" if notation.decimal == "," else ""
        self.in_maths = re.compile(rf"(?:{comma}\d*\.\d+)(?:(?:\\,| )?\\%)?|\d+(?:\\,| )?\\%")
        self.counted = re.compile(rf"[ \xa0\n-](?:{words['surely_counted']}|{words['counted']})\b")
        self.before_year = re.compile(rf"(?:{words['before_year']})\s$")
        self.before_amount = re.compile(rf"(?:[=×±+−<>]|{words['before_amount']})\s*$")


_patterns = cache(_Patterns)


def _months(language: Language) -> str:
    if language.base == "en":
        return str(language.data["numerals"]["months"])
    months = language.locale.months["format"]
    names = {name.rstrip(".") for size in ("wide", "abbreviated") for name in months[size].values()}
    return rf"(?i:{'|'.join(map(re.escape, sorted(names)))})\b\.?"


def numerals_in(text: str, givens: Sequence[str]) -> Iterator[re.Match[str]]:
    """The numerals in some prose that are not years, dates, names, addresses or givens."""
    if not re.search(r"\d", text):
        return
    patterns = _patterns(current())
    text = patterns.not_quantities.sub(_blank, _without_list_markers(_composed(text)))
    text = _NAME.sub(_blank_name, patterns.labelled.sub(_blank_label, text))
    for found in patterns.numeral.finditer(_without_givens(givens, text)):
        if not _is_year(found, patterns):
            yield found


def typed_numerals(document: Document, givens: Sequence[str]) -> Iterator[tuple[str, Piece]]:
    """Each typed numeral of a document's prose, captions and maths, with its position."""
    prose = ["\0"] * len(document.text)
    for piece in flattened(document.pieces):
        if isinstance(piece, Prose):
            prose[piece.start : piece.end] = document.text[piece.start : piece.end]
        elif isinstance(piece, Maths):
            tex = " ".join(part.text for part in piece.parts if isinstance(part, Prose))
            for found in _patterns(current()).in_maths.finditer(_TEX_LENGTH.sub("", tex)):
                numeral = re.sub(r"\\,?|[ {}]", "", found[0])
                if not is_given(numeral, givens):
                    yield numeral, piece
    for found in numerals_in("".join(prose), givens):
        yield found[0], Piece(*found.span())


def is_given(text: str, givens: Sequence[str]) -> bool:
    """Spaces do not count, since "95 %" is typed with an ordinary one and shown with another."""
    return "".join(text.split()) in ("".join(given.split()) for given in givens)


def _composed(text: str) -> str:
    """An accent may be saved apart from its letter. Each line keeps its length and place."""
    return "\n".join(normalize("NFC", line).ljust(len(line)) for line in text.split("\n"))


def _blank(found: re.Match[str]) -> str:
    return "\0" * len(found[0])


def _blank_label(found: re.Match[str]) -> str:
    """In "reloaded the page 45 times", the word "page" is a noun and labels nothing."""
    is_noun = found["determiner"] and found["label"].islower()
    return found[0] if is_noun else _blank(found)


def _blank_name(found: re.Match[str]) -> str:
    """SHA256 is a name, and CHF450 is an amount."""
    letters = found["letters"] or ""
    is_code = len(letters) == 3 and letters.isupper() and letters in _currency_codes()
    return found[0] if is_code or letters in _CURRENCY_LETTERS else _blank(found)


@cache
def _currency_codes() -> set[str]:
    """The currency codes in use, less those that usually start a name, as in AMD64 and TOP10."""
    from babel.core import get_global

    used = (use for uses in get_global("territory_currencies").values() for use in uses)
    return {code for code, _, end, _ in used if end is None} - {"ALL", "AMD", "PHP", "TOP"}


def _without_list_markers(text: str) -> str:
    """A number that only starts a wrapped line of a paragraph is no list marker."""
    lines, in_paragraph, in_list = [], False, False
    for line in text.splitlines(keepends=True):
        marker = _LIST_MARKER.match(line)
        assert marker
        opens = marker["number"] and (not in_paragraph or marker["number"][:-2] == "1")
        in_list = bool(marker["bullet"] or opens or (in_list and line.strip(" \t>\n")))
        if marker["number"] and (in_list or marker["heading"]):
            line = "\0" * (marker.end() - 1) + line[marker.end() - 1 :]
        is_title = marker["heading"] or line.lstrip(" \t>").startswith(("!!!", "???", "===", "<"))
        in_paragraph = not is_title and any(map(str.isalnum, line))
        lines.append(line)
    return "".join(lines)


def _without_givens(givens: Sequence[str], text: str) -> str:
    for given in sorted(givens, key=len, reverse=True):
        words = r"\s".join(map(re.escape, given.split()))
        words = re.sub(r"(?:\\s)?%", r"\\s?%", words)
        text = re.sub(rf"(?<![\d.])(?<!\d,){words}(?![\d%]|[ \xa0\u202f]%|[.,]\d)", _blank, text)
    return text


def _is_year(found: re.Match[str], patterns: _Patterns) -> bool:
    if not re.fullmatch(_YEAR, found[0]):
        return False
    before = found.string[max(0, found.start() - 30) : found.start()]
    if patterns.before_year.search(before):
        return True
    is_counted = patterns.counted.match(found.string, found.end())
    return not (is_counted or patterns.before_amount.search(before))
