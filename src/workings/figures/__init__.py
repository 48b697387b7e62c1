"""Turn a writer's matplotlib figure into a summary for the ledger, rows of data and an SVG.

summary/ reads what a figure plots, look/ records how it looks, download/ makes its CSV, layout/
arranges it for a phone, and svg/ writes it. shortcuts.py speeds up matplotlib itself.
Importing this package imports neither matplotlib nor NumPy.
"""

from workings.figures.drawing import Drawing, draw, warm_up
from workings.figures.style import prepare
from workings.figures.summary.code import drawing_code

__all__ = ["Drawing", "draw", "drawing_code", "prepare", "warm_up"]
