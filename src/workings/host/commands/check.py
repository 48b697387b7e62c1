"""`workings check`: recompute everything, and fail on any doubt."""

import json
import re
import sys
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import click

from workings.host.commands.common import all_essays, config_option, read_config, run_pipeline
from workings.host.github import annotate
from workings.host.jobs import start_workers
from workings.host.refusals import as_errors, recording
from workings.pipeline.rerun import lucky_claims, unstable_values
from workings.pipeline.state import Build, Failed, Purpose
from workings.problems import Location, Problem, Refusal, summary
from workings.publish.links import locations_of_link

_SLOWEST = 15


@dataclass
class _Report:
    problems: list[Problem]
    # How many of the ledger's entries were checked.
    entries: int = 0
    timings: list[tuple[float, Location, str]] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return not any(problem.fatal for problem in self.problems)


@click.command()
@config_option
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option(
    "--reseed",
    type=click.IntRange(0, 1000),
    default=0,
    metavar="N",
    help="Try N other seeds, and fail on a claim that holds only by luck.",
)
@click.option("--timings", is_flag=True, help="List the slowest expressions.")
@click.option("-s", "--strict", is_flag=True, help="Fail on warnings, as `strict: true` does.")
def check(config_file: str, as_json: bool, reseed: int, timings: bool, strict: bool) -> None:
    """Recompute everything and fail on any doubt. Writes nothing."""
    try:
        report = _check(config_file, reseed, strict)
    except Failed as failure:
        report = _Report(failure.problems)
    except Refusal as refusal:
        report = _Report([Problem(Location(config_file, 1), str(refusal))])
    report.timings = sorted(report.timings, reverse=True)[:_SLOWEST] if timings else []
    root = Path(config_file).resolve().parent
    annotate(report.problems, root, sys.stderr if as_json else sys.stdout)
    if as_json:
        click.echo(json.dumps(_as_json(report), ensure_ascii=False, indent=2))
    else:
        for seconds, location, expression in report.timings:
            click.echo(f"{seconds:8.3f} s  {location}  {expression[:100]}")
        if report.problems:
            click.echo(summary(report.problems))
        if report.ok:
            click.echo(f"All {report.entries:,} entries match numbers.lock.")
    sys.exit(0 if report.ok else 1)


def _check(config_file: str, reseed: int, strict: bool) -> _Report:
    with recording() as warnings:
        config = read_config(config_file)
        # The second run's processes start now, so that they import while the first run computes.
        fresh = start_workers(config, afresh=True)
        with closing(fresh.pool):
            build = run_pipeline(config, Purpose.CHECK)
            unstable = unstable_values(build, fresh)
    lucky = lucky_claims(build, lambda: start_workers(config), reseed)
    # Accepting an unstable value would not help, so it is not reported as drift too.
    once = {str(problem.location): problem for problem in reversed(unstable)}
    problems = [
        problem
        for problem in build.problems()
        if str(problem.location) not in once or problem.kind not in ("drift", "unrecorded")
    ]
    # MkDocs warns of most broken links too.
    links = {problem.location for problem in problems if problem.kind == "link"}
    problems += [w for w in {_placed(w, build) for w in warnings} if w.location not in links]
    problems += [*once.values(), *lucky]
    if strict or config.strict:
        problems = as_errors(problems)
    results = [essay.result for part in build.languages for essay in part.essays.values()]
    entries = sum(len(result.entries) for result in results)
    return _Report(sorted(problems), entries, [t for result in results for t in result.timings])


def _placed(warning: Problem, build: Build) -> Problem:
    """A warning of MkDocs' about a link, at the line of that link."""
    found = re.match(r"Doc file '(.+?)' contains [^']*'(.+?)'", warning.message)
    essays = all_essays(build)
    if not found or found[1] not in essays:
        return warning
    return replace(warning, location=locations_of_link(essays[found[1]].job.source, found[2])[0])


def _as_json(report: _Report) -> dict[str, Any]:
    return {
        "ok": report.ok,
        "entries": report.entries,
        "problems": [
            {
                "kind": problem.kind,
                "severity": "error" if problem.fatal else "warning",
                "file": problem.location.path,
                "line": problem.location.line,
                "sentence": problem.location.sentence,
                "message": f"{problem.message}\n{problem.advice}".strip(),
                "old": problem.old,
                "new": problem.new,
            }
            for problem in report.problems
        ],
        "timings": [
            {
                "seconds": seconds,
                "file": location.path,
                "line": location.line,
                "expression": expression,
            }
            for seconds, location, expression in report.timings
        ],
    }
