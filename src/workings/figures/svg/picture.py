"""Draw a figure in the page's layout, or in matplotlib's if that shows it better."""

import warnings
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.path import Path

from workings.figures.edits import Edits
from workings.figures.layout.arrangement import WIDTH, Arrangement
from workings.figures.layout.as_drawn import keep_as_drawn
from workings.figures.layout.check import Original, collisions
from workings.figures.layout.labels import Box, Decorations, box_of, union
from workings.figures.layout.language import translate_ticks
from workings.figures.limits import enforce
from workings.figures.parts import all_axes
from workings.figures.svg import colours
from workings.figures.svg.geometry import number, path_data
from workings.figures.svg.planning import plan
from workings.figures.svg.renderer import Renderer
from workings.figures.svg.text import write_label
from workings.problems import Refusal

# The most that a picture grows to on a wide page, in pixels.
_WIDEST, _TALLEST = 660, 520
_PAD = 2.0
# A picture that is scaled as a whole scrolls before its usual text gets smaller than this.
_SMALLEST_TEXT = 9.0


@dataclass
class Picture:
    markup: str = ""
    # Why it must not be published.
    faults: list[str] = field(default_factory=list)
    # How many of its texts are printed over others, or were moved far to avoid that.
    crowded: int = 0
    # The names of categories that it has no room for.
    lost_names: list[str] = field(default_factory=list)


def render(figure: Any, *, as_drawn: bool = False) -> str:
    with Edits() as edits:
        plan(figure, edits)
        translate_ticks(figure, edits)
        best = _in_matplotlibs_layout(figure) if as_drawn else _better_of_both(figure)
    enforce("bytes of SVG", len(best.markup))
    if lost := best.lost_names:
        warnings.warn(
            f"The figure has no room for {len(lost):,} names of categories, such as “{lost[0]}”. "
            "Show fewer, or convert them first if they are numbers or dates held as strings.",
            stacklevel=1,
        )
    return best.markup


def _better_of_both(figure: Any) -> Picture:
    try:
        ours = _in_the_pages_layout(figure)
    except Refusal:
        raise
    except Exception as error:
        # The layout met something unforeseen. If the figure is at fault, matplotlib fails too.
        ours = Picture(faults=[repr(error)])
    if not (ours.faults or ours.crowded or ours.lost_names):
        return ours
    theirs = _in_matplotlibs_layout(figure)
    return theirs if ours.faults or theirs.crowded < ours.crowded + len(ours.lost_names) else ours


def _in_the_pages_layout(figure: Any) -> Picture:
    renderer = Renderer()
    with Edits() as edits:
        edits.keep_arrangement(figure)
        original = Original(figure, renderer)
        if obstacles := list(original.obstacles()):
            return Picture(faults=obstacles)
        page = Arrangement(figure, edits)
        view = _view(page.arrange(renderer))
        labels = page.decorations.labels
        faults = list(original.faults(page))
        if not _has_dark_ground(figure) and any(_lightness(a.colour) > 0.93 for a in labels):
            faults.append("pale text has left the dark area that it was written on")
        if faults:
            return Picture(faults=faults)
        _draw(figure, renderer, view, edits)
        _draw_decorations(renderer, page.decorations)
        # Matplotlib places some text, such as a 3D panel's, only as it draws.
        view = union([view, *(label.box() for label in renderer.written)])
        width = round(view.width)
        markup = _markup(figure, renderer, view, narrowest=width, widest=1.2 * width)
    displaced = sum(abs(note.lift) > 9 and not note.names_line for note in page.notes)
    return Picture(markup, [], collisions(labels + renderer.written) + displaced, page.lost_names)


