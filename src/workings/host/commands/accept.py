"""`workings accept`: record what changed."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace

import click

from workings.compare import messages
from workings.compare.corrections import correction_of
from workings.compare.matching import Change
from workings.host.commands.common import (
    all_essays,
    config_option,
    page_named,
    read_config,
    run_pipeline,
)
from workings.host.jobs import root_of
from workings.pipeline.compare import Comparison
from workings.pipeline.state import Purpose
from workings.problems import Problem, Refusal, summary
from workings.publish.staging import take_turn


@click.command()
@config_option
@click.option("-i", "--interactive", is_flag=True, help="Ask about each change.")
@click.option("-m", "--message", help="Publish the changes as a correction, with these words.")
@click.argument("pages", metavar="[PAGE]...", nargs=-1)
def accept(config_file: str, pages: Sequence[str], interactive: bool, message: str | None) -> None:
    """Show what changed, on these pages or on all, and record it in numbers.lock."""

    def approve(problem: Problem) -> bool:
        click.echo(f"{problem}\n")
        return not interactive or click.confirm("Accept this change?", prompt_suffix=" ")

    if message is not None and not message.strip():
        raise Refusal("a correction needs words. Say what was wrong, or leave out `-m`.")
    said, problems = accept_pages(config_file, pages, approve, " ".join((message or "").split()))
    click.echo(said)
    if problems:
        click.echo(f"\nStill to mend:\n\n{summary(problems)}")
    sys.exit(int(any(problem.fatal for problem in problems)))


def accept_pages(
    config_file: str,
    names: Sequence[str],
    approve: Callable[[Problem], bool] = lambda problem: True,
    message: str = "",
) -> tuple[str, list[Problem]]:
    """What was recorded, in words, and the problems that remain on these pages."""
    config = read_config(config_file)
    with take_turn(root_of(config), lambda: click.echo("Waiting for a build to finish", err=True)):
        build = run_pipeline(config, Purpose.ACCEPT)
        if any(language.comparison.faults for language in build.languages):
            raise Refusal(summary(build.problems()))
        essays = all_essays(build)
        named = {page_named(build, config.docs_dir, name) for name in names}
        pages = named or set(essays)
        accepted: list[list[Change]] = [[] for _ in build.languages]
        refused = []
        for language, taken in zip(build.languages, accepted, strict=True):
            changes = (c for c in language.comparison.review.changes if c.page in pages)
            for group in messages.by_sentence(changes):
                problem = language.comparison.drift_problem(group)
                if approve(replace(problem, advice="")):
                    taken += group
                else:
                    refused.append(problem)
        if message and not (named or any(accepted)):
            raise Refusal(
                "nothing has changed, so there is no page to correct. To correct a page's prose, "
                'name it: `workings accept PAGE -m "…"`.'
            )
        said = [
            _record(language.comparison, taken, named & language.essays.keys(), message)
            for language, taken in zip(build.languages, accepted, strict=True)
        ]
    others = {essays[page].job.source.path for page in essays.keys() - pages}
    remaining = [p for p in build.problems(drift=False) if p.location.path not in others]
    return "\n".join(said), sorted(remaining + refused)


def _record(comparison: Comparison, accepted: list[Change], named: set[str], message: str) -> str:
    """Record one language's accepted changes, and say what was recorded."""
    review, taken = comparison.review, set(map(id, accepted))
    # A page that is named gets the correction even if only its prose was wrong.
    corrected = sorted(named | {change.page for change in accepted}) if message else []
    comparison.record(
        [change for change in review.changes if id(change) not in taken],
        [correction_of(page, message, accepted) for page in corrected],
    )
    said = (
        f"Recorded in numbers.lock: {len(accepted):,} changed, {len(review.added):,} new, "
        f"{len(review.dropped):,} dropped."
    )
    if corrected:
        said += f"\nThe next build publishes the correction on {', '.join(corrected)}."
    return said
