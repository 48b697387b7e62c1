"""Evaluate one essay, from its text to its `Evaluation`."""

from collections.abc import Callable
from functools import partial
from typing import Any

import jinja2
from jinja2.environment import TemplateModule
from jinja2.runtime import LoopContext

from workings import seeds
from workings.evaluate.evaluation import Evaluation
from workings.evaluate.expressions.controls import CONTROLS
from workings.evaluate.expressions.filters import Presenters
from workings.evaluate.expressions.interpreter import Interpreter
from workings.evaluate.expressions.keys import Key
from workings.evaluate.expressions.names import Names
from workings.evaluate.expressions.operands import strict
from workings.evaluate.expressions.traces import Trace, Traced
from workings.evaluate.hooks import changed_words
from workings.evaluate.job import Job
from workings.evaluate.outputs import Position
from workings.evaluate.python.invoker import Invoker
from workings.evaluate.python.own_formats import OwnFormats
from workings.evaluate.python.runner import Runner
from workings.evaluate.python.source_trail import SourceTrail
from workings.evaluate.statements.blocks import BlockRunner
from workings.evaluate.statements.includes import Includes
from workings.evaluate.statements.printer import Printer
from workings.evaluate.statements.rewrite import Expression, Rewriter
from workings.evaluate.statements.steps import WHOLE_PAGE, Steps
from workings.evaluate.statements.syntax import DELIMITERS, Blocks, explained, parse_macro
from workings.evaluate.typed_numbers import TypedNumbers
from workings.evaluate.vocabulary import Vocabulary
from workings.evaluate.watcher import Watcher
from workings.formats import registry
from workings.languages import speaking
from workings.languages.catalogue import problems_with
from workings.problems import Location, Problem
from workings.read.document import Document
from workings.read.pieces import Maths, Tag
from workings.read.scan import flattened
from workings.read.sentences import SLOT, Place, Sentence
from workings.read.source import LABELS, givens_of, typed_number_rule
from workings.read.template import Template

_TIMINGS_KEPT = 20


