"""Rewrite what LaTeX and MathJax accept, and math-core would refuse or misread."""

import re
from contextlib import suppress
from itertools import chain

from workings.present.maths.tex import Group, Node, Stream, is_space, joined, parse, split, unparse

BREAK = "\\\\"
# The environments that number each line, and the ones that set the same lines with no numbers.
NUMBERED = {"align": "aligned", "gather": "gathered", "multline": "gathered"}
_ENVIRONMENTS = {
    **dict.fromkeys(("eqnarray", "flalign", "alignat"), "align"),
    **dict.fromkeys(("split", "alignedat"), "aligned"),
    "multlined": "gathered",
    "tabular": "array",
}
_WRAPPERS = ("equation", "displaymath", "math", "subequations")
_TEXT = ("\\text", "\\textrm", "\\textit", "\\textbf", "\\texttt", "\\textsf")
_SWITCHES = {f"\\{font}": f"\\text{font}" for font in ("rm", "it", "bf", "tt", "sf")}
# The colours that LaTeX and CSS both name, and define differently.
_XCOLOR = ("brown", "green", "lime", "orange", "pink", "purple", "violet")
_DELIMITERS = {"<": "\\langle", ">": "\\rangle", "\\lt": "\\langle", "\\gt": "\\rangle"}
_SIZED = re.compile(r"\\(?:[bB]igg?[lrm]?|middle)")
_LENGTH = re.compile(r"\s*[-+]?\s*(?:[\d.,]+\s*(?:pt|em|ex|[cm]m|in|mu|p[cx]|bp)|[\d.]*\\\w+)\s*")
# What LaTeX allows in text without dollars. MathJax users also write maths commands there.
_IN_TEXT = re.compile(r"\\(?:[^a-zA-Z]|text\w*|q?quad|[a-zA-Z]|ss|ae|oe|AE|OE|aa|AA|(?:La)?TeX)")


def rewritten(nodes: list[Node]) -> list[Node]:
    stream, done = Stream(nodes), list[Node]()
    while stream:
        node = stream.popleft()
        if isinstance(node, Group):
            done += _group(node)
        elif node in _TEXT:
            parts = _text(node, stream.argument(node))
            done += [Group(stacked(parts))] if len(parts) > 2 else parts
        elif node == BREAK:
            _skip_gap(stream)
            done.append(node)
        elif node == "\\color":
            done += _colour(stream)
        elif node == "\\textcolor":
            done.append(Group([*_colour(stream), *stacked(rewritten(stream.argument(node)))]))
        elif node == "\\hspace":
            stream.skip("*")
            done.append(node)
        elif node == "\\mathop":
            done += _operator(rewritten(stream.argument(node)), stream)
        elif node in ("\\label", "\\tag", "\\ref", "\\eqref"):
            done += [node, *["*"] * stream.skip("*"), Group(stream.argument(node))]
        elif node[1:].isspace():
            done.append("\\ ")
        elif _SIZED.fullmatch(node):
            done += [node, _delimiter(stream.next())]
        else:
            done.append(node)
    return done


def stacked(nodes: list[Node]) -> list[Node]:
    """Lines that are in no environment are put in one. math-core would run them together."""
    rows = [row for row in split(nodes, BREAK) if not all(map(is_space, row))]
    if len(rows) < 2 and "&" not in nodes:
        return joined(rows, BREAK)
    return [Group(joined(rows, BREAK), "aligned" if "&" in nodes else "gathered")]


def _group(group: Group) -> list[Node]:
    name, stream = group.name.removesuffix("*"), Stream(group.nodes)
    if name == "left":
        left, right = _delimiter(stream.next()), _delimiter(stream.pop() if stream else "")
        return [Group([left, *stacked(rewritten(list(stream))), right], name)]
    if not name or name in _WRAPPERS:
        inside = stacked(rewritten(group.nodes))
        return inside if name else [Group(inside)]
    if small := re.fullmatch("(.?)smallmatrix", name):
        return [Group(["\\scriptstyle", *_group(Group(group.nodes, f"{small[1]}matrix"))])]
    if group.name.endswith("matrix*"):
        stream.optional()
    if name in ("alignat", "alignedat"):
        stream.argument(name)
    if name in ("array", "aligned", "gathered") and re.match(r"\s*\[[tbc]\]", unparse(stream)):
        stream.optional()
    columns = [_columns(stream.argument(name))] if name in ("array", "tabular") else []
    rows = split(rewritten(list(stream)), BREAK)
    if name == "eqnarray":
        rows = [
            joined([cells[0], list(chain(*cells[1:]))], "&")
            for cells in (split(r, "&") for r in rows)
        ]
    name = _ENVIRONMENTS.get(name, name if name in NUMBERED or "matrix" in name else group.name)
    return [Group([*columns, *joined(rows, BREAK)], name)]


