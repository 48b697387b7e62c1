"""Checks of the parameters that describe a test: its looks, its bounds and its two rates."""

import math
from itertools import pairwise
from numbers import Real

from workings.stats import _checks as check

SMALLEST_GAP = 1e-4
MOST_VISITORS = 10**12


def rising_fractions(name: str, value: object, most: int) -> list[float]:
    listed = check.as_list(value)
    if not listed or len(listed) > most:
        check.refuse(name, value, f"must hold from 1 to {most:,} fractions")
    fractions = [check.finite(name, fraction) for fraction in listed]
    if any(late - early < SMALLEST_GAP * 0.999 for early, late in pairwise([0, *fractions])):
        check.refuse(name, value, f"fractions must rise from 0 by at least {SMALLEST_GAP} each")
    return fractions


def fractions_of(looks: object, most: int) -> list[float]:
    """Information fractions, from a count of even looks or from the fractions themselves."""
    listed = check.as_list(looks)
    if listed is None:
        count = check.count("looks", looks, most=most)
        return [look / count for look in range(1, count + 1)]
    fractions = rising_fractions("looks", listed, most)
    if abs(fractions[-1] - 1) > 1e-9:
        check.refuse("looks", looks, "the last fraction must be 1, the whole sample")
    return [*fractions[:-1], 1.0]


def sizes_of(visitors: object, looks: object, most: int) -> list[int]:
    """Visitors per arm at each look, rounded half to even."""
    total = check.count("visitors", visitors, most=MOST_VISITORS)
    if check.as_list(looks) is None:
        count = check.count("looks", looks, most=most)
        sizes = [round(total * look / count) for look in range(1, count + 1)]
    else:
        sizes = [round(total * fraction) for fraction in fractions_of(looks, most)]
    if any(late <= early for early, late in pairwise([0, *sizes])):
        check.refuse("looks", looks, f"each look needs a new visitor, and visitors={total:,}")
    return sizes


def bounds_of(z: object, looks: int) -> list[float]:
    """A bound for each look, from one for all or a list, in which infinity means no stop."""
    listed = check.as_list(z)
    if listed is None:
        return [check.positive("z", z)] * looks
    if len(listed) != looks:
        check.refuse("z", z, f"must be one number, or one for each of the {looks:,} looks")
    return [
        math.inf if isinstance(bound, Real) and bound == math.inf else check.positive("z", bound)
        for bound in listed
    ]


def lifted(rate: float, lift: object, name: str = "lift") -> float:
    """B's rate, given A's and a relative lift."""
    result = rate * (1 + check.finite(name, lift))
    if not 0 < result < 1:
        check.refuse(name, lift, f"must keep rate × (1 + lift) between 0 and 1, and rate={rate}")
    return result
