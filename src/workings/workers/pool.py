"""Hand jobs to other processes, and collect their results."""

import atexit
import contextlib
import itertools
import multiprocessing
import os
import pickle
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterable, Mapping
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from workings.problems import Refusal
from workings.workers.launch import supervise
from workings.workers.supervisor import Setup
from workings.workers.task import Task
from workings.workers.worker import Order


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    """Fresh processes, with no module of the site's imported and no call remembered."""

    def __init__(
        self, task: Task, workers: int = 0, *, afresh: bool = False, lasting: bool = False
    ) -> None:
        """With `afresh`, the processes inherit nothing from this one, not even its hash seed.

        A `lasting` pool expects new versions of its jobs, and keeps a worker ready for them.
        """
        method = os.environ.get("WORKINGS_START_METHOD") or (
            "fork" if sys.platform == "linux" else "spawn"
        )
        # Forking is unsafe with threads running, and NumPy, once loaded, has fixed its own.
        afresh = afresh or threading.active_count() > 1 or "numpy" in sys.modules
        context = multiprocessing.get_context("spawn" if afresh else method)
        self._folder = Path(tempfile.mkdtemp(prefix="workings-"))
        setup = Setup(task, method, workers or _cores(), self._folder, lasting)
        self._pipe: Connection
        self._pipe, theirs = context.Pipe()
        self._supervisor = context.Process(  # type: ignore[attr-defined]
            target=supervise, args=(theirs, self._pipe, setup)
        )
        self._supervisor.start()
        theirs.close()
        self._tickets = itertools.count()
        # Python waits for its children at exit, so they must be told to stop before that.
        atexit.register(self.close)

    @property
    def is_alive(self) -> bool:
        return bool(self._supervisor.is_alive())

    def submit(self, jobs: Mapping[str, Any]) -> dict[str, int]:
        """A ticket for each job, by name. An unfinished job of the same name is cancelled."""
        orders = [Order(next(self._tickets), name, job) for name, job in jobs.items()]
        self._send("submit", orders)
        return {order.name: order.ticket for order in orders}

    def cancel(self, names: Iterable[str]) -> None:
        self._send("cancel", set(names))

    def hurry(self, names: Iterable[str]) -> None:
        """From now on, start these jobs at once, even when every core is busy."""
        self._send("hurry", list(names))

    def renew(self) -> None:
        """Give later jobs new workers, because something that the old ones loaded has changed."""
        self._send("renew")

    def collect(self, seconds: float) -> dict[int, Any]:
        """The results that have come since the last call, by ticket. Waits this long for one."""
        self._send("collect", seconds)
        try:
            return {ticket: pickle.loads(result) for ticket, result in self._pipe.recv().items()}
        except (EOFError, OSError):
            raise Refusal("The process that runs the macros was killed. Build again.") from None

    def _send(self, *message: object) -> None:
        # If the supervisor has died, `collect` says so.
        with contextlib.suppress(OSError):
            self._pipe.send(message)

    def dismiss(self) -> None:
        """Let the processes end, without waiting for them."""
        self._send("stop")
        self._pipe.close()

    def close(self) -> None:
        atexit.unregister(self.close)
        self.dismiss()
        self._supervisor.join(1)
        self._supervisor.kill()
        self._supervisor.join()
        shutil.rmtree(self._folder, ignore_errors=True)
