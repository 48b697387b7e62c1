"""The named rules: shapes of bounds, and ways of spending alpha."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.special import log_ndtr, ndtri

from workings.stats import _checks as check
from workings.stats._arrays import Floats, sequence

SHAPED = ("pocock", "obrien-fleming", "wang-tsiatis")
SPENDING = ("spend-obrien-fleming", "spend-pocock", "spend-hwang-shih-decani", "spend-power")
RULES = SHAPED + SPENDING

_SHAPE_RANGES = {
    "wang-tsiatis": ("Δ", -0.5, 0.7),
    "spend-hwang-shih-decani": ("γ", -40, 40),
    "spend-power": ("ρ", 0.01, 50),
}


def checked_shape(rule: str, shape: object, name: str = "shape") -> float:
    """The rule's parameter. Pocock and O'Brien–Fleming are Wang–Tsiatis at Δ = 0.5 and 0."""
    if rule not in _SHAPE_RANGES:
        if shape is not None:
            check.refuse(name, shape, f"the rule {rule!r} takes no shape")
        return 0.5 if rule == "pocock" else 0
    symbol, least, most = _SHAPE_RANGES[rule]
    if shape is None or not least <= (number := check.finite(name, shape)) <= most:
        check.refuse(name, shape, f"the rule {rule!r} needs its {symbol}, from {least} to {most}")
    return number


def checked_futility(
    futility: object, shape: object, binding: object, rule: str, sides: int
) -> float:
    """The parameter of the rule for futility, if it suits the rest of the design."""
    if not isinstance(binding, bool | np.bool_):
        check.refuse("binding", binding, "must be True or False")
    if futility is None:
        if binding or shape is not None:
            name, value = ("binding", binding) if binding else ("futility_shape", shape)
            check.refuse(name, value, "has no effect without a rule for futility")
        return 0
    if sides != 1:
        check.refuse("sides", sides, "must be 1 with futility; halve alpha to keep B's bounds")
    if binding and rule not in SPENDING:
        check.refuse("rule", rule, 'must be a "spend-" rule when futility is binding')
    return checked_shape(str(check.one_of("futility", futility, SPENDING)), shape, "futility_shape")


def checked_alpha(alpha: object) -> float:
    return check.finite("alpha", alpha, least=1e-9, most=0.5)


def log_spending(rule: str, times: Floats, level: float, shape: float) -> tuple[Floats, Floats]:
    """Logarithms of one side's error: spent by each time, and spent since the time before.

    Early O'Brien–Fleming amounts are too small for a float, and late Hwang–Shih–DeCani amounts
    too small to be found by subtraction.
    """
    before = np.zeros(len(times))
    before[1:] = times[:-1]
    if rule == "spend-hwang-shih-decani" and abs(shape) > 1e-12:
        scale = level / math.expm1(-shape)
        step = np.log(scale * np.expm1(-shape * (times - before))) - shape * before
        return np.log(scale * np.expm1(-shape * times)), step
    if rule == "spend-obrien-fleming":
        total = math.log(2) + log_ndtr(ndtri(level / 2) / np.sqrt(times))
    elif rule == "spend-pocock":
        total = np.log(level * np.log1p((math.e - 1) * times))
    else:
        total = math.log(level) + (shape if rule == "spend-power" else 1) * np.log(times)
    step = total.copy()
    step[1:] += np.log(-np.expm1(total[:-1] - total[1:]))
    return total, step


def spending(
    rule: str,
    fractions: Sequence[float],
    alpha: float = 0.05,
    sides: int = 2,
    shape: float | None = None,
) -> Floats:
    """How much of `alpha` a spending rule allows by each fraction of the sample, from 0 to 1.

    `rule` is one of the four "spend-" rules of `group_sequential`, and both sides are counted.

    >>> spending("spend-obrien-fleming", [0, 0.5, 1]).round(4).tolist()
    [0.0, 0.0031, 0.05]
    """
    parameter = checked_shape(check.one_of("rule", rule, SPENDING), shape)
    level = checked_alpha(alpha) / check.sides(sides)
    times = sequence("fractions", fractions, least=0, most=1)
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):  # Nothing is spent at 0.
        spent: Floats = sides * np.exp(log_spending(rule, times, level, parameter)[0])
    return spent
