"""What a worker does for one page."""

import importlib
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from workings.compare.page_file import write_page
from workings.evaluate.job import Job
from workings.evaluate.python.preload import preload
from workings.problems import Location, Problem
from workings.results import PageResult
from workings.workers.calls import Calls, Mode
from workings.workers.pool import Pool

if TYPE_CHECKING:
    from workings.evaluate.python.runner import Runner


@dataclass
class Computed:
    result: PageResult
    # The stamp of each file that the page's Python rests on, and the files that it may change.
    read: dict[str, object] = field(default_factory=dict)
    written: set[str] = field(default_factory=set)
    seconds: float = 0


def start_pool(root: Path, workers: int = 0, *, track: bool = False, afresh: bool = False) -> Pool:
    """Workers for a site's pages. With `track`, each result lists the files that it rests on."""
    return Pool(PageTask(root, track, afresh), workers, afresh=afresh, lasting=track)


def compute_page(job: Job, runner: "Runner", announce: Callable[[str], None]) -> PageResult:
    # The evaluator is imported in the workers only, so that the main process does not pay for it.
    from workings.evaluate.essay import Essay
    from workings.present.page import VOCABULARY, present

    evaluation = Essay(job, VOCABULARY, runner, announce).evaluate()
    result = present(evaluation, root=job.root_url, seed=job.site.seed)
    result.ledger_file = write_page(result.sentences)
    return result


@dataclass(frozen=True)
class PageTask:
    root: Path
    track: bool
    is_second_run: bool

    def preload(self) -> None:
        importlib.import_module("workings.present.page")
        preload(self.root)

    def enter(self) -> None:
        from workings.evaluate.python.site_modules import enter_site

        enter_site(self.root)

    def run(self, job: Job, calls: Calls, announce: Callable[[str], None]) -> Computed:
        from workings.evaluate.python import imports, inputs, trail
        from workings.evaluate.python.runner import Runner

        if self.track or calls.mode is Mode.AHEAD:
            trail.record_files(ignored_folder=str(calls.store.folder))
            imports.process.all_data = inputs.all_data(self.root)
        if calls.mode is Mode.AHEAD:
            trail.forbid_writing()
        runner = Runner(job.site, calls, salt="second run" if self.is_second_run else "")
        if job.doomed:
            runner.doubt_all_data()
        started = time.perf_counter()
        result = compute_page(job, runner, announce)
        files = runner.finish()
        return Computed(result, files.read, files.written, time.perf_counter() - started)

    def is_spent(self) -> bool:
        from workings.evaluate.python import imports, state

        process = imports.process
        return len(process.effects) > process.lasting_effects or not state.is_as_imported()

    def new_libraries(self) -> list[str]:
        from workings.evaluate.python import imports

        return imports.new_libraries() if self.track else []

    def time_limit(self, job: Job) -> float:
        return job.site.time_limit

    def skipping(self, job: Job, step: str, reason: str) -> Job | None:
        return None if step in job.doomed else replace(job, doomed={**job.doomed, step: reason})

    def failure(self, job: Job, reason: str) -> Computed:
        return Computed(PageResult(problems=[Problem(Location(job.source.path, 1), reason)]))
