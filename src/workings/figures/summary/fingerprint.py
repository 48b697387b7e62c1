"""Record a column of numbers in a few characters. items.py has the format."""

import functools
import math
import zlib
from typing import Any

import numpy as np

from workings.figures.summary.items import LONGEST_LIST, check_tolerance, tolerance
from workings.figures.summary.series import Floats


def fingerprint(values: Floats) -> list[float | None] | dict[str, Any]:
    finite = np.isfinite(values)
    whole = bool(finite.all())
    known = values if whole else values[finite]
    low, high = (float(known.min()), float(known.max())) if known.size else (0.0, 0.0)
    slack = tolerance(low, high)
    if len(values) <= LONGEST_LIST:
        return [_rounded(v, slack) if math.isfinite(v) else None for v in values.tolist()]

    size = max(abs(low), abs(high)) or 1.0
    heights = np.where(finite, values / size - low / size, 0.0)
    check_slack = check_tolerance(low, high, len(values))
    record: dict[str, Any] = {
        "n": len(values),
        "min": _rounded(low, slack),
        "max": _rounded(high, slack),
        "mean": _rounded(low + float(heights.sum()) / (known.size or 1) * size, slack),
        "checks": [_rounded(total, check_slack) for total in weighted_sums(heights)],
    }
    if not whole:
        places = np.flatnonzero(~finite).astype("<u8")
        record["gaps"] = [len(places), zlib.crc32(places.tobytes())]
    return record


def weighted_sums(values: Floats) -> list[float]:
    """Two sums that move when any value does, or their order."""
    count = len(values)
    weights = _kept_weights(1 << count.bit_length()) if count < 2**19 else _weights(count)
    return [float((values * part[:count]).sum()) for part in weights]


def is_single_precision(values: Floats) -> bool:
    """Whether the values are 32-bit numbers, and not merely whole or short ones such as 0.25."""
    known = values[np.isfinite(values)]
    bits = known.view(np.uint64)
    return not (bits & np.uint64(2**29 - 1)).any() and bool(
        (bits[known % 0.125 != 0] & np.uint64(2**34 - 1)).any()
    )


def _weights(count: int) -> list[Floats]:
    """Two weights for each position: the halves of SplitMix64's outputs, as ±(1 to 2).

    No weight is near zero, so every value counts, and neighbours' weights are unrelated, so
    order counts. The ledger's format depends on these never changing.
    """
    state = np.arange(1, count + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    state ^= state >> np.uint64(31)
    halves = (state >> np.uint64(32), state & np.uint64(0xFFFFFFFF))
    signed = [half / 2.0**31 - 1 for half in halves]
    return [part + np.copysign(1.0, part) for part in signed]


_kept_weights = functools.cache(_weights)


def _rounded(value: float, slack: float) -> float:
    """The value without the digits that lie far inside the tolerance."""
    if slack > 0:
        value = round(value, 1 - math.floor(math.log10(slack)))
    return int(value) if value.is_integer() and abs(value) < 1e15 else value
