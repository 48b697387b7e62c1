"""Find what one page cites, and prepare its Markdown for that."""

import re
from dataclasses import dataclass, field, replace
from html import escape

from workings import placeholders
from workings.problems import Location, Problem, Refusal
from workings.publish.citations.pandoc import Cite, Item, Request
from workings.publish.citations.styles import DEFAULT, Style
from workings.publish.citations.works import Work, work_of
from workings.publish.references import marked_wrong
from workings.read.bibliography import FILE_NAME, Bibliography
from workings.read.references import Citation, Reference, longest_known
from workings.read.source import Unreadable
from workings.results import Fragment, PageResult

_FOOTNOTE = re.compile(r"^ {0,3}\[\^[^\]]*\]:.*(?:\n(?!\[\^).+|\n+(?: {4}|\t).*)*", re.M)
# A note's mark closes up to the word before it, and follows the sentence's punctuation.
_IN_SENTENCE = re.compile(
    rf"(?P<space>(?<=\w|[.,;:)”’\"*_\ufdd1])\n?[ \t]*|){placeholders.FRAGMENT.pattern}"
    r"(?P<stop>[.,;:!?。，、]*)"
)


@dataclass
class Use:
    """One citation on the page, and the fragments that will show it."""

    cite: Cite
    fragment: int
    note: int | None = None


@dataclass
class CitingPage:
    evaluated: PageResult
    bibliography: Bibliography
    style: Style
    language: str
    problems: list[Problem] = field(default_factory=list)
    works: dict[str, Work] = field(default_factory=dict)
    uses: list[Use] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.result = replace(self.evaluated, fragments=list(self.evaluated.fragments))

    def is_made_from(self, result: PageResult, bibliography: Bibliography, style: Style) -> bool:
        return (
            self.evaluated is result and self.bibliography is bibliography and self.style == style
        )

    def prepare(self) -> None:
        """In `result`, turn an `@name` that is no key back into text, and add the style's notes."""
        result = self.result
        in_text = dict.fromkeys(map(int, placeholders.FRAGMENT.findall(result.markdown)))
        footnotes = "".join(_FOOTNOTE.findall(result.markdown))
        in_notes = set(map(int, placeholders.FRAGMENT.findall(footnotes)))
        markdown_of = {}
        # Citations that are not in the text are on cards, which follow it.
        for index in in_text | dict.fromkeys(range(len(result.fragments))):
            fragment = result.fragments[index]
            if fragment.reference and fragment.reference.citations:
                in_note = index in in_notes or index not in in_text
                markdown_of[index] = self._resolve(index, fragment.reference, in_note=in_note)
        result.markdown = placeholders.FRAGMENT.sub(
            lambda found: markdown_of.get(int(found[1]), found[0]), result.markdown
        )
        if self.style.uses_notes:
            self._add_footnotes()

    def list_uncited(self, keys: object, location: Location) -> None:
        """`nocite:` lists works that the text does not cite. `@*` is all of them."""
        listed = " ".join(map(str, keys)) if isinstance(keys, list) else str(keys or "")
        for key in re.findall(r"[^\s,;@\[\]]+", listed):
            for name in self.bibliography.keys() if key == "*" else [key]:
                try:
                    self._item(Citation(name))
                except Refusal as refusal:
                    self._report(refusal, location)

    def request(self) -> Request:
        works, cites = tuple(self.works.values()), tuple(use.cite for use in self.uses)
        return Request(self.style, self.language, self.bibliography.preamble, works, cites)

    def _resolve(self, index: int, reference: Reference, *, in_note: bool) -> str:
        """Note the citation's use, and give the Markdown that stands for it."""
        fragment, (first, *others) = self.result.fragments[index], reference.citations
        key, next_words = longest_known(first.key, self.bibliography), ""
        if key is None and reference.may_be_text:
            self.result.fragments[index] = Fragment(escape(reference.typed), reference.typed)
            return reference.typed
        if key and key != first.key and reference.narrative:
            first, others, next_words = Citation(key), [], reference.typed[len(key) + 1 :]
        try:
            items = [self._item(first, narrative=reference.narrative), *map(self._item, others)]
            self.uses.append(Use(Cite(tuple(items), in_note), index))
        except Refusal as refusal:
            assert fragment.location
            self._report(refusal, fragment.location)
            self.result.fragments[index] = marked_wrong(replace(fragment, text=reference.typed))
        return placeholders.fragment(index) + next_words

    def _item(self, citation: Citation, *, narrative: bool = False) -> Item:
        key = longest_known(citation.key, self.bibliography)
        if key is None:
            raise Refusal(f"there is no key `{citation.key}` in {FILE_NAME}.{self._hint(citation)}")
        entry = self.bibliography.entry(key)
        if entry.key not in self.works:
            self.works[entry.key] = work_of(
                entry, self.bibliography, keep_capitals=self.style is DEFAULT
            )
        mode = "SuppressAuthor" if citation.year_only else "NormalCitation"
        after = citation.key[len(key) :] + citation.after
        return Item(entry.key, "AuthorInText" if narrative else mode, citation.before, after)

    def _hint(self, citation: Citation) -> str:
        for mark in reversed(list(re.finditer(r"\W", citation.key))):
            if (key := citation.key[: mark.start()]) in self.bibliography:
                rest = citation.key[mark.start() :]
                return f"\nIf `{rest}` is not part of the key, write `@{{{key}}}{rest}`."
        suggestion = self.bibliography.suggestion(citation.key)
        return suggestion or "\nAdd it to that file, beside mkdocs.yml."

    def _report(self, refusal: Refusal, location: Location) -> None:
        if isinstance(refusal, Unreadable):
            self.problems.append(refusal.problem(FILE_NAME))
        else:
            self.problems.append(Problem(location, str(refusal), "link"))

    def _add_footnotes(self) -> None:
        fragments = self.result.fragments
        uses = {use.fragment: use for use in self.uses if not use.cite.in_note}
        definitions = ""
        for use in uses.values():
            use.note = len(fragments)
            fragments.append(Fragment(""))
            definitions += f"\n\n[^wk-{use.fragment}]: {placeholders.fragment(use.note)}"

        def with_mark(found: re.Match[str]) -> str:
            if not (use := uses.get(int(found["index"]))):
                return found[0]
            space = found["space"] if use.cite.items[0].mode == "AuthorInText" else ""
            index = use.fragment
            return f"{space}{placeholders.fragment(index)}{found['stop']}[^wk-{index}]"

        markdown = _IN_SENTENCE.sub(with_mark, self.result.markdown) + definitions
        # Markdown numbers notes by their first definitions, so blank ones lead in reading order.
        marks = dict.fromkeys(re.findall(r"\[\^[^\]\n]*\](?!:)", markdown))
        blanks = "".join(f"{mark}: .\n\n" for mark in marks if f"{mark}:" in markdown)
        self.result.markdown = blanks + markdown
