"""What happens when the rows of one unit are taken for independent observations."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from workings.stats import _normal as normal
from workings.stats._arrays import Floats
from workings.stats._checks import positive, probability, refuse
from workings.stats._ids import Keys
from workings.stats.audit._metrics import checked_splits
from workings.stats.audit._splits import centred, split_p_values
from workings.stats.audit._units import Units
from workings.stats.audit._verdicts import MetricAudit, judge


@dataclass(frozen=True)
class RowsAndUnits:
    """One metric audited with each choice of what is split and what is tested."""

    units: MetricAudit
    """Units are split and units are tested: the right analysis."""
    rows_tested: MetricAudit
    """Units are split, but their rows are tested as if independent: too many false positives."""
    rows_split: MetricAudit
    """Rows are split and rows are tested. This passes, and so hides the fault of `rows_tested`
    from an audit, though a live test cannot put one person in both arms."""
    design_effect: float
    """The true variance of the difference in `rows_tested`, over the variance that it assumes."""
    predicted_rate: float
    """The false positive rate at 5% that this design effect implies."""


def clustered_false_positive_rate(design_effect: float, alpha: float = 0.05) -> float:
    """The false positive rate of a z-test whose true variance is a multiple of what it assumes.

    >>> round(clustered_false_positive_rate(2), 3)
    0.166
    """
    inflation = math.sqrt(positive("design_effect", design_effect))
    return float(normal.p_value(normal.critical_z(alpha) / inflation))


def rows_and_units(
    values: ArrayLike,
    units: object,
    *,
    share: float = 0.5,
    splits: int = 1000,
    seed: int = 0,
    alpha: float = 0.001,
) -> RowsAndUnits:
    """Audit one metric three ways, to show what treating rows as people does.

    Parameters are as in `run`. Only `rows_split` depends on the order of the rows, since a
    row has no id but its position.

    >>> people = np.repeat(np.arange(500), 4)
    >>> found = rows_and_units(np.sin(people), people)
    >>> found.units.verdict, found.rows_tested.verdict, round(found.design_effect, 1)
    ('healthy', 'not uniform', 4.0)
    """
    grouped, alpha = Units(units, "mean"), probability("alpha", alpha)
    splits = checked_splits(splits, 3, grouped.row_keys.size)
    rows = grouped.column("values", values)
    present = ~np.isnan(rows)
    deviations = centred(rows[present])
    if not deviations.any():
        refuse("values", values, "must vary")
    owners = np.unique(grouped.row_keys[present], return_inverse=True)[1]
    effect = float((np.bincount(owners, deviations) ** 2).sum() / (deviations**2).sum())

    def audited(column: Floats, keys: Keys) -> MetricAudit:
        p_values = split_p_values(lambda: [column], keys, splits, seed, share)[0]
        return judge(column, p_values, alpha, share, missing_rows=rows.size - deviations.size)

    return RowsAndUnits(
        units=audited(grouped.gather(rows), grouped.keys),
        rows_tested=audited(rows, grouped.row_keys),
        rows_split=audited(rows, np.arange(rows.size, dtype=np.uint64)),
        design_effect=effect,
        predicted_rate=clustered_false_positive_rate(effect) if effect else 0.0,
    )
