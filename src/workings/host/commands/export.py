"""`workings export`: one essay as one file, after the same checks as a build."""

from pathlib import Path
from urllib.parse import urljoin

import click

from workings.export.files import Document, check_export, exported
from workings.formats.times import date
from workings.host.commands.common import (
    all_essays,
    config_option,
    page_named,
    read_config,
    run_pipeline,
)
from workings.host.refusals import as_errors
from workings.languages import speaking
from workings.pipeline.state import Failed, Purpose
from workings.problems import Refusal, summary
from workings.publish.page_details import describe


@click.command()
@config_option
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write: .pdf, .docx or .html.",
)
@click.argument("page")
def export(config_file: str, page: str, output: Path) -> None:
    """Write PAGE as one self-contained file."""
    check_export(output.suffix)
    config = read_config(config_file)
    build = run_pipeline(config, Purpose.CHECK)
    # An unrecorded value does not stop an export, as it would not stop a build.
    problems = [problem for problem in build.problems() if problem.kind != "unrecorded"]
    if config.strict:
        problems = as_errors(problems)
    if any(problem.fatal for problem in problems):
        raise Failed(problems)
    essay = all_essays(build)[page_named(build, config.docs_dir, page)]
    details, _ = describe(essay.job.uri, essay.url, essay.title, essay.job.source.meta, "")
    authors = tuple(each.name for each in details.author) or (config.site_author or "",)
    with speaking(essay.job.language):
        facts = (", ".join(authors), config.site_name, date(details.date) if details.date else "")
        document = Document(
            title=essay.title,
            authors=tuple(filter(None, authors)),
            byline=" · ".join(filter(None, facts)),
            language=essay.job.language,
            html=essay.html + essay.appendix,
            url=essay.url,
            address=urljoin(config.site_url, essay.url) if config.site_url else "",
            docs=Path(config.docs_dir),
        )
        try:
            content = exported(document, output.suffix)
        except Refusal as refusal:
            raise Refusal(f"{essay.job.source.path}: {refusal}") from None
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_bytes(content)
    if problems:
        click.echo(summary(problems), err=True)
    click.echo(f"Wrote {output}.")
