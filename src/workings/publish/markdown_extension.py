"""Give Markdown the text of a value where it needs that early, and give defined terms their ids."""

import re
from collections.abc import Sequence
from html import escape, unescape
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.extensions.toc import render_inner_html, slugify, slugify_unicode, strip_tags, unique
from markdown.treeprocessors import Treeprocessor

from workings import placeholders
from workings.publish.plain_paragraphs import skip_plain_paragraphs
from workings.results import Fragment

# What an essay's syntax relies on.
NEEDED = ("admonition", "attr_list", "footnotes", "pymdownx.details", "pymdownx.superfences")
_HEADINGS = {f"h{level}" for level in range(1, 7)}


class FragmentTexts(Extension):
    """Set `fragments` to those of the page about to be rendered."""

    fragments: Sequence[Fragment] = ()

    def extendMarkdown(self, md: Markdown) -> None:
        # After attribute lists; before the table of contents and MkDocs' own links.
        md.treeprocessors.register(_Processor(md, self.fragments), "workings", 6)
        skip_plain_paragraphs(md)


def add_our_extensions(extensions: list[Any], texts: FragmentTexts) -> None:
    listed = [n.removeprefix("markdown.extensions.") for n in extensions if isinstance(n, str)]
    # Arithmatex would take for maths the dollars that the scanner found to be money.
    extensions[:] = [name for name in extensions if name not in ("pymdownx.arithmatex", texts)]
    extensions += [*(name for name in NEEDED if name not in listed), texts]


class _Processor(Treeprocessor):
    def __init__(self, md: Markdown, fragments: Sequence[Fragment]) -> None:
        super().__init__(md)
        self.fragments = fragments

    def run(self, root: Element) -> None:
        if not self.fragments and root.find(".//dt") is None:
            return
        ids = {element.get("id", "") for element in root.iter()}
        for element in root.iter():
            for name, value in element.items():
                # Some extensions give an attribute no value.
                if value:
                    element.set(name, placeholders.FRAGMENT.sub(self._literal, value))
            if element.tag in _HEADINGS and placeholders.FRAGMENT.search(
                "".join(element.itertext())
            ):
                self._label(element, ids)
            if element.tag == "dt" and "id" not in element.attrib:
                # A heading's slug keeps only ASCII, which would leave nothing of many terms.
                text = unescape(self._text(element))
                slug = slugify(text, "-").strip("-") or slugify_unicode(text, "-")
                element.set("id", unique(f"term-{slug}", ids))

    def _literal(self, found: re.Match[str]) -> str:
        fragment = self.fragments[int(found[1])]
        fragment.is_attribute = True
        return fragment.literal

    def _text(self, element: Element) -> str:
        return placeholders.FRAGMENT.sub(
            lambda found: escape(self.fragments[int(found[1])].text, quote=False),
            strip_tags(render_inner_html(element, self.md)),
        )

    def _label(self, heading: Element, ids: set[str]) -> None:
        html = self._text(heading)
        heading.attrib.setdefault("data-toc-label", html)
        if "id" not in heading.attrib:
            toc = self.md.treeprocessors["toc"]
            heading.set("id", unique(toc.slugify(unescape(html), toc.sep), ids))  # type: ignore[attr-defined]
