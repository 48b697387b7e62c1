"""The sample that a test of non-inferiority needs."""

import math

from workings.stats import _checks as check
from workings.stats import _normal as normal
from workings.stats._margins import Margin
from workings.stats._schedule import lifted


def non_inferiority_size(
    rate: float,
    margin: float,
    lift: float = 0,
    alpha: float = 0.025,
    power: float = 0.8,
    *,
    relative: bool = True,
    ratio: float = 1,
    higher_is_better: bool = True,
) -> tuple[int, int]:
    """The visitors in A and in B, rounded up, for `compare.non_inferior` to clear a rate.

    A converts at `rate`, and B truly at `rate × (1 + lift)`. B gets `ratio` visitors for each of
    A's. The other parameters are those of the test.

    >>> non_inferiority_size(0.05, margin=0.1), non_inferiority_size(0.05, 0.1, ratio=1 / 9)
    ((26889, 26889), (138195, 15355))
    """
    rate, ratio = check.probability("rate", rate), check.positive("ratio", ratio)
    line, rate_b = Margin.of(margin, relative, higher_is_better, of_rates=True), lifted(rate, lift)
    clearance, arms = line.clearance(rate, rate_b), (rate, 1, rate_b, ratio)
    if clearance <= 1e-12 * rate:
        check.refuse("lift", lift, f"is as bad as margin={margin}, so no sample can clear it")
    needed = normal.needed_effect(alpha, power, 1, line.null_error(*arms), line.error(*arms))
    return normal.sample_size(needed, clearance), normal.sample_size(needed, clearance, ratio)


def non_inferiority_size_for_means(
    sd: float,
    margin: float,
    difference: float = 0,
    alpha: float = 0.025,
    power: float = 0.8,
    *,
    ratio: float = 1,
) -> tuple[int, int]:
    """The units in A and in B, rounded up, for `compare.non_inferior` to clear a mean.

    The units' standard deviation `sd`, the `margin` and B's true advantage `difference` are all in
    the metric's own units. B gets `ratio` units for each of A's.

    >>> non_inferiority_size_for_means(sd=12, margin=0.5, ratio=2)
    (6782, 13563)
    """
    clearance = check.positive("margin", margin) + check.finite("difference", difference)
    if clearance <= 0:
        check.refuse(
            "difference", difference, f"is as bad as margin={margin}, so no sample can clear it"
        )
    error = check.positive("sd", sd) * math.sqrt(1 + 1 / check.positive("ratio", ratio))
    needed = normal.needed_effect(alpha, power, 1) * error
    return normal.sample_size(needed, clearance), normal.sample_size(needed, clearance, ratio)
