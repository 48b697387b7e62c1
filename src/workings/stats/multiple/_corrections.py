"""Corrections for a family of p-values."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from workings.stats._arrays import Floats, measurements
from workings.stats._checks import count, one_of, probability, refuse
from workings.stats._estimates import mean_of
from workings.values import Estimate

METHODS = ("none", "bonferroni", "holm", "benjamini-hochberg")


def _factors(tests: int, method: str) -> Floats:
    """What each method multiplies the smallest, second smallest, … p-value by."""
    ranks = np.arange(1.0, tests + 1)
    if one_of("method", method, METHODS) == "holm":
        return ranks[::-1]
    if method == "benjamini-hochberg":
        return tests / ranks
    return np.full(tests, float(tests) if method == "bonferroni" else 1.0)


def thresholds(tests: int, method: str, alpha: float = 0.05) -> Floats:
    """The bar that the smallest, second smallest, … of up to 10 million p-values is held to.

    Holm rejects up to the first p-value above its bar; Benjamini–Hochberg up to the last that
    is not.

    >>> thresholds(4, "benjamini-hochberg").round(4).tolist()
    [0.0125, 0.025, 0.0375, 0.05]
    """
    return probability("alpha", alpha) / _factors(count("tests", tests, most=10**7), method)


def adjust(p_values: ArrayLike, method: str = "holm") -> Floats:
    """P-values corrected for the size of their family, in the order given.

    "bonferroni" and "holm" bound the chance of any false discovery, however the tests depend
    on each other. "benjamini-hochberg" bounds the expected share of discoveries that are false,
    for independent or positively dependent tests. Each row of a table is a family of its own.

    >>> adjust([0.01, 0.04, 0.03], "holm").round(2).tolist()
    [0.03, 0.06, 0.06]
    """
    values = measurements("p_values", p_values)
    if values.ndim == 0 or values.size == 0 or values.min() < 0 or values.max() > 1:
        refuse("p_values", p_values, "must be a list of numbers from 0 to 1")
    factors = _factors(values.shape[-1], method)
    if method in ("none", "bonferroni"):
        return np.minimum(values * factors, 1)
    order = np.argsort(values, axis=-1)
    scaled = np.take_along_axis(values, order, axis=-1) * factors
    if method == "holm":
        scaled = np.maximum.accumulate(scaled, axis=-1)
    else:
        scaled = np.minimum.accumulate(scaled[..., ::-1], axis=-1)[..., ::-1]
    adjusted = np.empty_like(values)
    np.put_along_axis(adjusted, order, np.minimum(scaled, 1), axis=-1)
    return adjusted


def reject(p_values: ArrayLike, method: str = "holm", alpha: float = 0.05) -> NDArray[np.bool_]:
    """Which tests of a family are significant after a correction; a tie with the bar counts.

    >>> reject([0.01, 0.04, 0.03], "holm").tolist()
    [True, False, False]
    """
    # The slack keeps a tie that rounding would break, such as 3 × 0.05 against 0.15.
    return adjust(p_values, method) <= probability("alpha", alpha) * (1 + 1e-14)


def any_rejected(
    p_values: ArrayLike, method: str = "none", alpha: float = 0.05, *, first: int | None = None
) -> Estimate:
    """The share of independent families, one in each row, with at least one significant test.

    With `first`, only that many tests of each family are looked at and corrected for.

    >>> any_rejected([[0.01, 0.5], [0.2, 0.6]]).value
    0.5
    """
    table = measurements("p_values", p_values)
    if table.ndim != 2 or len(table) < 2:
        refuse("p_values", p_values, "must be a table with at least 2 rows, one for each family")
    if first is not None:
        table = table[:, : count("first", first, most=table.shape[1])]
    return mean_of(reject(table, method, alpha).any(axis=1))
