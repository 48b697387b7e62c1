"""Keep many unnamed series, such as two hundred simulated paths, to a few lines of the ledger."""

import itertools
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from workings.figures.summary.fingerprint import weighted_sums
from workings.figures.summary.items import UNORDERED
from workings.figures.summary.series import Series, columns, floats

# More unnamed series of one kind than this, in a row, are recorded as one.
LONGEST_RUN = 8


def merge_runs(all_series: list[Series]) -> Iterator[Series]:
    for _, group in itertools.groupby(all_series, _likeness):
        run = list(group)
        if len(run) <= LONGEST_RUN:
            yield from run
            continue
        data = {name: np.concatenate([series.data[name] for series in run]) for name in run[0].data}
        data["part"] = floats(np.repeat(np.arange(len(run)) + 1, [series.rows for series in run]))
        yield Series(run[0].kind, data, run[0].facts)


def _likeness(series: Series) -> object:
    if series.label or "part" in series.data or not series.data:
        return id(series)
    if not all(isinstance(fact, str) for fact in series.facts.values()):
        return id(series)
    return series.kind, list(series.data), series.facts


def unordered(all_series: list[Series]) -> Iterator[Series]:
    """For each kind that may have been merged, a record that drawing order does not change.

    Each series is reduced to one number, and the numbers are sorted.
    """
    kinds = defaultdict(list)
    for series in all_series:
        if series.data and not series.label:
            kinds[series.kind].append(series)
    for kind, group in kinds.items():
        if len(group) <= LONGEST_RUN:
            continue
        fields = [series.facts | series.data for series in group]
        totals, sizes = np.zeros(len(group)), []
        names = sorted({name for own in fields for name in own})
        for weight, name in enumerate(names, 2):
            parts = [_numbers(own.get(name, "")) for own in fields]
            joined = np.abs(np.concatenate(parts))
            sizes.append(size := joined[np.isfinite(joined)].max(initial=0) or 1.0)
            scaled = (np.where(np.isfinite(part), part / size, 3.0) for part in parts)
            totals += weight**0.5 * np.array([weighted_sums(part + 2)[0] for part in scaled])
        yield Series(UNORDERED, facts={"of": kind} | columns(largest=sizes, sums=np.sort(totals)))


def _numbers(field: object) -> np.ndarray:
    return field if isinstance(field, np.ndarray) else floats(list(str(field).encode()))
