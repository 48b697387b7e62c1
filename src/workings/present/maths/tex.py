"""TeX as tokens, and as a tree of groups and environments."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from workings.problems import Refusal

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|\s+|.", re.DOTALL)
_DEPTH = 100


@dataclass
class Group:
    """`{…}` if it has no name. `\\left…\\right` is named "left", and an environment as it is."""

    nodes: list["Node"]
    name: str = ""


Node = str | Group


class Stream(deque[Node]):
    """Nodes to be read from the left, with the ways in which TeX commands take arguments."""

    def peek(self) -> Node:
        """The next node that is not a space, or "" at the end."""
        return next((node for node in self if not is_space(node)), "")

    def next(self) -> Node:
        while self and is_space(self[0]):
            self.popleft()
        return self.popleft() if self else ""

    def skip(self, token: str) -> bool:
        return self.peek() == token and bool(self.next())

    def argument(self, command: str) -> list[Node]:
        node = self.next()
        if not node:
            raise tex_error(f"`{command}` lacks an argument.")
        return node.nodes if isinstance(node, Group) and not node.name else [node]

    def optional(self) -> list[Node] | None:
        """An argument in square brackets, if one comes next."""
        if self.peek() != "[" or "]" not in self:
            return None
        self.next()
        return list(iter(self.popleft, "]"))

    def push(self, nodes: list[Node]) -> None:
        self.extendleft(reversed(nodes))


def tex_error(cause: str) -> Refusal:
    return Refusal(f"this maths cannot be typeset: {cause}")


def is_space(node: Node) -> bool:
    return isinstance(node, str) and node.isspace()


def parse(tex: str) -> list[Node]:
    """The tokens, with braces made into groups."""
    stack: list[list[Node]] = [[]]
    for token in _TOKEN.findall(tex):
        if token == "{":
            stack.append([])
            if len(stack) > _DEPTH:
                raise tex_error(f"its braces go more than {_DEPTH} deep.")
        elif token != "}":
            stack[-1].append(token)
        elif len(stack) == 1:
            raise tex_error("a `}` closes nothing.")
        else:
            nodes = stack.pop()
            stack[-1].append(Group(nodes))
    if len(stack) > 1:
        raise tex_error("a `{` is never closed.")
    return stack[0]


def nested(nodes: list[Node]) -> list[Node]:
    """The same, with environments and `\\left…\\right` made into groups too."""
    stream, stack = Stream(nodes), [Group([])]
    while stream:
        node = stream.popleft()
        if node in ("\\begin", "\\left"):
            name = "left" if node == "\\left" else unparse(stream.argument("\\begin")).strip()
            stack.append(Group([], name))
        elif node in ("\\end", "\\right"):
            name = "left" if node == "\\right" else unparse(stream.argument("\\end")).strip()
            if stack[-1].name != name or not name:
                raise tex_error(_unpaired(stack[-1].name, name))
            group = stack.pop()
            group.nodes += [stream.next()] if name == "left" else []
            stack[-1].nodes.append(group)
        else:
            stack[-1].nodes.append(Group(nested(node.nodes)) if isinstance(node, Group) else node)
    if len(stack) > 1:
        raise tex_error(_unpaired(stack[-1].name, ""))
    return stack[0].nodes


def _unpaired(opened: str, closed: str) -> str:
    if "left" in (opened, closed):
        return "each `\\left` needs its `\\right`, within the same braces."
    if opened:
        return f"`\\begin{{{opened}}}` has no `\\end{{{opened}}}`."
    return f"`\\end{{{closed}}}` has no `\\begin{{{closed}}}`."


def split(nodes: list[Node], separator: str) -> list[list[Node]]:
    parts: list[list[Node]] = [[]]
    for node in nodes:
        if node == separator:
            parts.append([])
        else:
            parts[-1].append(node)
    return parts


def joined(parts: Iterable[list[Node]], separator: str) -> list[Node]:
    return [node for part in parts for node in (separator, *part)][1:]


def unparse(nodes: Iterable[Node]) -> str:
    tex, is_after_word = [], False
    for token in _tokens(nodes):
        tex.append(f" {token}" if is_after_word and token[:1].isalpha() else token)
        is_after_word = token[:1] == "\\" and token[-1].isalpha()
    return "".join(tex)


def _tokens(nodes: Iterable[Node]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, str):
            yield node
        elif node.name == "left":
            yield from _tokens(["\\left", *node.nodes[:-1], "\\right", node.nodes[-1]])
        elif node.name:
            yield from _tokens([f"\\begin{{{node.name}}}", *node.nodes, f"\\end{{{node.name}}}"])
        else:
            yield from _tokens(["{", *node.nodes, "}"])
