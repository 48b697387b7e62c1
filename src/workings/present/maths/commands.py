"""Expand the commands that a page defines, and those of commands.tex, which math-core lacks."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from workings.present.maths.tex import Group, Node, Stream, parse, tex_error, unparse

_EXPANSIONS = 5_000
# A space after a name keeps its built-in meaning, whatever the page defines later.
_BUILT_IN = " "
_NEWCOMMAND = ("\\newcommand", "\\renewcommand", "\\providecommand")
_DEF = ("\\def", "\\gdef", "\\let")
_DEFINERS = (*_NEWCOMMAND, *_DEF, "\\DeclareMathOperator", "\\DeclarePairedDelimiter")


@dataclass(frozen=True)
class Command:
    body: list[Node]
    arguments: int = 0
    # What the first argument is when it is left out. None if it may not be.
    default: list[Node] | None = None
    # Whether a `*` or a size after it means nothing, as after a paired delimiter.
    is_paired: bool = False


class Commands:
    """One for each page, so that a definition holds for the rest of that page only."""

    def __init__(self, known: dict[str, Command] | None = None) -> None:
        self.known = dict(_built_in() if known is None else known)
        self._expansions = 0

    def expand(self, nodes: list[Node]) -> list[Node]:
        """The formula without its definitions, and with every defined command written out."""
        self._expansions = 0
        try:
            return self._expanded(nodes)
        except RecursionError:
            raise tex_error("a command is defined in terms of itself.") from None

    def _expanded(self, nodes: list[Node]) -> list[Node]:
        stream, done = Stream(nodes), list[Node]()
        while stream:
            node = stream.popleft()
            if isinstance(node, Group):
                done.append(Group(self._expanded(node.nodes)))
            elif node in _DEFINERS:
                self._define(node, stream)
            elif node in self.known:
                self._expansions += 1
                if self._expansions > _EXPANSIONS:
                    raise RecursionError
                body = self._applied(node, stream)
                # MathJax lets `x_\R` stand for `x_{\mathbb{R}}`.
                is_script = done[-1:] in (["_"], ["^"]) and node.strip("\\").isalpha()
                stream.push([Group(body)] if is_script else body)
            else:
                done.append(node)
        return done

    def _applied(self, name: str, stream: Stream) -> list[Node]:
        command, arguments = self.known[name], []
        if command.is_paired and not stream.skip("*"):
            stream.optional()
        if command.default is not None:
            given = stream.optional()
            arguments.append(command.default if given is None else given)
        arguments += [stream.argument(name) for _ in range(command.arguments - len(arguments))]
        return _substituted(command.body, arguments)

    def _define(self, definer: str, stream: Stream) -> None:
        star = "*" * stream.skip("*")
        name = unparse(stream.argument(definer)).strip()
        if not re.fullmatch(r"\\([a-zA-Z]+|.)", name):
            raise tex_error(f"`{definer}` needs a name such as `\\rate`, not `{name}`.")
        if definer == "\\DeclareMathOperator":
            command = Command([*parse(f"\\operatorname{star}"), Group(stream.argument(definer))])
        elif definer == "\\DeclarePairedDelimiter":
            left, right = stream.argument(definer), stream.argument(definer)
            command = Command(["\\left", *left, "#", "1", "\\right", *right], 1, is_paired=True)
        elif definer == "\\let":
            stream.skip("=")
            meaning = unparse(stream.argument(definer))
            command = self.known.get(meaning, Command([meaning + _BUILT_IN]))
        elif definer in _DEF:
            count = 0
            while stream.skip("#"):
                count += bool(stream.next())
            if not isinstance(stream.peek(), Group):
                raise tex_error(f"define `{name}` with `\\newcommand`, or as `\\def{name}#1{{…}}`.")
            command = Command(stream.argument(definer), count)
        else:
            number, default = unparse(stream.optional() or "0").strip(), stream.optional()
            if not re.fullmatch(r"\d", number):
                raise tex_error(f"`{name}` may take 0 to 9 arguments, not `{number}`.")
            command = Command(stream.argument(definer), int(number), default)
        if definer != "\\providecommand" or name not in self.known:
            self.known[name] = command


def _substituted(body: list[Node], arguments: list[list[Node]]) -> list[Node]:
    stream, filled = Stream(body), list[Node]()
    numbers = [str(index + 1) for index in range(len(arguments))]
    while stream:
        node = stream.popleft()
        if isinstance(node, Group):
            filled.append(Group(_substituted(node.nodes, arguments)))
        elif node == "#" and stream and stream[0] in numbers:
            filled += arguments[numbers.index(str(stream.popleft()))]
        else:
            filled.append(node)
    return filled


@cache
def _built_in() -> dict[str, Command]:
    commands = Commands({})
    text = Path(__file__).with_name("commands.tex").read_text(encoding="utf-8")
    commands.expand(parse(re.sub(r"(?m)^%.*", "", text)))
    return commands.known
