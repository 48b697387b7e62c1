"""Find the parts of a matplotlib figure, and read what several stages need of them."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import FigureBase
from matplotlib.legend import Legend
from matplotlib.spines import Spine
from matplotlib.text import Text

from workings.figures import matplotlib_private as private


def all_figures(figure: Any) -> list[Any]:
    """The figure and its subfigures."""
    return [figure, *(part for child in figure.subfigs for part in all_figures(child))]


def all_axes(figure: Any) -> list[Any]:
    """Every visible panel, each followed by its insets and secondary axes."""
    return list(dict.fromkeys(part for axes in figure.axes for part in family(axes)))


def family(axes: Any) -> list[Any]:
    if not axes.get_visible():
        return []
    return [axes, *(part for child in axes.child_axes for part in family(child))]


def contents(holder: Any) -> list[Any]:
    """The visible artists that the writer put in a panel or figure, except titles and panels."""
    fixed = {id(holder.patch), *map(id, titles(holder).values())}
    return [
        artist
        for artist in holder.get_children()
        if id(artist) not in fixed
        and artist.get_visible()
        and not isinstance(artist, (Axis, Spine, Axes, FigureBase))
    ]


def legends(holder: Any) -> list[Any]:
    return list(dict.fromkeys(a for a in contents(holder) if isinstance(a, Legend)))


def titles(holder: Any) -> dict[str, Any]:
    """The texts that head a panel or figure, by name, including empty ones."""
    if isinstance(holder, FigureBase):
        found = dict(
            zip(("title", "x label", "y label"), private.figure_titles(holder), strict=True)
        )
    else:
        left, right = private.side_titles(holder)
        found = {"left": left, "center": holder.title, "right": right}
    return {name: text for name, text in found.items() if text}


def shows_axes(axes: Any) -> bool:
    """Whether a panel draws its axes. A 3D one does, with `axison` off."""
    return bool(axes.axison or axes.name == "3d")


def words(text: Any) -> str:
    """What a text shows, which is nothing if it is hidden."""
    return str(text.get_text()) if text.get_visible() else ""


def apply_aspect(axes: Any, renderer: Any) -> None:
    """Give a panel its final box, as drawing it does first."""
    locator = axes.get_axes_locator()
    axes.apply_aspect(locator(axes, renderer) if locator else None)


def is_flat_text(artist: Any) -> bool:
    """A text in three dimensions has no place until its panel is drawn."""
    return isinstance(artist, Text) and not hasattr(artist, "get_position_3d")


def anchor_of(text: Any) -> Any:
    """Where a text is, in display coordinates."""
    return text.get_transform().transform(text.get_unitless_position())


def has_markers(line: Any) -> bool:
    return line.get_marker() not in ("None", "none", "", " ")


def data_transform(artist: Any) -> Any:
    """The transform of an artist's own numbers. A patch's full one starts from a unit shape."""
    return getattr(artist, "get_data_transform", artist.get_transform)()


def frame_name(axes: Any, transform: Any) -> str:
    """Which of a panel's own transforms this is, if any. "panel x" is that of an `axhline`."""
    frames = {
        id(axes.transAxes): "panel",
        id(axes.get_xaxis_transform()): "panel y",
        id(axes.get_yaxis_transform()): "panel x",
        id(axes.transData): "data",
    }
    return frames.get(id(transform), "")


def shares_along(axis: Any, start: float, stop: float, values: Any) -> Any:
    """How far each value lies from `start` (0) to `stop` (1), on the scale of an axis."""
    scaled = axis.get_transform().transform(np.array([start, stop, *values], float))
    scaled = np.ma.filled(scaled, np.nan).ravel()
    return (scaled[2:] - scaled[0]) / (scaled[1] - scaled[0] or 1)


def corners_of(path: Any) -> Any:
    # The vertex that closes a path is ignored when drawn, and may hold anything.
    return path.vertices if path.codes is None else path.vertices[path.codes != path.CLOSEPOLY]
