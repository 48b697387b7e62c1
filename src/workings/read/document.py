"""A scanned text that can say which line and sentence any piece stands in."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container
from functools import cached_property
from itertools import pairwise

from workings.problems import Location
from workings.read.pieces import Piece, Prose, Tag
from workings.read.scan import scan
from workings.read.sentences import Sentences

_REACH = 300
_BREAK = re.compile(
    r"(?<=[.!?])(?<!\bal\.)(?<!e\.g\.)(?<!i\.e\.)(?<!\bvs\.)[\"”’)*_]*\s+|\n[ \t>]*\n"
    r"|\n(?=[ \t>]*(?:[-*+] |\d+\. |[|#]|!!!|\?\?\?))|(?<=\|)\n|\x02"
)
_ENDS_A_CAPTURE = re.compile(r"[-+]?\s*end(?:macro|set)\b")
# The name of a statement that may have a body, which `set x = 1` has not.
_BLOCK = re.compile(r"[-+]?\s*+(?!set\b[\w\s,.()]+=)(\w+)")
_TITLE_LINE = re.compile(r"^[ \t>]*(?:#|!!!|\?\?\?).*\n", re.M)


class Document:
    def __init__(
        self,
        path: str,
        text: str,
        first_line: int = 1,
        *,
        macros: bool = True,
        names: Container[str] = (),
    ) -> None:
        self.path = path
        self.text = text
        self.first_line = first_line
        self.pieces = scan(text, macros=macros, names=names)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [found.end() for found in re.finditer("\n", self.text)]

    @cached_property
    def _words_only(self) -> str:
        """The text at its own length, with padding in place of all that is not prose."""
        parts = [self._words_of(piece) for piece in self.pieces]
        # A heading ends its sentence with its line.
        return _TITLE_LINE.sub(lambda line: line[0][:-1] + "\x02", "".join(parts))

    def _words_of(self, piece: Piece) -> str:
        length = piece.end - piece.start
        if isinstance(piece, Prose):
            return self.text[piece.start : piece.end]
        if isinstance(piece, Tag) and piece.statement and _ENDS_A_CAPTURE.match(piece.code):
            return "\x02".rjust(length)
        if isinstance(piece, Tag):
            return (" " if piece.statement else "\0") * length
        return "\0" * length

    @cached_property
    def _breaks(self) -> tuple[list[int], list[int]]:
        """Where each sentence ends, and where the next begins."""
        found = list(_BREAK.finditer(self._words_only))
        return [f.start() + len(f[0].split("\n")[0].rstrip()) for f in found], [
            f.end() for f in found
        ]

    def _sentence(self, piece: Piece) -> tuple[int, int]:
        ends, starts = self._breaks
        before, after = bisect_right(starts, piece.start), bisect_left(ends, piece.end)
        start = starts[before - 1] if before else 0
        end = ends[after] if after < len(ends) else len(self.text)
        return max(start, piece.start - _REACH), min(end, piece.end + _REACH)

    def location(self, piece: Piece) -> Location:
        line = self.first_line + bisect_right(self._line_starts, piece.start)
        if isinstance(piece, Tag) and piece.statement:
            start, end = piece.start, piece.end
        else:
            start, end = self._sentence(piece)
        sentence = " ".join(self.text[start:end].split())
        if len(sentence) > _REACH:
            start = max(start, piece.start - _REACH // 3)
            sentence = " ".join(self.text[start:end].split())[:_REACH] + "…"
        return Location(self.path, line, sentence)

    @cached_property
    def sentences(self) -> Sentences:
        sentences = Sentences(self.path, self.text)
        starts = [0, *self._breaks[1], len(self.text)]
        sentences.add(pairwise(starts), self.pieces)
        return sentences

    def prose_outside_statements(self) -> list[tuple[int, int]]:
        """Where the prose stands that is printed once, as typed, and that no tag can capture."""
        names = {
            piece: found[1]
            for piece in self.pieces
            if isinstance(piece, Tag) and piece.statement and (found := _BLOCK.match(piece.code))
        }
        ends, depth, spans = {name for name in names.values() if name.startswith("end")}, 0, []
        for piece in self.pieces:
            if isinstance(piece, Prose) and not depth:
                spans.append((piece.start, piece.end))
            elif piece in names:
                depth += (f"end{names[piece]}" in ends) - (names[piece] in ends)
        return [
            (start, end)
            for start, end in spans
            if not self.text.endswith(("-}}", "-%}"), 0, start)
            and not self.text.startswith(("{{-", "{%-"), end)
        ]

    def indent(self, piece: Piece) -> str:
        """What starts the piece's line and must start any line added there."""
        line = self.text[self.text.rfind("\n", 0, piece.start) + 1 : piece.start]
        return line[: len(line) - len(line.lstrip(" \t>"))]
