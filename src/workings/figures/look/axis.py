"""Record an axis: where its ticks are, what they say, and their style."""

import contextlib
import math
from typing import Any

import numpy as np
from matplotlib import ticker
from matplotlib.colors import to_hex

from workings.figures.look.artists import record_text_style
from workings.figures.look.recorder import Recorder
from workings.figures.parts import shares_along, words

_LOGARITHMIC = (
    ticker.LogLocator,
    ticker.SymmetricalLogLocator,
    ticker.AsinhLocator,
    ticker.LogitLocator,
)
# The page chooses ticks for its own width. They are among these, or round numbers like them.
_FINE = ticker.MaxNLocator(14, steps=[1, 2, 5, 10])


def record_axis(recorder: Recorder, axis: Any) -> None:
    if label := words(axis.label):
        recorder.note("text", label, axis.get_label_position(), axis.label.get_rotation())
        record_text_style(recorder, axis.label)
    if axis.get_scale() != "linear":
        start, stop = axis.get_view_interval()
        recorder.note("ticks", 300 * shares_along(axis, start, stop, np.linspace(start, stop, 5)))
    for minor, rule in enumerate((axis.major, axis.minor)):
        if not isinstance(rule.locator, ticker.NullLocator):
            _record_ticks(recorder, axis, rule.locator, rule.formatter)
            _record_styles(recorder, axis.minorTicks if minor else axis.majorTicks)


def _record_ticks(recorder: Recorder, axis: Any, locator: Any, formatter: Any) -> None:
    low, high = sorted(map(float, axis.get_view_interval()))
    slack = (high - low) * 1e-6
    places: Any = []
    probes: Any = []
    if isinstance(locator, _LOGARITHMIC):
        # How many decades are labelled changes with matplotlib's version.
        if isinstance(locator, ticker.LogLocator):
            recorder.note("ticks", [n for n in locator.tick_values(1.1, 99) if 1.1 < n < 99])
        if not isinstance(formatter, ticker.LogFormatter | ticker.NullFormatter):
            top = math.ceil(math.log10(max(abs(low), abs(high)) or 1))
            probes = np.outer(10.0 ** np.arange(top - 12, top + 1), (1, 2, 5)).ravel().tolist()
            slack = abs(low) * 1e-6
    elif isinstance(locator, ticker.AutoMinorLocator):
        recorder.note("ticks", str(locator.ndivs))
    elif isinstance(locator, ticker.MaxNLocator):
        # Rounding noise in a limit must not tip the choice of step.
        digits = 5 - math.floor(math.log10(high - low or 1))
        rounded = round(low, digits), round(high, digits)
        places = locator.tick_values(*rounded)
        if type(formatter) is not ticker.ScalarFormatter:
            probes = _FINE.tick_values(*rounded)
    else:
        places = locator()
    shown = [i for i, place in enumerate(places) if low - slack <= place <= high + slack]
    recorder.note("ticks", type(formatter).__name__)
    if shown:
        recorder.note("ticks", 300 * shares_along(axis, low, high, places)[shown])
        texts = formatter.format_ticks(places)
        recorder.note("ticks", *(str(texts[i]) for i in shown), formatter.get_offset())
    for probe in probes:
        if low - slack <= probe <= high + abs(high - low) * 1e-6:
            with contextlib.suppress(Exception):  # The writer's function may know its ticks only.
                recorder.note("ticks", str(formatter.format_ticks([probe])[0]))


def _record_styles(recorder: Recorder, ticks: list[Any]) -> None:
    """The first tick's style, and that of any other which the writer has singled out."""
    usual = None
    for index, tick in enumerate(ticks):
        labels = [label for label in (tick.label1, tick.label2) if label.get_visible()]
        lines = [tick.tick1line, tick.tick2line, tick.gridline]
        style = [
            *((to_hex(a.get_color()), a.get_alpha(), a.get_visible()) for a in labels + lines),
            *((a.get_fontsize(), a.get_fontweight(), a.get_fontstyle()) for a in labels),
            *(a.get_bbox_patch() is None for a in labels),
            *((a.get_linewidth(), a.get_markersize()) for a in lines),
        ]
        if style == usual:
            continue
        usual = usual or style
        recorder.note("ticks", index, tick.label1.get_visible(), tick.label2.get_visible())
        for label in labels:
            record_text_style(recorder, label)
            # Seaborn turns labels by a right angle when they overlap, which depends on the font.
            recorder.note("ticks", label.get_rotation() % 90)
        for line in lines:
            recorder.note("ticks", line.get_visible())
            if line.get_visible():
                recorder.note_colour(line.get_color(), line.get_alpha())
                recorder.note("sizes", line.get_linewidth(), line.get_linestyle())
                recorder.note("sizes", line.get_markersize(), line.get_markeredgewidth())
                recorder.note("sizes", str(line.get_marker()))
