"""A confidence sequence for the difference between two arms, from their running summaries."""

import math
from dataclasses import dataclass

import numpy as np

from workings.stats._student import relative_difference
from workings.stats.anytime._mixture import Mixture
from workings.stats.compare._guardrails import Arm
from workings.stats.compare._means import summaries
from workings.stats.compare._summaries import checked_counts


@dataclass(frozen=True)
class TwoArmSequence:
    """B against A at one of any number of looks."""

    difference: float
    """B − A."""
    se: float
    """Its standard error, with each arm's own variance."""
    interval: tuple[float, float]
    """Its interval, valid at every look at once; endless until both arms vary."""
    p_value: float
    """The always-valid p-value of this look. The least so far is valid too."""
    relative: float | None
    """The difference as a share of A's value; `None` unless that is positive."""
    relative_interval: tuple[float, float] | None
    """Its interval, by the delta method."""


def two_arm_sequence(a: Arm, b: Arm, tuned_for: float, alpha: float = 0.05) -> TwoArmSequence:
    """An interval and a p-value for B − A that you may check as often and as long as you like.

    Each arm is its running `(conversions, visitors)`, `compare.Summary` or `compare.Moments`.
    `tuned_for` is the number of units, in both arms together, near which the interval is at its
    tightest; choose it before the test. This is the asymptotic confidence sequence of Waudby-Smith,
    Arbour, Sinha, Kennedy and Ramdas. The split must stay the same throughout, and the guarantee
    is only approximate while conversions are few.

    >>> found = two_arm_sequence((1_500, 30_000), (1_680, 30_000), tuned_for=60_000)
    >>> round(found.p_value, 3), [round(end, 3) for end in found.relative_interval]
    (0.025, [0.002, 0.238])
    """
    mixture = Mixture.tuned(tuned_for, alpha, sides=2)
    if arms := summaries(a, b):
        described = [(arm.n, arm.mean, arm.variance / arm.n) for arm in arms]
    else:
        counts = checked_counts("a", a), checked_counts("b", b)
        described = [(n, won / n, won * (n - won) / n**3) for won, n in counts]
    (size_a, mean_a, noise_a), (size_b, mean_b, noise_b) = described
    difference, se = mean_b - mean_a, math.sqrt(noise_a + noise_b)
    if not (noise_a and noise_b):  # An arm with no variation has no estimate of its error.
        endless = -math.inf, math.inf
        lift = (difference / mean_a, endless) if mean_a > 0 else (None, None)
        return TwoArmSequence(difference, se, endless, 1.0, *lift)
    units = np.array(float(size_a + size_b))
    bound = float(mixture.z_boundary(units))
    p_value = math.exp(-max(float(mixture.log_e_value(np.array(difference / se), units)), 0))
    lift = relative_difference(mean_a, difference, se, bound, noise_a, -noise_a)
    interval = difference - bound * se, difference + bound * se
    return TwoArmSequence(difference, se, interval, p_value, *lift)
