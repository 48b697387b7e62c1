"""Ask for essays to be evaluated, and wait for them."""

import sys
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from workings.evaluate.job import Job
from workings.pipeline.page import Computed
from workings.results import PageResult
from workings.workers.pool import Pool

_QUIET_SECONDS = 1.5
_TICK_SECONDS = 0.25


@dataclass(eq=False)
class Request:
    name: str
    job: Job
    ticket: int = -1
    computed: Computed | None = None


class Evaluations:
    """A pool's results, by page. An essay asked for again unchanged is not evaluated again."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self._requests: dict[str, Request] = {}
        # A page has several versions if it is translated, or if another plugin changes its text.
        self._versions: dict[str, list[Request]] = {}
        self._latest: dict[str, Request] = {}
        self._waiting: dict[int, Request] = {}
        self._asked = time.monotonic()
        self._shows_progress = False

    def request(self, jobs: Sequence[Job]) -> None:
        new = []
        for job in jobs:
            versions = self._versions.setdefault(job.uri, [])
            request = next((known for known in versions if known.job == job), None)
            if request is None:
                name = f"{job.uri}#{len(versions)}"
                request = self._requests.setdefault(name, Request(name, job))
                if request.ticket < 0 or request.job != job:
                    request.job = job
                    new.append(request)
                versions.append(request)
            self._latest[job.uri] = request
        if new:
            self._submit(new)

    def _submit(self, requests: Collection[Request]) -> None:
        self._asked = time.monotonic()
        tickets = self.pool.submit({request.name: request.job for request in requests})
        for request in requests:
            self._waiting.pop(request.ticket, None)
            request.ticket, request.computed = tickets[request.name], None
            self._waiting[request.ticket] = request

    def _collect(self, seconds: float) -> None:
        for ticket, computed in self.pool.collect(seconds).items():
            if request := self._waiting.pop(ticket, None):
                self._receive(request, computed)

    def _receive(self, request: Request, computed: Computed) -> None:
        request.computed = computed

    @property
    def pending(self) -> list[str]:
        return [uri for uri, request in self._latest.items() if not request.computed]

    def poll(self) -> bool:
        """Take the results that are ready, and say whether that is all of them."""
        if self._waiting:
            self._collect(0)
        return not self._waiting

    def result(self, uri: str) -> PageResult:
        """Wait for the version of the page that was asked for last."""
        result = self._wait(uri, float("inf"))
        assert result is not None
        return result

    def _wait(self, uri: str, deadline: float) -> PageResult | None:
        """The page's result; None if the deadline, on the monotonic clock, comes first."""
        request = self._latest[uri]
        while not request.computed and (seconds := deadline - time.monotonic()) > 0:
            self._collect(min(_TICK_SECONDS, seconds))
            if time.monotonic() - self._asked > _QUIET_SECONDS:
                count = len(self._requests)
                self._show(f"Computing {count - len(self._waiting)}/{count} pages: {uri}")
        if self._shows_progress and not (request.computed and self._waiting):
            self._show("")
        return request.computed.result if request.computed else None

    def _show(self, line: str) -> None:
        if sys.stderr.isatty():
            sys.stderr.write(f"\r\x1b[K{line[:79]}\r")
            sys.stderr.flush()
            self._shows_progress = bool(line)
