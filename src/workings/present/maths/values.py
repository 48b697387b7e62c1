"""Put computed values into a formula's TeX."""

import re
from collections.abc import Sequence

from workings import placeholders
from workings.results import Fragment

_PLAIN_NUMBER = re.compile(r"(?:p\s[=<>]\s)?[\d.,+−<>≤≥±×%/ \xa0\u202f]+")
_AS_TEX = str.maketrans({",": "{,}", "%": r"\%", "\xa0": r"\,", "\u202f": r"\,"})
_RELATION = r"[=<>+,&]|\\(?:[lgn]eq?|approx|sim|equiv|to|propto|q?quad|\\)(?![a-zA-Z])"
# A sum needs no brackets between a match of each of these patterns.
_OPEN_BEFORE = re.compile(rf"(?:^|[(\[{{|]|{_RELATION})\s*$")
_OPEN_AFTER = re.compile(
    rf"\s*(?:$|[-)\]}}|.;]|\\(?:right|end|label|tag|text|[,; ]\s*[.,])|{_RELATION})"
)


def with_values(tex: str, fragments: Sequence[Fragment]) -> str:
    """Each value becomes one group."""

    def group(found: re.Match[str]) -> str:
        fragment = fragments[int(found[1])]
        if fragment.tex:
            return _expression(fragment.tex, tex[: found.start()], tex[found.end() :])
        if _PLAIN_NUMBER.fullmatch(fragment.text):
            text = re.sub(r"(?<=p)\s|(?<=[=<>])\s", " ", fragment.text)
            # Without brackets, the square of −3 would read as −9.
            is_raised = text[0] == "−" and tex[found.end() :].lstrip().startswith("^")
            return ("{{({})}}" if is_raised else "{{{}}}").format(text.translate(_AS_TEX))
        # Any other text goes in after typesetting, so that none of it is read as TeX.
        return rf"{{\text{{{found[0]}}}}}"

    return placeholders.FRAGMENT.sub(group, tex)


def _expression(tex: str, before: str, after: str) -> str:
    """A SymPy expression, in brackets where its neighbours would otherwise bind to part of it."""
    outer = tex
    while (shorter := re.sub(r"\{[^{}]*\}|\([^()]*\)|\\begin.*\\end", "", outer)) != outer:
        outer = shorter
    is_atom = re.fullmatch(r"\\(?!frac)[a-zA-Z]+_?|[a-zA-Z]_?|[\d.]+|\\left\[\\right\]", outer)
    is_raised = re.match(r"\s*[\^!]", after) and not is_atom
    stands_free = re.search(r"[\^_]\s*$", before) or (
        _OPEN_BEFORE.search(before) and _OPEN_AFTER.match(after)
    )
    is_divisor = before.rstrip().endswith("/") and not is_atom
    if is_raised or is_divisor or (re.search("[-+]", outer) and not stands_free):
        return rf"{{\left({tex}\right)}}"
    return f"{{{tex}}}"
