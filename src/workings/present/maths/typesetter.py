"""Typeset TeX as MathML, through math-core."""

import re
from functools import cache
from typing import TYPE_CHECKING

from workings.present.maths.commands import Commands
from workings.present.maths.dialects import rewritten, stacked
from workings.present.maths.labels import numbered
from workings.present.maths.strokes import mended
from workings.present.maths.tex import Group, Node, nested, parse, tex_error, unparse
from workings.problems import Refusal

if TYPE_CHECKING:
    from math_core import LatexToMathML

# A `%` is a comment only where it cannot be meant as a per cent sign or a remainder.
_COMMENT = re.compile(r"(?m)(?:(?<=\n)|(?<=\\\\))[ \t]*%.*|(?<=[{}])%[ \t]*\n")
_DOUBLED = re.compile(r"\\\\[a-zA-Z]{2,}")
_PERCENT = re.compile(r"(?<!\\)(?:\\\\)*%")


def read(tex: str, commands: Commands) -> list[Node]:
    """The formula as math-core can take it, but for its labels and tags."""
    tex = _COMMENT.sub("", tex)
    if _PERCENT.search(tex):
        raise Refusal("in maths, `%` starts a comment and hides what follows.\nWrite `\\%`.")
    if (doubled := _DOUBLED.search(tex)) and not re.search(r"(?<!\\)\\[a-zA-Z]", tex):
        raise Refusal(
            f"in maths, `{doubled[0]}` is a line break and letters.\nWrite one backslash."
        )
    return stacked(rewritten(nested(commands.expand(parse(tex)))))


def mathml(nodes: list[Node], *, display: bool) -> str:
    from math_core import LatexError

    try:
        markup = _converter().convert_with_local_state(unparse(nodes), displaystyle=display)
    except LatexError as error:
        cause = re.sub(r"^\d+: ", "", str(error))
        is_unknown = cause.startswith("Unknown command")
        advice = (
            "Define it with `\\newcommand`."
            if is_unknown
            else "If the dollars are money, write `\\$`."
        )
        raise tex_error(f"{cause}\n{advice}") from None
    return mended(markup)


def as_text(nodes: list[Node]) -> list[Node]:
    """A tag is text, which may hold maths between dollars."""
    return rewritten(["\\text", Group(nodes)])


def inline(tex: str) -> str:
    """MathML for a formula that stands outside any page's text, as in a cited title."""
    return mathml(numbered(read(tex, Commands()), lambda _: "")[0], display=False)


@cache
def _converter() -> "LatexToMathML":
    from math_core import LatexToMathML

    return LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
