"""The same tosses under two plans: a fixed number of tosses, or tossing until the last tail."""

from fractions import Fraction

import numpy as np

from workings.stats._arrays import Numbers, numbers, scalar_or_array
from workings.stats._checks import count
from workings.stats._counts import log_chance

_MOST = 10_000


def p_value_fixed_tosses(heads: int, tails: int) -> Fraction:
    """The exact one-sided p-value of so many heads, if the number of tosses was fixed.

    It is a fair coin's chance of at least `heads` heads. Limit: 10,000 of each side.

    >>> p_value_fixed_tosses(9, 3)
    Fraction(299, 4096)
    """
    heads, tails = _counts(heads, tails, least_tails=0)
    tosses = heads + tails
    ways = total = 1
    for k in range(tails):
        ways = ways * (tosses - k) // (k + 1)
        total += ways
    return Fraction(total, 2**tosses)


def p_value_fixed_tails(heads: int, tails: int) -> Fraction:
    """The exact one-sided p-value of so many heads, if the plan was to stop at the last tail.

    It is a fair coin's chance of at least `heads` heads before tail number `tails`. Limit: 10,000
    of each side.

    >>> p_value_fixed_tails(9, 3)
    Fraction(67, 2048)
    """
    heads, tails = _counts(heads, tails, least_tails=1)
    # That happens just when all tosses but the last hold this many heads or more.
    return p_value_fixed_tosses(heads, tails - 1)


def chance_fixed_tosses(heads: int, tails: int, bias: Numbers) -> Numbers:
    """The chance of exactly this result, if the number of tosses was fixed.

    As a function of `bias`, which may be an array, it is the likelihood. Limit: 10,000 of each.

    >>> round(chance_fixed_tosses(9, 3, 0.5), 4)
    0.0537
    """
    heads, tails = _counts(heads, tails, least_tails=0)
    biases = numbers("bias", bias, least=0, most=1)
    return scalar_or_array(np.exp(log_chance(heads, heads + tails, biases)), bias)


def chance_fixed_tails(heads: int, tails: int, bias: Numbers) -> Numbers:
    """The chance of exactly this result, if the plan was to stop at the last tail.

    It is `chance_fixed_tosses` times a constant, so both plans give the same likelihood ratios.

    >>> round(chance_fixed_tails(9, 3, 0.5), 4)
    0.0134
    """
    heads, tails = _counts(heads, tails, least_tails=1)
    return scalar_or_array(chance_fixed_tosses(heads, tails, bias) * tails / (heads + tails), bias)


def _counts(heads: int, tails: int, least_tails: int) -> tuple[int, int]:
    return (
        count("heads", heads, least=0, most=_MOST),
        count("tails", tails, least=least_tails, most=_MOST),
    )
