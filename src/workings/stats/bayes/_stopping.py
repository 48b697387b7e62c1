"""What happens to tests that stop on a posterior chance or on an expected loss."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workings.stats import _checks as check
from workings.stats._arrays import Floats, Integers
from workings.stats._estimates import mean_of
from workings.stats._schedule import lifted, sizes_of
from workings.stats._two_arms import stops
from workings.stats.bayes._beta import checked_prior
from workings.stats.bayes._thresholds import chance_rule, loss_rule
from workings.stats.looks._binomial import BinomialExits, exits_from
from workings.values import Estimate

MOST_LOOKS = 1_000
MOST_LIFTS = 1_000
MOST_SIMULATED_VISITORS = 1_000_000
MOST_DRAWS = 10_000_000
MOST_STEPS = 1_000_000_000


@dataclass(frozen=True)
class LossStopping:
    """Stopping on expected loss. Each array has one item, or row, for each true lift."""

    lifts: Floats
    """The true relative lifts."""
    prob_b: Floats
    """The chance of shipping B, by the rule or as the leader when time runs out."""
    prob_wrong: Floats
    """The chance of shipping the worse page; 0 when the pages are the same."""
    loss: Floats
    """The conversion rate truly given up, on average."""
    undecided: Floats
    """The chance that time runs out before the rule is met."""
    mean_visitors: Floats
    """The mean number of visitors per arm."""
    stopped: Floats
    """The chance that the rule has been met by each look, with a column for each look."""


@dataclass(frozen=True)
class PriorLoss:
    """Stopping on expected loss, averaged over true rates drawn at random."""

    loss: Estimate
    """The conversion rate truly given up, with the leader shipped when time runs out."""
    loss_by_rule: Estimate
    """The same, counting no loss when time runs out. The threshold promises to bound this."""
    prob_wrong: Estimate
    """The chance of shipping the worse page."""
    undecided: Estimate
    """The chance that time runs out before the rule is met."""
    mean_visitors: Estimate
    """The mean number of visitors per arm."""


def posterior_stopping(
    rate: float,
    visitors: int,
    looks: int | Sequence[float],
    threshold: float = 0.95,
    lift: float = 0,
    sides: int = 2,
    prior: tuple[float, float] = (1, 1),
) -> BinomialExits:
    """The exact chance of stopping at each look, when a page wins once it is probably better.

    A page wins when its posterior chance of the higher rate reaches `threshold`, which is above
    0.5 and at most 0.99999. With `sides=1`, only B can win. At most 1,000 looks; the other
    parameters and limits are those of `looks.binomial_exits` and `compare`, with the prior's
    weight counted among the visitors.

    >>> round(posterior_stopping(0.05, 30_000, looks=30).probability, 2)
    0.47
    """
    rate, sizes = check.probability("rate", rate), sizes_of(visitors, looks, MOST_LOOKS)
    threshold = check.finite("threshold", threshold, above=0.5, most=0.99999)
    start = checked_prior(prior)
    rule = chance_rule(threshold, check.sides(sides), start)
    result = stops(rule, sizes, rate, [lifted(rate, lift)], start.count_variance)
    return exits_from(result, sizes, rate)


def loss_stopping(
    rate: float,
    visitors: int,
    looks: int | Sequence[float],
    threshold: float,
    lifts: float | Sequence[float] = 0,
    prior: tuple[float, float] = (1, 1),
) -> LossStopping:
    """What stopping on expected loss truly loses, and how long it takes, at each true lift.

    The leader ships as soon as its expected loss is at most `threshold` (1e-8 or more, in the
    rate's own units), or else after the last look; level counts keep A. The result is exact, and
    up to 1,000 nearby `lifts` cost little more than one. The other parameters and limits are
    those of `posterior_stopping`; each group of distant lifts counts its looks again.

    >>> result = loss_stopping(0.05, 30_000, 30, threshold=0.0005, lifts=[-0.05, 0, 0.1])
    >>> result.prob_b.round(2).tolist()
    [0.24, 0.5, 0.9]
    """
    rate, sizes = check.probability("rate", rate), sizes_of(visitors, looks, MOST_LOOKS)
    listed = [lifts] if (items := check.as_list(lifts)) is None else items
    if not 1 <= len(listed) <= MOST_LIFTS:
        check.refuse("lifts", lifts, f"must hold from 1 to {MOST_LIFTS:,} lifts")
    rates_b = [lifted(rate, lift, "lifts") for lift in listed]
    start = checked_prior(prior)
    by_loss = loss_rule(threshold, start)

    def rule(look: int, size: int, b: Integers) -> tuple[Integers, Integers]:
        return by_loss(look, size, b) if look < len(sizes) else (b - 1, b)

    # One more look, with no new visitors, ships the leader.
    result = stops(rule, [*sizes, sizes[-1]], rate, rates_b, start.count_variance)
    ships_a, ships_b = (np.minimum(wins.sum(axis=1), 1) for wins in (result.a_wins, result.b_wins))
    by_look, truths = result.a_wins + result.b_wins, np.array(listed, dtype=float)
    wrong = ships_a * (truths > 0) + ships_b * (truths < 0)
    return LossStopping(
        lifts=truths,
        prob_b=ships_b,
        prob_wrong=wrong,
        loss=wrong * abs(truths) * rate,
        undecided=by_look[:, -1],
        mean_visitors=sizes[-1] - by_look[:, :-1] @ (sizes[-1] - np.array(sizes)),
        stopped=np.minimum(by_look[:, :-1].cumsum(axis=1), 1),
    )


def loss_over_prior(
    visitors: int,
    looks: int | Sequence[float],
    threshold: float,
    prior: tuple[float, float] = (1, 1),
    truth: tuple[float, float] | None = None,
    *,
    runs: int = 10_000,
    rng: np.random.Generator,
) -> PriorLoss:
    """What stopping on expected loss truly loses on average, over simulated pairs of pages.

    Both true rates are drawn from the Beta distribution `truth`. By default that is the `prior`
    that the rule itself uses, and only then does `threshold` bound the loss. The rule is that of
    `loss_stopping`. At most a million `visitors` per arm, and 2 million with the prior's weight;
    `runs × looks` may be up to 10 million, and up to a billion over the root of that total.

    >>> result = loss_over_prior(30_000, 30, 0.0005, (50, 950), rng=np.random.default_rng(1))
    >>> result.loss_by_rule.value < 0.0005
    True
    """
    check.count("visitors", visitors, most=MOST_SIMULATED_VISITORS)
    sizes, start = sizes_of(visitors, looks, MOST_LOOKS), checked_prior(prior)
    rule = loss_rule(threshold, start)
    # Each threshold is found by stepping through the leads, which grow as the root of the sample.
    weight = sizes[-1] + start.weight
    if weight > 2 * MOST_SIMULATED_VISITORS:
        check.refuse("prior", prior, "its weight plus the visitors must be at most 2 million")
    draws = min(MOST_DRAWS, int(MOST_STEPS / weight**0.5))
    runs = check.count("runs", runs, least=2, most=draws // len(sizes))
    true_prior = start if truth is None else checked_prior(truth, "truth")
    rates = check.generator(rng).beta(*true_prior, (2, runs))

    counts, running = np.zeros((2, runs), dtype=np.int64), np.arange(runs)
    used = np.zeros(runs)
    for look, (before, size) in enumerate(zip([0, *sizes], sizes, strict=False)):
        counts[:, running] += rng.binomial(size - before, rates[:, running])
        used[running] = size
        a, b = counts[:, running]
        distinct, places = np.unique(b, return_inverse=True)
        low, high = rule(look, size, distinct)
        running = running[(low[places] < a) & (a < high[places])]
        if not len(running):
            break
    loss = rates.max(axis=0) - np.where(counts[1] > counts[0], rates[1], rates[0])
    undecided = np.zeros(runs, dtype=bool)
    undecided[running] = True
    return PriorLoss(*map(mean_of, (loss, loss * ~undecided, loss > 0, undecided, used)))
