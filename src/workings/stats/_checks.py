"""Parameter checks. Every error gives the parameter's name, its value and the rule."""

import math
import reprlib
import sys
from collections.abc import Collection, Iterable
from decimal import Decimal
from numbers import Real
from typing import NoReturn, SupportsFloat, TypeGuard, TypeVar

import numpy as np

T = TypeVar("T")


def refuse(name: str, value: object, rule: str) -> NoReturn:
    shown = value.item() if isinstance(value, np.generic) else value
    if getattr(shown, "ndim", 0) == 1:  # A column is shown by its first values.
        shown = np.asarray(shown)[:7].tolist()
    raise ValueError(f"{name}={reprlib.repr(shown)}: {rule}")


def _fits_a_float(value: object) -> TypeGuard[SupportsFloat]:
    if isinstance(value, int):
        return not isinstance(value, bool) and abs(value) <= sys.float_info.max
    return isinstance(value, (float, Real, Decimal)) and math.isfinite(value)


def finite(
    name: str,
    value: object,
    *,
    above: float = -math.inf,
    least: float = -math.inf,
    under: float = math.inf,
    most: float = math.inf,
) -> float:
    """A number that may equal `least` or `most`, but not `above` or `under`."""
    if not _fits_a_float(value):
        refuse(name, value, "must be a finite number")
    number = float(value)
    if not (above < number < under and least <= number <= most):
        limits = {"greater than": above, "at least": least, "under": under, "at most": most}
        rules = [f"{words} {limit:,}" for words, limit in limits.items() if math.isfinite(limit)]
        closed = math.isfinite(least) and math.isfinite(most)
        rule = f"from {least:,} to {most:,}" if closed else " and ".join(rules)
        refuse(name, value, f"must be {rule}")
    return number


def positive(name: str, value: object) -> float:
    return finite(name, value, above=0)


def non_negative(name: str, value: object) -> float:
    return finite(name, value, least=0)


def probability(name: str, value: object, *, ends: bool = False) -> float:
    """A number strictly between 0 and 1; with `ends`, 0 and 1 are allowed too."""
    return finite(name, value, least=0, most=1) if ends else finite(name, value, above=0, under=1)


def count(name: str, value: object, *, least: int = 1, most: int | None = None) -> int:
    number = finite(name, value)
    if not number.is_integer() or number < least:
        refuse(name, value, f"must be a whole number, at least {least:,}")
    if most is not None and number > most:
        refuse(name, value, f"must be at most {most:,}")
    return int(number)


def one_of(name: str, value: T, options: Collection[T]) -> T:
    if isinstance(value, bool) or getattr(value, "ndim", 0) > 0 or value not in list(options):
        refuse(name, value, f"must be one of {', '.join(map(repr, options))}")
    return value


def sides(value: int) -> int:
    return int(one_of("sides", value, (1, 2)))


def instance(name: str, value: object, kind: type[T], wanted: str) -> T:
    if not isinstance(value, kind):
        refuse(name, value, f"must be {wanted}")
    return value


def generator(rng: object) -> np.random.Generator:
    wanted = 'a NumPy generator, such as workings.rng("name")'
    return instance("rng", rng, np.random.Generator, wanted)


def as_list(value: object) -> list[object] | None:
    """The items of a list, tuple or array; `None` for anything that is one value."""
    if isinstance(value, str) or not isinstance(value, Iterable) or getattr(value, "ndim", 1) == 0:
        return None
    return list(value)


def pair(name: str, value: object, meaning: str) -> list[object]:
    items = as_list(value) or []
    if len(items) != 2:
        refuse(name, value, f"must be a pair, ({meaning})")
    return items


def counts(
    name: str, value: object, part: str, whole: str, *, least: int = 1, most: int | None = None
) -> tuple[int, int]:
    """Successes and trials, which errors call `part` and `whole`; the limits are on the trials."""
    first, second = pair(name, value, f"{part}, {whole}")
    successes = count(f"{name}'s {part}", first, least=0)
    trials = count(f"{name}'s {whole}", second, least=least, most=most)
    if successes > trials:
        refuse(name, value, f"must be ({part}, {whole}), with no more {part} than {whole}")
    return successes, trials


def power_above(power: object, alpha: object) -> float:
    """A test's power, which is never less than its chance of a false winner."""
    level, number = probability("alpha", alpha), probability("power", power)
    if number <= level:
        refuse("power", power, f"must be greater than alpha={level}")
    return number


def same_length(name: str, size: int, other: str, expected: int) -> None:
    if size != expected:
        refuse(f"len({name})", size, f"must equal the length of {other}, {expected:,}")


def size_limit(name: str, size: int, most: int = 20_000_000) -> None:
    """Refuse a computation whose size, a product of parameters, is past its limit."""
    if size > most:
        refuse(name, size, f"must be at most {most:,}")
