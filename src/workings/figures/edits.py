"""Change a writer's figure for as long as it takes to draw it."""

from contextlib import ExitStack
from typing import Any

from workings.figures.parts import all_axes


class Edits(ExitStack):
    """Changes that are undone on exit, so that a figure drawn twice comes out the same."""

    def set(self, artist: Any, name: str, value: object) -> None:
        put = getattr(artist, f"set_{name}")
        self.callback(put, getattr(artist, f"get_{name}")())
        put(value)

    def keep_arrangement(self, figure: Any) -> None:
        """Make one unit of the figure one point, and put its size and panels back on exit."""
        self.callback(figure.set_size_inches, figure.get_size_inches(), forward=False)
        if figure.dpi != 72:
            self.set(figure, "dpi", 72)
        for axes in all_axes(figure):
            # Setting a position also takes the panel out of matplotlib's own layout.
            self.callback(axes.set_in_layout, axes.get_in_layout())
            self.callback(axes.set_position, axes.get_position(original=True))
            # With `adjustable="datalim"`, moving a panel changes its limits, to keep its aspect.
            flexible = axes.get_adjustable() == "datalim" and axes.get_aspect() != "auto"
            if flexible and axes.name == "rectilinear":
                self.keep_limits(axes)

    def keep_limits(self, axes: Any) -> None:
        self.callback(axes.set_xlim, axes.get_xlim(), auto=None)
        self.callback(axes.set_ylim, axes.get_ylim(), auto=None)
