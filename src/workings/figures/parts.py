"""Find the parts of a matplotlib figure."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import FigureBase
from matplotlib.legend import Legend
from matplotlib.spines import Spine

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
        and not isinstance(artist, Axis | Spine | Axes | FigureBase)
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


def corners_of(path: Any) -> Any:
    # The vertex that closes a path is ignored when drawn, and may hold anything.
    return path.vertices if path.codes is None else path.vertices[path.codes != path.CLOSEPOLY]
