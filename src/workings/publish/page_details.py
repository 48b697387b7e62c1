"""What the site knows about one page: its front matter, checked, and its length."""

import datetime
import html
import math
import re
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from urllib.parse import unquote

from workings.problems import Location, Problem, Refusal

WORDS_PER_MINUTE = 220
LONGEST_LEVEL = 40
LONGEST_SUMMARY = 200

_TAG = re.compile(r"<[^<>]*>")
_PARAGRAPH = re.compile(r"<p>(.*?)</p>", re.DOTALL)
# Without its tags, ten cubed would read as 103.
_STACKED = re.compile(r"<su[bp]")
_DOI = re.compile(r"(?:doi: ?|https?://(?:dx\.)?doi\.org/)?(10\.\d{4,9}/[^\s{}\\]+)", re.IGNORECASE)
_ORCID = re.compile(r"(?:(?:https?://)?orcid\.org/)?((?:[0-9]{4}-){3}[0-9]{3}[0-9X])/?")
_BLANKS = re.compile(r"[\x00-\x20\x7f\ufffe\uffff]+")


@dataclass(frozen=True)
class Author:
    name: str
    url: str = ""
    # The bare identifier, such as 0000-0002-1825-0097.
    orcid: str = ""


@dataclass(frozen=True)
class PageDetails:
    """`path` is from the docs folder, and `url` from the site's root. Strings are plain text."""

    path: str
    url: str
    title: str
    description: str = ""
    minutes: int = 1
    order: float | None = None
    level: str = ""
    date: datetime.date | None = None
    author: tuple[Author, ...] = ()
    related: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    doi: str = ""
    # The id of the figure that the writer chose for the home page.
    picture: str = ""
    language: str = "en"
    # The day of the latest correction.
    updated: datetime.date | None = None
    # This one string is HTML. It is empty unless the description may hold Markdown.
    description_html: str = ""


def describe(
    path: str, url: str, title: str, front_matter: Mapping[str, Any], content: str
) -> tuple[PageDetails, list[Problem]]:
    """A page's details, with a problem for each front-matter value that had to be left out.

    `content` is the page's search text, from which a missing description is taken.
    """
    values: dict[str, Any] = {}
    problems = []
    for key, read in _READERS.items():
        if (given := front_matter.get(key)) is None:
            continue
        try:
            values[key] = read(given)
        except Refusal as wanted:
            problems.append(
                Problem(Location(path, 1, key), f"`{key}` is `{given}`. Write {wanted}.")
            )
    values["description"] = values.get("description") or summary(content)
    return PageDetails(path, url, one_line(title), **values), problems


def minutes_to_read(content: str) -> int:
    return max(1, round(len(_TAG.sub("", content).split()) / WORDS_PER_MINUTE))


@lru_cache(maxsize=2048)
def summary(content: str) -> str:
    """The start of the first paragraph that keeps its meaning as plain text."""
    for paragraph in _PARAGRAPH.finditer(content):
        text = one_line(html.unescape(_TAG.sub("", paragraph[1])))
        if text and not _STACKED.search(paragraph[1]):
            return textwrap.shorten(text, LONGEST_SUMMARY, placeholder=" …", break_on_hyphens=False)
    return ""


def one_line(text: str) -> str:
    """Text without line breaks, or the control characters that XML forbids."""
    return _BLANKS.sub(" ", text).strip()


def _text(given: object, wanted: str = "text, in quotes if it holds a colon") -> str:
    if isinstance(given, bool | list | dict) or given is None:
        raise Refusal(wanted)
    return one_line(str(given))


def _texts(given: object, wanted: str) -> tuple[str, ...]:
    return tuple(_text(item, wanted) for item in (given if isinstance(given, list) else [given]))


def _order(given: object) -> float:
    if isinstance(given, bool) or not isinstance(given, int | float) or not abs(given) < math.inf:
        raise Refusal("a number without quotes, such as `order: 3`")
    return given


def _level(given: object) -> str:
    wanted = f"a label of at most {LONGEST_LEVEL} characters, such as `level: Introductory`"
    if len(level := _text(given, wanted)) > LONGEST_LEVEL:
        raise Refusal(wanted)
    return level


def _date(given: object) -> datetime.date:
    try:
        return datetime.datetime.fromisoformat(str(given)).date()
    except ValueError:
        raise Refusal("a day as year-month-day, such as `date: 2026-03-14`") from None


def _authors(given: object) -> tuple[Author, ...]:
    return tuple(
        _author(one) for one in (given if isinstance(given, list) else [given]) if one != ""
    )


def _author(given: object) -> Author:
    wanted = "a name, `{name: …, url: …, orcid: …}` or a list of those"
    fields = given if isinstance(given, dict) else {"name": given}
    name, url, orcid = (_text(fields.get(key, ""), wanted) for key in ("name", "url", "orcid"))
    if not name or fields.keys() - {"name", "url", "orcid"}:
        raise Refusal(wanted)
    if url and not url.startswith(("https://", "http://", "mailto:")):
        raise Refusal("a `url` that starts with https:// or mailto:")
    return Author(name, url, orcid and _orcid(orcid))


def _orcid(given: str) -> str:
    """An ORCID iD ends in a check digit, by ISO 7064's MOD 11-2, which catches a mistyped one."""
    if found := _ORCID.fullmatch(given):
        digits = [10 if digit == "X" else int(digit) for digit in found[1].replace("-", "")]
        if sum(digit * 2**place for place, digit in enumerate(reversed(digits))) % 11 == 1:
            return found[1]
    raise Refusal("the `orcid` exactly as orcid.org shows it, in four groups of four digits")


def _doi(given: object) -> str:
    if not (found := _DOI.fullmatch(str(given).strip())):
        raise Refusal("a DOI, such as `doi: 10.1000/182`")
    return unquote(found[1]) if "://" in str(given) else found[1]


def _aliases(given: object) -> tuple[str, ...]:
    wanted = "the page's old names, such as `aliases: [old-name]`"
    aliases = _texts(given, wanted)
    if not all(re.fullmatch(r"[^:?#\\]+", alias) and alias.strip("./") for alias in aliases):
        raise Refusal(wanted)
    return aliases


_READERS: dict[str, Callable[[object], object]] = {
    "order": _order,
    "level": _level,
    "date": _date,
    "description": _text,
    "author": _authors,
    "doi": _doi,
    "aliases": _aliases,
    "picture": lambda given: "fig-" + _text(given, "a figure's id").removeprefix("fig-"),
    "related": lambda given: _texts(given, "a list of pages, such as `related: [peeking.md]`"),
}
