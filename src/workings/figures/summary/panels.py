"""Walk a figure's panels, and gather the series of each in the order they were plotted."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.container import BarContainer, ErrorbarContainer
from matplotlib.legend import Legend
from matplotlib.patches import Wedge
from matplotlib.text import Text

from workings.figures import matplotlib_private as private
from workings.figures.limits import enforce
from workings.figures.parts import all_axes, all_figures, contents, legends
from workings.figures.summary.artists import read_bars, read_series
from workings.figures.summary.names import name_from_legends
from workings.figures.summary.series import Series
from workings.problems import Refusal


@dataclass
class Panel:
    number: int  # From 1; 0 stands for what is drawn on the figure itself.
    axes: Any
    series: list[Series]


def read_panels(figure: Any) -> list[Panel]:
    every = all_axes(figure)
    enforce("panels", len(every))
    loose = [artist for part in all_figures(figure) for artist in contents(part)]
    # A colour bar's own shapes only repeat the scale of the artist that it explains.
    plotted = [[] if private.colorbar_of(axes) else contents(axes) for axes in every]
    artists = [*loose, *itertools.chain(*plotted)]
    texts = sum(hasattr(artist, "get_text") for artist in artists)
    enforce("pieces of text", texts)
    enforce("lines, bars and other shapes", len(artists) - texts)

    panels = [Panel(0, None, list(_read_all(loose, [])))]
    for number, (axes, drawn) in enumerate(zip(every, plotted, strict=True), 1):
        panels.append(Panel(number, axes, list(_read_all(drawn, axes.containers))))
    all_series = [series for panel in panels for series in panel.series]
    fields = [field for series in all_series for field in (series.data | series.facts).values()]
    enforce("plotted values", sum(getattr(field, "size", 0) for field in fields))
    if not any(_shows_something(series) for series in all_series):
        raise Refusal(
            "The figure is empty: nothing is plotted on it.\n"
            "Check that the data has values, and that the function returns the figure it drew on."
        )
    shared = [legend for part in all_figures(figure) for legend in legends(part)]
    own = [legends(axes) for axes in every]
    # A panel without a legend is explained by the figure's, or by another panel's.
    others = shared or list(itertools.chain(*own))
    for panel, found in zip(panels[1:], own, strict=True):
        name_from_legends(panel.series, found or others)
    return panels


def _shows_something(series: Series) -> bool:
    if not series.data:
        return bool(series.facts)
    return all(np.isfinite(series.data[name]).any() for name in series.data if name in ("x", "y"))


def _read_all(artists: list[Any], containers: list[Any]) -> Iterator[Series]:
    owners = {id(part): owner for owner in containers for part in owner.get_children()}
    # The caps of error bars are left out: they only repeat the bars' ends.
    done = {id(cap) for c in containers if isinstance(c, ErrorbarContainer) for cap in c[1]}
    shown = set(map(id, artists))
    # The places and order of contours' labels depend on the font and on matplotlib's version.
    floating = {id(label) for artist in artists for label in getattr(artist, "labelTexts", ())}
    if any(isinstance(artist, Wedge) for artist in artists):  # A pie's labels follow its slices.
        floating |= {id(artist) for artist in artists if type(artist) is Text}
    for artist in artists:
        if id(artist) in done or id(artist) in floating or isinstance(artist, Legend):
            continue
        owner = owners.get(id(artist))
        if hasattr(artist, "do_3d_projection") and isinstance(owner, BarContainer):
            owner = None  # The bars have become faces in space.
        series: Series | None
        if isinstance(owner, BarContainer):
            done.update(map(id, owner))
            bars = [bar for bar in owner if id(bar) in shown]
            series = read_bars(BarContainer(bars, orientation=owner.orientation))
        else:
            series = read_series(artist)
        if series:
            if isinstance(owner, ErrorbarContainer) and series.kind == "segments":
                series.kind = "error bars"
            names = (str(part.get_label() or "") for part in (owner, artist) if part is not None)
            series.label = next((name for name in names if name and name[0] != "_"), "")
            series.artists = bars if isinstance(owner, BarContainer) else [artist]
            yield series
    if labels := sorted(a.get_text() for a in artists if id(a) in floating and a.get_text()):
        yield Series("labels", facts={"text": labels})
