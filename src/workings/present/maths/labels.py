"""Take `\\label` and `\\tag` out of a formula, so that the page numbers its equations."""

from collections.abc import Callable
from dataclasses import dataclass, field

from workings.present.maths.dialects import BREAK, NUMBERED
from workings.present.maths.tex import Group, Node, Stream, is_space, joined, parse, split, unparse
from workings.problems import Refusal

_LINES = {"aligned": "align", "gathered": "gather"} | {name: name for name in NUMBERED}


@dataclass
class Mark:
    """What a formula, or one of its lines, is called."""

    labels: list[str] = field(default_factory=list)
    # The TeX of its `\tag`, and whether that stands in brackets.
    tag: list[Node] | None = None
    is_bracketed: bool = True

    def __bool__(self) -> bool:
        return bool(self.labels or self.tag)


def numbered(nodes: list[Node], line_number: Callable[[Mark], str]) -> tuple[list[Node], Mark]:
    """The formula, and its own mark. `line_number` gives the text that ends a marked line."""
    whole = Mark()
    content = [node for node in _unmarked(nodes, whole, deep=False) if not is_space(node)]
    if len(content) == 1 and isinstance(lines := content[0], Group) and lines.name in _LINES:
        rows = split(lines.nodes, BREAK)
        marks = [Mark() for _ in rows]
        rows = [_unmarked(row, mark, deep=True) for row, mark in zip(rows, marks, strict=True)]
        is_by_line = lines.name in ("align", "gather") and len(rows) > 1
        if sum(map(bool, marks)) > (0 if is_by_line else 1):
            for row, mark in zip(rows, marks, strict=True):
                row += parse(f"\\tag*{{{line_number(mark)}}}") if mark else []
            return [Group(joined(rows, BREAK), f"{_LINES[lines.name]}*")], whole
    whole = Mark()
    return _unmarked(nodes, whole, deep=True), whole


def _unmarked(nodes: list[Node], mark: Mark, *, deep: bool) -> list[Node]:
    stream, rest = Stream(nodes), list[Node]()
    while stream:
        node = stream.popleft()
        if node == "\\label":
            mark.labels.append(unparse(stream.argument("\\label")))
        elif node == "\\tag":
            if mark.tag:
                raise Refusal("this equation has two tags.\nPut its lines in one `align`.")
            mark.is_bracketed = not stream.skip("*")
            mark.tag = stream.argument("\\tag")
        elif isinstance(node, Group) and deep:
            name = NUMBERED.get(node.name, node.name)
            rest.append(Group(_unmarked(node.nodes, mark, deep=True), name))
        else:
            rest.append(node)
    return rest
