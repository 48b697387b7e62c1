"""Spare a preview from rendering and indexing again the pages that an edit did not touch."""

from collections.abc import Hashable
from copy import copy
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from workings.host.internals import material, mkdocs
from workings.results import PageResult

# Snippets and mkdocstrings, whose output depends on files that the Markdown only names.
_READS_FILES = ("--8<--", ":::", "{!")


class Renderings:
    def __init__(self) -> None:
        self._pages: dict[str, tuple[PageResult, Hashable, dict[str, Any]]] = {}
        self._indexed: dict[str, tuple[Hashable, list[Any]]] = {}
        self._unindexed: list[tuple[Any, Page]] = []
        self._site: Hashable = None

    def begin(self, config: MkDocsConfig, files: Files, settings: Hashable) -> None:
        """`settings` changes whenever mkdocs.yml does, or a file that it inherits from."""
        # A link renders differently once its target appears, moves or goes.
        self._site = hash((*((file.src_uri, file.url, file.inclusion) for file in files), settings))
        self._unindexed.clear()
        if index := material.search_index(config):
            index.add_entry_from_context = lambda page: self._unindexed.append((index, copy(page)))

    def reuse(self, page: Page, result: PageResult) -> None:
        def render(config: MkDocsConfig, files: Files) -> None:
            markdown, uri = page.markdown or "", page.file.src_uri
            known, key, rendered = self._pages.get(uri, (None, None, {}))
            if known is result and key == (markdown, self._site):
                vars(page).update(rendered)
                return
            type(page).render(page, config, files)
            if not any(sign in markdown for sign in _READS_FILES):
                rendered = {name: getattr(page, name) for name in mkdocs.RENDERED}
                self._pages[uri] = result, (markdown, self._site), rendered

        page.render = render  # type: ignore[method-assign]

    def index_pages(self) -> None:
        """Fill the search index. That is put off until the open pages have been shown."""
        for index, page in self._unindexed:
            key = page.content, page.title, page.url, repr(page.meta)
            known, entries = self._indexed.get(page.file.src_uri, (None, []))
            if known == key:
                index.entries += entries
            else:
                start = len(index.entries)
                type(index).add_entry_from_context(index, page)
                self._indexed[page.file.src_uri] = key, index.entries[start:]
        self._unindexed.clear()
