"""Decide what changed since the ledger was written, and what the ledger should hold next."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import cache, cached_property

from workings.compare.matching import Change, Matching, New, Old, grouped
from workings.compare.rewording import is_reworded
from workings.compare.rules import RULES
from workings.figures.summary.comparison import is_current
from workings.read.sentences import SLOT
from workings.results import PageResult, Record, Sentence, ValueSource

# The sentences of each page, by its path under docs/.
Pages = dict[str, list[Sentence]]
# Gives the text of each page that exists but was not evaluated.
Drafts = Mapping[str, Callable[[], str]]


class Review:
    def __init__(self, recorded: Pages, results: Mapping[str, PageResult], drafts: Drafts) -> None:
        self._recorded, self._results, self._drafts = recorded, results, drafts
        matching = Matching(
            {page: held for page, held in recorded.items() if page not in drafts}, results
        )
        for rule in RULES:
            rule(matching)
        self._matching = matching
        self.successors = matching.successors()
        self.changes: list[Change] = [
            matching.changes[n] for n in matching.all_new if n in matching.changes
        ]
        self.added: list[New] = list(matching.new)
        # Records that are not shown now, by the page that keeps them in case they return.
        self._kept = grouped(matching.old, self._keeper())
        kept = {old for olds in self._kept.values() for old in olds}
        self.dropped: list[Old] = [old for old in matching.old if old not in kept]

    @cached_property
    def unrecorded(self) -> list[New]:
        """What the ledger does not guard yet."""
        matching = self._matching
        # A further use of a recorded value is guarded by the first.
        known = {(new.page, new.record.key, str(new.record.shown)) for new in matching.pairs}
        return [
            new
            for new in matching.all_new
            if new.entry.source is not ValueSource.LITERAL
            and new not in matching.changes
            and (
                _is_outdated(matching.pairs[new].record, new.record)
                if new in matching.pairs
                else new.record.rows
                or (new.page, new.record.key, str(new.record.shown)) not in known
            )
        ]

    def _keeper(self) -> Callable[[Old], str]:
        is_whole = all(result.complete for result in self._results.values())
        texts = cache(
            lambda: {page: " ".join(text().split()) for page, text in self._drafts.items()}
        )

        def keeper(old: Old) -> str:
            # A draft is not evaluated, so it is only searched for the sentence's words.
            words = [word for word in old.sentence.words.replace(SLOT, " ").split() if word != "/"]
            words += [old.record.key.partition(" [")[0]] if old.record.rows else []
            for draft, text in texts().items():
                if words and all(word in text for word in words):
                    return draft
            return "" if is_whole else old.page

        return keeper

    def pages(self, declined: Collection[Change] = ()) -> Pages:
        """The ledger with every change accepted but these, which keep their old records."""
        # By page, the records that take the place of new ones.
        records: dict[str, dict[int, Record]] = defaultdict(dict)
        for new, old in self._matching.pairs.items():
            # A figure that is the same within tolerance makes no noise in a diff.
            if new.record.kind == "figure" and is_current(old.record.rows, new.record.rows):
                records[new.page][id(new.record)] = replace(new.record, rows=old.record.rows)
        for change in self.changes:
            records[change.page].pop(id(change.new.record), None)
        for change in declined:
            record = change.new.record
            records[change.page][id(record)] = replace(change.old.record, slot=record.slot)
        pages = {page: held for page, held in self._recorded.items() if page in self._drafts}
        pages |= {page: result.sentences for page, result in self._results.items()}
        for page, instead in records.items():
            pages[page] = [
                replace(sentence, records=[instead.get(id(r), r) for r in sentence.records])
                for sentence in pages[page]
            ]
        for keeper, olds in self._kept.items():
            pages[str(keeper)] = pages.get(str(keeper), []) + [
                replace(same[0].sentence, records=[old.record for old in same])
                for same in grouped(olds, lambda old: old.sentence).values()
            ]
        return pages


def _is_outdated(old: Record, new: Record) -> bool:
    """Whether a record that still agrees with the page would miss some later change to it."""
    if new.kind == "figure":
        return not is_current(old.rows, new.rows)
    is_other = (old.shown, old.rows) != (new.shown, new.rows)
    return is_other and new.kind != "if" and not is_reworded(old, new)
