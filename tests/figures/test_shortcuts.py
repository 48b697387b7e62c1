"""Each shortcut gives what matplotlib's own method does."""

import copy
import pickle

import numpy as np
import pytest

from workings import plot
from workings.figures import draw
from workings.figures import matplotlib_private as private
from workings.figures.style import house_style

DRAWINGS = [
    "ax.bar([1, 2, 3], [0.1, 0, -7], bottom=0.3); ax.barh([5, 6], [0, 2])",
    "ax.bar([1, 2], [np.nan, 2]); ax.bar([9], [0], width=0)",
    "ax.bar(np.datetime64('2020-01-01') + np.arange(3), [1, 20, 300], log=True)",
    "ax.bar([1, 2], [3, 4], angle=20); ax.axvspan(7, 9); ax.axhspan(-3, -2)",
    "ax.fill([1, 2, 4], [0.1, 5, 2]); ax.fill([7, np.nan, 8, 9], [1, 2, 3, 9])",
    "ax.stairs([1, np.nan, 3]); ax.hist([1, 2, 2, 7], histtype='step')",
    "ax.figure.add_subplot(projection='polar').bar([0, 2], [1, 3])",
    "ax.plot([1, 2]); ax.patch.set_width(0.5); ax.plot([2, 1])",
    "ax.plot([1, 2])[0].set_clip_path(patches.Rectangle((0, 1), 0.5, 2, transform=ax.transData))",
    "ax.plot([1, 90]); ax.minorticks_on(); ax.grid(which='both', color='r', alpha=0.5)",
    "ax.tick_params(which='both', length=9, color='g'); ax.semilogy([1, 90])",
    "ax.plot([1, 2]); ax.set_xticks([0.5], ['Half'], minor=True, color='r')",
    "ax.loglog([1, 90]); ax.spines.left.set_position(('outward', 9)); ax.twinx()",
    "ax.semilogy([1, 90]); rcParams.update({'ytick.color': 'r', 'ytick.minor.size': 9})",
    "with rc_context({'ytick.minor.width': 3}): ax.figure.add_subplot(222).semilogy([1, 90])",
]


@pytest.mark.parametrize("layout", ["auto", "as-drawn"])
@pytest.mark.parametrize("statement", DRAWINGS)
def test_a_figure_is_the_same_without_them(statement, layout, monkeypatch):
    def make():
        import matplotlib

        figure, axes = plot.subplots()
        exec(statement, vars(matplotlib) | {"ax": axes, "np": np})
        return figure

    quick = draw(make, layout=layout)
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.patches import Rectangle

    for owner, name in (
        (Rectangle, "get_patch_transform"),
        (Artist, "set_clip_path"),
        (Axes, private.FIT_LIMITS_TO_PATCH),
        (Axis, private.MAKE_TICK),
    ):
        monkeypatch.setattr(owner, name, getattr(owner, name).__wrapped__)
    assert draw(make, layout=layout) == quick


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda axes: pickle.loads(pickle.dumps(axes))])
def test_a_minor_tick_is_made_when_first_read_even_in_a_copy(clone):
    with house_style():
        axes = plot.subplots()[1]
        axes.tick_params(which="minor", length=7)
        (tick,) = clone(axes).xaxis.minorTicks
        assert type(tick).__name__ != "XTick"
        assert tick.tick1line.get_markersize() == 7
        assert type(tick).__name__ == "XTick"
