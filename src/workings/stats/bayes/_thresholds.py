"""Posterior stopping rules as thresholds on A's count, for arms of one size and one prior.

With equal counts each page is the better with chance 1/2, and each further success moves that
chance by a ratio of Beta functions (Cook 2005). So a running sum tabulates it exactly.
"""

import itertools
import math
from collections.abc import Callable

import numpy as np
from scipy.special import poch

from workings.stats import _checks as check
from workings.stats._arrays import Floats, Integers
from workings.stats._pooled_z import TIE
from workings.stats._two_arms import Rule
from workings.stats.bayes._beta import Beta

Unsettled = Callable[[Floats, Floats, int], object]
"""(the chance that the leader is the worse page, the overlap, the lead) → where to go on."""


def chance_rule(threshold: float, sides: int, prior: Beta) -> Rule:
    """Stop when the leader is the better page with a chance of at least `threshold`."""
    limit = (1 - threshold) * (1 + TIE)

    def rule(look: int, size: int, b: Integers) -> tuple[Integers, Integers]:
        leads = _leads(lambda wrong, *_: wrong > limit, size, prior, b)
        for_b, for_a = np.maximum(leads, 1)
        return b - for_b, b + (for_a if sides == 2 else size + 1)

    return rule


def loss_rule(threshold: float, prior: Beta) -> Rule:
    """Stop when choosing the leader loses at most `threshold`; A leads when counts are level."""
    threshold = check.finite("threshold", threshold, least=1e-8, under=1)

    def rule(look: int, size: int, b: Integers) -> tuple[Integers, Integers]:
        # The loss is (2 × overlap − lead × wrong) / weight: see `_beta.overlap`.
        limit = threshold * (1 + TIE) * (size + prior.weight) / 2
        leads = _leads(
            lambda wrong, overlap, lead: overlap - lead / 2 * wrong > limit, size, prior, b
        )
        return b - np.maximum(leads[0], 1), b + leads[1]

    return rule


def _leads(unsettled: Unsettled, size: int, prior: Beta, b: Integers) -> Integers:
    """For each count of B: the least lead that settles it for B, and the least for A.

    A falling behind in successes is A pulling ahead in failures, so one table serves both.
    """
    wins = np.array([prior.losses + (size - b), prior.wins + b])
    losses, room = wins[::-1], np.array([b, size - b])
    # The duplication formula gives the overlap at level counts, where log-gammas cancel badly.
    level = poch(wins, 0.5).prod(axis=0) / (2 * math.sqrt(math.pi) * poch(size + prior.weight, 0.5))
    overlap = np.array([level, level])
    both_wins, both_losses, scale = 2 * wins, 2 * losses - 1, 2 * (size + prior.weight) - 1
    wrong, waiting = np.full(wins.shape, 0.5), np.ones(wins.shape, dtype=bool)
    leads = np.zeros(wins.shape, dtype=np.int64)
    with np.errstate(all="ignore"):  # Past `room` the counts are impossible, and never used.
        for lead in itertools.count():
            waiting &= np.asarray(unsettled(wrong, overlap, lead))
            leads += waiting
            if lead % 4 == 3 and not (waiting & (room > lead)).any():
                break
            overlap /= (wins + lead) * (both_losses - lead)
            wrong -= overlap * scale
            overlap *= (both_wins + lead) * (losses - (lead + 1))
    return leads
