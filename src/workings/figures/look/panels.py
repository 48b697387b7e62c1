"""Record the look of each panel, in a fixed arrangement that no font has had a say in."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import FigureBase
from matplotlib.patches import Wedge
from matplotlib.spines import Spine
from matplotlib.transforms import Bbox

from workings.figures import matplotlib_private as private
from workings.figures.edits import Edits
from workings.figures.layout.spacing import cell_box
from workings.figures.look.artists import record_artist, record_patch_style, record_text_style
from workings.figures.look.axis import record_axis
from workings.figures.look.recorder import Recorder
from workings.figures.parts import all_axes, all_figures, shows_axes, titles, words
from workings.figures.summary.items import LOOK, Item

_INCHES = (8.0, 6.0)


def looks(figure: Any) -> list[Item]:
    """A summary item for the figure itself, and one for each panel."""
    panels = all_axes(figure)
    recorders = [Recorder() for _ in range(len(panels) + 1)]
    # Seaborn widens a figure to fit its legend, by an amount that depends on the font.
    recorders[0].note("shapes", figure.get_size_inches()[bool(figure.legends) :] * 72)
    with Edits() as edits:
        edits.keep_arrangement(figure)
        figure.set_size_inches(_INCHES, forward=False)
        for axes, recorder in zip(panels, recorders[1:], strict=True):
            _place(axes, recorder, edits, is_child=axes not in figure.axes)
        for axes, recorder in zip(panels, recorders[1:], strict=True):
            _record_panel(recorder, axes)
        for part in all_figures(figure):
            _record_children(recorders[0], part)
    return [
        {"panel": number, "kind": LOOK, **recorder.fields()}
        for number, recorder in enumerate(recorders)
    ]


def _place(axes: Any, recorder: Recorder, edits: Edits, *, is_child: bool) -> None:
    """Undo what a layout engine may have done, since it fits the panels to their text."""
    spec, locator = axes.get_subplotspec(), axes.get_axes_locator()
    if is_child and locator:
        box = locator(axes, recorder)
    elif locator or private.colorbar_of(axes):
        box = Bbox.unit()
    elif spec and axes.get_in_layout():
        box = Bbox.from_extents(*cell_box(spec))
    else:
        box = axes.get_position(original=True)
    axes.set_position(box)
    if not hasattr(axes, "plot"):  # A secondary axis takes its limits from its parent here.
        axes.apply_aspect(box)
    elif axes.name == "rectilinear" and axes.collections:
        # Matplotlib 3.11 fits the limits to a collection that is added by hand, and 3.10 does not.
        edits.keep_limits(axes)
        axes.autoscale_view()
    aspect, shape = axes.get_aspect(), axes.get_box_aspect()
    recorder.note("shapes", 100 * box.extents, aspect if isinstance(aspect, str) else 100 * aspect)
    recorder.note("shapes", None if shape is None else 100 * shape)


def _record_panel(recorder: Recorder, axes: Any) -> None:
    if axes.name == "3d":
        private.project_3d(axes)
        recorder.note("shapes", 100 * axes.M)
    _record_children(recorder, axes)
    for parasite in getattr(axes, "parasites", ()):
        _record_children(recorder, parasite)


def _record_children(recorder: Recorder, holder: Any) -> None:
    headings = titles(holder)
    for name, title in headings.items():
        if words(title):
            recorder.note("text", name, words(title), title.get_rotation())
            record_text_style(recorder, title)
    is_figure = isinstance(holder, FigureBase)
    has_axes = is_figure or shows_axes(holder)
    has_frame = is_figure or holder.name == "3d" or (has_axes and holder.get_frame_on())
    if has_frame:
        record_patch_style(recorder, holder.patch)
    children = sorted(holder.get_children(), key=lambda child: child.get_zorder())
    skipped = {id(holder.patch), *map(id, headings.values())}
    skipped |= set(map(id, getattr(holder, "child_axes", ())))
    # A font decides where the labels of contours go. The summary has their words.
    skipped |= {id(label) for child in children for label in getattr(child, "labelTexts", ())}
    # Rounding noise decides the alignment of a label straight above or below a pie.
    aligned = not any(isinstance(child, Wedge) for child in children)
    for child in children:
        if id(child) in skipped or not child.get_visible() or isinstance(child, Axes | FigureBase):
            continue
        if isinstance(child, Axis):
            if has_axes:
                record_axis(recorder, child)
        elif not isinstance(child, Spine) or (has_frame and holder.axison):
            record_artist(recorder, child, aligned=aligned)
