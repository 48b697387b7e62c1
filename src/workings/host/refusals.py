"""MkDocs' own warnings and refusals, as problems with a file and a line."""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from mkdocs.exceptions import Abort, ConfigurationError

from workings.host.config_file import ConfigFile
from workings.pipeline.state import Failed
from workings.problems import Problem

# ProperDocs logs under its own name.
_PROGRAMS = ("mkdocs", "properdocs")
_QUOTED = re.compile(r"""(?<!\w)(['"])([^'"\n]+)\1|(?<=configuration name: )()(\S+)""")


class Stopped(Abort):
    """Ends MkDocs with these problems, which have been logged."""

    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("Aborted with a BuildError!")
        self.problems = problems


class _Locator(logging.Filter):
    """Puts the file and line before what MkDocs says about its settings."""

    config_file: ConfigFile

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno >= logging.WARNING:
            message = record.getMessage()
            words = [found[2] or found[4] for found in _QUOTED.finditer(message)]
            under = ["nav"] if record.name.endswith(".nav") else []
            location = self.config_file.locate(*under, *words)
            record.problem = Problem(location, message, "setting", record.levelno > logging.WARNING)
            record.msg, record.args = f"{location}: {message}", ()
        return True


_LOCATOR = _Locator()


def locate_messages(config_file: ConfigFile) -> None:
    _LOCATOR.config_file = config_file
    for program in _PROGRAMS:
        for name in ("config", "structure.nav"):
            logging.getLogger(f"{program}.{name}").addFilter(_LOCATOR)


class _Recorder(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.problems: list[Problem] = []

    def emit(self, record: logging.LogRecord) -> None:
        fatal = record.levelno > logging.WARNING
        unplaced = Problem(_LOCATOR.config_file.locate(), record.getMessage(), "mkdocs", fatal)
        self.problems.append(getattr(record, "problem", unplaced))


def as_errors(problems: Iterable[Problem]) -> list[Problem]:
    """The problems as strict mode sees them."""
    return [replace(problem, fatal=True) for problem in problems]


@contextmanager
def recording() -> Iterator[list[Problem]]:
    """Collect what MkDocs and its plugins log as warnings and errors, even under `--quiet`."""
    recorder, loggers = _Recorder(), [logging.getLogger(name) for name in _PROGRAMS]
    for logger in loggers:
        logger.setLevel(min(logger.level, logging.WARNING))
        logger.addHandler(recorder)
    try:
        yield recorder.problems
    finally:
        for logger in loggers:
            logger.removeHandler(recorder)


@contextmanager
def refusing() -> Iterator[None]:
    """When MkDocs gives up, raise `Failed` with the reasons that it logged."""
    with recording() as logged:
        try:
            yield
        except Stopped as error:
            raise Failed(error.problems) from None
        except (Abort, ConfigurationError) as error:
            line = re.findall(r", line (\d+), column", error.message) or [1]
            location = replace(_LOCATOR.config_file.locate(), line=int(line[-1]))
            # In strict mode, warnings alone make MkDocs give up.
            raise Failed(
                as_errors(logged) or [Problem(location, error.message, "setting")]
            ) from None
