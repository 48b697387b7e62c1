"""Write a label as SVG text. Offsets are in ems, so that they shrink with the font."""

import html
import math

from matplotlib.transforms import Affine2D

from workings.figures.layout import typeset
from workings.figures.layout.labels import Label
from workings.figures.svg.document import Document
from workings.figures.svg.geometry import flatten, number, path_data


def write_label(document: Document, label: Label, fill: str, halo: str = "") -> None:
    if not label.colour[3]:  # Transparent text would still be readable in the markup.
        return
    style = f"fill:{fill}"
    if label.colour[3] < 1:
        style += f";fill-opacity:{number(label.colour[3], 2)}"
    if label.size != typeset.SIZE:
        style += f";font-size:{number(label.size / typeset.SIZE, 3)}em"
    if label.along:
        style += ";text-anchor:" + ("end" if label.along == 1 else "middle")
    style += ";font-weight:600" * label.bold + ";font-style:italic" * label.italic
    if halo:
        style += f";stroke:{halo};stroke-width:.25em;paint-order:stroke"

    cos, sin = math.cos(math.radians(label.angle)), math.sin(math.radians(label.angle))
    forward = (label.dx * cos + label.dy * sin) / label.size
    last = (label.dy * cos - label.dx * sin + label.foot) / label.size + typeset.DESCENT
    place = f"translate({number(label.x)} {number(document.height - label.y)})"
    if label.angle:
        place += f"rotate({number(-label.angle)})"
    lines = label.text.split("\n")
    for index, line in enumerate(lines):
        rise = last + (len(lines) - 1 - index) * typeset.LINE
        if (runs := typeset.runs(line)) is None:
            _outline(document, label, line, (forward, rise), f"fill:{fill}")
        elif line.strip():
            offsets = (("x", number(forward, 2)), ("y", number(-rise, 2)))
            shift = "".join(f' {name}="{ems}em"' for name, ems in offsets if ems != "0")
            document.add(f'<text transform="{place}"{shift}>{_spans(runs)}</text>', style)


def _spans(runs: tuple[typeset.Run, ...]) -> str:
    parts, level = [], 0.0
    for run in runs:
        attributes = ' font-style="italic"' * run.italic
        if run.scale != 1:
            attributes += f' font-size="{number(run.scale, 2)}em"'
        if run.rise != level:
            attributes += f' dy="{number((level - run.rise) / run.scale, 2)}em"'
        text, level = html.escape(run.text, quote=False), run.rise
        parts.append(f"<tspan{attributes}>{text}</tspan>" if attributes else text)
    return "".join(parts)


def _outline(
    document: Document, label: Label, line: str, offset: tuple[float, float], style: str
) -> None:
    """Maths that stacks cannot be set in a font that is not known, so its shapes are drawn."""
    start = offset[0] - label.along * typeset.width(line, 1)
    transform = Affine2D().translate(start, offset[1]).scale(label.size).rotate_deg(label.angle)
    shapes = flatten(typeset.outline(line), transform.translate(label.x, label.y))
    document.open_shrinking(label.x, label.y)
    document.add(f'<path d="{path_data(*shapes, document.height, 2)}"/>', style)
    document.close_group()
