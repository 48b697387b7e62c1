"""A coin checked after every toss."""

from dataclasses import dataclass

import numpy as np

from workings.stats._arrays import Floats, Integers, Numbers, numbers, scalar_or_array
from workings.stats._checks import count, probability, refuse
from workings.stats._counts import log_chance, toss_counts
from workings.stats._exits import StoppingTime
from workings.stats.coin._passage import first_exits
from workings.stats.coin._rules import (
    Rule,
    barrier,
    bayes_rule,
    chance_ahead,
    chance_of_lead,
    z_rule,
)

MOST_TOSSES = 2_000_000


@dataclass(frozen=True)
class Watch(StoppingTime):
    """When a watched coin stops: `stop_at`, `by(n)`, `quantile(q)`, `mean`, and these fields."""

    share: float
    """The probability of stopping at all."""
    share_heads: float
    """The probability of stopping with heads ahead."""


def watch_significance(tosses: int, z: float = 1.96, start: int = 10, bias: float = 0.5) -> Watch:
    """The exact distribution of the toss at which a coin first looks significantly unfair.

    The test is |heads − tails| / √n ≥ `z`, at every n from `start` to `tosses`. `bias` is the
    true chance of heads. One call gives the whole curve. Limits: 2,000,000 tosses, `z` up to 20.

    >>> watch = watch_significance(1000)
    >>> watch.by(np.array([100, 1000])).round(4).tolist()
    [0.2854, 0.4655]
    """
    return _watch(z_rule(z), tosses, start, bias)


def watch_bayes_factor(
    tosses: int, factor: float = 20, start: int = 10, bias: float = 0.5
) -> Watch:
    """The exact distribution of the toss at which a coin's Bayes factor first reaches a bar.

    The `bayes_factor` is compared with `factor` at every toss from `start` to `tosses`. `bias` is
    the true chance of heads. Limits: 2,000,000 tosses, `factor` from 1 to 1e50.

    >>> watch = watch_bayes_factor(20_000, bias=0.55)
    >>> watch.quantile(0.5), watch.quantile(0.8), round(watch.mean)
    (974, 1688, 1092)
    """
    return _watch(bayes_rule(factor), tosses, start, bias)


def ever_significant(tosses: int, z: float = 1.96, start: int = 10, bias: float = 0.5) -> float:
    """The exact chance that a coin checked after every toss at some point looks significant.

    Parameters and limits are those of `watch_significance`.

    >>> round(ever_significant(1000), 4)
    0.4655
    """
    return watch_significance(tosses, z, start, bias).share


def ever_bayes_factor(tosses: int, factor: float = 20, start: int = 10, bias: float = 0.5) -> float:
    """The exact chance that a coin's Bayes factor at some point reaches a given bar.

    For a fair coin it is at most 1 / `factor` (Ville's inequality). Parameters and limits are
    those of `watch_bayes_factor`.

    >>> round(ever_bayes_factor(1000), 4)
    0.0314
    """
    return watch_bayes_factor(tosses, factor, start, bias).share


def expected_excursions(tosses: int, z: float = 1.96, start: int = 10, bias: float = 0.5) -> float:
    """The exact mean number of separate spells in which a coin looks significant.

    A spell is a run of consecutive tosses. Parameters and limits are those of
    `watch_significance`.

    >>> round(expected_excursions(100_000), 1)
    36.6
    """
    levels, start, bias = _checked(z_rule(z), tosses, start, bias)
    # A later spell begins only with a step from just under a barrier that stays level.
    n = np.arange(start, levels.size - 1)
    n = n[(levels[n] == levels[n + 1]) & ((n + levels[n]) % 2 == 1)]
    ahead = (n + levels[n] - 1) // 2
    entries = sum(p * np.exp(log_chance(ahead, n, p)).sum() for p in (bias, 1 - bias))
    return float(chance_of_lead(levels[start], start, bias) + entries)


def ever_ahead(tosses: Numbers, lead: int = 1) -> Numbers:
    """The exact chance that heads at some point lead tails, when the coin is fair.

    This is the success rate of stopping when ahead by `lead`. `tosses` may be an array, up to 1e9.

    >>> ever_ahead(3)
    0.625
    """
    n, lead = toss_counts(tosses), count("lead", lead)
    return scalar_or_array(chance_ahead(lead, n, 0.5) + chance_ahead(lead + 1, n, 0.5), tosses)


def ville_bound(factor: Numbers) -> Numbers:
    """The most that a fair coin's chance of ever reaching a Bayes factor can be: one over it.

    >>> ville_bound(20)
    0.05
    """
    return scalar_or_array(1 / numbers("factor", factor, least=1), factor)


def _checked(rule: Rule, tosses: int, start: int, bias: float) -> tuple[Integers, int, float]:
    tosses, start = count("tosses", tosses, most=MOST_TOSSES), count("start", start)
    bias = probability("bias", bias, ends=True)
    if tosses < start:
        refuse("tosses", tosses, f"must be at least start={start}, the first toss watched")
    return barrier(rule, tosses), start, bias


def _watch(rule: Rule, tosses: int, start: int, bias: float) -> Watch:
    heads, tails = first_exits(*_checked(rule, tosses, start, bias))
    stop_at: Floats = heads + tails
    return Watch(stop_at, min(float(stop_at.sum()), 1.0), min(float(heads.sum()), 1.0))
