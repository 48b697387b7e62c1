"""MkDocs as the pipeline's host: one build's config, files and pages, in the pipeline's terms."""

import logging
import sys
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from html import escape, unescape
from pathlib import Path
from urllib.parse import urlsplit

import jinja2
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort
from mkdocs.structure.files import File
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import write_file

from workings.compare.matching import Change, grouped
from workings.evaluate.job import Job
from workings.host import jobs, other_plugins
from workings.host.after_build import run_after_build
from workings.host.config_file import ConfigFile
from workings.host.github import annotate
from workings.host.internals import mkdocs
from workings.host.layout.base import Layout
from workings.host.layout.unused import unused_settings
from workings.host.options import Options
from workings.host.pages import Pages
from workings.host.preview import marks
from workings.host.settings import (
    link_levels,
    missing_variable_files,
    mistyped_theme_settings,
    named_assets,
)
from workings.languages import speaking
from workings.pipeline.pages import corrections_page
from workings.pipeline.state import Build, Essay, Purpose
from workings.problems import Problem, nearest
from workings.publish.links import Destination, SiteMap
from workings.publish.listings import listings

log = logging.getLogger("mkdocs.plugins.workings")


class MkDocsHost:
    # The plugin sets these as MkDocs makes them.
    nav: Navigation
    environment: jinja2.Environment
    # The warnings that MkDocs and other plugins have logged.
    warnings: list[Problem]

    def __init__(
        self,
        build: Build,
        config: MkDocsConfig,
        options: Options,
        layout: Layout,
        config_file: ConfigFile,
    ) -> None:
        self.build, self.config, self.options = build, config, options
        self.layout, self.config_file = layout, config_file
        self.pages = Pages(build, options, escape if layout.labels_are_html else str)
        self.site_folder = Path(config.site_dir)
        self.has_translations = other_plugins.has_translations(config)
        # What other plugins turned out to write. A preview hands this to its next build.
        self.written_by_others: set[Destination] = set()

    def say_waiting(self) -> None:
        log.info("Waiting for another build of this site to finish")

    def write_to(self, folder: Path) -> None:
        self.config.site_dir = str(folder)

    def read_pages(self) -> list[Job]:
        self.build.site = jobs.site_of(self.config, self.options)
        self.build.citations = jobs.citations_of(self.options, self.config_file)
        self.build.faults += missing_variable_files(self.options, self.config_file)
        self.build.faults += jobs.name_clashes(self.config, self.config_file)
        self.build.faults += jobs.language_problems(self.config, self.config_file)
        return self.pages.read()

    def take_titles(self) -> None:
        for uri, page in self.pages.built.items():
            title = str(page.title)
            self.build.essays[uri].title = unescape(title) if self.layout.labels_are_html else title

    def unbuilt_pages(self) -> dict[str, Callable[[], str]]:
        return self.pages.unbuilt()

    def mark_drift(self, essay: Essay) -> None:
        if changes := self._changes_to_mark.get(essay.job.uri):
            built = partial(marks.last_built, self.config, essay.path)
            essay.fragments = marks.with_fragments_marked(essay, changes, built)

    @cached_property
    def _changes_to_mark(self) -> Mapping[Hashable, Sequence[Change]]:
        is_preview = self.build.purpose is Purpose.PREVIEW
        changes = self.build.comparison.review.changes if is_preview else []
        return grouped(changes, lambda change: change.page)

    def lay_out(self) -> list[Problem]:
        essays, config = self.build.essays, self.config
        for uri, page in self.pages.built.items():
            page.content = marks.with_text_marked(essays[uri], self._changes_to_mark.get(uri, ()))
            # The pipeline checks anchors at their lines, and knows those inside fragments.
            mkdocs.skip_anchor_check(page)
        problems = [*self._page_faults(), *mistyped_theme_settings(config, self.config_file)]
        if self.options.layout == "essay":
            problems += unused_settings(config, self.config_file)
        # The layout's locations give a page's URI and, as the sentence, the key at fault.
        problems += [
            replace(p, location=essays[p.location.path].job.source.location_of(p.location.sentence))
            for p in self.layout.arrange(config, self.nav, self.pages.files, self.build)
        ]
        return problems

    def _page_faults(self) -> Iterator[Problem]:
        for uri, page in self.pages.built.items():
            source, name = self.build.essays[uri].job.source, page.meta.get("template")
            if name is not None and not any(
                Path(folder, name).is_file() for folder in self.config.theme.dirs
            ):
                del page.meta["template"]
                hint = nearest(name, self.environment.list_templates(["html"]))
                message = f"there is no template `{name}`.{hint}\nPut yours in `custom_dir`."
                yield Problem(source.location_of("template"), message)
            is_published = page.file.inclusion.is_included() and not hasattr(page, "excerpt")
            if page.meta.get("draft") is True and is_published:
                message = "another plugin calls this page a draft, too late to hold it back."
                remedy = "Write `draft: true` in the page's own front matter."
                yield Problem(source.location_of("draft"), f"{message}\n{remedy}")

    def site_map(self) -> SiteMap:
        config, pages = self.config, self.pages
        paths = {
            *(file.dest_uri for file in pages.files if pages.is_built(file)),
            *self.layout.generated(config),
            *config.theme.static_templates,
            *config.extra_templates,
            *other_plugins.redirect_paths(config),
        }
        return SiteMap(
            paths,
            drafts={file.dest_uri for file in pages.all() if pages.is_draft(file)},
            base=urlsplit(config.site_url or "").path,
            levels=link_levels(config, self.config_file),
            assets=named_assets(config, self.config_file),
            added_later=self.written_by_others,
        )

    def write_assets(self) -> None:
        self.layout.write_assets(self.config)

    def write_files(self, files: Mapping[str, str]) -> None:
        config, folder, contents = self.config, self.build.folder, dict(files)
        results = [essay.result for essay in self.build.essays.values()]
        with speaking(self.build.site.language):
            generated = (*listings(results), *corrections_page(self.build))
        for path, title, body in generated:
            contents[path] = self._page(folder + path, title, body)
        for path, text in contents.items():
            write_file(text.encode(errors="replace"), str(Path(config.site_dir, folder + path)))
        self.layout.write(config)
        if any(result.runs_after_build for result in results):
            run_after_build(config)

    def _page(self, path: str, title: str, body: str) -> str:
        """A page of our own making, in the site's layout."""
        config = self.config
        page = Page(title, File(path, None, config.site_dir, use_directory_urls=False), config)
        page.edit_url = None
        context = mkdocs.get_context(self.nav, self.pages.files, config, page)
        return self.layout.own_page(self.environment, context, page, body)

    def was_written(self, destination: Destination) -> bool:
        if exists := destination.is_in(Path(self.config.site_dir)):
            self.written_by_others.add(destination)
        return exists

    def report(self, problems: list[Problem]) -> None:
        purpose = self.build.purpose
        # A command prints its own report, and a preview waits until every page is computed.
        if purpose.is_command or self.build.evaluations.pending:
            return
        annotate(problems, self.build.root, sys.stdout)
        # Each piece of advice is given once, with the last problem that it answers.
        last = {problem.advice: problem for problem in problems}
        for problem in problems:
            said = problem if last[problem.advice] is problem else replace(problem, advice="")
            log.log(logging.ERROR if problem.fatal else logging.WARNING, said)
        # MkDocs judges strict mode only after the site is replaced, and under `--quiet` not at all.
        if purpose.publishes and self.config.strict and (count := len(self.warnings)):
            raise Abort(f"Strict mode allows no warnings, and this build gave {count}.")
