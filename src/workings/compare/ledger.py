"""numbers.lock: a folder with a section for each site that is built here, and a file a page."""

import platform
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from importlib import metadata
from pathlib import Path, PurePosixPath
from typing import TypeVar

from workings.compare.corrections import Correction, read_correction
from workings.compare.format_1 import as_sentences, read_format_1
from workings.compare.page_file import RESTORE, read_page, sides_of, write_page
from workings.compare.review import Pages
from workings.problems import Problem
from workings.read.source import Unreadable
from workings.results import PageResult

T = TypeVar("T")

FILE_NAME = "numbers.lock"
MAIN_SECTION = "pages"
# A format 1 ledger waits under this name for the main site, if another config migrated first.
FORMAT_1 = "format-1"
USUAL_CONFIGS = ("mkdocs.yml", "properdocs.yml", "mkdocs.yaml", "properdocs.yaml")
_PAGE, _CORRECTIONS, _VERSIONS = ".lock", "corrections", "versions.txt"

# The text of each file by its path under numbers.lock. A format 1 ledger is the file "".
Files = Mapping[str, str]


class Damaged(Exception):
    def __init__(self, path: str, error: Unreadable) -> None:
        problem = error.problem(PurePosixPath(FILE_NAME, path).as_posix())
        self.problem = Problem(problem.location, problem.message, "ledger")


@dataclass
class Ledger:
    """One section of the ledger."""

    pages: Pages = field(default_factory=dict)
    corrections: list[Correction] = field(default_factory=list)
    # The versions of Python and libraries under which a change was last accepted.
    versions: str = ""
    is_format_1: bool = False

    def files(self, section: str, results: Mapping[str, PageResult]) -> dict[str, str]:
        """`results` have their own sentences written out already."""
        written = {id(result.sentences): result.ledger_file for result in results.values()}
        files = {
            page + _PAGE: written.get(id(sentences)) or write_page(sentences)
            for page, sentences in self.pages.items()
        }
        files |= {f"{_CORRECTIONS}/{each.file_name}": each.text for each in self.corrections}
        files[_VERSIONS] = f"{self.versions or running_versions()}\n"
        return {f"{section}/{path}": text for path, text in files.items()}


def section_of(config_file: str, language: str = "") -> str:
    """Two configs in one folder keep separate entries, and so do the languages of one site."""
    name = MAIN_SECTION if config_file in USUAL_CONFIGS else config_file
    return f"{name}@{language}" if language else name


def is_renamed(old: str, new: str, root: Path) -> bool:
    """Whether the config of the section `old` is gone, so that `new` may be its new name."""
    config, _, language = old.partition("@")
    files = USUAL_CONFIGS if config == MAIN_SECTION else [config]
    return language == new.partition("@")[2] and not any((root / file).exists() for file in files)


def page_path(section: str, page: str) -> str:
    return f"{section}/{page}{_PAGE}"


def running_versions() -> str:
    python = ".".join(platform.python_version_tuple()[:2])
    numpy, matplotlib = map(metadata.version, ("numpy", "matplotlib"))
    return f"Python {python}, NumPy {numpy} and matplotlib {matplotlib}"


def read_files(root: Path) -> dict[str, str]:
    ledger = root / FILE_NAME
    files, start = {}, len(ledger.as_posix()) + 1
    for file in sorted(ledger.rglob("*"), key=str) if ledger.is_dir() else [ledger]:
        path = file.as_posix()[start:]
        if is_ours(path) and file.is_file():
            try:
                files[path] = file.read_text(encoding="utf-8-sig")
            except (OSError, UnicodeDecodeError) as error:
                cause = Unreadable(f"the ledger cannot be read: {error}.\n{RESTORE}")
                raise Damaged(path, cause) from None
    return files


def is_ours(path: str) -> bool:
    """Editors, merge tools and file managers leave files of their own in folders."""
    name = path.rpartition("/")[2]
    return name in ("", FORMAT_1, _VERSIONS) or name.endswith((_PAGE, ".json"))


def sides(files: Files) -> list[Files]:
    """The files as each side of a merge has them, or as they are if there is no conflict."""
    split = {path: sides_of(text) for path, text in files.items()}
    ours, theirs = ({path: texts[side] for path, texts in split.items()} for side in (0, -1))
    return [ours] if ours == theirs else [ours, theirs]


def read_section(files: Files, section: str, results: Mapping[str, PageResult]) -> Ledger:
    """A file that a result would write again is not parsed, but given that result's sentences.

    `results` also serve to arrange a format 1 ledger, which does not know its sentences.
    """
    ledger = Ledger()
    own = {path: text for path, text in files.items() if path.startswith(f"{section}/")}
    for path, text in own.items():
        name = path.removeprefix(f"{section}/")
        if name.endswith(_PAGE):
            result = results.get(page := name.removesuffix(_PAGE))
            if result and text and result.ledger_file == text:
                ledger.pages[page] = result.sentences
            else:
                ledger.pages[page] = _parsed(_read_page, path, text)
        elif name.startswith(f"{_CORRECTIONS}/"):
            ledger.corrections.append(_parsed(read_correction, path, text))
        elif name == _VERSIONS:
            ledger.versions = sides_of(text)[0].strip()
    for path in ("", FORMAT_1):
        if path in files and not own:
            pages = _parsed(read_format_1, path, files[path])
            if section != MAIN_SECTION:
                pages = {page: records for page, records in pages.items() if page in results}
            ledger.pages, ledger.is_format_1 = as_sentences(pages, results), True
    return ledger


# A preview reads the ledger again after every edit.
_read_page = lru_cache(maxsize=4096)(read_page)


def _parsed(read: Callable[[str], T], path: str, text: str) -> T:
    try:
        return read(text)
    except Unreadable as error:
        raise Damaged(path, error) from None
