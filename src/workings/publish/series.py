"""Which pages are the essays, in what order, and where each page leads."""

import datetime
import math
import posixpath
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from workings.problems import Location, Problem, Refusal, nearest
from workings.publish.page_details import PageDetails

# A page lists this many others of its section at most, so a site's size grows linearly.
MOST_NEIGHBOURS = 30


@dataclass(frozen=True)
class NavEntry:
    """A page as the navigation lists it, under the titles of the sections around it."""

    path: str
    sections: tuple[str, ...] = ()


@dataclass
class Section:
    """Pages that are read in order. `headings` holds each one's subsection, or ""."""

    title: str
    pages: list[PageDetails] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Place:
    """A page's position among the essays or in a section."""

    section: Section
    index: int

    @property
    def previous(self) -> PageDetails | None:
        return self.section.pages[self.index - 1] if self.index else None

    @property
    def next(self) -> PageDetails | None:
        pages = self.section.pages
        return pages[self.index + 1] if self.index + 1 < len(pages) else None

    @property
    def neighbours(self) -> list[tuple[str, PageDetails]]:
        """The nearest pages of the section, this one included, each with its subsection."""
        last_start = len(self.section.pages) - MOST_NEIGHBOURS
        start = max(0, min(self.index - MOST_NEIGHBOURS // 2, last_start))
        window = slice(start, start + MOST_NEIGHBOURS)
        return list(zip(self.section.headings[window], self.section.pages[window], strict=True))


@dataclass(frozen=True)
class Series:
    essays: Section
    sections: list[Section]
    loose: list[PageDetails]
    places: dict[str, Place]
    related: dict[str, list[PageDetails]]

    @property
    def numbered(self) -> bool:
        return any(essay.order is not None for essay in self.essays.pages)


def arrange(
    pages: Mapping[str, PageDetails],
    nav: Sequence[NavEntry],
    home: str | None = None,
    drafts: Collection[str] = (),
) -> tuple[Series, list[Problem]]:
    """Sort pages, given by path, into essays, sections and loose pages.

    An essay is a page with an `order`, a `level` or a `date`. If the site has none, the pages at
    the top of the navigation are the essays. A `related` page among the `drafts` is left out.
    """
    listed = {entry.path: entry.sections for entry in nav if entry.path in pages}
    candidates = [pages[path] for path in {**listed, **pages} if path != home]
    essays = [page for page in candidates if page.order is not None or page.level or page.date]
    essays = essays or [page for page in candidates if listed.get(page.path) == ()]
    essays.sort(key=_reading_order)

    taken = {home, *(essay.path for essay in essays)}
    sections: dict[str, Section] = {}
    loose = []
    for path, titles in listed.items():
        if path in taken:
            continue
        if titles:
            section = sections.setdefault(titles[0], Section(titles[0]))
            section.pages.append(pages[path])
            section.headings.append(" / ".join(titles[1:]))
        else:
            loose.append(pages[path])

    series = Section("", essays, [""] * len(essays))
    places = {
        page.path: Place(section, index)
        for section in (series, *sections.values())
        for index, page in enumerate(section.pages)
    }
    related, problems = _related(pages, drafts)
    problems += _shared_orders(essays)
    return Series(series, list(sections.values()), loose, places, related), problems


def _reading_order(essay: PageDetails) -> tuple[float, datetime.date]:
    return math.inf if essay.order is None else essay.order, essay.date or datetime.date.max


def _shared_orders(essays: Iterable[PageDetails]) -> list[Problem]:
    return [
        Problem(
            Location(second.path, 1, "order"),
            f"`order: {second.order}` is also the place of {first.path}. Give each essay its own.",
            fatal=False,
        )
        for first, second in pairwise(essays)
        if first.order is not None and first.order == second.order
    ]


def _related(
    pages: Mapping[str, PageDetails], drafts: Collection[str]
) -> tuple[dict[str, list[PageDetails]], list[Problem]]:
    names = _PageNames([*pages, *drafts])
    related, problems = {}, []
    for path, page in pages.items():
        found = {}
        for name in page.related:
            try:
                target = names.find(name, beside=path)
            except Refusal as refusal:
                problems.append(Problem(Location(path, 1, "related"), str(refusal), kind="link"))
            else:
                if target != path and target in pages:
                    found[target] = pages[target]
        related[path] = list(found.values())
    return related, problems


class _PageNames:
    """Finds a page by its path, from another page or from the docs folder, or by its file stem."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_path = {posixpath.splitext(path)[0]: path for path in paths}
        self._by_stem = defaultdict(list)
        for bare, path in self._by_path.items():
            self._by_stem[posixpath.basename(bare)].append(path)

    def find(self, name: str, beside: str) -> str:
        bare = name.removesuffix(".md")
        for folder in (posixpath.dirname(beside), ""):
            whole = posixpath.normpath(posixpath.join(folder, bare)).lstrip("/")
            if path := self._by_path.get(whole):
                return path
        match self._by_stem.get(bare, []):
            case [only]:
                return only
            case []:
                hint = nearest(bare, self._by_stem) or " Write a page's path or its file's name."
                raise Refusal(f"`related` names `{name}`, which is no page of this site.{hint}")
            case several:
                choice = " or ".join(several)
                raise Refusal(f"`related` names `{name}`, which may be {choice}. Write its path.")
