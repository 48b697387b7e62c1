"""Split references.bib into entries. An entry's faults matter only once it is cited."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from workings.problems import nearest
from workings.read.source import Unreadable, read_text

FILE_NAME = "references.bib"
_MOST_BYTES = 30_000_000

# Reference managers keep private notes in these fields, which are never read or published.
_PRIVATE = re.compile(
    r"abstract|annot(?:e|ation)|comments?(?:-.*)?|file|groups|keywords?|local-url|owner|review"
    r"|timestamp|(?:bdsk|date|mendeley)-.*|_\S*|\S*[+:.]\S*"
)
# Fields whose values are the keys of entries to inherit from.
PARENT_FIELDS = ("crossref", "xdata")
_NAMES = ("author", "editor", "translator")
_NAME_SUFFIX = re.compile(r"\s*(?:[JS]n?r|[IVX]+|\d\w\w|Ph\.?D|M\.?D|)\.?\s*", re.I)
_BRACED = re.compile(r"\{[^{}]*\}")


@dataclass
class Entry:
    key: str
    line: int
    kind: str = "misc"
    # Each field's TeX, with abbreviations written out.
    fields: dict[str, str] = field(default_factory=dict)
    fault: Unreadable | None = None


@dataclass
class Bibliography:
    # The entries for each key in lower case. There are several where a key is doubled.
    entries: dict[str, list[Entry]] = field(default_factory=dict)
    # The TeX of every @preamble, which may define commands.
    preamble: str = ""

    def __contains__(self, key: object) -> bool:
        return str(key).casefold() in self.entries

    def keys(self) -> list[str]:
        return [entry.key for entries in self.entries.values() for entry in entries]

    def suggestion(self, key: str) -> str:
        return nearest(key, self.keys())

    def entry(self, key: str) -> Entry:
        """The one sound entry with this key, in this case if the file has it in several."""
        alike = self.entries[key.casefold()]
        first, *others = [entry for entry in alike if entry.key == key] or alike
        for entry in (first, *others):
            if entry.fault:
                raise entry.fault
            if entry.fields != first.fields:
                raise Unreadable(
                    f"the key `{key}` is repeated: a different entry has it at line {first.line}."
                    "\nDelete one, or give it another key.",
                    entry.line,
                )
        return first

    def with_ancestors(self, entry: Entry) -> list[Entry]:
        """The entry, then those that it inherits fields from."""
        family = [entry]
        for child in family:
            for key in keys_in(",".join(child.fields.get(name, "") for name in PARENT_FIELDS)):
                if key in self:
                    family += [parent for parent in [self.entry(key)] if parent not in family]
                # DBLP gives an entry that is whole, and a `crossref` to another besides.
                elif "booktitle" not in child.fields:
                    message = f"`{child.key}` takes fields from `{key}`, which is not in this file."
                    raise Unreadable(message + self.suggestion(key), child.line)
        return family


_NO_FILE = Bibliography()


def keys_in(value: str) -> list[str]:
    return re.findall(r"[^\s,]+", value)


def read_bibliography(file: Path) -> Bibliography:
    return _parsed(read_text(file, _MOST_BYTES)) if file.exists() else _NO_FILE


@lru_cache(maxsize=1)
def _parsed(text: str) -> Bibliography:
    from bibtexparser import model
    from bibtexparser.entrypoint import parse_string

    # bibtexparser logs the faults of entries that nobody cites.
    logging.getLogger("bibtexparser").setLevel(logging.ERROR)
    bibliography = Bibliography()
    abbreviations: dict[str, str] = {}
    for found in parse_string(_without_comments(text), parse_stack=[]).blocks:
        block: Any = found
        while getattr(block, "ignore_error_block", None):
            block = block.ignore_error_block
        if isinstance(block, model.String | model.Preamble):
            value = "".join(part or "" for _, part in _terms(block.value, abbreviations))
            if isinstance(block, model.String):
                abbreviations[block.key.lower()] = value
            else:
                bibliography.preamble += value
        elif isinstance(block, model.Entry | model.ParsingFailedBlock):
            entry = _entry(block, abbreviations) if hasattr(block, "fields") else _broken(block)
            for key in {entry.key, *keys_in(entry.fields.get("ids", ""))}:
                bibliography.entries.setdefault(key.casefold(), []).append(entry)
    return bibliography


def _without_comments(text: str) -> str:
    """BibTeX has no comment sign, but people write one and Biber honours it."""
    return re.sub(r"""(?m)^[ \t]*%.*|(?<=[}"\d],)[ \t]*%[^{}\n]*$""", "", text)


def _broken(block: Any) -> Entry:
    key = re.split(r"[\s,]", re.sub(r"^[^{(]*[{(]\s*", "", block.raw))[0]
    line = block.start_line + 1
    cause = getattr(block.error, "abort_reason", block.error)
    return Entry(key, line, fault=Unreadable(f"`{key}` is not valid BibTeX.\n{cause}", line))


def _entry(block: Any, abbreviations: dict[str, str]) -> Entry:
    entry = Entry(block.key, block.start_line + 1, block.entry_type.lower())
    for found in block.fields:
        name = found.key.lower()
        if _PRIVATE.fullmatch(name):
            continue
        terms = list(_terms(found.value, abbreviations))
        value = " ".join("".join(typed if tex is None else tex for typed, tex in terms).split())
        unknown = [typed for typed, tex in terms if tex is None and name != "month"]
        if not re.fullmatch(r"[\w-]+", name):
            name, cause = "text", f"has `{' '.join(name.split())}` where a field's name should be."
        elif any("=" in typed for typed in unknown):
            cause = "runs on into the next field.\nEnd it with a comma."
        elif unknown:
            cause = (
                f"uses `{unknown[0]}`, which no @string defines.\nIf it is text, put it in braces."
            )
        elif value and entry.fields.setdefault(name, value) != value:
            cause = "is given twice.\nKeep one."
        elif name in _NAMES and _has_commas_between_names(value):
            cause = "has commas between names.\nWrite `and` there, or braces around one long name."
        else:
            continue
        entry.fault = Unreadable(f"the {name} of `{entry.key}` {cause}", found.start_line + 1)
    return entry


def _terms(value: str, abbreviations: dict[str, str]) -> Iterator[tuple[str, str | None]]:
    """Each part of `"a" # b # {c}` as typed, and its TeX. An undefined abbreviation has none."""
    depth, start, quoted = 0, 0, False
    for mark in re.finditer(r'\\.|[{}"#]|\Z', value):
        depth += {"{": 1, "}": -1}.get(mark[0], 0)
        quoted ^= mark[0] == '"' and not depth
        if not mark[0] or (mark[0] == "#" and not depth and not quoted):
            typed, start = value[start : mark.start()].strip(), mark.end()
            if re.fullmatch(r'\{.*\}|".*"', typed, re.S) and not _runs_on(typed):
                yield typed, typed[1:-1]
            elif re.fullmatch(r"\d*", typed):
                yield typed, typed
            else:
                yield typed, abbreviations.get(typed.lower())


def _runs_on(typed: str) -> bool:
    """Whether a missing comma has joined two fields: `{A} year = {2020}`."""
    return bool(re.search(r'[}"]\s+[\w-]+\s*=\s*[{"]', typed))


def _has_commas_between_names(names: str) -> bool:
    while _BRACED.search(names):
        names = _BRACED.sub("X", names)
    for name in re.split(r"(?i)\sand\s", names):
        _, *rest = name.split(",")
        if "=" not in name and sum(not _NAME_SUFFIX.fullmatch(part) for part in rest) > 1:
            return True
    return False
