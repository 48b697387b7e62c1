"""A site's citations: each page's are found before Markdown runs, and all are written after."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from html import escape, unescape
from pathlib import Path
from threading import Thread

from workings.languages import say, speaking
from workings.present.maths.text import characters_of
from workings.present.maths.typesetter import inline
from workings.problems import Location, Problem, Refusal
from workings.publish.citations.page import CitingPage
from workings.publish.citations.pandoc import Formatted, Request, format_pages
from workings.publish.citations.styles import DEFAULT, Style, find_style
from workings.read.bibliography import FILE_NAME, read_bibliography
from workings.read.source import Source, Unreadable
from workings.results import PageResult

_TEX = re.compile(r"<wk-tex>(.*?)</wk-tex>", re.DOTALL)
_UNKNOWN_TEX = re.compile(r' data-unknown="([^"]*)"')

# A preview renders a page again only when its result is a new object, so results are kept.
_prepared: dict[str, CitingPage] = {}


@dataclass
class Citations:
    root: Path
    # The site's `csl:` setting, and its line in the config file.
    setting: str | None = None
    set_at: Location = field(default_factory=lambda: Location("mkdocs.yml", 1))
    problems: list[Problem] = field(default_factory=list)
    _pages: dict[str, CitingPage] = field(default_factory=dict)
    _ahead: Thread | None = None

    def prepare(self, uri: str, source: Source, language: str, result: PageResult) -> PageResult:
        """The page's result, ready for Markdown. `write` fills in its citations' fragments."""
        style, uncited = self._style(source), source.meta.get("nocite")
        if not (uncited or any(f.reference and f.reference.citations for f in result.fragments)):
            return result
        try:
            bibliography = read_bibliography(self.root / FILE_NAME)
        except Unreadable as error:
            self.problems.append(error.problem(FILE_NAME))
            return result
        page = _prepared.get(uri)
        if not (page and page.is_made_from(result, bibliography, style)):
            page = _prepared[uri] = CitingPage(result, bibliography, style, language)
            page.prepare()
            page.list_uncited(uncited, source.location_of("nocite"))
        self.problems += page.problems
        if page.works:
            self._pages[uri] = page
        return page.result

    def format_ahead(self, is_core_free: Callable[[], bool]) -> None:
        """Have Pandoc begin on the pages so far, while Markdown goes on with the others."""
        if self._pages and not self._ahead and is_core_free():
            self._ahead = Thread(target=format_pages, args=[self._requests()])
            self._ahead.start()

    def _requests(self) -> list[Request]:
        return [page.request() for page in self._pages.values()]

    def write(self) -> dict[str, str]:
        """Write every citation into its fragment, and give each page's list of references."""
        if self._ahead:
            self._ahead.join()
        answers, lists = format_pages(self._requests()), {}
        for (uri, page), formatted in zip(self._pages.items(), answers, strict=True):
            with speaking(page.language):
                lists[uri] = self._write(page, formatted)
        return lists

    def _style(self, source: Source) -> Style:
        setting = source.meta.get("csl", self.setting)
        try:
            return find_style(setting, self.root, (self.root / source.path).parent)
        except Refusal as refusal:
            location = source.location_of("csl") if "csl" in source.meta else self.set_at
            self.problems.append(Problem(location, str(refusal)))
            return DEFAULT

    def _write(self, page: CitingPage, formatted: Formatted) -> str:
        def entry_at(key: str) -> Location:
            return Location(FILE_NAME, page.bibliography.entry(key).line)

        if formatted.fault:
            message = f"this citation style cannot be used.\n{formatted.fault}"
            self.problems.append(Problem(Location(page.style.file.name, 1), message))
            return ""
        for key in page.works.keys() & formatted.work_faults.keys():
            message = f"`{key}` cannot be read.\n"
            self.problems.append(Problem(entry_at(key), message + formatted.work_faults[key]))
        fragments = page.result.fragments
        for use, *parts in zip(page.uses, formatted.texts, formatted.notes, strict=True):
            location = fragments[use.fragment].location
            assert location
            for index, part in zip((use.fragment, use.note), parts, strict=True):
                if index is not None:
                    html, text = self._finished(part, page.result, location)
                    fragments[index] = replace(fragments[index], html=html, text=text)
        items = ""
        for anchor, entry in zip(formatted.ids, formatted.entries, strict=True):
            html, _ = self._finished(entry, page.result, entry_at(anchor.removeprefix("ref-")))
            items += f'<li id="{escape(anchor)}">{html}</li>'
        heading = f"<h2>{say('References')}</h2>"
        return items and f'<section class="wk-references">{heading}<ul>{items}</ul></section>'

    def _finished(self, html: str, result: PageResult, location: Location) -> tuple[str, str]:
        """Pandoc's HTML with its maths typeset, and the same as text."""
        for name in _UNKNOWN_TEX.findall(html):
            message = (
                f"the TeX command `\\{name}` is unknown, so only its words are shown.\n"
                f'Define it in {FILE_NAME}: @preamble{{"\\newcommand{{\\{name}}}{{…}}"}}'
            )
            self.problems.append(Problem(location, message, "link", fatal=False))

        def typeset(found: re.Match[str]) -> str:
            try:
                mathml = inline(unescape(found[1]))
            except Refusal as refusal:
                self.problems.append(Problem(location, str(refusal), "link"))
                return found[1]
            result.maths += characters_of(mathml)
            return mathml

        html = _TEX.sub(typeset, _UNKNOWN_TEX.sub("", html))
        return html, characters_of(html)
