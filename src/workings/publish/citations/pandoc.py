"""Have Pandoc read the cited entries and write them in a CSL style, in one process for a site."""

import json
import subprocess
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from workings.publish.citations.styles import Style
from workings.publish.citations.works import Work
from workings.publish.installed import package_file


@dataclass(frozen=True)
class Item:
    key: str
    # NormalCitation, AuthorInText or SuppressAuthor.
    mode: str
    before: str
    after: str


@dataclass(frozen=True)
class Cite:
    items: tuple[Item, ...]
    # Whether it stands in a note already, so that a note style must not make another.
    in_note: bool


@dataclass(frozen=True)
class Request:
    """What one page cites, in order."""

    style: Style
    language: str
    preamble: str
    works: tuple[Work, ...]
    cites: tuple[Cite, ...]


@dataclass(frozen=True)
class Formatted:
    """HTML for one page. Maths is left in <wk-tex>, and unknown TeX is marked `data-unknown`."""

    # For each cite, what stands in the text and what stands in its note.
    texts: Sequence[str] = ()
    notes: Sequence[str] = ()
    # The id and text of each item of the list of references.
    ids: Sequence[str] = ()
    entries: Sequence[str] = ()
    # Why the style could not be used; why a work, by its key, could not be read.
    fault: str = ""
    work_faults: dict[str, str] = field(default_factory=dict)


# The last build's pages. A preview starts no process until a citation or an entry changes.
_last: dict[Request, Formatted] = {}


def program() -> Path:
    """The Pandoc that pypandoc-binary installs, so that every machine has the same one."""
    return package_file("pypandoc", "files/pandoc")


def format_pages(requests: Sequence[Request]) -> list[Formatted]:
    known = {request: _last[request] for request in requests if request in _last}
    if new := [request for request in dict.fromkeys(requests) if request not in known]:
        known |= zip(new, _run(new), strict=True)
    _last.clear()
    _last.update(known)
    return [known[request] for request in requests]


def _run(requests: list[Request]) -> list[Formatted]:
    works = dict.fromkeys(work for request in requests for work in request.works)
    indexes = {work: index for index, work in enumerate(works)}
    pages = [
        {
            "style": str(request.style.file),
            "language": request.language,
            "works": [indexes[work] for work in request.works],
            "cites": list(map(asdict, request.cites)),
        }
        for request in requests
    ]
    asked = {"preamble": requests[0].preamble, "works": list(map(asdict, works)), "pages": pages}
    command = [str(program()), "lua", str(Path(__file__).with_name("citeproc.lua"))]
    done = subprocess.run(command, input=json.dumps(asked).encode(), capture_output=True)
    if done.returncode:
        return [Formatted(fault=done.stderr.decode(errors="replace"))] * len(requests)
    answer = json.loads(done.stdout)
    return [Formatted(**page, work_faults=answer["faults"] or {}) for page in answer["pages"]]