def _in_matplotlibs_layout(figure: Any) -> Picture:
    renderer = Renderer(as_drawn=True)
    with Edits() as edits:
        keep_as_drawn(figure, edits)
        canvas = box_of(figure.bbox)
        _draw(figure, renderer, canvas, edits)
        # As in a notebook, the picture is cut or extended to fit what is drawn.
        drawn = [*renderer.unclipped, *(text.box() for text in renderer.written), *_frames(figure)]
        view = _view(union(drawn).within(renderer.reach))
        size = float(np.median([label.size for label in renderer.written] or [10]))
        narrowest = view.width * min(_SMALLEST_TEXT / size, 1)
        markup = _markup(figure, renderer, view, narrowest, narrowest, ";--wk-shrink:1")
    return Picture(markup, crowded=collisions(renderer.written))


def _draw(figure: Any, renderer: Renderer, view: Box, edits: Edits) -> None:
    renderer.size = (figure.bbox.width, figure.bbox.height)
    renderer.document.height = view.top
    if _has_dark_ground(figure):  # It stays as it is in both schemes, with all that is on it.
        renderer.backdrops.append(Box(-np.inf, -np.inf, np.inf, np.inf))
    edits.set(figure.patch, "visible", False)
    figure.draw(renderer)


def _markup(
    figure: Any, renderer: Renderer, view: Box, narrowest: float, widest: float, style: str = ""
) -> str:
    top = renderer.document.height
    width, height = round(view.width), round(view.height)
    widest = max(min(_WIDEST, _TALLEST * width / height), widest)
    corner = number(view.left), number(top - view.top)
    attributes = f'viewBox="{" ".join(corner)} {width} {height}"'
    if frames := _frames(figure):  # The home page crops its small pictures to this box.
        plot = union(frames)
        edges = (plot.left, top - plot.top, plot.width, plot.height)
        attributes += f' data-plot="{" ".join(str(round(edge)) for edge in edges)}"'
    style = f"--wk-drawn:{width};--wk-widest:{round(widest)}{style}"
    if narrowest > 1.04 * WIDTH:  # It scrolls on a phone, and so must take focus.
        attributes += ' tabindex="0"'
        style += f";--wk-narrowest:{round(narrowest)}"
    ground, colour = "", figure.get_facecolor()
    if _lightness(colour) <= 0.98:
        fill = colours.css(colours.to_hex(colour), renderer.role_at(view))
        place = f'x="{corner[0]}" y="{corner[1]}" width="100%" height="100%"'
        ground = f'<rect {place} style="fill:{fill}"/>'
    content = ground + renderer.document.markup()
    return f'<svg {attributes} fill="none" style="{style}">{content}</svg>'


def _frames(figure: Any) -> list[Box]:
    return [box_of(axes.bbox) for axes in all_axes(figure)]


def _view(box: Box) -> Box:
    """The box with a little room around it, and as wide as any other picture."""
    spare = max((WIDTH - box.width) / 2, _PAD)
    return Box(box.left - spare, box.bottom - _PAD, box.right + spare, box.top + _PAD)


def _has_dark_ground(figure: Any) -> bool:
    return _lightness(figure.get_facecolor()) < 0.5


def _lightness(colour: Any) -> float:
    """NaN if the colour is transparent, and so neither dark nor pale."""
    return colours.lightness(colours.to_hex(colour)) if colour[3] else np.nan


def _draw_decorations(renderer: Renderer, decorations: Decorations) -> None:
    document = renderer.document
    for ends, colour, width in decorations.strokes:
        codes = np.array([Path.MOVETO, Path.LINETO] * len(ends))
        shape = path_data(np.reshape(ends, (-1, 2)), codes, document.height)
        pen = renderer.new_gc()
        pen.set_foreground(colour, isRGBA=True)
        pen.set_linewidth(width)
        document.add(f'<path d="{shape}"/>', renderer.style(pen, None, renderer.role))
    for sample, x, y, dx, dy in decorations.samples:
        sample.set_offset((x + dx, y + dy))
        document.open_shrinking(x, y)
        sample.draw(renderer)
        document.close_group()
    for label in decorations.labels:
        role = renderer.role_at(label.box()) if renderer.backdrops else renderer.role
        write_label(document, label, colours.css(colours.to_hex(label.colour), role))
