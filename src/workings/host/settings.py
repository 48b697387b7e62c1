"""The settings of MkDocs and the theme that Workings follows or checks."""

import difflib
import logging
import os
from collections.abc import Iterator
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin
from mkdocs.theme import Theme

from workings.host.config_file import ConfigFile
from workings.host.internals import material, mkdocs
from workings.host.options import Options
from workings.pipeline.state import Purpose
from workings.problems import Location, Problem

_LEVELS = {logging.WARNING: "warn", logging.INFO: "info", logging.DEBUG: "ignore"}
# Themes read these without declaring a default.
_THEME_SETTINGS = ("logo", "favicon", "icon", "palette")


def purpose_of(command: str) -> Purpose:
    if command == "serve" or mkdocs.is_serving():
        return Purpose.PREVIEW
    is_ci = os.environ.get("CI", "").lower() not in ("", "0", "false")
    return Purpose.DEPLOY if is_ci or command == "gh-deploy" else Purpose.BUILD


def conflicts(config: MkDocsConfig, options: Options, config_file: ConfigFile) -> Iterator[Problem]:
    """The settings with which no build can start."""
    if isinstance(config.plugins.get("macros"), BasePlugin):
        message = "remove `macros` from `plugins`: `workings` takes its place."
        yield Problem(config_file.locate("plugins", "macros"), message, "setting")
    if options.layout == "essay" and not material.is_material(config.theme):
        message = (
            "the essay layout needs the Material theme.\n"
            "Write `theme: {name: material}`, or `layout: theme` under `workings` to keep this one."
        )
        yield Problem(config_file.locate("theme"), message, "setting")
    for name in ("comments", "subscribe"):
        if options.layout == "theme" and options[name]:
            message = f"`{name}` is part of the essay layout.\nRemove it, or `layout: theme`."
            yield Problem(config_file.locate("plugins", "workings", name), message, "setting")
    yield from _missing_files(options, config_file)


def _missing_files(options: Options, config_file: ConfigFile) -> Iterator[Problem]:
    root, folder = config_file.folder, options.include_dir
    if folder and not (root / folder).is_dir():
        location = config_file.locate("plugins", "include_dir")
        yield Problem(location, f"there is no folder `{folder}`.", "setting")
    named = [("modules", module) for module in options.modules]
    named += [("module_name", options.module_name)] * (options.module_name != "main")
    for key, typed in named:
        # The macros plugin writes `package:module` where the two names differ.
        top = typed.rpartition(":")[2].replace("/", ".").partition(".")[0]
        if top and not (PathFinder.find_spec(top, [str(root)]) or find_spec(top)):
            message = (
                f"there is no module `{top}`.\nInstall it, or put it beside {config_file.name}."
            )
            yield Problem(config_file.locate("plugins", key, typed), message, "setting")


def missing_variable_files(options: Options, config_file: ConfigFile) -> Iterator[Problem]:
    """The macros plugin goes on without such a file, so this is only a warning."""
    for item in options.include_yaml:
        for path in map(str, item.values() if isinstance(item, dict) else [item]):
            if not (config_file.folder / path).is_file():
                location = config_file.locate("plugins", "include_yaml", path)
                yield Problem(location, f"there is no file `{path}`.", "setting", fatal=False)


def link_levels(config: MkDocsConfig, config_file: ConfigFile) -> dict[str, str]:
    """The levels that the writer gave under `validation`. MkDocs' defaults are too lenient."""
    return {
        kind: _LEVELS[level]
        for kind, level in config.validation.links.items()
        if level in _LEVELS
        and (config_file.has("validation", "links", kind) or config_file.has("validation", kind))
    }


def named_assets(config: MkDocsConfig, config_file: ConfigFile) -> dict[str, Location]:
    named = [("theme", key, config.theme.get(key)) for key in ("logo", "favicon")]
    named += [(key, str(a), a) for key in ("extra_css", "extra_javascript") for a in config[key]]
    return {
        str(path): config_file.locate(*keys)
        for *keys, path in named
        if path and (config_file.has(*keys) or config_file.has(keys[0], "path", keys[1]))
    }


def mistyped_theme_settings(config: MkDocsConfig, config_file: ConfigFile) -> Iterator[Problem]:
    """MkDocs takes any name under `theme`, since a site's own templates may read it."""
    known = _settings_of(config.theme.name)
    for key in config.theme.keys() - known:
        like = difflib.get_close_matches(str(key).lower(), known, n=1, cutoff=0.7)
        if like and config_file.has("theme", key) and not own_templates_mention(config, key):
            message = f"the theme has no setting `{key}`. Did you mean `{like[0]}`?"
            yield Problem(config_file.locate("theme", key), message, "setting", fatal=False)


@cache
def _settings_of(theme: str | None) -> list[str]:
    return [*Theme(theme), *_THEME_SETTINGS]


def own_templates_mention(config: MkDocsConfig, name: str) -> bool:
    folder = config.theme.custom_dir
    return bool(folder) and any(
        name.encode() in file.read_bytes() for file in Path(folder or "").rglob("*.html")
    )
