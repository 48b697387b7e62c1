"""Leave a figure in matplotlib's own arrangement."""

from typing import Any

from matplotlib.table import Cell
from matplotlib.text import Text

from workings.figures.backend import PageFigure
from workings.figures.edits import Edits
from workings.figures.parts import all_axes, all_figures, titles
from workings.figures.style import HOUSE

_MATPLOTLIBS_FONT_SIZE = 10


def keep_as_drawn(figure: Any, edits: Edits) -> None:
    """Prepare a figure to draw itself as it would in a notebook."""
    edits.keep_arrangement(figure)
    holders = (*all_figures(figure), *all_axes(figure))
    headings = {text for holder in holders for text in titles(holder).values()}
    texts = figure.findobj(lambda artist: isinstance(artist, Text | Cell))
    for text in (found.get_text() if isinstance(found, Cell) else found for found in texts):
        # The writer chose `figsize` for matplotlib's default size of text, not for the house's.
        if text.get_fontsize() == HOUSE["font.size"] and text not in headings:
            edits.set(text, "fontsize", _MATPLOTLIBS_FONT_SIZE)
        if text.get_usetex():
            edits.set(text, "usetex", False)
        edits.set(text, "gid", text)  # So that the renderer knows whose lines it is given.
    if isinstance(figure, PageFigure):
        edits.callback(figure.subplotpars.update, **vars(figure.subplotpars))
        figure.apply_tight_layout()
