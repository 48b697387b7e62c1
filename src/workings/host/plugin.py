"""The MkDocs plugin. Its hooks stand in the order that they run, and each resumes the pipeline."""

import logging
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing
from typing import Any, Literal

import jinja2
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort, PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from workings.compare.ledger import section_of
from workings.host import failures, jobs, other_plugins
from workings.host.config_file import ConfigFile
from workings.host.github import annotate
from workings.host.internals import mkdocs
from workings.host.layout.essay import EssayLayout
from workings.host.layout.theme import ThemeLayout
from workings.host.mkdocs_host import MkDocsHost
from workings.host.options import Options, unknown_options
from workings.host.preview.notices import Notices
from workings.host.preview.session import Preview
from workings.host.refusals import Stopped, locate_messages, recording
from workings.host.registered_macros import MacrosStandIn
from workings.host.settings import conflicts, purpose_of
from workings.pipeline.build import run
from workings.pipeline.evaluations import Evaluations
from workings.pipeline.host import Step
from workings.pipeline.state import Build, Failed, Purpose
from workings.problems import Problem, summary
from workings.publish.links import Destination
from workings.publish.listings import highlight_ahead
from workings.publish.markdown_extension import FragmentTexts, add_our_extensions
from workings.publish.shown_values import ShownValues
from workings.workers import garbage

log = logging.getLogger("mkdocs.plugins.workings")

# Priorities that put a hook before or after those of every other plugin.
_FIRST, _LAST = 1000, -1000


class Finished(Exception):
    """Stops MkDocs when the pipeline has ended without writing a site."""


