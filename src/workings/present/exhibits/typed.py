"""Images, diagrams and typed tables that have an id, numbered with the computed ones."""

import re

from workings import placeholders
from workings.evaluate.outputs import Passage
from workings.present.builder import PageBuilder
from workings.present.exhibits.exhibit import figcaption
from workings.present.tables.html import scroll_box
from workings.problems import Location, Problem
from workings.read.anchors import CAPTION, IMAGE
from workings.read.pieces import Anchor
from workings.results import Target

_INDENT = r"(?P<indent>[ \t>]*)"
_IMAGE = re.compile(rf"{_INDENT}{IMAGE} ?$", re.DOTALL)
_CAPTION = re.compile(rf"{_INDENT}{CAPTION}(?P<caption>.*)", re.DOTALL)
_RULE = re.compile(r"[ \t>]*\|?[ :]*-[-|: ]*")
_MARKS = re.compile(r"[*`]|\b_|_\b|\[|\](?:\([^()]*\))?")


class TypedExhibits:
    def __init__(self, builder: PageBuilder) -> None:
        self.builder = builder
        self._numbered: list[tuple[Anchor, Target]] = []

    def number(self, anchor: Anchor, location: Location) -> str:
        """Give the anchor its number in the page's order, and leave a placeholder for `arrange`."""
        target = self.builder.target(anchor.id, location)
        if anchor.id.startswith("sec-"):
            return f"{{#{anchor.id} {anchor.attributes}}}"
        self._numbered.append((anchor, target))
        return placeholders.anchor(len(self._numbered) - 1)

    def arrange(self, markdown: str) -> str:
        """Put a `<figure>` and a caption around whatever each anchor names."""
        while found := placeholders.ANCHOR.search(markdown):
            anchor, target = self._numbered[int(found[1])]
            before = markdown[: found.start()].split("\n")
            ending, *after = markdown[found.end() :].split("\n")
            is_table = anchor.id.startswith("tbl-")
            arranged = (
                self._table(before, after, target)
                if is_table
                else self._image(before, ending, anchor, target) or self._diagram(before, target)
            )
            if not arranged:
                wanted = "a table" if is_table else "a diagram"
                message = f"this caption is not beside {wanted}.\nPut it directly under one."
                before[-1] += self.builder.report(Problem(target.location, message))
            markdown = "\n".join(before + after)
        return markdown

    def _image(self, lines: list[str], ending: str, anchor: Anchor, target: Target) -> bool:
        if not (image := _take(lines, _IMAGE)):
            return False
        caption = _on_one_line(image["alt"])
        alt = self.builder.text(self._words(caption))
        attributes = anchor.attributes.replace("fig-alt=", "alt=")
        picture = f"{image['link'] or ''}![{alt}]{image['source']}"
        picture += (f"{{: {attributes}}}" if attributes else "") + ending
        lines.append(
            image["indent"]
            + self.builder.block(
                f'<figure class="wk-figure wk-image" id="{target.id}">',
                Passage(picture),
                *_caption(target, caption),
                "</figure>",
            )
        )
        return True

    def _words(self, caption: str) -> str:
        """The caption as plain text, less its references, which are not written yet."""
        fragments = self.builder.result.fragments
        return self.builder.plain(
            placeholders.FRAGMENT.sub(
                lambda found: "" if fragments[int(found[1])].reference else found[0],
                _MARKS.sub("", caption),
            )
        )

    def _diagram(self, lines: list[str], target: Target) -> bool:
        caption = _take(lines, _CAPTION)
        first, end = _last_block(lines)
        found = placeholders.FRAGMENT.search("".join(lines[first:end]))
        html = self.builder.result.fragments[int(found[1])].html if found else ""
        if not caption or not html.startswith(('<div class="wk-diagram', '<mark class="wk-error')):
            return False
        opening = [f'<figure class="wk-figure" id="{target.id}">']
        closing = [*_caption(target, caption["caption"]), "</figure>"]
        self._enclose(lines, first, end, caption["indent"], opening, closing)
        return True

    def _table(self, before: list[str], after: list[str], target: Target) -> bool:
        """The caption stands under its table, or else above it."""
        if not (caption := _take(before, _CAPTION)):
            return False
        first, end = _last_block(before)
        # An admonition's title or a heading may stand directly above the table.
        while first < end and not _is_table(before[first:end]):
            first += 1
        if first == end:
            start, stop = _last_block(after[::-1])
            first, end = len(before) + len(after) - stop, len(before) + len(after) - start
            before += after[: len(after) - start]
            del after[: len(after) - start]
        if not _is_table(before[first:end]):
            return False
        opening = [
            f'<figure class="wk-table wk-typed" id="{target.id}">',
            *_caption(target, caption["caption"]),
            scroll_box(target.label),
        ]
        self._enclose(before, first, end, caption["indent"], opening, ["</div></figure>"])
        return True

    def _enclose(
        self, lines: list[str], first: int, end: int, indent: str, *edges: list[str]
    ) -> None:
        opening, closing = ([indent, indent + self.builder.block(*edge), indent] for edge in edges)
        lines[first:end] = opening + lines[first:end] + closing


def _caption(target: Target, caption: str) -> list[str]:
    return figcaption(target.label, _on_one_line(caption))


def _on_one_line(text: str) -> str:
    return re.sub(r"\s*\n[ \t>]*", " ", text)


def _take(lines: list[str], pattern: re.Pattern[str]) -> re.Match[str] | None:
    """Remove the fewest last lines of a paragraph that the pattern matches."""
    for first in reversed(range(*_last_block(lines))):
        if found := pattern.match("\n".join(lines[first:])):
            lines[first:] = [found["indent"]]
            return found
    return None


def _last_block(lines: list[str]) -> tuple[int, int]:
    """Where the last run of lines that are not blank starts and ends."""
    end = len(lines)
    while end and not lines[end - 1].strip(" \t>"):
        end -= 1
    first = end
    while first and lines[first - 1].strip(" \t>"):
        first -= 1
    return first, end


def _is_table(lines: list[str]) -> bool:
    is_markdown = len(lines) > 1 and "|" in lines[0] and _RULE.fullmatch(lines[1])
    return bool(is_markdown or (lines and lines[0].lstrip().startswith("<table")))
