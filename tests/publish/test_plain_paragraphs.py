from pathlib import Path

import pytest
from markdown import Markdown

from workings.publish.markdown_extension import NEEDED
from workings.publish.plain_paragraphs import skip_plain_paragraphs

EXTENSIONS = [*NEEDED, "abbr", "nl2br", "smarty", "toc", "wikilinks", "md_in_html"]
EXTENSIONS += [f"pymdownx.{name}" for name in ("magiclink", "mark", "smartsymbols", "emoji")]
MIXED = """
Plain "words" -- and HTML.

Plain words
{: .lead }

Ask at www.example.com (c), ==now== :smile: [[Here]] [there][a][^n].

<div markdown>Plain words</div>

[TOC]

*[HTML]: Markup
[a]: there.md
[^n]: Plain words
"""
MANUAL = sorted(Path(__file__).parents[2].glob("docs/manual/[a-e]*.md"))


@pytest.mark.parametrize("text", [MIXED, *(f.read_text("utf-8") for f in MANUAL)], ids=len)
def test_the_html_is_the_same(text):
    usual, quick = (Markdown(extensions=EXTENSIONS) for _ in range(2))
    skip_plain_paragraphs(quick)
    assert quick.convert(text) == usual.convert(text)
