"""Choose an axis's ticks, and keep their labels apart."""

import functools
import itertools
import math
import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib import ticker

from workings.figures import matplotlib_private as private
from workings.figures.layout import typeset
from workings.figures.layout.labels import Label
from workings.figures.layout.language import NumberFormatter, unwrapped
from workings.figures.parts import shares_along
from workings.figures.summary.axis import tick_names

GAP = 6.0
PITCH = 14.5  # The least distance between stacked labels.
WIDEST_NAME = 140.0

_NUMERAL = re.compile(r"[$€£¥]?(-?[\d,]*\.?\d+(?:e[-+]?\d+)?) ?[%°×xkM]?")


@dataclass
class Tick:
    model: Any  # A matplotlib Tick that has this one's style.
    at: float  # Along the axis, in the picture's units.
    text: str
    value: float


def choose(axis: Any, start: float, stop: float, *, minor: bool = False) -> list[Tick]:
    """The ticks in view, for an axis that runs from `start` to `stop` in the picture."""
    rule = axis.minor if minor else axis.major
    if isinstance(rule.locator, ticker.NullLocator):
        return []
    # `locator_params` leaves the automatic locator in place, with a number of bins.
    if type(rule.locator) is not ticker.AutoLocator or private.bins_of(rule.locator) != "auto":
        places = axis.get_minorticklocs() if minor else rule.locator()
        return _in_view(axis, places, start, stop, minor)
    across = axis.axis_name == "x"
    ticks: list[Tick] = []
    for bins in range(min(max(int((stop - start) / (36 if across else 26)), 2), 7), 0, -1):
        locator = _round_numbers(bins, private.wants_integers(rule.locator))
        ticks = _in_view(axis, locator.tick_values(*axis.get_view_interval()), start, stop, minor)
        room = _least_step([tick.at for tick in ticks], math.inf) - 1.5 * GAP
        if not across or all(typeset.width(tick.text, typeset.SIZE) <= room for tick in ticks):
            break
    return ticks


@functools.cache
def _round_numbers(bins: int, whole: bool) -> ticker.MaxNLocator:
    return ticker.MaxNLocator(bins, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=2 + (bins > 3))


def _in_view(axis: Any, places: Any, start: float, stop: float, minor: bool) -> list[Tick]:
    if not len(places):
        return []
    formatter = (axis.minor if minor else axis.major).formatter
    texts = formatter.format_ticks(places)
    low, high = axis.get_view_interval()
    shares = shares_along(axis, low, high, places).tolist()
    models = axis.minorTicks if minor else axis.majorTicks
    ticks = []
    for index, (share, text, value) in enumerate(zip(shares, texts, places, strict=True)):
        if -1e-9 <= share <= 1 + 1e-9:
            model = models[index if index < len(models) else 0]
            ticks.append(Tick(model, start + share * (stop - start), str(text or ""), value))
    return ticks


def _least_step(places: list[float], default: float) -> float:
    return min((b - a for a, b in itertools.pairwise(sorted(places))), default=default)


def are_names(axis: Any, ticks: list[Tick], *, minor: bool) -> bool:
    """Whether each label matters, unlike those of a scale, of which some may be left out."""
    formatter = (axis.minor if minor else axis.major).formatter
    if isinstance(formatter, NumberFormatter) or unwrapped(formatter) is not formatter:
        return False
    if not tick_names(axis, minor=minor):
        return False
    numerals = [_NUMERAL.fullmatch(tick.text.replace("−", "-")) for tick in ticks]
    if len(ticks) < 3 or not all(numerals):
        return True
    # Numbers are a scale if the missing ones can be worked out from their neighbours.
    numbers = [float(numeral[1].replace(",", "")) for numeral in numerals if numeral]
    places = [tick.value for tick in ticks]
    if not (np.ptp(numbers) and np.ptp(places)):
        return True
    return bool(abs(np.corrcoef(numbers, places)[0, 1]) < 0.9999)


def fit_across(labels: list[Label], names: bool, length: float) -> None:
    """Wrap, and if that is not enough turn, the labels of a horizontal axis."""
    labels.sort(key=lambda label: label.x)
    step = _least_step([label.x for label in labels], length)
    angle = labels[0].angle
    if names and not angle:
        texts = [label.text for label in labels]
        for label in labels:
            label.wrapped(step - GAP)
        if _crowded(labels) or any(label.text.count("\n") > 3 for label in labels):
            angle = 45
            for label, text in zip(labels, texts, strict=True):
                label.text = text
    if angle:
        slant = abs(math.sin(math.radians(angle)))
        if step * slant < PITCH - 1 and names:
            angle = 45 if step * 0.7 >= PITCH - 1 else 90
        for label in labels:
            hangs = (label.dy < 0) == (angle > 0)
            label.angle, label.along, label.up = angle, float(hangs), 0.5
            label.dy += math.copysign(3 * abs(math.cos(math.radians(angle))), label.dy)
            if step * slant > 2 * PITCH:
                label.wrapped(WIDEST_NAME)


def fit_down(labels: list[Label], names: bool) -> None:
    labels.sort(key=lambda label: label.y)
    if names:
        if _crowded(labels):  # Names that stand on end need less room when level.
            for label in labels:
                label.angle, label.along, label.up = 0, float(label.dx < 0), 0.5
        for label in labels:
            label.wrapped(WIDEST_NAME)


def thin(labels: list[Label], dates: bool) -> list[Label]:
    """Keep every second or third label if that is enough, else whichever ones fit."""
    for stride in range(1, max(len(labels) // 2, 1) + 1):
        choices = [labels[start::stride] for start in range(stride if dates else 1)]
        if dates:
            choices.sort(key=_telling, reverse=True)
        # Only the best choice is tried: another might fit, yet say "12:00" at every tick.
        if not _crowded(choices[0]):
            return choices[0]
    kept = labels[:1]
    for label in labels[1:]:
        if not _collide(kept[-1], label):
            kept.append(label)
    return kept


def _telling(choice: list[Label]) -> tuple[float, int]:
    """How well some labels of dates stand for all: they differ, and they name the years."""
    texts = [label.text for label in choice]
    return len(set(texts)) / len(texts), sum(bool(re.search(r"\d{4}", text)) for text in texts)


def clear_of(placed: list[Label], labels: list[Label]) -> list[Label]:
    """The minor labels that leave room for the major ones."""
    taken = [label.box() for label in placed]
    return [
        label
        for label in labels
        if not any(
            min((both := box.within(label.box())).width + GAP / 2, both.height - 1) > 0
            for box in taken
        )
    ]


def _crowded(labels: list[Label]) -> bool:
    return any(itertools.starmap(_collide, itertools.pairwise(labels)))


def _collide(a: Label, b: Label) -> bool:
    if a.x == b.x:
        extent = (a.width + b.width) / 2 + GAP if abs(a.angle) > 45 else (a.height + b.height) / 2
        return b.y - a.y < extent - 1
    if a.angle:
        return (b.x - a.x) * abs(math.sin(math.radians(a.angle))) < (a.height + b.height) / 2 - 1
    return b.x - a.x < (a.width + b.width) / 2 + GAP / 2
