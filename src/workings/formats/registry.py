"""Every format by its name, and formats written as text, such as "pct(1)".

Tables, controls and the ledger hold a format as that text.
"""

import ast
import inspect
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import date
from functools import cache
from typing import Any, TypeVar

from workings import placeholders
from workings.formats.kinds import as_number, describe, is_number, is_truth_value
from workings.formats.numbers import MINUS, TooNoisy, as_decimal
from workings.formats.raw import Raw, as_raw
from workings.languages import say
from workings.problems import Refusal, nearest
from workings.values import Estimate

Format = Callable[..., str]
F = TypeVar("F", bound=Format)

FORMATS: dict[str, Format] = {}
_IN_CELLS: dict[Format, dict[str, object]] = {}
_own: ContextVar[Mapping[str, Format]] = ContextVar("the site's own formats")
_FLOAT = re.compile(r"\s*-?\d*\.\d+(?:e[-+]?\d+)?\s*")
_JINJA_CONSTANTS = {"true": True, "false": False, "none": None}

_signature = cache(inspect.signature)


def built_in(function: F) -> F:
    """Register a format under its function's name."""
    FORMATS[function.__name__] = function
    return function


def in_cells(**defaults: object) -> Callable[[F], F]:
    """Give a format other defaults in a table or on a control."""

    def register(function: F) -> F:
        _IN_CELLS[function] = defaults
        return function

    return register


@contextmanager
def using(own: Mapping[str, Format]) -> Iterator[None]:
    """Inside a `with` block, a site's own formats are known, and win over built-in ones."""
    token = _own.set(own)
    try:
        yield
    finally:
        _own.reset(token)


def find(name: str) -> Format | None:
    own = _own.get({})
    return own[name] if name in own else FORMATS.get(name)


def bind(
    name: str, function: Callable[..., Any], args: Sequence[Any], kwargs: Mapping[str, Any]
) -> inspect.BoundArguments:
    """Match arguments to a function, naming the nearest parameter to a mistyped one."""
    signature = _signature(function)
    try:
        return signature.bind(*args, **kwargs)
    except TypeError as error:
        for keyword in kwargs:
            if keyword not in signature.parameters:
                hint = nearest(keyword, signature.parameters)
                raise Refusal(f"`{name}` has no argument `{keyword}`.{hint}") from None
        raise Refusal(f"`{name}` was called wrongly: {error}.") from None


def write_format(name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> str:
    if name == "says":
        # A computed bound would bring its last-bit noise into the ledger.
        kwargs = {
            key: float(f"{as_decimal(as_number(value)):.6g}") if is_number(value) else value
            for key, value in kwargs.items()
        }
    arguments = [_argument(value) for value in args]
    arguments += [f"{k}={_argument(v)}" for k, v in sorted(kwargs.items()) if v is not None]
    return f"{name}({', '.join(arguments)})" if arguments else name


def _argument(value: object) -> str:
    """A site's own format may take anything, but only plain values have a lasting text."""
    return "None" if value is None else repr(as_raw(value, "…"))


def read_format(format: str) -> Callable[[object], str]:
    """The function that shows a value in a format such as "pct(1)". With no format, `bare`."""
    if not format:
        return bare
    name, args, kwargs = _parsed(format)
    if (function := find(name)) is None:
        raise Refusal(f"there is no format `{name}`.{nearest(name, [*FORMATS, *_own.get({})])}")
    bind(name, function, [None, *args], kwargs)
    return lambda value: function(value, *args, **kwargs)


def for_cells(format: str) -> str:
    """The format as it applies under a heading or a label, where "p = 0.031" is "0.031"."""
    if not format:
        return ""
    name, args, kwargs = _parsed(format)
    defaults = _IN_CELLS.get(find(name) or bare)
    return write_format(name, args, defaults | kwargs) if defaults else format


@cache
def _parsed(format: str) -> tuple[str, list[Any], dict[str, Any]]:
    try:
        node = ast.parse(format.strip(), mode="eval").body
        call = node if isinstance(node, ast.Call) else ast.Call(node, [], [])
        args = [_literal(argument) for argument in call.args]
        kwargs = {str(keyword.arg): _literal(keyword.value) for keyword in call.keywords}
    except (SyntaxError, ValueError):
        raise Refusal(
            f'"{format}" is not a format.\nWrite one such as "pct(1)" or "money(\'GBP\')".'
        ) from None
    return ast.unparse(call.func), args, kwargs


def _literal(node: ast.expr) -> Any:
    if isinstance(node, ast.Name) and node.id in _JINJA_CONSTANTS:
        return _JINJA_CONSTANTS[node.id]
    return ast.literal_eval(node)


def bare(value: object) -> str:
    """The text of a value with no format, which must be an integer or a string."""
    if type(value) is int and value >= 0:
        return str(value)
    if isinstance(value, str):
        return placeholders.ANY.sub("", str.__str__(value))
    if not is_number(value):
        raise Refusal(f"this macro gives {describe(value)}")
    number = as_number(value)
    if not isinstance(number, int):
        raise Refusal(
            f"this value, {number}, needs a format.\nAdd `| pct`, `| num(2)` or `| sig(3)`."
        )
    return str(number).replace("-", MINUS)


def cell_format(format: str, cells: Sequence[object]) -> Callable[[object], str]:
    """The function that shows a column's cells, or a control's options, in a format.

    Words may stand among numbers, as a dash does, and stay as they are.
    """
    if not format:
        return unformatted
    show, name = read_format(for_cells(format)), _parsed(format)[0]
    is_all_text = all(isinstance(cell, str | None) for cell in cells)
    reads_text = is_all_text and (name == "date" or name in _own.get({}))

    def text_of(cell: object) -> str:
        # A float that was loaded as text goes to the format, which refuses it.
        is_words = isinstance(cell, str) and not (is_all_text and _FLOAT.fullmatch(cell))
        return bare(cell) if is_words and not reads_text else show(cell)

    return text_of


def unformatted(cell: object) -> str:
    """A cell with no format, which may also be a truth value or a date."""
    if is_truth_value(cell):
        return say("Yes") if cell else say("No")
    return str(cell) if isinstance(cell, date) else bare(cell)


def reading(raw: Raw, format: str) -> str | None:
    """How a value reads, in the current language, in a format that it was once shown in.

    None if it cannot be shown so. That includes a site's own format, outside a worker.
    """
    with suppress(Refusal):
        show = read_format(format) if format else unformatted
        if isinstance(raw, str) and not format.startswith("date"):
            return bare(raw)
        with suppress(TooNoisy):
            return show(raw)
        return show(_without_error(raw))
    return None


def _without_error(raw: Raw) -> Raw:
    if isinstance(raw, tuple):
        return _without_error(raw[0]), _without_error(raw[1])
    return Estimate(raw.value, 0) if isinstance(raw, Estimate) else raw
