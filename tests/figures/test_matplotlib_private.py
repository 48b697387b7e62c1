"""A failure here means that matplotlib changed a name that figures/matplotlib_private.py uses."""

import re
from pathlib import Path

import numpy as np
import pytest

from workings import figures, plot
from workings.figures import matplotlib_private as private


@pytest.fixture
def axes():
    figures.prepare()
    return plot.subplots()[1]


def test_no_other_file_uses_a_private_name():
    private_name = re.compile(r"""(?<!self)\._(?!_|replace\b)\w+|attr\([^()]*["']_[a-z]\w*""")
    found = {
        file.name: names
        for file in [*Path(figures.__file__).parent.rglob("*.py"), Path(plot.__file__)]
        if (names := private_name.findall(file.read_text(encoding="utf-8")))
    }
    assert list(found) == ["matplotlib_private.py"], found


def test_settings(axes):
    from matplotlib import rcParams

    before = private.raw_settings()
    assert before == dict(rcParams)
    with private.using_settings({"font.size": 31.0}):
        assert axes.text(0, 0, "a").get_fontsize() == 31
    assert before == dict(rcParams)


def test_what_shortcuts_stand_in_for(axes):
    axes.tick_params(which="minor", length=7)
    tick = private.minor_tick_maker(axes.xaxis)()
    assert tick.tick1line.get_markersize() == 7
    assert hasattr(tick, private.STYLE_TICK) and hasattr(axes.xaxis, private.MAKE_TICK)
    assert hasattr(axes, private.FIT_LIMITS_TO_PATCH)


def test_setters_go_undocumented(axes):
    from matplotlib.artist import Artist

    private.stop_documenting_setters(Artist)
    artist = type("Own", (Artist,), {})()
    artist.set(zorder=3)
    assert (artist.get_zorder(), artist.set.__doc__) == (3, None)


def test_titles(axes):
    figure = axes.figure
    shared = figure.suptitle("a"), figure.supxlabel("b"), figure.supylabel("c")
    assert private.figure_titles(figure) == shared
    sides = axes.set_title("d", loc="left"), axes.set_title("e", loc="right")
    assert private.side_titles(axes) == sides


def test_the_default_place_of_a_title(axes):
    assert private.has_default_location(axes.set_title("a"))
    assert not private.has_default_location(axes.set_title("a", loc="center"))


def test_legends_tables_contours_and_second_scales(axes):
    assert private.legend_location(axes.legend([], [], loc="lower left")) == 3
    assert private.shrinks_to_fit(axes.table([[1]]))
    (lines,) = private.uncut_contours(axes.contour([[0, 2], [0, 2]], [1]))
    assert lines[0][:, 0].tolist() == [0.5, 0.5]
    assert private.secondary_function(axes.secondary_xaxis(1, (np.sqrt, np.square))) is np.sqrt


def test_colour_bars(axes):
    bar = axes.figure.colorbar(axes.imshow([[1, 2]]), location="top")
    assert (private.colorbar_of(bar.ax), private.colorbar_of(axes)) == (bar, None)
    assert private.colorbar_place(bar.ax) == ("top", [axes])


def test_nesting(axes):
    spec = axes.get_subplotspec()
    subfigure = axes.figure.add_subfigure(spec)
    assert private.outer_spec(spec.subgridspec(1, 2)) is private.outer_spec(subfigure) is spec


def test_locators(axes):
    axes.locator_params(nbins=3, integer=True)
    locator = axes.xaxis.get_major_locator()
    assert (private.bins_of(locator), private.wants_integers(locator)) == (3, True)


def test_annotations(axes):
    from matplotlib.patches import FancyArrowPatch

    inside, outside = axes.annotate("a", (1, 1)), axes.annotate("b", (2, 2))
    renderer = object()
    assert private.target_is_in_view(inside, renderer)
    assert not private.target_is_in_view(outside, renderer)
    assert tuple(private.target_position(inside, renderer)) == pytest.approx(axes.bbox.max)
    corner = private.resolved(inside, renderer, (0, 0), "axes fraction")
    assert tuple(corner) == pytest.approx(axes.bbox.min)
    assert private.arrow_ends(FancyArrowPatch((0, 1), (2, 3))) == [(0, 1), (2, 3)]


def test_three_dimensions(axes):
    solid = axes.figure.add_subplot(projection="3d")
    assert np.ravel(private.offsets_3d(solid.scatter([1], [2], [3]))).tolist() == [1, 2, 3]
    x, y = np.meshgrid([0, 1], [2, 3])
    for artist in (solid.plot_surface(x, y, x + 7.0), solid.plot_wireframe(x, y, x + 7.0)):
        assert set(private.corners_3d(artist)[:, 2]) == {7, 8}
    from mpl_toolkits.mplot3d.art3d import Poly3DCollection

    uneven = Poly3DCollection([np.ones((3, 3)), np.ones((5, 3))])
    assert private.corners_3d(uneven).tolist() == [[1, 1, 1]] * 8
    (bar,) = solid.bar([1], [2], zs=5)
    assert set(private.corners_3d(bar)[:, 2]) == {5}
    private.project_3d(solid)
    assert bar.get_path().vertices.shape[1] == 2
