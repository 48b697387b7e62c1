"""Tell maths from what looks like it: prices between dollars, and Markdown's escaped brackets."""

import re
from functools import lru_cache

_COMMAND = re.compile(r"\\[A-Za-z]|[_^]\{")
_SIGN = re.compile(r"(?<!\\)[=^<>]|(?<![\w\\])[A-Za-z]_\w|\w \+ \w")
_WORD = re.compile(r"(?<![\\\w])[^\W\d_]{3,}(?![\w(\[])")
_SHORT_WORD = re.compile(r"(?<![\\\w])[^\W\d_]{2}(?![\w(\[])")
# Single letters, with numbers and signs between them: "f(x)", "n - 1".
_SYMBOLS = re.compile(r"(?=.*[A-Za-z])(?:[A-Za-z](?![A-Za-z\d])|[^A-Za-z#@])+", re.DOTALL)
_CURRENCY = re.compile(r"(?:\s\(|\b(?:US|AU|CA|NZ|HK))\Z")
_SURELY_MATHS = re.compile(r"\\\([^\\\n]{0,100}\\[a-z]{2}.{0,100}?\\\)")


def is_maths(text: str, start: int, opener: str, close: int, tex: str) -> bool:
    """Whether `tex`, which has its opener at `start` and its closer at `close`, is a formula."""
    if not text[start + len(opener) : close].strip():
        return False
    if opener == "$":
        return _between_dollars(text, start, close, tex)
    if opener not in ("\\(", "\\[") or _COMMAND.search(tex):
        return True
    # A backslash also escapes a bracket: "\[1\]", "file\(s\)", "\(v2.1\)".
    if _SIGN.search(tex) and not _WORD.search(tex):
        return True
    if opener == "\\[":
        return tex[:1].isspace() and bool(_SIGN.search(tex) or _SYMBOLS.fullmatch(tex))
    ends_word = re.match("[A-Za-z]", text[start - 1 : start])
    return not ends_word and bool(_SYMBOLS.fullmatch(tex) or _uses_brackets(text))


@lru_cache(maxsize=1)
def _uses_brackets(text: str) -> bool:
    """Whether `\\(` opens maths anywhere on the page, beyond doubt."""
    return bool(_SURELY_MATHS.search(text))


def _between_dollars(text: str, start: int, close: int, tex: str) -> bool:
    """Pandoc's rule, widened to what cannot be money: `$ x + y $` and `3$\\times$3`."""
    following = text[close + 1 : close + 3]
    is_price = bool(re.match(r" ?(?:\d|\{\{)", text[start + 1 : start + 4]))
    has_words = bool(_WORD.search(re.sub(r"\{[^{}]*\}", "", tex)))
    if _COMMAND.search(tex) and not (is_price and has_words):
        return True
    if following[:1].isdigit() or following == "{{":
        return False
    if text[start + 1].isspace() or text[close - 1].isspace():
        # "5 $ à 6 $" and "$5 to $ 6" are prices.
        follows_number = re.search(r"(?:\d|\}\})\s?\Z", text[max(0, start - 3) : start])
        if re.fullmatch(r" -?[\d.]+ ", tex):
            return not (follows_number or following.strip()[:1].isdigit())
        if _SIGN.search(tex):
            return bool(re.search(r"[A-Za-z^]", tex)) and not has_words
        is_prose = is_price or follows_number or has_words or _SHORT_WORD.search(tex)
        return bool(re.search("[A-Za-z]", tex)) and not is_prose
    # "Revenue ($) and cost ($)", "$5 in US$ terms".
    if _CURRENCY.search(text, start + 1, close) and " " in text[start:close]:
        return False
    # In "$5 (or $x$)" and "$5 ($x$)" the second dollar opens maths; it closes none.
    return not (is_price and text[close - 1] in '(["“' and following[:1].strip())
