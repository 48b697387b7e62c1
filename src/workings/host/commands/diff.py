"""`workings diff`: what readers would see changed, as Markdown for a pull request."""

import sys

import click

from workings.compare.report import as_markdown
from workings.host.commands.common import config_option, read_config, run_pipeline
from workings.pipeline.state import Purpose
from workings.problems import summary


@click.command()
@config_option
@click.argument("revision", metavar="[REV]", required=False)
def diff(config_file: str, revision: str | None) -> None:
    """Print what readers would see changed since the ledger, or since a git revision."""
    build = run_pipeline(read_config(config_file), Purpose.INSPECT)
    for language in build.languages:
        comparison = language.comparison
        review = comparison.since(revision) if revision else comparison.review
        if language.folder:
            click.echo(f"\n## {language.folder}\n")
        if not comparison.faults:
            click.echo(as_markdown(review))
    problems = [problem for problem in build.problems(drift=False) if problem.fatal]
    if problems:
        click.echo(summary(problems), err=True)
    sys.exit(int(bool(problems)))
