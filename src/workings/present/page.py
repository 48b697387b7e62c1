"""Present one evaluated essay: turn each output into HTML, a card and an entry for the ledger."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

from workings import placeholders
from workings.evaluate.evaluation import Evaluation
from workings.evaluate.outputs import (
    BlockEnd,
    BlockStart,
    CellEnd,
    CellStart,
    Exhibited,
    Failure,
    Markup,
    Origin,
    Output,
    Value,
    Watched,
)
from workings.evaluate.vocabulary import Vocabulary
from workings.languages import say, speaking
from workings.present import cards
from workings.present.blocks import BLOCKS, explorer
from workings.present.builder import PageBuilder
from workings.present.description import description_labels
from workings.present.exhibits import EXHIBITS
from workings.present.exhibits.exhibit import Exhibit
from workings.present.markup import MarkupWriter
from workings.present.outline import Placed, outline
from workings.problems import Problem, Refusal
from workings.read.references import Citation, Reference
from workings.results import Entry, Fragment, PageResult, Record

VOCABULARY = Vocabulary(BLOCKS, EXHIBITS)
_PRINTED = re.compile(f"{placeholders.MATHS.pattern}|{placeholders.OUTPUT.pattern}", re.DOTALL)


def present(evaluation: Evaluation, *, root: str, seed: int) -> PageResult:
    """`root` leads from the page's address to the site's root."""
    with speaking(evaluation.language):
        return _result(evaluation, root, seed)


def _result(evaluation: Evaluation, root: str, seed: int) -> PageResult:
    result = PageResult(
        language=evaluation.language,
        problems=evaluation.problems,
        refuted=evaluation.refuted,
        sources=evaluation.sources,
        includes=evaluation.includes,
        plain_prose=evaluation.plain_prose,
        timings=evaluation.timings,
        runs_after_build=evaluation.runs_after_build,
    )
    builder = PageBuilder(result, root=root, seed=seed)
    presenter = _Presenter(evaluation, builder)
    builder.finish = presenter.finished
    labels = {key: presenter.finished(text) for key, text in evaluation.labels.items()}
    result.labels = {key: builder.plain(text) for key, text in labels.items()}
    result.labels |= description_labels(labels.get("description", ""), result.fragments)
    result.markdown = presenter.markup.typed_exhibits.arrange(
        presenter.finished(evaluation.markdown)
    )
    entries = list(presenter.entries())
    result.entries = [placed.entry for placed in entries]
    result.sentences = outline(evaluation.sentences, entries)
    for given in evaluation.givens:
        builder.card(cards.PREMISES, given, Origin(""))
    return result


class _Presenter:
    def __init__(self, evaluation: Evaluation, builder: PageBuilder) -> None:
        self.evaluation = evaluation
        self.builder = builder
        self.markup = MarkupWriter(builder, evaluation.outputs)
        self._presented: dict[int, str] = {}
        self._entries: dict[int, list[Entry]] = {}
        self._closings: list[str] = []
        self._source_links: dict[str, str] = {}

    def finished(self, markdown: str) -> str:
        """The text with fragments in place of its outputs and formulas."""
        return self.markup.with_code(self._resolved(markdown))

    def _resolved(self, markdown: str) -> str:
        return _PRINTED.sub(self._printed, markdown)

    def _printed(self, found: re.Match[str]) -> str:
        """Markup is written each time that the page shows it, so that a doubled id is seen."""
        index = int(found[1] or found[3])
        output = self.evaluation.outputs[index]
        if isinstance(output, Markup):
            return self.markup.present(index, output, self._resolved(found[2] or ""))
        return self._presented_output(index)

    def _presented_output(self, index: int) -> str:
        """Outputs are presented as the page reaches them, so one that is never printed is not."""
        if index not in self._presented:
            output, builder = self.evaluation.outputs[index], self.builder
            outer, builder.entries = builder.entries, self._entries.setdefault(index, [])
            try:
                markdown = self._present(output)
            except Refusal as refusal:
                markdown = builder.report(Problem(output.at.location, str(refusal)))
            builder.entries = outer
            self._presented[index] = self._resolved(markdown)
        return self._presented[index]

    def entries(self) -> Iterator[Placed]:
        """What the page shows and what decided that, in the order that the tags ran."""
        cell, retold = "", self._retold()
        for index, output in enumerate(self.evaluation.outputs):
            entries, place = self._entries.get(index, []), output.at.place
            if isinstance(output, CellStart | CellEnd):
                cell = output.cell.state if isinstance(output, CellStart) else ""
            elif isinstance(output, Watched):
                entries = [_entry(output, "", output.passed_over or output.shown)]
            elif isinstance(output, Value) and output.watched and index in retold:
                entries = entries or [_entry(output.watched, output.format, output.raw)]
            for entry in entries:
                assert place is not None
                if isinstance(output, Exhibited):
                    entry.record.slot = place.slot
                yield Placed(entry, place, cell)

    def _retold(self) -> set[int]:
        """The outputs that reach readers inside others. Each comes before those that repeat it."""
        retold = set(self.evaluation.retold)
        for index, output in reversed(list(enumerate(self.evaluation.outputs))):
            is_shown = index in self._presented or index in retold
            watched = output.watched if isinstance(output, Value) and is_shown else output
            if isinstance(watched, Watched):
                retold.update(watched.retells)
        return retold

    def _present(self, output: Output) -> str:
        builder, at = self.builder, output.at
        match output:
            case Value():
                return self._value(output)
            case Exhibited(_, Exhibit() as exhibit, origin, prose):
                read = partial(self.evaluation.read, at)
                return replace(exhibit, **prose).place(builder, origin, at, read)
            case BlockStart():
                self._closings.append("")
                opening, self._closings[-1] = BLOCKS[output.name](output, builder)
                return builder.block(*opening)
            case BlockEnd():
                return builder.block(self._closings.pop())
            case CellStart(_, cell):
                return builder.block(explorer.open_cell(cell, builder))
            case CellEnd():
                return builder.block(explorer.close_cell(builder))
            case Failure(_, problem):
                return builder.error(problem)
        return ""

    def _value(self, value: Value) -> str:
        card = self._card(value) if value.has_card else ""
        if value.watched:
            entry = _entry(value.watched, value.format, value.raw)
            entry.fragment = len(self.builder.result.fragments)
            self.builder.entries.append(entry)
        return self.builder.text(value.text, card, value.tex)

    def _card(self, value: Value) -> str:
        if value.cited:
            facts = {say("Reported by"): self._source_link(value)}
            return self.builder.card(cards.CITED, value.text, Origin(""), facts=facts)
        facts = {}
        if value.format.startswith("says("):
            facts[say("Checked by")] = f"<code>{escape(value.format)}</code>"
        heading = cards.NUMBERS if value.origin.calls else cards.PREMISES
        return self.builder.card(heading, value.text, value.origin, value.raw, facts)

    def _source_link(self, value: Value) -> str:
        """Each use is a reference, to be checked at its own line. One link serves every card."""
        reference = Reference(f"@{value.cited}", citations=(Citation(value.cited),), narrative=True)
        link = self.builder.add(Fragment("", location=value.at.location, reference=reference))
        return self._source_links.setdefault(value.cited, link)


def _entry(watched: Watched, format: str, raw: Any) -> Entry:
    at = watched.at
    slot = at.place.slot if at.place and watched.fills_slot else None
    record = Record(watched.kind, watched.key, format, watched.shown, watched.detail, slot=slot)
    return Entry(record, raw, at.location, source=watched.source)
