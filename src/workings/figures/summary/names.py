"""Find the names that a figure shows for its series, by matching colours as a reader does."""

from collections import Counter
from typing import Any

import numpy as np
from matplotlib.collections import Collection
from matplotlib.colors import to_rgba, to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text

from workings.figures.palette import INK
from workings.figures.parts import contents, has_markers, words
from workings.figures.summary.series import Series

# A colour's red, green and blue as one number.
Colour = int


def colours_of(artist: Any) -> list[Colour]:
    """An artist's main colour, or one for each of its points. Empty if it leaves no ink."""
    choices: list[Any] = []
    if isinstance(artist, Line2D):
        stroked = artist.get_linestyle() != "None" and artist.get_linewidth() > 0
        choices = [artist.get_color()] * stroked
        if has_markers(artist) and artist.get_markersize() > 0:
            choices += [artist.get_markerfacecolor(), artist.get_markeredgecolor()]
    elif isinstance(artist, Patch | Collection):
        choices = [artist.get_facecolor(), artist.get_edgecolor()]
    for choice in choices if artist.get_alpha() is None or np.any(artist.get_alpha()) else ():
        if (rgba := to_rgba_array(choice))[:, 3].any():
            return _packed(rgba)
    return []


def _packed(rgba: Any) -> list[Colour]:
    return list((np.rint(rgba[:, :3] * 255).astype(int) @ (1 << 16, 1 << 8, 1)).tolist())


def _patterns(artist: Any) -> dict[str, Any]:
    """What tells artists of one colour apart."""
    if isinstance(artist, Line2D):
        return {"dashes": artist.get_linestyle(), "marker": str(artist.get_marker())}
    return {"hatch": artist.get_hatch() or None} if isinstance(artist, Patch | Collection) else {}


def name_from_legends(all_series: list[Series], legends: list[Any]) -> None:
    """Set each series' `legend`, from the entries that are not simply a series' label."""
    labels = {series.label for series in all_series if not series.is_blank}
    entries: dict[Colour, list[tuple[Any, str]]] = {}
    for legend in legends:
        for handle, text in zip(legend.legend_handles, legend.get_texts(), strict=False):
            if handle is not None and words(text) and words(text) not in labels:
                for colour in colours_of(handle)[:1]:
                    entries.setdefault(colour, []).append((handle, words(text)))
    shown = {words(text) for legend in legends for text in legend.get_texts()}
    for series in all_series if entries else ():
        if not series.is_blank and series.label not in shown:
            names = [name for artist in series.artists for name in _entries_for(artist, entries)]
            if all(names):
                series.legend = names[:1] if len(set(names)) == 1 else names


def _entries_for(artist: Any, entries: dict[Colour, list[tuple[Any, str]]]) -> list[str]:
    own, colours, names = _patterns(artist), colours_of(artist), {}
    for colour in set(colours):
        fitting = {
            name
            for handle, name in entries.get(colour, [])
            if all(own.get(key, value) == value for key, value in _patterns(handle).items())
        }
        names[colour] = fitting.pop() if len(fitting) == 1 else ""
    return [names[colour] for colour in colours] or [""]


def direct_labels(axes: Any, all_series: list[Series]) -> list[str]:
    """For each series, the one text in its panel that has its colour, if that is unambiguous."""
    texts: dict[Colour, list[str]] = {}
    for text in contents(axes):
        if isinstance(text, Text) and text.get_text() and text.get_color() != INK:
            (colour,) = _packed(np.array([to_rgba(text.get_color())]))
            texts.setdefault(colour, []).append(text.get_text())
    if not texts:
        return [""] * len(all_series)
    keys: list[tuple[Any, ...]] = [
        (series.kind, *{colour for artist in series.artists for colour in colours_of(artist)})
        for series in all_series
    ]
    counts = Counter(keys)
    found = (texts.get(key[-1], []) if len(key) == 2 and counts[key] == 1 else [] for key in keys)
    return [names[0] if len(names) == 1 else "" for names in found]
