"""The steps that finish the pages, once all of them have been through Markdown."""

import unicodedata
from dataclasses import replace
from typing import NamedTuple

from workings.compare.corrections import earlier_by_card
from workings.languages import say, speaking
from workings.pipeline.host import Host
from workings.pipeline.state import Build, Essay
from workings.present.cards import closing_list, source_page
from workings.problems import Location, Problem
from workings.publish import assemble, corrections, markdown_words, misplaced
from workings.publish.links import BrokenLink, Links
from workings.publish.page_details import minutes_to_read
from workings.publish.references import Home, References
from workings.publish.search_text import search_text
from workings.results import Fragment, PageResult


class _Filled(NamedTuple):
    """An essay with its fragments in place. A preview keeps it while its parts stay the same."""

    result: PageResult
    made_from: object
    html: str
    text: str
    whole_text: str
    minutes: int
    cards: str
    cells: dict[str, str]
    problems: list[Problem]


_last_filled: dict[str, _Filled] = {}


def assemble_pages(build: Build, host: Host) -> list[Problem]:
    """Give every essay its final HTML."""
    lists = build.citations.write()
    problems = list(build.citations.problems)
    results = {uri: essay.result for uri, essay in build.essays.items()}
    references = References(results, _homes(build))
    corrected = build.comparison.corrections
    for uri, essay in build.essays.items():
        root = essay.job.root_url
        with speaking(essay.job.language):
            essay.fragments = references.resolve(essay.result.fragments, uri, root)
            rendered = markdown_words.translated(essay.rendered)
            own = [correction for correction in corrected if correction.page == uri]
            cards = closing_list(essay.result.cards, earlier_by_card(own, essay.result))
            dated = corrections.essay_list(own, root)
        unmarked = essay.fragments
        host.mark_drift(essay)
        filled = _filled(essay, rendered, cards, unmarked)
        essay.html, essay.text, essay.whole_text = filled.html, filled.text, filled.whole_text
        essay.minutes = filled.minutes
        essay.appendix = dated + lists.get(uri, "") + filled.cards
        essay.files = essay.result.files | filled.cells
        problems += filled.problems
    return problems + references.problems


def _filled(essay: Essay, rendered: str, cards: str, unmarked: list[Fragment]) -> _Filled:
    job, fragments = essay.job, essay.fragments
    contents = [(fragment.html, fragment.text) for fragment in fragments]
    made_from = job, essay.from_markdown, rendered, cards, contents
    last = _last_filled.get(essay.path)
    if last and last.result is essay.result and last.made_from == made_from:
        return last
    html = assemble.assemble(rendered, fragments)
    problems = list(misplaced.macros(essay.from_markdown, job.source) if job.macros else ())
    problems += misplaced.in_cells(html, job.source)
    problems += misplaced.values(essay.result, essay.from_markdown)
    html, cells = assemble.stow_cells(html, job.uri, job.root_url)
    whole_text = assemble.as_text(essay.rendered, unmarked)
    text, minutes = search_text(html), minutes_to_read(assemble.without_hidden_cells(whole_text))
    cards = assemble.assemble(cards, unmarked)
    filled = _Filled(
        essay.result, made_from, html, text, whole_text, minutes, cards, cells, problems
    )
    _last_filled[essay.path] = filled
    return filled


def _homes(build: Build) -> dict[str, Home]:
    return {
        uri: Home(essay.url, essay.title, essay.rendered) for uri, essay in build.essays.items()
    }


def corrections_page(build: Build) -> list[tuple[str, str, str]]:
    """The path, title and HTML of the site's list of corrections, if it has any."""
    with speaking(build.site.language):
        body = corrections.site_list(build.comparison.corrections, _homes(build))
        return [(corrections.CORRECTIONS_PATH, say("Corrections"), body)] if body else []


def generated_files(build: Build) -> dict[str, str]:
    """Downloads and explorer cells, by their path from the language's folder."""
    return {path: text for essay in build.essays.values() for path, text in essay.files.items()}


def clashing_files(build: Build) -> list[Problem]:
    """Two paths that differ only in case are one file on macOS and Windows."""
    first: dict[str, tuple[str, Essay]] = {}
    problems = {}
    for essay in build.essays.values():
        for path in (essay.path, *essay.files):
            folded = unicodedata.normalize("NFC", path).casefold()
            other, its_essay = first.setdefault(folded, (path, essay))
            if other != path:
                location, at = _writer_of(path, essay), _writer_of(other, its_essay)
                message = (
                    f"this writes `{path}`, and {at} writes `{other}`. "
                    "They are one file on macOS and Windows.\n"
                    "Choose an id or name that differs by more than case."
                )
                problems[location] = Problem(location, message, "link")
    return list(problems.values())


def _writer_of(path: str, essay: Essay) -> Location:
    name = path.rpartition("/")[2].partition(".")[0]
    owners = (target.location for target in essay.result.targets if target.id == name)
    return next(owners, Location(essay.job.source.path, 1))


def broken_links(build: Build, host: Host) -> list[BrokenLink]:
    essays, site = build.essays.values(), host.site_map()
    sources = {source_page(module) for essay in essays for module, _ in essay.result.sources}
    sources |= {path for path, *_ in corrections_page(build)}
    ours = {build.folder + path for path in (*sources, *generated_files(build))}
    # A page that failed lacks anchors that it should have, so links to those are not judged.
    pages = {essay.path: (essay.html, essay.appendix) for essay in essays if essay.result.complete}
    links = Links(replace(site, paths=site.paths | ours), pages)
    return [
        *links.missing_assets(),
        *(link for e in essays for link in links.broken(e.job.source, e.path, e.whole_text)),
    ]
