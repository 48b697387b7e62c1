"""The exact chance that two binomial arms stop at each look, under any rule on their counts.

The paths still running form a table with one row for each lead (B's count minus A's) and one
column for each count of one arm. New visitors to the other arm only move mass between rows,
which is a banded matrix product, and swapping the arm of the columns only slides each row.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from workings.stats import _checks as check
from workings.stats._arrays import Floats, Integers
from workings.stats._counts import bernstein_radius, binomial_chances, likely_counts
from workings.stats._lead_table import Kernel, LeadTable

Rule = Callable[[int, int, Integers], tuple[Integers, Integers]]
"""(look, visitors, B's counts) → the most of A at which B wins, the least at which A wins."""

MOST_LOOKS = 100_000
MOST_VARIANCE = 100_000
MOST_WORK = 10_000_000  # Work is variance × looks, and a unit takes a few microseconds.
LOG_TAIL = 19  # Counts past this bound have a chance near 1e-10.
NEGLIGIBLE = 1e-11


@dataclass(frozen=True)
class Stops:
    """Each array has a row for each rate of B and a column for each look."""

    b_wins: Floats
    a_wins: Floats
    b_lead: Floats
    """The mean lead, counting only paths on which B wins at that look."""


def check_size(sizes: Sequence[int], rates: Sequence[float], work: int, prior: float = 0) -> None:
    """`prior` is the variance of the visitors that a Bayesian rule's prior stands for."""
    variance = sizes[-1] * max(rate * (1 - rate) for rate in rates)
    most = min(MOST_VARIANCE, work // len(sizes))
    if variance + prior > most:
        counted = f", plus {prior:,.0f} for the prior," if variance <= most else ""
        check.refuse(
            "visitors",
            sizes[-1],
            f"visitors × rate × (1 − rate){counted} must be at most {most:,} for these looks and "
            "lifts; use fewer, or the Gaussian limit, looks.exits",
        )


def stops(
    rule: Rule, sizes: Sequence[int], rate_a: float, rates_b: Sequence[float], prior: float = 0
) -> Stops:
    """Nearby rates of B share one recursion, and differ by a likelihood ratio."""
    rates = np.array(rates_b)
    # Within a group the counts differ by under 30 standard deviations: no ratio overflows.
    positions = 2 * math.sqrt(sizes[-1]) * np.arcsin(np.sqrt(rates))
    groups = (positions - positions.min()) // 30
    distinct = set(groups.tolist())
    check_size(sizes, [rate_a, *rates_b], MOST_WORK // len(distinct), prior)
    totals = np.zeros((3, len(rates), len(sizes)))
    for group in distinct:
        totals[:, groups == group] = _recursion(rule, sizes, rate_a, rates[groups == group])
    return Stops(*totals)


def _recursion(rule: Rule, sizes: Sequence[int], rate_a: float, rates_b: Floats) -> Floats:
    least, most = float(rates_b.min()), float(rates_b.max())
    rate_b = (least + most) / 2
    log_failure = np.log1p((rate_b - rates_b) / (1 - rate_b))
    log_odds = np.log(rates_b / rate_b) - log_failure
    spread = rate_a * (1 - rate_a) + float((rates_b * (1 - rates_b)).max())
    kernels = {
        batch: (_kernel(batch, rate_a, rate_a).negated(), _kernel(batch, least, most))
        for batch in {late - early for early, late in pairwise([0, *sizes])}
    }
    totals = np.zeros((3, len(rates_b), len(sizes)))
    table = LeadTable(np.ones((1, 1)), range(1), range(1))
    for look, (before, size) in enumerate(pairwise([0, *sizes])):
        step_a, step_b = kernels[size - before]
        counts_b = likely_counts(size, least, most, LOG_TAIL)
        table = table.moved(step_b, table.leads_after(step_b), +1, counts_b).regrouped()
        b = np.arange(table.counts.start, table.counts.stop)
        ratios = np.exp(np.outer(log_odds, b) + size * log_failure[:, None])
        # A column matters if it does at some rate of B.
        live = np.flatnonzero(table.column_sums() * ratios.max(axis=0) > NEGLIGIBLE / len(sizes))
        if not live.size:
            break
        columns = slice(live[0], live[-1] + 1)
        table, b, ratios = table.only(columns), b[columns], ratios[:, columns]
        low, high = rule(look, size, b)
        b_needs, a_needs = b - low, b - high
        top, bottom = int(b_needs.max()), int(a_needs.min())
        exits = table.beyond(step_a, top, bottom)

        margin = bernstein_radius(size * spread, LOG_TAIL)
        leads = range(
            max(bottom + 1, math.floor(size * (least - rate_a) - margin)),
            min(top, math.ceil(size * (most - rate_a) + margin)),
        )
        moved = table.moved(step_a, leads, -1, likely_counts(size, rate_a, rate_a, LOG_TAIL))
        exits += moved.remove(b_needs, a_needs)
        totals[:, :, look] = exits @ ratios.T
        table = moved.regrouped()
        if not table.mass.size:
            break
    return totals


def _kernel(batch: int, least: float, most: float) -> Kernel:
    """New successes at the middle rate, over the counts that matter at either end."""
    counts = likely_counts(batch, least, most)
    first = np.flatnonzero(binomial_chances(batch, least, counts) > 1e-12)[0]
    last = np.flatnonzero(binomial_chances(batch, most, counts) > 1e-12)[-1]
    chances = binomial_chances(batch, (least + most) / 2, counts)
    return Kernel(chances[first : last + 1], counts[first])
