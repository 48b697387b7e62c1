"""Evaluations that follow the site's files: a page is evaluated again when an input changes."""

import re
import sysconfig
import time
from collections import Counter
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path

from workings.evaluate.job import Job
from workings.evaluate.python import inputs
from workings.host.preview.early import with_new_prose
from workings.host.preview.notices import STILL_COMPUTING
from workings.pipeline.evaluations import Evaluations, Request
from workings.pipeline.page import Computed, start_pool
from workings.problems import Location, Problem
from workings.results import PageResult

# Two pages that read what each other writes would set each other off for ever.
_MOST_ECHOES = 3
# How long a rebuild waits for a page that nobody has open.
_BRIEF_SECONDS = 0.1
# A page that took this long last time is worth showing early.
_SLOW_SECONDS = 0.1
_PLAIN_HEADING = re.compile(r"\A\s*# [^{$@\[\n]+$", re.MULTILINE)


class LiveEvaluations(Evaluations):
    def __init__(self, config_file: Path, workers: int) -> None:
        self._root = config_file.parent
        self._config_file = config_file
        self._workers = workers
        self._packages = inputs.stamp(sysconfig.get_path("purelib"))
        self._code = self._code_files()
        super().__init__(start_pool(self._root, workers, track=True))
        # Each page's last result stays, for its inputs, while the next is being computed.
        self._last: dict[Request, Computed] = {}
        # The job that gave it, until something other than the page's text changes.
        self._last_jobs: dict[Request, Job] = {}
        self._shown_early: dict[Request, PageResult] = {}
        self._just_written: set[str] = set()
        self._rewritten: dict[Request, set[str]] = {}
        self._echoes: Counter[Request] = Counter()
        self._open_pages: Collection[str] = ()
        self._overdue: set[Request] = set()
        self._is_first_round = True
        self._unfinished: set[str] = set()

    def serves(self, workers: int) -> bool:
        """False once nothing that the pool knows can be trusted."""
        packages = inputs.stamp(sysconfig.get_path("purelib"))
        return self.pool.is_alive and workers == self._workers and packages == self._packages

    def _code_files(self) -> dict[str, object]:
        config = {str(self._config_file): inputs.stamp(self._config_file)}
        return inputs.site_files(self._root, inputs.CODE) | config

    def hurry(self, open_pages: Collection[str]) -> None:
        """The pages that are open in a browser come first."""
        if open_pages != self._open_pages:
            self._open_pages = open_pages
            self.pool.hurry(name for name, r in self._requests.items() if r.job.uri in open_pages)

    def begin_round(self, patience: float) -> None:
        """A rebuild begins, which will ask for every page again and wait this many seconds."""
        self._deadline = time.monotonic() + patience
        self._is_first_round = not self._requests
        self._versions.clear()
        self._latest.clear()
        self._unfinished = set()
        self._shown_early.clear()

    def end_round(self) -> None:
        """Forget the pages that the rebuild did not ask for."""
        wanted = {request for versions in self._versions.values() for request in versions}
        # A rebuild that failed early has asked for none.
        gone = [r for r in self._requests.values() if r not in wanted] if wanted else []
        self.pool.cancel(request.name for request in gone)
        for request in gone:
            del self._requests[request.name]
            self._waiting.pop(request.ticket, None)
            self._last.pop(request, None)
            self._last_jobs.pop(request, None)

    def result(self, uri: str) -> PageResult:
        """The page's result or, if that would keep the writer waiting, an early one or a notice."""
        request = self._latest[uri]
        if early := self._early(request):
            self._shown_early[request] = early
            return early
        deadline, is_open = self._deadline, not self._open_pages or uri in self._open_pages
        # A page that was too slow last time must not hold up every later edit.
        if request in self._overdue or not (is_open or self._is_first_round):
            deadline = min(deadline, self._asked + _BRIEF_SECONDS)
        if result := self._wait(uri, deadline):
            return result
        self._unfinished.add(uri)
        if is_open:
            self._overdue.add(request)
        return _still_computing(request, self._last.get(request))

    def _early(self, request: Request) -> PageResult | None:
        if request.computed or not (job := self._last_jobs.get(request)):
            return None
        last = self._last[request]
        if last.seconds < _SLOW_SECONDS or inputs.any_changed(last.read | last.result.includes):
            return None
        return with_new_prose(last.result, job, request.job)

    @property
    def is_early(self) -> bool:
        """Whether this rebuild shows a page early."""
        return bool(self._shown_early)

    def take_late_results(self) -> list[tuple[Job, PageResult, PageResult]]:
        """Each page that was shown early and is ready by now: its job, and both its results."""
        ready = [(request, done) for request in self._shown_early if (done := request.computed)]
        return [
            (request.job, self._shown_early.pop(request), done.result) for request, done in ready
        ]

    @property
    def pending(self) -> list[str]:
        """The pages that this rebuild has had to do without, even if they have come since."""
        return sorted(self._unfinished)

    @property
    def arrived(self) -> set[str]:
        """Those of `pending` that are ready by now."""
        return {uri for uri in self._unfinished if self._latest[uri].computed}

    def refresh(self, *, walk: bool) -> bool:
        """Evaluate again each page whose inputs have changed, and say whether to rebuild.

        With `walk`, also look through the site for Python files that no page is known to use.
        """
        if walk:
            inputs.forget_walks()
        stamp = cache(inputs.stamp)
        changed = {
            request: paths
            for request, computed in self._last.items()
            if (paths := [path for path, old in computed.read.items() if stamp(path) != old])
        }
        stale = {request for request, paths in changed.items() if self._is_news(request, paths)}
        self._just_written.clear()
        code = self._code
        if walk or stale:
            stale |= self._reached_by_new_code()
        if stale:
            self._evaluate_again(stale)
        included = [
            request
            for request in self._requests.values()
            if request.computed and inputs.any_changed(request.computed.result.includes)
        ]
        if included:
            self._submit(included)
        # Any module may now define a format, which only a rebuild would find.
        return bool(stale or included) or code != self._code

    def _reached_by_new_code(self) -> set[Request]:
        old, self._code = self._code, self._code_files()
        if old == self._code:
            return set()
        self._echoes.clear()
        # Even a module that no page uses now may be loaded in a worker.
        self.pool.renew()
        config = str(self._config_file)
        if old.keys() != self._code.keys() or old[config] != self._code[config]:
            return set(self._requests.values())
        # What a page will use is not known until it has run to its end without an error.
        return {
            r for r in self._requests.values() if not (r.computed and r.computed.result.complete)
        }

    def _is_news(self, request: Request, paths: Collection[str]) -> bool:
        """Whether these changes call for the page again. An echo of macros' writing may not."""
        computed = self._last[request]
        running = (self._last[other] for other in self._waiting.values() if other in self._last)
        being_written = set().union(*(other.written for other in running))
        if not self._explains(being_written | self._just_written, paths):
            self._echoes.clear()
            return True
        # A running page is judged when it arrives, and a file when its writer has finished.
        if not request.computed or (self._echoes[request] and self._explains(being_written, paths)):
            return False
        if self._echoes[request] >= _MOST_ECHOES:
            _restamp(computed, paths)
            return False
        self._echoes[request] += 1
        return True

    def _explains(self, written: set[str], paths: Collection[str]) -> bool:
        everything = inputs.all_data(self._root)
        return bool(written) and all(
            not path.endswith(inputs.CODE) and (path in written or everything in (path, *written))
            for path in paths
        )

    def _submit(self, requests: Collection[Request]) -> None:
        """For pages whose own text the writer has changed."""
        self._echoes.clear()
        super()._submit(requests)

    def _evaluate_again(self, requests: Collection[Request]) -> None:
        self.pool.renew()
        for request in requests:
            self._last_jobs.pop(request, None)
            if computed := self._last.get(request):
                _restamp(computed, list(computed.read))
        super()._submit(sorted(requests, key=lambda request: request.name))

    def _receive(self, request: Request, computed: Computed) -> None:
        inputs.forget_walks()
        self._overdue.discard(request)
        changed = {path for path, old in computed.read.items() if inputs.stamp(path) != old}
        # A file that changes during two runs in a row is changed by the page, not by the writer.
        own = changed & self._rewritten.get(request, set())
        self._rewritten[request] = changed & computed.written
        _restamp(computed, own)
        self._just_written |= computed.written
        request.computed = self._last[request] = computed
        if computed.result.complete:
            self._last_jobs[request] = request.job
        else:
            self._last_jobs.pop(request, None)
        if changed - own and self._is_news(request, changed - own):
            self._evaluate_again([request])


def _still_computing(request: Request, last: Computed | None) -> PageResult:
    """It shows no old value, but other pages can go on referring to its figures and tables."""
    problem = Problem(Location(request.job.source.path, 1), STILL_COMPUTING)
    heading = _PLAIN_HEADING.search(request.job.source.body)
    targets = last.result.targets if last else []
    return PageResult(heading[0] if heading else "", problems=[problem], targets=targets)


def _restamp(computed: Computed, paths: Iterable[str]) -> None:
    computed.read.update({path: inputs.stamp(path) for path in paths})
