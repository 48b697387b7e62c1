"""Find what Markdown has dropped or garbled of what the macros gave."""

import re
from collections import Counter
from collections.abc import Iterator
from html import unescape

from workings import placeholders
from workings.present.maths.text import characters_of
from workings.problems import Location, Problem
from workings.read.pieces import Prose, Verbatim
from workings.read.scan import INDENTED, scan
from workings.read.source import Source
from workings.results import PageResult

_CODE_SPAN = re.compile(r"<code\b.*?</code>", re.DOTALL)
_CODE = re.compile(r"<pre\b.*?</pre>", re.DOTALL)
# Within a tag, but in no attribute's value.
_SWALLOWED = re.compile(
    f"""<[A-Za-z](?:"[^"<>]*"|'[^'<>]*'|[^<>"'])*?[^<>"'=]{placeholders.FRAGMENT.pattern}[^<>]*>"""
)
_MARKUP = re.compile(r"<(pre|code|script|style)\b.*?</\1>|<!--.*?-->|<[^>]*>", re.DOTALL)
_TAG = re.compile(r"\{\{.*?\}\}|\{%.*?%\}")
_UNREAD = (
    "this macro would be published as typed: it looks like code, but Markdown shows it as prose.\n"
    "Look above it for a backtick or a fence that is left open. In raw HTML, write `<code>`."
)
_DROPPED = (
    "Markdown drops this value from the page.\n"
    "Look for a table row with too many cells, or a `<` that opens a tag: write that as `&lt;`."
)


def values(result: PageResult, html: str) -> Iterator[Problem]:
    """`html` is the page after Markdown, with its stand-ins still in it."""
    kept = set(placeholders.FRAGMENT.findall(html)) - set(_SWALLOWED.findall(html))
    in_code = set(placeholders.FRAGMENT.findall("".join(_CODE.findall(html))))
    locations = {entry.fragment: entry.location for entry in result.entries}
    for index in placeholders.FRAGMENT.findall(result.markdown):
        fragment = result.fragments[int(index)]
        location = fragment.location or locations.get(int(index))
        if location and index in in_code:
            yield Problem(location, INDENTED)
        elif location and not (index in kept or fragment.is_attribute):
            yield Problem(location, _DROPPED)


def macros(html: str, source: Source) -> Iterator[Problem]:
    """Macros that the scanner took for code, and that Markdown shows as prose."""
    if "{{" not in html and "{%" not in html:
        return
    shown = set(map(_letters, _TAG.findall(unescape(_MARKUP.sub("", html)))))
    pieces = scan(source.body) if shown else []
    shown -= {_letters(t) for p in pieces if isinstance(p, Prose) for t in _TAG.findall(p.text)}
    # A macro may print the page's own text. A tag that is in code as often as typed is sound.
    code = characters_of("".join(_CODE_SPAN.findall(html)))
    in_code = Counter(map(_letters, _TAG.findall(code)))
    typed = Counter(map(_letters, _TAG.findall(source.body)))
    shown = {tag for tag in shown if in_code[tag] < typed[tag]}
    for piece in pieces:
        is_code = isinstance(piece, Verbatim) and piece.text
        for tag in _TAG.finditer(source.body, piece.start, piece.end) if is_code else []:
            if _letters(tag[0]) in shown - {""}:
                line = source.first_line + source.body.count("\n", 0, tag.start())
                yield Problem(Location(source.path, line, tag[0]), _UNREAD)


def _letters(tag: str) -> str:
    return re.sub(r"[\W_]", "", tag)


def in_cells(html: str, source: Source) -> list[Problem]:
    """A heading or footnote would be listed once for every cell."""
    for _, _, cell in placeholders.CELL.findall(html):
        if re.search(r'<h[1-6][ >]|class="footnote-ref"', cell):
            typed = re.search(
                r"{%-?\s*explore\b((?!endexplore).)*?(\n\s*#|\[\^)", source.body, re.S
            )
            line = source.first_line + source.body.count("\n", 0, typed.start() if typed else 0)
            message = "an explorer cannot hold headings or footnotes.\nMove them outside it."
            return [Problem(Location(source.path, line), message)]
    return []