class WorkingsPlugin(BasePlugin[Options]):
    # The language being built, and after a build, the first.
    host: MkDocsHost

    def __init__(self) -> None:
        self.purpose = Purpose.BUILD
        self._essay_layout = EssayLayout()
        self._texts = FragmentTexts()
        self._preview = Preview()
        self._cleanup = ExitStack()
        # The site's pipeline, then that of a translation that is running inside it.
        self._running: list[tuple[MkDocsHost, Iterator[Step]]] = []
        self._page: Page | None = None
        self._written_by_others: set[Destination] = set()

    def load_config(self, options: dict[str, Any], config_file_path: str | None = None) -> Any:
        self._config_file = ConfigFile(config_file_path)
        locate_messages(self._config_file)
        options = {str(key).lower().replace("-", "_"): value for key, value in options.items()}
        errors, warnings = super().load_config(options, config_file_path)
        # MkDocs only warns, but a mistyped `typed_numbers` would switch a check off.
        known = mkdocs.option_names(Options)
        return [*errors, *unknown_options(options).items()], [w for w in warnings if w[0] in known]

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        self.purpose = purpose_of(command)

    @event_priority(100)
    def on_config(self, config: MkDocsConfig) -> None:
        if problems := list(conflicts(config, self.config, self._config_file)):
            raise Failed(problems)
        build = self._start_translation(config) if self._running else self._start_site(config)
        layout = self._essay_layout if self.config.layout == "essay" else ThemeLayout()
        self.host = host = MkDocsHost(build, config, self.config, layout, self._config_file)
        host.warnings = self._cleanup.enter_context(recording())
        host.written_by_others = self._written_by_others
        self._cleanup.callback(host.write_to, host.site_folder)
        self._running.append((host, self._cleanup.enter_context(closing(run(build, host)))))
        self._resume_until(Step.FIND_PAGES)
        add_our_extensions(config.markdown_extensions, self._texts)
        layout.configure(config, self.config)

    def _start_site(self, config: MkDocsConfig) -> Build:
        garbage.collect_less_often()
        self._cleanup.callback(self._running.clear)
        if self.purpose is Purpose.PREVIEW:
            self._cleanup.callback(self._preview.end)
            evaluations: Evaluations = self._preview.begin(config, int(self.config.workers))
        else:
            evaluations = jobs.start_workers(config)
            self._cleanup.callback(evaluations.pool.close)
        mkdocs.list_as_first_plugin(config, "macros", MacrosStandIn(config))
        other_plugins.show_search_the_text(config, lambda: self.host.build.essays)
        section = section_of(self._config_file.name)
        self._preview.build = Build(self.purpose, jobs.root_of(config), evaluations, section)
        return self._preview.build

    def _start_translation(self, config: MkDocsConfig) -> Build:
        if not (language := other_plugins.translation(config)):
            raise PluginError("Another plugin starts a build inside this one. Only `i18n` may.")
        site = self.host.build
        section = section_of(self._config_file.name, language)
        build = Build(self.purpose, site.root, site.evaluations, section, f"{language}/")
        site.translations.append(build)
        return build

    # After the plugins that make pages; before the blog and i18n, which sort them.
    @event_priority(-40)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self.host.pages.drop_partials(files, config)
        self.host.pages.hold_back_drafts(files, config)
        self.host.layout.trim(files, config)

    @event_priority(_LAST)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self.host.nav, self.host.pages.files = nav, files
        self._resume_until(Step.RENDER_PAGES)
        if self.purpose is Purpose.PREVIEW:
            self._preview.note_files(config, files)
        elif self.purpose.needs_pages:
            self.host.layout.preload(self.host.pages.jobs.values())

    def on_page_read_source(self, /, *, page: Page, config: MkDocsConfig) -> str:
        # The blank line keeps MkDocs from reading the front matter a second time.
        return "\n" + self.host.pages.job_for(page.file).source.body

    @event_priority(_FIRST)
    def _set_front_matter(self, markdown: str, /, *, page: Page, **_: Any) -> None:
        self._page = page
        self.host.pages.set_front_matter(page)

    def _evaluate(self, markdown: str, /, *, page: Page, **_: Any) -> str:
        result = self.host.pages.evaluate(page, markdown)
        self._texts.fragments = result.fragments
        if self.purpose is Purpose.PREVIEW:
            self._preview.renderings.reuse(page, result)
        elif self.purpose.needs_pages:
            highlight_ahead(result)
            self.host.build.citations.format_ahead(self.host.build.evaluations.poll)
        return result.markdown

    on_page_markdown = CombinedEvent(_set_front_matter, _evaluate)

    @event_priority(_FIRST)
    def _show_values(self, html: str, /, *, page: Page, config: MkDocsConfig, **_: Any) -> str:
        result, self._shown = self.host.pages.take_rendered(page, html).result, None
        if not other_plugins.reads_content(config, self):
            return html
        self._shown = shown = ShownValues(html, result)
        page.markdown, page.content = shown.as_text(page.markdown or ""), shown.html
        return shown.html

    @event_priority(_LAST)
    def _take_values_back(self, html: str, /, *, page: Page, **_: Any) -> None:
        if self._shown:
            self.host.build.essays[page.file.src_uri].rendered = self._shown.taken_back(html)
        self._page = None

    on_page_content = CombinedEvent(_show_values, _take_values_back)

    @event_priority(_FIRST)
    def on_env(self, env: jinja2.Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        host = self.host
        host.environment = env
        if self.purpose is not Purpose.PREVIEW and not host.has_translations:
            host.build.evaluations.pool.dismiss()
        host.take_titles()
        self._resume_until(Step.WRITE_PAGES)
        problems = host.build.problems() if self.purpose is Purpose.PREVIEW else []
        self._notices = Notices(problems, host.build.essays)
        if self.purpose is Purpose.PREVIEW and not host.has_translations:
            self._preview.put_open_pages_first(files)

    def on_template_context(self, context: Any, /, **_: Any) -> Any:
        return self.host.layout.context(context, None)

    @event_priority(_FIRST)
    def _note_page(self, context: Any, /, *, page: Page, **_: Any) -> None:
        self._page = page
        self._preview.before_writing(page.file.src_uri, self.host.write_assets)

    @event_priority(-100)
    def _add_what_surrounds_the_text(self, context: Any, /, *, page: Page, **_: Any) -> Any:
        host, before, after = self.host, "", ""
        if essay := host.build.essays.get(page.file.src_uri):
            before, after = self._notices.for_page(essay), essay.appendix
        host.layout.surround(context, page, before, after)
        return host.layout.context(context, page)

    on_page_context = CombinedEvent(_note_page, _add_what_surrounds_the_text)

    @event_priority(100)
    def _finish_page(self, html: str, /, *, page: Page, **_: Any) -> str:
        return self.host.layout.finish(html, page)

    @event_priority(_LAST)
    def _forget_page(self, html: str, /, **_: Any) -> None:
        self._page = None

    on_post_page = CombinedEvent(_finish_page, _forget_page)

    @event_priority(100)
    def _write_our_files(self, *, config: MkDocsConfig) -> None:
        self._preview.show_open_pages(self.host.write_assets)
        self._preview.renderings.index_pages()
        self._resume_until(Step.FINISH_SITE)

    @event_priority(_LAST)
    def _publish(self, *, config: MkDocsConfig) -> None:
        self._resume_until(None)
        self._running.pop()
        if self._running:
            self.host = self._running[-1][0]
            return
        self._cleanup.close()
        for build in self.host.build.languages if self.purpose is Purpose.BUILD else ():
            if tally := build.comparison.tally():
                log.info(tally)

    on_post_build = CombinedEvent(_write_our_files, _publish)

    def on_build_error(self, *, error: Exception) -> None:
        page, self._page = self._page, None
        read = self.host.pages.jobs if self._running else {}
        sources = {uri: job.source for uri, job in read.items()}
        self._cleanup.close()
        if isinstance(error, Failed):
            self._stop(error.problems)
        elif not isinstance(error, Finished | Abort):
            source = sources.get(page.file.src_uri) if page else None
            if problem := failures.explained(error, self._config_file, sources.values(), source):
                log.debug("The traceback:", exc_info=error)
                self._stop([problem])

    def _stop(self, problems: list[Problem]) -> None:
        if not self.purpose.is_command:
            annotate(problems, self._config_file.folder, sys.stdout)
            log.error(summary(problems))
        raise Stopped(problems) from None

    def on_serve(self, server: Any, /, **_: Any) -> None:
        self._preview.watch(server)

    def on_shutdown(self) -> None:
        self._cleanup.close()
        self._preview.close()

    def _resume_until(self, step: Step | None) -> None:
        """Run the pipeline until it hands MkDocs this step; with None, to its end."""
        if next(self._running[-1][1], None) is not step:
            raise Finished
