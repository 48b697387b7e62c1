"""Python source as coloured HTML."""

from collections.abc import Callable
from functools import cache, lru_cache


@lru_cache(maxsize=4096)
def highlighted(source: str) -> str:
    return _highlighter()(source)


@cache
def _highlighter() -> Callable[[str], str]:
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers.python import PythonLexer

    lexer, formatter = PythonLexer(), HtmlFormatter(wrapcode=True)
    return lambda source: highlight(source, lexer, formatter)
