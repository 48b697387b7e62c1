"""The two stopping rules, in terms of the lead |heads − tails|."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import betainc

from workings.stats._arrays import Floats, Integers
from workings.stats._checks import finite, probability
from workings.stats._counts import log_choose, toss_counts
from workings.stats._roots import first_true

# A rule tells whether a lead after so many tosses is enough to stop. It must hold for every
# larger lead too, and for the same lead after fewer tosses.
Rule = Callable[[ArrayLike, ArrayLike], NDArray[np.bool_]]

# A tie counts as crossing even after rounding: 49 / √625 is 1.96.
_TIE = 1e-12


def log_bayes_factor(heads: ArrayLike, tosses: ArrayLike) -> Floats:
    n = np.asarray(tosses)
    return np.asarray(n * math.log(2) - np.log(n + 1) - log_choose(heads, n))


def chance_ahead(lead: ArrayLike, tosses: ArrayLike, bias: float) -> Floats:
    """The probability that heads outnumber tails by `lead` or more, for a positive lead."""
    n = np.asarray(tosses)
    heads = np.ceil((n + lead) / 2)
    return np.where(heads > n, 0.0, betainc(heads, np.maximum(n - heads + 1, 1), bias))


def chance_of_lead(lead: ArrayLike, tosses: ArrayLike, bias: float) -> Floats:
    """The probability that either side is ahead by `lead` or more, for a positive lead."""
    return chance_ahead(lead, tosses, bias) + chance_ahead(lead, tosses, 1 - bias)


def z_rule(z: float) -> Rule:
    bar = finite("z", z, above=0, most=20)
    return lambda lead, tosses: np.asarray(lead) >= bar * (1 - _TIE) * np.sqrt(tosses)


def log_factor(factor: float) -> float:
    return math.log(finite("factor", factor, least=1, most=1e50))


def bayes_rule(factor: float) -> Rule:
    bar = log_factor(factor) - _TIE
    return lambda lead, tosses: log_bayes_factor(np.add(tosses, lead) / 2, tosses) >= bar


def least_lead(rule: Rule, tosses: Floats) -> Integers:
    """The least lead that stops the rule; one more than `tosses` if none can."""
    return first_true(lambda lead: rule(lead, tosses), tosses + 1)


def chance_once(rule: Rule, tosses: ArrayLike, bias: float) -> Floats:
    """The probability that the rule holds when it is read once, after the last toss."""
    n = toss_counts(tosses)
    return chance_of_lead(least_lead(rule, n), n, probability("bias", bias, ends=True))


def barrier(rule: Rule, tosses: int) -> Integers:
    """The lead that stops the rule at each toss from 0 to `tosses`.

    It rises like a staircase, so the search is for the end of each stair and not at each toss.
    """
    leads = np.arange(1, int(least_lead(rule, np.asarray(float(tosses)))) + 1)
    # A lead of c is possible only at tosses c, c + 2, c + 4, …
    pairs = first_true(lambda k: ~rule(leads, leads + 2 * k), (tosses - leads) // 2 + 1)
    last_toss = np.maximum.accumulate(np.where(pairs > 0, leads + 2 * (pairs - 1), leads - 1))
    last_toss[-1] = tosses
    return np.repeat(leads, np.diff(last_toss, prepend=-1))
