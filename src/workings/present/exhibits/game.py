"""A step-through game over runs that the build dealt."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from html import escape
from itertools import islice

from workings import limits
from workings.evaluate.outputs import Origin, Position
from workings.formats.kinds import is_truth_value
from workings.languages import say
from workings.present import cards
from workings.present.builder import PageBuilder
from workings.present.exhibits.exhibit import Exhibit, checked_id, figcaption
from workings.present.tables.data import TableData, table_data
from workings.present.tables.html import ReadMarkdown, scroll_box, table_parts
from workings.problems import Refusal
from workings.results import Record
from workings.values import Markdown

_RUN = (
    "A run is a dict of `truth` (text, revealed at the end), `effect` (True if there is one to "
    "find), `rule` (True if the fixed rule calls a winner) and `steps` (a table, a row a step). "
    'With `winners=["A", "B"]`, `effect` and `rule` are each a winner\'s name, or False.'
)


@dataclass(frozen=True)
class Run:
    truth: str
    # `effect` and `rule` are False for no winner, and else True or the winner's name.
    effect: bool | str
    rule: bool | str
    steps: TableData


@dataclass(frozen=True)
class Game(Exhibit):
    runs: list[Run]
    # What one step is called, and who follows the fixed rule.
    step: str
    rival: str
    winners: list[str]

    def place(self, builder: PageBuilder, origin: Origin, at: Position, read: ReadMarkdown) -> str:
        first = self.runs[0].steps
        dealt = [
            {"truth": run.truth, "effect": run.effect, "rule": run.rule, "steps": run.steps.shown}
            for run in self.runs
        ]
        content = json.dumps(dealt, ensure_ascii=False, separators=(",", ":"))
        address = self._download(builder, f"game-{self.id}.json", content)
        card = builder.card(cards.EXHIBITS, say("The game's runs"), origin)
        opening = replace(first, raw=first.raw[:1], shown=first.shown[:1])
        opening_step = table_parts(opening, read, self._widest_step())
        # Thousands of cells would drown the ledger, so each run's steps stand as a digest.
        rows = [
            [run.truth, run.effect, run.rule, digest_of_steps(run.steps.columns, run.steps.shown)]
            for run in self.runs
        ]
        columns = ["truth", "effect", "rule", "steps"]
        steps = [
            (Record("table", "", data.formats, data.columns, rows=data.shown), data.raw)
            for data in (run.steps for run in self.runs)
        ]
        record = Record("game", self.id, first.formats, columns, origin.expression, rows)
        builder.record(record, steps, at.location)
        return builder.block(
            f'<figure class="wk-game" id="game-{self.id}" data-card="{card}" data-runs="{address}" '
            f'data-count="{len(self.runs)}" data-steps="{len(first.shown)}" '
            f'data-winners="{escape(json.dumps(self.winners))}" data-digest="{_digest(content)}" '
            f'data-step="{escape(self.step)}" data-rival="{escape(self.rival)}">',
            *figcaption("", self.caption, tools=""),
            scroll_box(say("Steps")),
            *opening_step,
            f'</div><p class="wk-game-still">{say("Playing on from here needs JavaScript.")}</p>'
            "</figure>",
        )

    def _widest_step(self) -> str:
        """An unseen row that holds each column at its full width while the steps are played."""
        columns = zip(*(step for run in self.runs for step in run.steps.shown), strict=True)
        widest = (re.sub(r"\d", "0", max(column, key=len)) for column in columns)
        cells = "".join(f'<td data-pad="{escape(text)}"></td>' for text in widest)
        return f"<tfoot><tr>{cells}</tr></tfoot>"


def game(
    runs: object,
    *,
    id: str,
    caption: str = "",
    formats: object = None,
    step: str = "",
    rival: str = "",
    winners: object = (),
) -> Game:
    names = _winners(winners)
    listed = list(islice(runs, limits.GAME_RUNS + 1)) if isinstance(runs, Iterable) else []
    limits.within(len(listed), limits.GAME_RUNS, "too many runs in a game", "Deal fewer.")
    dealt = [_run(run, formats, names) for run in listed]
    if not dealt or any(run.steps.columns != dealt[0].steps.columns for run in dealt):
        raise Refusal(f"a game takes a list of runs whose steps have the same columns.\n{_RUN}")
    step, rival = str(step) or say("step"), str(rival) or say("The fixed rule")
    return Game(checked_id(id), caption, dealt, step, rival, names)


def _winners(given: object) -> list[str]:
    if isinstance(given, list | tuple):
        names = [str(name) for name in given if isinstance(name, str) and name]
        if len(set(names)) == len(given):
            return names
    raise Refusal('`winners` takes a list of different names, as in `winners=["A", "B"]`.')


def _outcome(given: object, winners: list[str]) -> bool | str:
    if isinstance(given, str) and given in winners:
        return str(given)
    if is_truth_value(given) and not (given and winners):
        return bool(given)
    allowed = ", ".join(f'"{name}"' for name in winners) or "True"
    raise Refusal(
        f"a run's `effect` or `rule` is {given!r}, and must be {allowed} or False.\n{_RUN}"
    )


def _run(run: object, formats: object, winners: list[str]) -> Run:
    if not (
        isinstance(run, Mapping)
        and set(run) == {"truth", "effect", "rule", "steps"}
        and isinstance(run["truth"], str)
    ):
        raise Refusal(f"this is not a list of runs.\n{_RUN}")
    steps = table_data(run["steps"], formats)
    if any(isinstance(cell, Markdown) for step in steps.shown for cell in step):
        raise Refusal("a game's steps cannot hold Markdown.\nGive numbers or plain text.")
    effect, rule = _outcome(run["effect"], winners), _outcome(run["rule"], winners)
    return Run(str(run["truth"]), effect, rule, steps)


def digest_of_steps(columns: list[str], rows: list[list[str]]) -> str:
    return _digest([columns, rows])


def _digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:12]
