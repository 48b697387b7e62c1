"""What evaluating one essay yields. Plain data, because it crosses between processes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from workings.problems import Location, Problem
from workings.read.references import Reference
from workings.read.sentences import SLOT

# What changed in a record (nothing, for a single value), what it was, and what it is.
Difference = tuple[str, str, str]
# A module, and a name as an essay writes it, such as ("macros.shop", "shop.RATE").
SourceKey = tuple[str, str]
TYPED = "typed"


class ValueSource(Enum):
    # The essay's own text, which no change to Python or data can alter.
    LITERAL = auto()
    # An expression that names the site's Python, settings or front matter.
    PYTHON = auto()
    # The same, in a cell of an explorer.
    EXPLORER = auto()
    # Anything else, such as a hook, or a name like `ns.total` that means what the essay last set.
    INDIRECT = auto()


@dataclass
class Fragment:
    """A piece of the page that Markdown must not touch."""

    html: str
    # The same as plain text, for titles, attributes and search.
    text: str = ""
    # The id of the card that explains it, if it is a computed number.
    card: str = ""
    location: Location | None = None
    # Cross-references and citations are written once every page is known.
    reference: Reference | None = None
    # Whether Markdown put it in an attribute, where it has become its text.
    is_attribute: bool = False
    # How it is written in maths, if it is a SymPy expression.
    tex: str = ""

    @property
    def literal(self) -> str:
        """The text for an attribute or a script, which read no true minus sign."""
        return re.sub(r"^−(?=\d)", "-", self.text)


@dataclass(slots=True)
class Record:
    """One thing that readers were shown, as the ledger holds it."""

    # One of: value, if, for, table, figure, game.
    kind: str
    # The expression, with each name replaced by what it stands for; or an exhibit's id.
    key: str
    # A filter such as "pct(1)", or a table's filter for each column.
    format: Any
    shown: Any
    # For a value, TYPED if the essay spells it out. For an `if`, the words that it chose. For a
    # `for`, a digest of its items if they are typed. For an exhibit, its expression.
    detail: str = ""
    rows: list[Any] = field(default_factory=list)
    # Which slot of its sentence it fills, if it fills one.
    slot: int | None = None

    @property
    def is_typed(self) -> bool:
        return self.kind == "value" and self.detail == TYPED

    @property
    def fills_slot(self) -> bool:
        return self.kind == "value" and self.slot is not None

    @property
    def is_claim(self) -> bool:
        return self.kind == "value" and self.format.startswith(("quoted(", "says("))


@dataclass(eq=False, slots=True)
class Sentence:
    """One showing of a sentence, with a slot in its words for each value."""

    words: str
    records: list[Record] = field(default_factory=list)
    # The state of the explorer's cell that shows it, if one does.
    cell: str = ""
    # Whether a loop or a macro has shown the same typed sentence before.
    is_repeat: bool = False

    @property
    def subject(self) -> str:
        """The words with their typed values filled in, such as a name from a typed list."""
        typed = {r.slot: r.shown for r in self.records if r.is_typed}
        return self.filled(typed, SLOT) if typed else self.words

    def filled(self, texts: Mapping[int | None, str], otherwise: str = "…") -> str:
        if not texts:
            return self.words.replace(SLOT, otherwise)
        first, *rest = self.words.split(SLOT)
        return first + "".join(texts.get(slot, otherwise) + part for slot, part in enumerate(rest))


@dataclass(eq=False, slots=True)
class Entry:
    """A record that this build computed, with the unrounded value behind it."""

    record: Record
    # For an `if`, the words of the branches that it passed over.
    raw: Any
    location: Location
    # The fragment that shows it, if one does.
    fragment: int | None = None
    source: ValueSource = ValueSource.PYTHON
    sentence: Sentence = field(init=False)


@dataclass(frozen=True)
class Target:
    """Something that a cross-reference can lead to."""

    id: str
    # Such as "Figure 2", and "2". A section has no label.
    label: str
    location: Location
    number: str = ""
    # Whether other pages may use the same id.
    is_local: bool = False


@dataclass
class Listing:
    """The source of one function, class or constant."""

    source: str
    # The other listings that it uses, by the way it spells them.
    links: dict[str, SourceKey] = field(default_factory=dict)
    # A constant's value, if that is a plain number.
    value: str = ""


@dataclass
class PageResult:
    markdown: str = ""
    language: str = "en"
    # The page's title and description, where they hold macros or maths.
    labels: dict[str, str] = field(default_factory=dict)
    fragments: list[Fragment] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    # The page as the ledger holds it, and as its file there. Its records are the entries'.
    sentences: list[Sentence] = field(default_factory=list)
    ledger_file: str = ""
    problems: list[Problem] = field(default_factory=list)
    # The keys of values whose `quoted` or `says` was false.
    refuted: set[str] = field(default_factory=set)
    targets: list[Target] = field(default_factory=list)
    # The cards of the closing list, as HTML, under each heading.
    cards: dict[str, list[str]] = field(default_factory=dict)
    # Downloads, by their path in the site.
    files: dict[str, str] = field(default_factory=dict)
    # The source of each function and constant that is published.
    sources: dict[SourceKey, Listing] = field(default_factory=dict)
    maths: str = ""
    # Whether main.py has an `on_post_build`, which must run where the site is written.
    runs_after_build: bool = False
    timings: list[tuple[float, Location, str]] = field(default_factory=list)
    # A stamp of each Markdown file included.
    includes: dict[str, object] = field(default_factory=dict)
    # Where the essay's text holds prose that no value can depend on.
    plain_prose: list[tuple[int, int]] = field(default_factory=list)

    @property
    def complete(self) -> bool:
        """Whether every macro gave a value, so that an entry not seen is truly gone."""
        return not any(problem.kind in ("error", "claim") for problem in self.problems)
