"""What Workings uses of MkDocs beyond its documented plugin interface."""

from collections.abc import Callable, Container
from typing import Any

import click
import jinja2
from mkdocs.commands.build import build, get_context
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File
from mkdocs.structure.pages import Page
from mkdocs.theme import Theme

__all__ = ["build", "get_context"]

# The attributes that `Page.render` sets.
RENDERED = ("content", "toc", "_title_from_render", "present_anchor_ids")


def option_names(options: type[Config]) -> list[str]:
    return [name for name, _ in options._schema]


def is_serving() -> bool:
    """MkDocs tells plugins that `mkdocs serve --clean` is a build."""
    context = click.get_current_context(silent=True)
    return bool(context and context.command.name == "serve")


def given_title(page: Page) -> str | None:
    """The title that `nav` or a plugin set. `page.title` falls back on the page's own."""
    return vars(page).get("title")


def forget_given_title(page: Page) -> None:
    del page.title


def handlers(config: MkDocsConfig, event: str) -> list[Callable[..., Any]]:
    """The plugins' and hooks' functions for an event. Changing the list changes what runs."""
    return config.plugins.events[event]


def list_as_first_plugin(config: MkDocsConfig, name: str, plugin: object) -> None:
    """Let other plugins find this object by name. None of its hooks is run."""
    listed: dict[str, Any] = {name: plugin, **config.plugins}
    dict.clear(config.plugins)
    dict.update(config.plugins, listed)


def running_plugin(config: MkDocsConfig) -> str:
    """The name of the plugin or hook whose event is running."""
    return config.plugins._current_plugin or ""


def handlers_of(
    config: MkDocsConfig, event: str, names: Container[str]
) -> list[Callable[..., Any]]:
    origins = config.plugins._event_origins
    return [handler for handler in handlers(config, event) if origins.get(handler) in names]


def always_rebuild(file: File) -> None:
    """`--dirty` would skip a page whose Python has changed."""
    file.is_modified = lambda: True  # type: ignore[method-assign]


def skip_anchor_check(page: Page) -> None:
    page.links_to_anchors = None


def adjust_environments(theme: Theme, adjust: Callable[[jinja2.Environment], None]) -> None:
    """MkDocs lists a theme's templates before it hands plugins the environment."""

    def get_env() -> jinja2.Environment:
        environment = type(theme).get_env(theme)
        adjust(environment)
        return environment

    theme.get_env = get_env  # type: ignore[method-assign]


def poll_every(server: Any, seconds: float) -> None:
    """By default the preview server looks for changes twice a second, and waits a tenth more."""
    server.build_delay = seconds / 8
    for emitter in server.observer.emitters:
        emitter._timeout = seconds


def ask_for_rebuild(server: Any) -> None:
    with server._rebuild_cond:
        server._want_rebuild = True
        server._rebuild_cond.notify_all()


def with_live_reload(server: Any, html: bytes) -> bytes:
    """The page, with the script that reloads it after the next rebuild."""
    return bytes(server._inject_js_into_html(html, server._visible_epoch))


def reload_tabs(server: Any) -> None:
    """Have the server answer requests, and the tabs reload, even in the middle of a rebuild."""
    with server._epoch_cond:
        server._visible_epoch = server._wanted_epoch = max(
            server._wanted_epoch, server._visible_epoch + 1
        )
        server._epoch_cond.notify_all()


def wait_until_answering(server: Any) -> None:
    with server._epoch_cond:
        server._epoch_cond.wait_for(lambda: server._visible_epoch == server._wanted_epoch)
