"""GitHub Actions: a site's workflow, and its problems as annotations and as the step's summary."""

import json
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

from workings.problems import Problem, summary

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})
# GitHub drops a summary of more than 1 MiB.
_SUMMARY_BYTES = 1_000_000


def repository_of(folder: Path) -> Path:
    """The top of the git repository that holds the folder, or else the folder itself."""
    folder = folder.resolve()
    return next((top for top in (folder, *folder.parents) if (top / ".git").exists()), folder)


def workflow(template: str, place: str, python: str) -> str:
    """The workflow of a site at this place in its repository."""
    name = "Check and publish" if place == "." else f"Check and publish {place}"
    for blank, value in {"NAME": name, "PYTHON": python, "FOLDER": place}.items():
        template = template.replace(f'"@{blank}@"', json.dumps(value, ensure_ascii=False))
    return template


def workflows_of(folder: Path) -> list[Path]:
    """The workflows that check the site in this folder."""
    top, found = repository_of(folder), []
    for file in sorted(top.glob(".github/workflows/*.y*ml")):
        text = file.read_text(encoding="utf-8")
        place = re.search(r"""working-directory: ["']?([^"'\n]*)""", text)
        if "workings check" in text and top / (place[1] if place else "") == folder.resolve():
            found.append(file)
    return found


def annotate(problems: Sequence[Problem], root: Path, stream: TextIO) -> None:
    if os.environ.get("GITHUB_ACTIONS") != "true" or not problems:
        return
    # The runner reads UTF-8, also on Windows, where Python would write a pipe in cp1252.
    for output in (sys.stdout, sys.stderr):
        output.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    repository = Path(os.environ.get("GITHUB_WORKSPACE") or root).resolve()
    for problem in problems:
        file = root.resolve() / problem.location.path
        is_inside = file.is_relative_to(repository)
        path = file.relative_to(repository) if is_inside else Path(problem.location.path)
        message = str(problem).removeprefix(f"{problem.location}: ")
        stream.write(
            f"::{'error' if problem.fatal else 'warning'} "
            f"file={path.as_posix().translate(_IN_PROPERTY)},line={problem.location.line}"
            f"::{message.translate(_IN_MESSAGE)}\n"
        )
    if file_name := os.environ.get("GITHUB_STEP_SUMMARY"):
        with open(file_name, "ab") as summary_file:
            summary_file.write(_as_markdown(problems))


def _as_markdown(problems: Sequence[Problem]) -> bytes:
    """Every problem in a code fence, because GitHub shows only ten annotations for a step."""
    text = summary(problems).encode(errors="replace")
    if len(text) > _SUMMARY_BYTES:
        text = text[:_SUMMARY_BYTES].rpartition(b"\n")[0] + b"\n\nThe step's log has the rest."
    fence = b"`" * max([3, *(len(run) + 1 for run in re.findall(b"`+", text))])
    return b"### Workings\n\n%stext\n%s\n%s\n" % (fence, text, fence)