class Essay(jinja2.Environment):
    """A Jinja environment for one page. Its rewritten templates call its attributes."""

    def __init__(
        self, job: Job, vocabulary: Vocabulary, runner: Runner, announce: Callable[[str], None]
    ) -> None:
        super().__init__(
            *DELIMITERS,
            extensions=[Blocks.named(vocabulary.blocks), *job.site.extensions],
            undefined=jinja2.StrictUndefined,
            optimized=False,
        )
        self.globals.clear()
        self.filters |= CONTROLS
        self.filters |= {name: strict(self.filters[name]) for name in ("int", "float")}
        self.job = job
        self.evaluation = Evaluation()
        start = Position(Location(job.source.path, 1))
        self.watcher = Watcher(self.evaluation, start, job.source.meta)
        self.names = Names(job, partial(job.site.load_definitions, job))
        sources = SourceTrail(job.site.show_source, self.evaluation.sources)
        invoker = Invoker(job, self.names, runner, sources)
        self.presenters = Presenters(vocabulary.exhibits, OwnFormats(job.site.formats))
        self.filters |= self.presenters.for_jinja()
        interpreter = Interpreter(self, self.names, invoker, self.presenters, self.watcher)
        self.run = Steps(job, self.evaluation, interpreter, announce)
        self.typed = TypedNumbers("ignore", givens_of(job.source))
        self.printer = Printer(self.run, self.typed)
        self.blocks = BlockRunner(self.printer)
        self.includes = Includes(self.run, self._compiled)

    # Filters such as `map` look into objects through these two, and must find plain values there.
    def getattr(self, obj: Any, attribute: str) -> Any:
        return self._held_by(obj, super().getattr(obj, attribute))

    def getitem(self, obj: Any, argument: Any) -> Any:
        return self._held_by(obj, super().getitem(obj, argument))

    def _held_by(self, owner: object, value: Any) -> Any:
        is_jinjas = isinstance(owner, TemplateModule | LoopContext)
        return self.run.interpreter.untraced(value) if is_jinjas else value

    def evaluate(self) -> Evaluation:
        source, result = self.job.source, self.evaluation
        seeds.use_seed(self.job.site.seed)
        self._check_front_matter()
        result.language = self.job.language
        with speaking(result.language), registry.using(self.presenters.own):
            start = Location(source.path, 1)
            result.markdown = self.run.guarded(WHOLE_PAGE, start, self._page, "")
        result.givens = list(self.typed.givens)
        result.problems += self.typed.problems()
        result.timings = self.run.timings(_TIMINGS_KEPT)
        return result

    def _check_front_matter(self) -> None:
        source, site = self.job.source, self.job.site
        rule = partial(typed_number_rule, source, site.typed_numbers)
        self.typed.rule = self.run.guarded(
            "rule", source.location_of("typed_numbers"), rule, "ignore"
        )
        if source.meta.get("lang", site.language) != site.language:
            self.evaluation.problems += problems_with(
                source.meta["lang"], source.location_of("lang")
            )
        for name in source.meta.keys() & site.modules.keys():
            message = f"`{name}` in the front matter would hide {site.modules[name]}.\nRename it."
            self.evaluation.report(Problem(source.location_of(name), message))

    def _page(self) -> str:
        source = self.job.source
        if not self.job.site.has_definitions:
            self._evaluate_labels()
            document = self._document(source.first_line, source.body)
            markdown = self._rendered(document)
            # Through `page`, which comes with the definitions, a macro can read any of the text.
            if not self.names.has_definitions:
                self.evaluation.plain_prose = document.prose_outside_statements()
            return markdown
        self.filters |= self.names.definitions.filters
        self.presenters.give_way_to(self.names.definitions.filters)
        self._evaluate_labels()
        self.evaluation.runs_after_build = self.names.definitions.runs_after_build
        text = self._hooked("on_pre_page_macros", source.body)
        document = self._document(source.first_line, text)
        return self._hooked("on_post_page_macros", self._rendered(document))

    def _hooked(self, hook: str, markdown: str) -> str:
        """Run one kind of main.py's page hooks. What they write is watched like any value."""
        source, result = self.job.source, self.names.definitions.run_hooks(hook, markdown)
        if result is None:
            return markdown
        sentence = Sentence(source.path, 0, f"{hook} wrote: {SLOT}", has_tags=True)
        self.watcher.at = Position(
            Location(source.path, source.first_line), Place(sentence, slot=0)
        )
        traced = Traced(result, Key(hook), Trace(computed=True))
        self.watcher.text(traced, changed_words(markdown, result))
        return result

    def _evaluate_labels(self) -> None:
        source = self.job.source
        labels = {key: source.meta.get(key) for key in LABELS} | {"nav": self.job.nav_title}
        for key, text in labels.items():
            if text and (key != "nav" or "{" in self.job.nav_title):
                document = self._document(source.location_of(key).line, " ".join(str(text).split()))
                self.evaluation.labels[key] = self._rendered(document)

    def _document(self, first_line: int, text: str) -> Document:
        path, names = self.job.source.path, self.names.defined
        return Document(path, text, first_line, macros=self.job.macros, names=names)

    def _rendered(self, document: Document) -> str:
        try:
            return self._compiled(document).render()
        except (jinja2.TemplateError, RecursionError, TypeError, ValueError) as error:
            cause = (
                "an include or macro calls itself" if isinstance(error, RecursionError) else error
            )
            return self.evaluation.report(
                Problem(self.run.location, f"the essay stops near here: {cause}")
            )

    def _compiled(self, document: Document) -> jinja2.Template:
        self.typed.check_prose(document)
        sentences = document.sentences
        self.evaluation.sentences += sentences.listed
        template = Template(document.pieces, partial(self.evaluation.add_piece, document))

        formulas = (piece for piece in flattened(document.pieces) if isinstance(piece, Maths))
        in_maths = {part.start for formula in formulas for part in formula.parts}

        def position_of(tag: Tag) -> Position:
            place, indent = sentences.places[tag], document.indent(tag)
            return Position(document.location(tag), place, indent, tag.start in in_maths)

        macros: list[Expression | str] = []
        for tag, code in template.macros:
            try:
                macros.append(Expression(*parse_macro(code), position_of(tag)))
            except jinja2.TemplateSyntaxError as error:
                macros.append(
                    self.evaluation.report(Problem(document.location(tag), explained(error, tag)))
                )
        rewriter = Rewriter(
            self.run.program, macros, lambda line: position_of(template.statement_on(line))
        )
        try:
            tree = rewriter.template(self.parse(template.source))
        except jinja2.TemplateSyntaxError as error:
            tag = template.statement_on(error.lineno)
            self.evaluation.report(Problem(document.location(tag), explained(error, tag)))
            return self.from_string("")
        tree.set_environment(self)
        self.watcher.note_typed(document.text, rewriter.captured)
        self.names.assigned |= rewriter.assigned
        return self.from_string(tree)
