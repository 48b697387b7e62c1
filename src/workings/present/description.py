"""A page's description, in which emphasis, code and links are Markdown and all else is text."""

import re
from collections.abc import Sequence
from functools import cache
from html import escape
from typing import TYPE_CHECKING

from workings import placeholders
from workings.present.maths.text import characters_of
from workings.results import Fragment

if TYPE_CHECKING:
    from markdown import Markdown

_MARKS = re.compile(r"[*_`\[\\]")
# A list of pages makes each whole entry one link, so a link or image inside keeps only its words.
_UNWRAPPED = re.compile(r'</?p>|</?a\b[^>]*>|<img alt="(?P<alt>[^"]*)"[^>]*>')


def description_labels(passage: str, fragments: Sequence[Fragment]) -> dict[str, str]:
    """The description as text, and as HTML. Values go in after Markdown, so they stay text."""
    markdown = " ".join(passage.split())
    if not _MARKS.search(markdown):
        return {}
    html = inline_html(markdown)
    html = placeholders.FRAGMENT.sub(lambda found: escape(fragments[int(found[1])].text), html)
    return {"description": characters_of(html), "description_html": html}


def inline_html(markdown: str) -> str:
    """One line of Markdown as HTML. Any HTML in it stays text."""
    return _UNWRAPPED.sub(lambda tag: tag["alt"] or "", _inline_markdown().convert(markdown))


@cache
def _inline_markdown() -> "Markdown":
    from markdown import Markdown
    from markdown.blockprocessors import ParagraphProcessor
    from markdown.util import Registry

    converter = Markdown()
    converter.preprocessors.deregister("html_block")
    for name in ("html", "entity", "automail"):
        converter.inlinePatterns.deregister(name)
    converter.parser.blockprocessors = Registry()
    converter.parser.blockprocessors.register(ParagraphProcessor(converter.parser), "paragraph", 0)
    return converter