def _columns(nodes: list[Node]) -> Group:
    """An array's columns, with `*{3}{c}` written out and without widths and spacing."""
    columns = re.sub(r"\*\{?(\d\d?)\}?\{([^{}]*)\}", lambda m: m[2] * int(m[1]), unparse(nodes))
    columns = re.sub(r"@\{(?:\s|\\[,;:! ]|\\q?quad|\\hspace\{[^{}]*\}|\{\})*\}", "", columns)
    return Group(parse(re.sub(r"[pmb]\{[^{}]*\}", "l", columns)))


def _skip_gap(stream: Stream) -> None:
    """Skip the `*` and `[2pt]` after a line break, which math-core would print."""
    if stream and stream[0] == "*":
        stream.popleft()
    gap = stream.optional()
    if gap is not None and not _LENGTH.fullmatch(unparse(gap)):
        stream.push(["[", *gap, "]"])


def _delimiter(node: Node) -> Node:
    if isinstance(node, Group) and not node.name and len(node.nodes) == 1:
        node = node.nodes[0]
    return _DELIMITERS.get(node, node) if isinstance(node, str) else node


def _text(command: str, nodes: list[Node]) -> list[Node]:
    """Text, cut where it holds maths or a line break."""
    dollars = ["$" if node in ("\\(", "\\)") else node for node in nodes]
    done: list[Node] = []
    for index, part in enumerate(split(dollars, "$")):
        if index % 2:
            done.append(Group(stacked(rewritten(part))))
            continue
        stream, words = Stream(part), list[Node]()
        while stream:
            node = stream.popleft()
            if isinstance(node, str) and node in _SWITCHES:
                words, command = [], _SWITCHES[node]
                stream.push([stream.next()] if stream.peek() else [])
            elif _is_text(node):
                # The first word opens a group, which later words go on filling.
                if not words:
                    done += [command, Group(words)]
                words.append(f"\\{node}" if node in ("_", "#", "&") else node)
            else:
                words, maths = [], [node]
                while node != BREAK and stream and isinstance(stream[0], Group):
                    maths.append(stream.popleft())
                done += _text(command, node.nodes) if isinstance(node, Group) else rewritten(maths)
    return done or [Group([])]


def _is_text(node: Node) -> bool:
    if isinstance(node, Group):
        return not node.name and not re.search(r"\$|\\[a-zA-Z]{2}", unparse([node]))
    return node != BREAK and (node[0] != "\\" or bool(_IN_TEXT.fullmatch(node)))


def _colour(stream: Stream) -> list[Node]:
    """A `\\color` command, with a colour of CSS, which MathJax allows, given as RGB."""
    model, colour = stream.optional(), unparse(stream.argument("\\color")).strip()
    if model is None and re.fullmatch("#.*|[a-z]+", colour) and colour not in _XCOLOR:
        from PIL import ImageColor

        with suppress(ValueError):
            model, colour = ["RGB"], ",".join(map(str, ImageColor.getrgb(colour)[:3]))
    return ["\\color", *(["[", *model, "]"] if model else []), Group([colour])]


def _operator(nodes: list[Node], stream: Stream) -> list[Node]:
    """`\\mathop{…}` takes its scripts below and above it."""
    if not stream.skip("\\nolimits"):
        stream.skip("\\limits")
        while stream.peek() in ("_", "^"):
            setter = "\\underset" if stream.next() == "_" else "\\overset"
            nodes = [setter, Group(stacked(rewritten(stream.argument("\\mathop")))), Group(nodes)]
    return ["\\mathop", Group(nodes)]
