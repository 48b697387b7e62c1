"""The result of evaluating one essay: its Markdown, and the outputs that go into it."""

from dataclasses import dataclass, field

from workings import limits, placeholders
from workings.evaluate.outputs import Failure, Markup, Output, Passage, Position, Value
from workings.languages import ENGLISH
from workings.problems import Location, Problem
from workings.read.document import Document
from workings.read.pieces import Fault, Maths, Piece
from workings.read.sentences import Sentence
from workings.read.template import Template
from workings.results import Listing, SourceKey


@dataclass
class Evaluation:
    # The page's text, title and description, with a placeholder for each output.
    markdown: str = ""
    labels: dict[str, str] = field(default_factory=dict)
    # In the order that the tags ran.
    outputs: list[Output] = field(default_factory=list)
    sentences: list[Sentence] = field(default_factory=list)
    # The outputs that reach readers inside a format's arguments.
    retold: set[int] = field(default_factory=set)
    problems: list[Problem] = field(default_factory=list)
    # The expressions whose `quoted` or `says` was false.
    refuted: set[str] = field(default_factory=set)
    givens: list[str] = field(default_factory=list)
    # The source of each function and constant that is published.
    sources: dict[SourceKey, Listing] = field(default_factory=dict)
    # A stamp of each Markdown file included.
    includes: dict[str, object] = field(default_factory=dict)
    # Where the essay's text holds prose that no value can depend on.
    plain_prose: list[tuple[int, int]] = field(default_factory=list)
    timings: list[tuple[float, Location, str]] = field(default_factory=list)
    runs_after_build: bool = False
    language: str = ENGLISH
    _values: int = 0

    def add(self, output: Output) -> str:
        """Keep an output, and give its placeholder."""
        self.outputs.append(output)
        return placeholders.output(len(self.outputs) - 1)

    def add_value(self, output: Output) -> str:
        self._values += 1
        limits.within_essay(self._values, limits.VALUES_IN_ESSAY, "values")
        return self.add(output)

    def text_of(self, index: int) -> str | None:
        output = self.outputs[index]
        return output.text if isinstance(output, Value) else None

    def report(self, problem: Problem) -> str:
        """Note a problem, and give the placeholder of what a preview shows for it."""
        self.problems.append(problem)
        return self.add(Failure(Position(problem.location), problem))

    def add_piece(self, document: Document, piece: Piece, location: Location | None = None) -> str:
        location = location or document.location(piece)
        if isinstance(piece, Fault):
            return self.report(Problem(location, piece.message))
        placeholder = self.add(Markup(Position(location, indent=document.indent(piece)), piece))
        return (
            placeholders.maths(len(self.outputs) - 1) if isinstance(piece, Maths) else placeholder
        )

    def read(self, at: Position, markdown: str) -> Passage:
        """Read Markdown that a function returned. It may hold maths and references, not macros."""
        document = Document(at.location.path, placeholders.ANY.sub("", markdown), macros=False)
        template = Template(
            document.pieces, lambda piece: self.add_piece(document, piece, at.location)
        )
        return Passage(template.source.replace(placeholders.NEWLINE, "\n"))
