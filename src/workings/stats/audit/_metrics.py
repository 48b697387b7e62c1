"""The audit of a table of metrics."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from workings.stats._arrays import Floats
from workings.stats._checks import count, one_of, probability, refuse, size_limit
from workings.stats.audit import _capping
from workings.stats.audit._splits import MOST_SPLITS, ROUND, split_p_values
from workings.stats.audit._uniformity import FEWEST_SPLITS
from workings.stats.audit._units import Units
from workings.stats.audit._verdicts import MetricAudit, judge

MOST_READS = 500_000_000


@dataclass(frozen=True)
class Audit:
    """The A/A audit of a table of metrics; `audit["name"]` is one metric's result."""

    metrics: dict[str, MetricAudit]
    """Each metric's result, in the order of the columns."""
    rows: int
    """How many rows were read."""
    units: int
    """How many distinct units they belong to."""
    splits: int
    """How many times the units were split."""
    alpha: float
    """The chance that the test of uniformity fails a healthy metric."""
    combine: str
    """How the rows of one unit became one value: "mean" or "sum"."""
    missing: str
    """What was done with missing values: "drop" or "zero"."""
    share: float
    """B's share of the units in each split."""

    def __getitem__(self, name: str) -> MetricAudit:
        return self.metrics[one_of("metric", name, self.metrics)]

    @property
    def verdicts(self) -> dict[str, str]:
        """Each metric's verdict."""
        return {name: metric.verdict for name, metric in self.metrics.items()}

    @property
    def failed(self) -> list[str]:
        """The metrics that are not healthy."""
        return [name for name, verdict in self.verdicts.items() if verdict != "healthy"]


def checked_splits(splits: int, columns: int = 1, rows: int = 1) -> int:
    rounds = max(1, MOST_READS // (rows * columns))  # Each round reads the whole table again.
    splits = count("splits", splits, least=FEWEST_SPLITS, most=min(MOST_SPLITS, rounds * ROUND))
    size_limit("splits × columns", splits * columns, 5_000_000)
    return splits


def run(
    metrics: Any,
    units: object,
    *,
    share: float = 0.5,
    splits: int = 1000,
    seed: int = 0,
    alpha: float = 0.001,
    combine: str = "mean",
    missing: str = "drop",
    cap: float = 1.0,
    floor: float = 0.0,
) -> Audit:
    """Audit metrics by splitting the same units in two many times and testing each split.

    `metrics` is a dict of columns or a DataFrame. `units` is the name of its id column, or a
    list with an id for each row: numbers, text, UUIDs, dates or tuples of them.

    - `share` is B's share of the units. Give that of the live test: skew cancels between even
      arms, so a metric that passes at 0.5 can give too many false winners at 0.1.
    - Rows of one unit count as one unit, whose value is their mean (or `combine="sum"`).
    - A missing value (NaN, `None` or pandas' `NA`) is skipped, and a unit with no value is left
      out of that metric alone; `missing="zero"` counts it as 0. Each result says how many there
      were. Missing ids and infinite values are refused.
    - `cap` and `floor` are quantiles at which the units' values are capped first, as by `cap`.
    - A metric fails when Anderson–Darling rejects uniform p-values at `alpha`. The default
      gives one false alarm in a thousand metrics. A metric that moves in steps, such as yes/no,
      a count or a rating, has p-values that move in steps too, and these are smoothed first.
      In an uneven split, half of `alpha` goes to a second test: of too many p-values under 0.05.
    - The cause of a failure is read from the values: an outlier is over ten times the typical
      distance from the median and at least a fifth of the largest, and in a rare event few
      units differ from the median at all.
    - A metric in which at most 30 units, and at most one in twenty, differ from the rest is a
      rare event whatever its p-values.

    It takes 20 to 100,000 splits, and 5 million p-values in all. Past 1,024 splits, the table's
    cells × splits may be up to about 500 billion. 100 splits catch only gross faults.
    It tests the metric and the t-test, not your own assignment: see `sample_ratio`.

    >>> table = {"user": range(500), "visits": [n % 7 for n in range(500)]}
    >>> table["spend"] = [1e6, *table["visits"][1:]]
    >>> run(table, "user").verdicts
    {'visits': 'healthy', 'spend': 'one outlier'}
    """
    names = _metric_names(metrics, units)
    alpha = probability("alpha", alpha)
    one_of("missing", missing, ("drop", "zero"))
    capping = (probability("cap", cap, ends=True), floor) != (1, 0)
    grouped = Units(metrics[units] if isinstance(units, str) else units, combine)
    splits = checked_splits(splits, len(names), grouped.row_keys.size)

    def read(name: str) -> tuple[Floats, dict[str, int]]:
        rows = grouped.column(f"metrics[{name!r}]", metrics[name])
        absent = np.isnan(rows)
        raw = grouped.gather(np.where(absent, 0.0, rows) if missing == "zero" else rows)
        values = _capping.cap(raw, cap, floor=floor) if capping else raw
        changed = int(np.count_nonzero(np.abs(values - raw) > 0)) if capping else 0
        return values, {"missing_rows": int(np.count_nonzero(absent)), "capped": changed}

    p_values = split_p_values(
        lambda: (read(name)[0] for name in names), grouped.keys, splits, seed, share
    )
    results = {}
    for name, row in zip(names, p_values, strict=True):
        values, counts = read(name)
        results[name] = judge(values, row, alpha, share, **counts)
    return Audit(
        results, grouped.row_keys.size, grouped.keys.size, splits, alpha, combine, missing, share
    )


def _metric_names(metrics: Any, units: object) -> list[str]:
    is_table = hasattr(metrics, "keys") or hasattr(metrics, "columns")
    if not is_table or getattr(metrics, "ndim", 2) != 2:
        refuse("metrics", metrics, "must be a dict of columns or a DataFrame")
    names = list(metrics.columns if hasattr(metrics, "columns") else metrics.keys())
    if isinstance(units, str):
        names.remove(one_of("units", units, names))
    elif (column := getattr(units, "name", None)) in names:
        names.remove(column)
    if len(set(names)) < len(names):
        refuse("metrics", names, "must give each column a name of its own")
    if not names:
        refuse("metrics", metrics, "must have at least one column besides the ids")
    return names
