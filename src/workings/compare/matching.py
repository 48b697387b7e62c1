"""The records and entries that the rules have yet to pair, and the changes found so far."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from workings.compare.differences import differences
from workings.compare.labels import labels_of
from workings.languages import speaking
from workings.results import Difference, Entry, PageResult, Record, Sentence

T = TypeVar("T")
# Pages that were removed, and pages that are new, may be one another under other names.
RENAMED = ""


@dataclass(eq=False, slots=True)
class Old:
    page: str
    sentence: Sentence
    record: Record


@dataclass(eq=False, slots=True)
class New(Old):
    entry: Entry


@dataclass(frozen=True)
class Change:
    old: Old
    new: New
    differences: list[Difference]

    @property
    def page(self) -> str:
        return self.new.page

    @property
    def entry(self) -> Entry:
        return self.new.entry


class Matching:
    def __init__(self, ledger: Mapping[str, list[Sentence]], results: Mapping[str, PageResult]):
        self.results = results
        refuted = {key for result in results.values() for key in result.refuted}
        # A page that the ledger holds to the letter leaves nothing for the rules to pair.
        same = {page for page, result in results.items() if ledger.get(page) is result.sentences}
        before = {page: sentences for page, sentences in ledger.items() if page not in same}
        after = {page: result for page, result in results.items() if page not in same}
        # A false claim has a problem of its own, and its record makes way for the mended one.
        self.all_old = [
            Old(page, sentence, record)
            for page, sentences in before.items()
            for sentence in sentences
            for record in sentence.records
            if not (record.key in refuted and record.is_claim)
        ]
        self.all_new = [
            New(page, entry.sentence, entry.record, entry)
            for page, result in after.items()
            for entry in result.entries
        ]
        self.labels: dict[Sentence, str] = {}
        for sentences in (*before.values(), *(result.sentences for result in after.values())):
            self.labels |= labels_of(sentences)
        # Dicts keep the page's order, which sets would lose.
        self.old = dict.fromkeys(self.all_old)
        self.new = dict.fromkeys(self.all_new)
        self.pairs: dict[New, Old] = {}
        self.changes: dict[New, Change] = {}
        self.recorded_pages = ledger.keys()
        self._ledger = ledger

    def differences(self, old: Old, new: New) -> list[Difference]:
        if old.record == new.record:
            return []
        with speaking(self.results[new.page].language):
            return differences(old.record, new.entry)

    def pair(self, old: Old, new: New, found: list[Difference] | None = None) -> None:
        self.old.pop(old, None)
        self.new.pop(new, None)
        self.pairs[new] = old
        if found := self.differences(old, new) if found is None else found:
            self.changes[new] = Change(old, new, found)

    def pair_by(
        self, identify: Callable[[Old], Hashable], differences: list[Difference] | None = None
    ) -> None:
        """Pair those with the same identity, in order. A false identity pairs with nothing."""
        if not (self.old and self.new):
            return
        waiting = grouped(self.old, identify)
        for new in list(self.new):
            if olds := waiting.get(identify(new)):
                self.pair(olds.popleft(), new, differences)

    def successors(self) -> dict[str, str]:
        """For each page that was removed, the page that has the most of its records and prose."""
        removed = self.recorded_pages - self.results.keys()
        if not removed:
            return {}
        moves = Counter((old.page, new.page) for new, old in self.pairs.items())
        holders: dict[str, set[str]] = defaultdict(set)
        for page, result in self.results.items():
            for sentence in result.sentences:
                holders[sentence.words].add(page)
        for page in sorted(removed):
            for sentence in self._ledger[page]:
                # Words that stand on several pages, or on one that is not new, point nowhere.
                pages = holders[sentence.words]
                if sentence.words and len(pages) == 1 and pages - self.recorded_pages:
                    moves[page, min(pages)] += 1
        return dict(move for move, _ in reversed(moves.most_common()) if move[0] in removed)

    def homes(self) -> list[Callable[[Old], str]]:
        """Ways to name a page alike before and after it was renamed, split or joined."""
        successors = self.successors()
        stayed = self.results.keys() & self.recorded_pages
        lasting = stayed | set(successors.values())

        def renamed(item: Old) -> str:
            return item.page if item.page in lasting else successors.get(item.page, RENAMED)

        def split(item: Old) -> str:
            return item.page if item.page in lasting else RENAMED

        def joined(item: Old) -> str:
            return item.page if item.page in stayed or item.page in successors else RENAMED

        return [renamed, split, joined] if self.recorded_pages - stayed else [renamed]


def grouped(items: Iterable[T], identify: Callable[[T], Hashable]) -> dict[Hashable, deque[T]]:
    groups: dict[Hashable, deque[T]] = defaultdict(deque)
    for item in items:
        if identity := identify(item):
            groups[identity].append(item)
    return groups
