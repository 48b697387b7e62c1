"""A worker process, and the handle by which the supervisor holds it."""

import contextlib
import importlib
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

from workings.workers import garbage
from workings.workers.calls import Calls, Mode
from workings.workers.packing import Store
from workings.workers.task import Mistaken, Task

_SET_PARENT_DEATH_SIGNAL = 1
_IDLE_SECONDS = 0.2


class Order(NamedTuple):
    """A job in the pool. A newer order of the same name replaces an older one."""

    ticket: int
    name: str
    job: Any
    mode: Mode = Mode.USUAL


class Progress:
    """The step that a worker is on, in memory that its supervisor can read even after a crash."""

    def __init__(self, context: Any) -> None:
        self._step = context.RawArray("c", 32)
        self._since = context.RawValue("d")

    def begin(self, step: str) -> None:
        self.restart_clock()
        self._step.value = step.encode()

    def restart_clock(self) -> None:
        self._since.value = time.monotonic()

    @property
    def step(self) -> str:
        return str(self._step.value.decode())

    @property
    def seconds(self) -> float:
        return time.monotonic() - float(self._since.value)


class Worker:
    def __init__(self, context: Any, task: Task, folder: Path, *, preload: bool) -> None:
        self.pipe, theirs = context.Pipe()
        self.progress = Progress(context)
        self.process = context.Process(
            target=_work, args=(theirs, self.progress, task, folder, preload)
        )
        self.process.start()
        theirs.close()
        self.order: Order | None = None
        # A worker is new until its first job, and outdated once it may hold an old input.
        self.is_new = True
        self.is_outdated = False
        self.libraries_sent = 0
        # Its order was cancelled. It stays only to finish a call that may still be wanted.
        self.is_leaving = False
        # The key of the call that it is making, or of the one that it waits for; and its name.
        self.making: bytes | None = None
        self.awaited: bytes | None = None
        self.call_name = ""
        # Whether another worker was already sent ahead because of the call that it is making.
        self.was_overtaken = False

    @property
    def is_ahead(self) -> bool:
        return self.order is not None and self.order.mode is Mode.AHEAD

    @property
    def leads(self) -> bool:
        """Whether it is the worker whose result will answer its order."""
        return self.order is not None and not self.is_ahead and not self.is_leaving

    def send(self, message: object) -> None:
        # A worker that has died is noticed when its pipe is next read.
        with contextlib.suppress(OSError):
            self.pipe.send(message)

    def kill(self) -> None:
        """End the worker, and any program that it started."""
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.pipe.close()


def _work(
    supervisor: Connection, progress: Progress, task: Task, folder: Path, preload: bool
) -> None:
    _detach()
    if preload:
        task.preload()
    garbage.collect_less_often()
    store = Store(folder)
    task.enter()
    try:
        while True:
            job, mode, known = _next_job(supervisor)
            calls = Calls(supervisor, store, mode, known)
            try:
                result = task.run(job, calls, progress.begin)
                answer: tuple[Any, ...] = (
                    "done",
                    # The supervisor passes a result on without unpickling it.
                    pickle.dumps(result),
                    calls.used,
                    task.is_spent(),
                    task.new_libraries(),
                )
            except Mistaken:
                answer = ("mistaken",)
            sys.stdout.flush()
            supervisor.send(answer)
    except (EOFError, OSError):
        os._exit(0)


def _next_job(supervisor: Connection) -> Any:
    """Until a job comes, the supervisor may send lists of modules to import meanwhile."""
    if not supervisor.poll(_IDLE_SECONDS):
        garbage.collect_while_idle()
    while isinstance(message := supervisor.recv(), list):
        for name in message:
            if not supervisor.poll():
                with contextlib.suppress(Exception):
                    importlib.import_module(name)
    return message


def _detach() -> None:
    """Leave the terminal's signals and output to the main process, but die with the supervisor."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    # What a macro prints must not end up inside `check --json`.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    if sys.platform != "win32":
        os.setsid()
    if sys.platform == "linux":
        import ctypes

        # The kernel ends even a loop in C that never lets the thread below run.
        ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
