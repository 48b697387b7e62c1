"""The data that an artist plots, without its colours and other styling."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


@dataclass
class Series:
    kind: str
    # Columns of one length, a row for each point or bar.
    data: dict[str, Floats] = field(default_factory=dict)
    # Words, and numbers that describe the whole series.
    facts: dict[str, Any] = field(default_factory=dict)
    label: str = ""
    # Its name in a legend, where that is not its label. If its points differ, one for each.
    legend: list[str] = field(default_factory=list)
    # The artists that it was read from.
    artists: list[Any] = field(default_factory=list)

    @property
    def is_blank(self) -> bool:
        """Whether it covers nothing, as do the artists that seaborn adds to make a legend."""
        is_dot = self.kind == "rectangle" and not any(map(np.ptp, self.data.values()))
        return is_dot or not self.rows

    @property
    def rows(self) -> int:
        return len(next(iter(self.data.values()), ()))


def floats(values: Any) -> Floats:
    """A flat copy in which masked values are NaN."""
    if np.ma.isMaskedArray(values):
        values = np.ma.filled(values.astype(float), np.nan)
    return np.array(values, dtype=float).ravel()


def coordinates(points: Any) -> dict[str, Floats]:
    parts = np.asanyarray(points).T if len(points) else np.empty((2, 0))
    return {name: floats(column) for name, column in zip("xyz", parts, strict=False)}


def columns(**values: Any) -> dict[str, Floats]:
    return {name: floats(value) for name, value in values.items()}
