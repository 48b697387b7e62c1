"""Run mkdocs-macros-plugin inside a worker, for `define_env` and the names that it provides."""

import copy
import importlib
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, get_files
from mkdocs.structure.nav import Navigation, get_navigation
from mkdocs.structure.pages import Page

from workings.evaluate.job import Job
from workings.evaluate.python import imports, state, trail
from workings.evaluate.python.snapshots import is_site_code
from workings.host.drafts import mark_drafts, nav_without
from workings.host.internals import mkdocs
from workings.host.internals.macros import LOG, Environment, parse_package
from workings.host.options import STOCK_OPTIONS, has_local_module
from workings.host.sources import read_source
from workings.read.source import Source, Unreadable
from workings.seeds import importing

_LAZY_NAMES = ("files", "navigation")
_STOCK_NAMES = ("config", "environment", "filters", "filters_builtin", "git", "macros", "plugin")


class _Plugin(Environment):
    def load_modules(self) -> None:
        # These two are copied first, so that a change to them by the site's modules is seen.
        self.facts = {name: copy.copy(self.variables[name]) for name in ("git", "environment")}
        names = [parse_package(module)[1] for module in self.config["modules"]]
        local = self.config["module_name"]
        if has_local_module(Path(self.project_dir), local):
            names.append(local.replace("/", "."))
        for name in names:
            module = importlib.import_module(name)
            hooks = ("define_env", "on_pre_page_macros", "on_post_page_macros", "on_post_build")
            if name != "main" or any(hasattr(module, hook) for hook in hooks):
                with importing():
                    self.load(name, module)


def stock_plugin(config: MkDocsConfig) -> _Plugin:
    options = config.plugins["workings"].config
    plugin = _Plugin()
    settings = {name: options[name] for name in STOCK_OPTIONS}
    plugin.load_config(settings | {"include_dir": ""}, config.config_file_path)
    LOG.disabled = not options["verbose"]
    plugin.on_config(config)
    return plugin


@cache
def _loaded(
    config_file: str, has_definitions: bool, others: tuple[str, ...]
) -> tuple[_Plugin, dict[str, Any]]:
    """The plugin, and the variables that every page starts from."""
    with imports.setting_up(comes_first=has_definitions):
        plugin = stock_plugin(config := load_config(config_file))
        mkdocs.list_as_first_plugin(config, "macros", plugin)
        for on_config in mkdocs.handlers_of(config, "config", others):
            on_config(config)
    hooks = (*plugin.pre_macro_functions, *plugin.post_macro_functions)
    functions = (*plugin.macros.values(), *plugin.filters.values(), *hooks)
    own = [value for name, value in plugin.variables.items() if name not in _STOCK_NAMES]
    state.watch_value([*own, *filter(is_site_code, functions)])
    return plugin, dict(plugin.variables)


def _files_and_navigation(config: MkDocsConfig) -> tuple[Files, Navigation]:
    """The site's pages without its drafts, read far enough to have titles."""

    def read(file: File) -> Source:
        try:
            return read_source(file, Path(config.config_file_path).parent)[0]
        except Unreadable:
            # That page's own evaluation reports this.
            return Source(file.src_uri, "")

    everything = get_files(config)
    drafts = mark_drafts(everything, read)
    files = Files([file for file in everything if file.src_uri not in drafts])
    config = copy.copy(config)
    config.nav = nav_without(drafts, config.nav)
    nav = get_navigation(files, config)
    for page in nav.pages:
        source = read(page.file)
        page.markdown, page.meta = source.body, dict(source.meta)
    return files, nav


class StockDefinitions:
    def __init__(self, config_file: str, others: tuple[str, ...], job: Job) -> None:
        """`others` names the plugins and hooks that register macros."""
        plugin, variables = _loaded(config_file, job.site.has_definitions, others)
        self._plugin = plugin
        plugin.variables.clear()
        plugin.variables.update(variables)
        trail.current().absorb(imports.process.setup)
        config = plugin.conf
        file = File(job.uri, config.docs_dir, config.site_dir, config.use_directory_urls)
        page = Page(job.nav_title or None, file, config)
        page.markdown, page.meta = job.source.body, dict(job.source.meta)
        plugin.turn_to(page)
        for on_pre_page in mkdocs.handlers_of(config, "pre_page", others):
            on_pre_page(page, config=config, files=Files([file]))

    @property
    def filters(self) -> Mapping[str, Callable[..., Any]]:
        return dict(self._plugin.filters)

    @property
    def runs_after_build(self) -> bool:
        return bool(self._plugin.post_build_functions)

    def find(self, name: str, default: object) -> Any:
        plugin = self._plugin
        if name in _LAZY_NAMES and name not in plugin.variables:
            files, nav = _files_and_navigation(plugin.conf)
            plugin.on_nav(nav, plugin.conf, files)
        return plugin.variables.get(name, plugin.macros.get(name, default))

    def names(self) -> Iterable[str]:
        return [*self._plugin.variables, *self._plugin.macros, *_LAZY_NAMES]

    def is_macro(self, function: object) -> bool:
        return any(function is macro for macro in self._plugin.macros.values())

    def is_fact_of_the_build(self, name: str, value: object) -> bool:
        facts = self._plugin.facts
        # The plugin turns each dict among its variables into a subclass of its own.
        return name in facts and isinstance(value, type(facts[name])) and value == facts[name]

    def run_hooks(self, hook: str, markdown: str) -> str | None:
        plugin = self._plugin
        is_pre = hook == "on_pre_page_macros"
        hooks = plugin.pre_macro_functions if is_pre else plugin.post_macro_functions
        plugin.set_markdown(markdown)
        for function in hooks:
            function(plugin)
        return str(plugin.markdown) if hooks else None
