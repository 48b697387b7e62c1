"""A/A splits read segment by segment."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from workings.stats import multiple
from workings.stats._arrays import Floats
from workings.stats._checks import refuse, same_length, size_limit
from workings.stats._ids import keys_of
from workings.stats.audit._metrics import MOST_READS, checked_splits
from workings.stats.audit._splits import split_p_values
from workings.stats.audit._units import Units
from workings.values import Estimate

MOST_SEGMENTS = 1000


@dataclass(frozen=True)
class SegmentAudit:
    """One metric tested in every segment of every A/A split."""

    names: tuple[str, ...]
    """The segments."""
    units: tuple[int, ...]
    """How many units have a value in each segment."""
    p_values: Floats = field(repr=False)
    """Welch's p-values: a row for each split, a column for each segment."""
    overall: Floats = field(repr=False)
    """The p-value of all units together, in each split."""

    def false_alarm_rate(
        self, method: str = "none", alpha: float = 0.05, *, first: int | None = None
    ) -> Estimate:
        """The share of splits with a significant segment, among all or only the `first` few."""
        return multiple.any_rejected(self.p_values, method, alpha, first=first)


def by_segment(
    values: ArrayLike,
    units: object,
    segments: object,
    *,
    share: float = 0.5,
    splits: int = 1000,
    seed: int = 0,
    combine: str = "mean",
) -> SegmentAudit:
    """Split the units many times, and test one metric within each segment of each split.

    `segments` is a label for each row, or a dict from names to true/false columns, which may
    overlap. A unit keeps its arm in every segment where it has rows. Ids, repeated rows, missing
    values and B's `share` are treated as in `run`. Up to 1,000 segments, and 500 million for
    rows × segments.

    >>> users = np.arange(4000)
    >>> found = by_segment(np.sin(users), users, users % 20)
    >>> 0.6 < found.false_alarm_rate().value < 0.7
    True
    """
    grouped = Units(units, combine)
    rows = grouped.column("values", values)
    members = _members(segments, rows.size)
    for column in segments.values() if isinstance(segments, Mapping) else [segments]:
        grouped.check_order("segments", column)
    splits = checked_splits(splits, len(members), rows.size)

    def columns() -> Iterator[Floats]:
        yield grouped.gather(rows)
        for member in members.values():
            yield grouped.gather(np.where(member, rows, np.nan))

    p_values = split_p_values(columns, grouped.keys, splits, seed, share)
    sizes = [int(np.count_nonzero(~np.isnan(column))) for column in columns()]
    return SegmentAudit(tuple(members), tuple(sizes[1:]), p_values[1:].T, p_values[0])


def _members(segments: Any, rows: int) -> dict[str, NDArray[np.bool_]]:
    if isinstance(segments, Mapping):
        _check_number(len(segments), rows)
        members = {str(name): np.asarray(member) for name, member in segments.items()}
        for name, member in members.items():
            if member.dtype != bool or member.shape != (rows,):
                refuse(f"segments[{name!r}]", member, f"must be {rows:,} true or false values")
        return members
    keys = keys_of("segments", segments)
    same_length("segments", keys.size, "units", rows)
    firsts = np.unique(keys, return_index=True)[1]
    _check_number(firsts.size, rows)
    labels = list(segments)
    if len({str(labels[row]) for row in firsts}) < firsts.size:
        refuse("segments", segments, 'must have labels that read differently, unlike 1 and "1"')
    try:
        ordered = sorted(firsts, key=lambda row: (isinstance(labels[row], str), labels[row]))
    except TypeError:
        refuse("segments", segments, "must have labels of one kind; turn them into text")
    return {str(labels[row]): keys == keys[row] for row in ordered}


def _check_number(segments: int, rows: int) -> None:
    if not 1 <= segments <= MOST_SEGMENTS:
        refuse("number of segments", segments, f"must be from 1 to {MOST_SEGMENTS:,}")
    size_limit("rows × segments", rows * segments, MOST_READS)
