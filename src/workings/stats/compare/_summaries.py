"""What a comparison needs to know about one arm, as a database query would return it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from workings.stats import _checks as check
from workings.stats._arrays import Floats, measurements, sample

COLUMNS = ("numerator", "denominator", "numerator_before", "denominator_before")


@dataclass(frozen=True)
class Summary:
    """One arm's metric, with one value for each randomised unit."""

    n: int
    """The number of units, at least 2."""
    mean: float
    """The mean of their values."""
    variance: float
    """The variance of their values, with divisor n − 1."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "n", check.count("n", self.n, least=2))
        object.__setattr__(self, "mean", check.finite("mean", self.mean))
        object.__setattr__(self, "variance", check.non_negative("variance", self.variance))


@dataclass(frozen=True)
class Moments:
    """One arm's totals per randomised unit, for a ratio such as orders per visit."""

    n: int
    """The number of units, at least 2."""
    means: Sequence[float]
    """The mean of each column."""
    covariance: Sequence[Sequence[float]]
    """The covariance matrix of the columns, with divisor n − 1."""
    columns: Sequence[str] = COLUMNS[:2]
    """What each column is: "numerator", and any of "denominator", "numerator_before" and
    "denominator_before". The last two are from before the test, for CUPED."""

    def __post_init__(self) -> None:
        names = [
            check.one_of("columns", name, COLUMNS) for name in check.as_list(self.columns) or []
        ]
        if "numerator" not in names or len(set(names)) < len(names):
            check.refuse("columns", self.columns, 'must name "numerator", and no column twice')
        if "denominator_before" in names and "numerator_before" not in names:
            check.refuse("columns", self.columns, 'needs "numerator_before" too')
        means = sample("means", self.means, least=1)
        matrix = measurements("covariance", self.covariance)
        check.same_length("means", means.size, "columns", len(names))
        if matrix.shape != (means.size, means.size) or not _is_covariance(matrix):
            rule = f"must be a symmetric, positive semidefinite matrix of {means.size} rows"
            check.refuse("covariance", self.covariance, rule)
        for name, mean in zip(names, means, strict=True):
            if str(name).startswith("denominator"):
                check.positive(f"the mean of {name}", mean)
        object.__setattr__(self, "n", check.count("n", self.n, least=2))
        object.__setattr__(self, "means", tuple(means.tolist()))
        object.__setattr__(self, "covariance", tuple(map(tuple, matrix.tolist())))
        object.__setattr__(self, "columns", tuple(names))


def _is_covariance(matrix: Floats) -> bool:
    """The test is made on correlations, with room for a matrix that was rounded to be printed."""
    sds = np.sqrt(np.abs(matrix.diagonal()))
    sds[sds == 0] = 1
    correlations = matrix / np.outer(sds, sds)
    symmetric = np.allclose(correlations, correlations.T, atol=1e-4)
    return symmetric and bool(np.linalg.eigvalsh(correlations).min() > -1e-3)


def summary(values: ArrayLike) -> Summary:
    """The `Summary` of one value for each unit. A visitor who bought nothing counts, as 0.

    >>> summary([0, 0, 30])
    Summary(n=3, mean=10.0, variance=300.0)
    """
    array = sample("values", values)
    return Summary(array.size, array.mean(), array.var(ddof=1))


def moments(
    numerator: ArrayLike,
    denominator: ArrayLike | None = None,
    *,
    numerator_before: ArrayLike | None = None,
    denominator_before: ArrayLike | None = None,
) -> Moments:
    """The `Moments` of columns that hold one total for each unit.

    >>> moments([0, 1, 2], [1, 2, 6]).means
    (1.0, 3.0)
    """
    given = zip(
        COLUMNS, (numerator, denominator, numerator_before, denominator_before), strict=True
    )
    columns = {
        name: sample(name, values)
        for name, values in given
        if values is not None or name == "numerator"
    }
    size = columns["numerator"].size
    for name, column in columns.items():
        check.same_length(name, column.size, "numerator", size)
    table = np.array(list(columns.values()))
    return Moments(size, table.mean(axis=1), np.atleast_2d(np.cov(table)).tolist(), list(columns))


def checked_counts(name: str, arm: object) -> tuple[int, int]:
    return check.counts(name, arm, "conversions", "visitors")
