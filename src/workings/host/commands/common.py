"""What the commands share: finding a site, and running its pipeline without publishing."""

import tempfile
from contextlib import suppress
from pathlib import Path

import click
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig

from workings.host.config_file import ConfigFile, default_name
from workings.host.internals import mkdocs
from workings.host.plugin import Finished, WorkingsPlugin
from workings.host.refusals import locate_messages, refusing
from workings.pipeline.state import Build, Essay, Failed, Purpose
from workings.problems import Problem, Refusal, nearest

config_option = click.option(
    "-f",
    "--config-file",
    type=click.Path(dir_okay=False),
    default=default_name,
    help="The site's mkdocs.yml.",
)


def read_config(config_file: str) -> MkDocsConfig:
    typed = ConfigFile(config_file)
    locate_messages(typed)
    with refusing():
        config = load_config(config_file)
    if "workings" not in config.plugins:
        message = "the plugin is not listed.\nWrite `plugins: [search, workings]`."
        raise Failed([Problem(typed.locate("plugins"), message, "setting")])
    return config


def run_pipeline(config: MkDocsConfig, purpose: Purpose) -> Build:
    """Run MkDocs, and with it the pipeline. The site and the ledger are left as they are."""
    plugin = config.plugins["workings"]
    assert isinstance(plugin, WorkingsPlugin)
    with tempfile.TemporaryDirectory() as config.site_dir, refusing():
        config.plugins.on_startup(command="build", dirty=False)
        plugin.purpose = purpose
        # The caller judges warnings, once it has the whole report.
        strict, config.strict = config.strict, False
        try:
            with suppress(Finished):
                mkdocs.build(config)
        finally:
            config.strict = strict
            config.plugins.on_shutdown()
    return plugin.host.build


def all_essays(build: Build) -> dict[str, Essay]:
    """The essays of every language, by URI."""
    return {uri: essay for language in build.languages for uri, essay in language.essays.items()}


def page_named(build: Build, docs_dir: str, name: str) -> str:
    """A page may be named from here, from the site's root or from docs/, with or without .md."""
    essays, root = all_essays(build), build.root
    for uri, essay in essays.items():
        file = (root / essay.job.source.path).resolve()
        for folder in (Path(), root, Path(docs_dir)):
            if file in ((folder / name).resolve(), (folder / f"{name}.md").resolve()):
                return uri
    paths = (essay.job.source.path for essay in essays.values())
    raise Refusal(f"there is no page `{name}`.{nearest(name, paths)}")
