"""Placed text, and the boxes that things take up. As in matplotlib, y runs upwards."""

import cmath
import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from matplotlib.colors import to_rgba

from workings.figures.layout import typeset

Colour = tuple[float, float, float, float]

SIDES = ("left", "bottom", "right", "top")
# A text's horizontal alignment, as a `Label.along`.
ALONG = {"left": 0.0, "center": 0.5, "right": 1.0}


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def holds(self, other: "Box", slack: float = 0.0) -> bool:
        return max(self.overflow(other)) <= slack

    def within(self, other: "Box") -> "Box":
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.bottom - by, self.right + by, self.top + by)

    def overflow(self, other: "Box") -> list[float]:
        """How far the other box sticks out to the left, bottom, right and top."""
        return [
            max(self.left - other.left, 0.0),
            max(self.bottom - other.bottom, 0.0),
            max(other.right - self.right, 0.0),
            max(other.top - self.top, 0.0),
        ]


def box_of(bbox: Any) -> Box:
    (x0, y0), (x1, y1) = bbox.get_points().tolist()
    return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


def union(boxes: Iterable[tuple[float, float, float, float]]) -> Box:
    left, bottom, right, top = zip(*boxes, strict=True)
    return Box(min(left), min(bottom), max(right), max(top))


def _direction(degrees: float) -> complex:
    return cmath.rect(1, math.radians(degrees)) if degrees else 1


def is_bold(weight: str | int) -> bool:
    if isinstance(weight, str):
        return "bold" in weight or weight in ("heavy", "black")
    return weight > 500


@dataclass
class Label:
    """Text at an offset from an anchor. On a wide page, text and offset shrink towards it."""

    text: str
    colour: Colour
    size: float = typeset.SIZE
    bold: bool = False
    italic: bool = False
    x: float = 0.0
    y: float = 0.0
    dx: float = 0.0
    dy: float = 0.0
    # The point of the text that lies at the offset: from its start (0) to its end (1) ...
    along: float = 0.0
    # ... and from its foot (0) to its head (1), or None for the last baseline.
    up: float | None = None
    angle: float = 0.0
    # The matplotlib Text that it stands for.
    model: Any = None

    @classmethod
    def like(cls, model: Any, text: str | None = None, size: float = 0) -> Self:
        """A label in the style of a matplotlib Text."""
        return cls(
            model.get_text() if text is None else text,
            to_rgba(model.get_color(), model.get_alpha()),
            size or typeset.legible(model.get_fontsize()),
            is_bold(model.get_fontweight()),
            model.get_fontstyle() != "normal",
            model=model,
        )

    def wrapped(self, room: float) -> Self:
        self.text = typeset.wrap(self.text, self.size, room, self.bold)
        return self

    @property
    def width(self) -> float:
        return typeset.width(self.text, self.size, self.bold)

    @property
    def height(self) -> float:
        return self.size * (self.text.count("\n") * typeset.LINE + typeset.ASCENT + typeset.DESCENT)

    @property
    def foot(self) -> float:
        return -typeset.DESCENT * self.size if self.up is None else -self.up * self.height

    def box(self, turn: float = 0.0) -> Box:
        """Its bounds, on a page that is turned by `turn` degrees."""
        width, foot = self.width, self.foot
        ends, levels = (-self.along * width, (1 - self.along) * width), (foot, foot + self.height)
        x, y = self.x + self.dx, self.y + self.dy
        if not (self.angle or turn):
            return Box(x + ends[0], y + levels[0], x + ends[1], y + levels[1])
        origin, way = complex(x, y), _direction(self.angle)
        corners = [(origin + complex(u, v) * way) / _direction(turn) for u in ends for v in levels]
        xs, ys = [corner.real for corner in corners], [corner.imag for corner in corners]
        return Box(min(xs), min(ys), max(xs), max(ys))


class Strokes(NamedTuple):
    """Straight lines (x0, y0, x1, y1) in one colour."""

    ends: list[tuple[float, float, float, float]]
    colour: Colour
    width: float


class LegendSample(NamedTuple):
    """A legend's sample of a line or fill, at an offset from an anchor like a label."""

    sample: Any
    x: float
    y: float
    dx: float
    dy: float


@dataclass
class Decorations:
    """The ticks, titles and legends that replace matplotlib's own, and the boxes that they fill."""

    labels: list[Label] = field(default_factory=list)
    strokes: list[Strokes] = field(default_factory=list)
    samples: list[LegendSample] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)

    def add(self, label: Label) -> Box:
        self.labels.append(label)
        self.boxes.append(label.box())
        return self.boxes[-1]

    def absorb(self, other: "Decorations") -> None:
        self.labels += other.labels
        self.strokes += other.strokes
        self.samples += other.samples
        self.boxes += other.boxes
