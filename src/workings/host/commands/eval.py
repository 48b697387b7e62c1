"""`workings eval`: print the value of one expression, as an essay would compute it."""

from contextlib import closing
from dataclasses import replace

import click

from workings.evaluate import query
from workings.evaluate.job import Job
from workings.host import jobs
from workings.host.commands.common import config_option, read_config
from workings.host.options import Options
from workings.problems import Refusal
from workings.read.source import Source


@click.command(context_settings={"ignore_unknown_options": True})
@config_option
@click.argument("expression")
def eval(config_file: str, expression: str) -> None:
    """Print the value of an EXPRESSION, such as 'shop.false_wins(30)'."""
    config = read_config(config_file)
    options = config.plugins["workings"].config
    assert isinstance(options, Options)
    site = jobs.site_of(config, options)
    site = replace(site, extensions=(*site.extensions, query.EXTENSION), typed_numbers="ignore")
    job = Job(site, "eval.md", "", Source("eval.md", query.as_essay(expression)))
    evaluations = jobs.start_workers(config)
    with closing(evaluations.pool):
        evaluations.request([job])
        result = evaluations.result(job.uri)
    if errors := [problem.message for problem in result.problems if problem.fatal]:
        raise Refusal("\n".join(errors))
    click.echo("".join(fragment.text for fragment in result.fragments))
