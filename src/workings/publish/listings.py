"""Pages that list the source behind the essays' values, and nothing else of their modules."""

import re
from collections.abc import Iterable, Iterator, Mapping
from html import escape

from workings.languages import say
from workings.present.cards import source_page
from workings.present.highlighting import highlighted
from workings.present.maths.text import characters_of
from workings.present.privacy import without_folders
from workings.results import Listing, PageResult, SourceKey

# A name with the attributes that follow it, as Pygments marks it up.
_NAME = r'<span class="n[a-z]?">\w+</span>'
_DOT = '<span class="o">.</span>'
_DOTTED = re.compile(rf"(?<!{_DOT}){_NAME}(?:{re.escape(_DOT)}{_NAME})*")
_KEYWORD_ARGUMENT = '<span class="o">=</span>'


def listings(results: Iterable[PageResult]) -> Iterator[tuple[str, str, str]]:
    """The path, title and HTML of each module's page."""
    known = {key: listing for result in results for key, listing in result.sources.items()}
    modules: dict[str, list[str]] = {}
    for (module, name), listing in sorted(known.items()):
        value = f" = {listing.value}" if listing.value else ""
        modules.setdefault(module, []).append(
            f'<section class="wk-listing" id="{escape(name)}">'
            f"<h2><code>{escape(name + value)}</code></h2>{_linked(listing, known)}</section>"
        )
    for module, sections in modules.items():
        note = say("What the essays use of this module, as it was when the numbers were computed.")
        body = f'<p class="wk-listing-note">{note}</p>{"".join(sections)}'
        yield source_page(module), say("Source of {module}", module=module), body


def highlight_ahead(result: PageResult) -> None:
    """Highlight one page's listings into the cache, while the workers are still busy."""
    for listing in result.sources.values():
        highlighted(without_folders(listing.source))


def _linked(listing: Listing, known: Mapping[SourceKey, Listing]) -> str:
    def link(found: re.Match[str]) -> str:
        parts = found[0].split(_DOT)
        names = list(map(characters_of, parts))
        is_own = found[0].startswith(('<span class="nf">', '<span class="nc">'))
        if is_own or found.string.startswith(_KEYWORD_ARGUMENT, found.end()):
            return found[0]
        for length in range(len(names), 0, -1):
            if key := listing.links.get(".".join(names[:length])):
                address = f"{source_page(key[0]).rpartition('/')[2]}#{key[1]}"
                title = f' title="{known[key].value}"' if known[key].value else ""
                anchor = f'<a href="{escape(address)}"{title}>{_DOT.join(parts[:length])}</a>'
                return _DOT.join([anchor, *parts[length:]])
        return found[0]

    html = highlighted(without_folders(listing.source))
    return _DOTTED.sub(link, html) if listing.links else html
