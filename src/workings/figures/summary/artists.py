"""Read the data of one artist."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import collections, image, lines, patches, quiver, table, text

from workings.figures import matplotlib_private as private
from workings.figures.parts import corners_of, data_transform, frame_name
from workings.figures.summary.collections import read_collection
from workings.figures.summary.series import Floats, Series, columns, coordinates, floats


def read_series(artist: Any) -> Series | None:
    if isinstance(artist, text.Text):
        return _text(artist)
    if isinstance(artist, lines.Line2D):
        series = _line(artist)
    elif isinstance(artist, patches.Patch):
        series = _patch(artist)
    elif isinstance(artist, collections.Collection):
        series = read_collection(artist)
    elif isinstance(artist, image.AxesImage | image.FigureImage | image.BboxImage):
        series = _image(artist)
    elif isinstance(artist, table.Table):
        cells = sorted(artist.get_celld().items())
        return Series("table", facts={"text": [cell.get_text().get_text() for _, cell in cells]})
    else:
        return _compound(artist)
    if (frame := _frame_of(artist)).startswith("panel"):
        series.facts["relative to"] = frame
    if "value" in series.data:
        series.facts |= _colour_scale(artist, series.data["value"])
    return series


def read_bars(bars: Sequence[Any]) -> Series:
    """Bars by their middle and end, as a reader takes them."""
    sizes = [(*bar.get_xy(), bar.get_width(), bar.get_height()) for bar in bars]
    x, y, width, height = floats(sizes).reshape(-1, 4).T
    if getattr(bars, "orientation", None) == "horizontal":
        data = {"x": x + width, "y": y + height / 2, "x base": x, "width": height}
    else:
        data = {"x": x + width / 2, "y": y + height, "y base": y, "width": width}
    return Series("bars", data)


def _frame_of(artist: Any) -> str:
    """What an artist's coordinates are measured against, if that is the data or the panel."""
    if (axes := artist.axes) is None:
        return ""
    transform = data_transform(artist)
    follows_data = transform.contains_branch(axes.transData)
    return frame_name(axes, transform) or ("data" if follows_data else "")


def _line(line: Any) -> Series:
    if isinstance(line, lines.AxLine):
        slope = line.get_slope()
        if slope is None:
            return Series("endless line", coordinates([line.get_xy1(), line.get_xy2()]))
        return Series("endless line", coordinates([line.get_xy1()]) | columns(slope=slope))
    if hasattr(line, "get_data_3d"):
        return Series("line", coordinates(np.column_stack(line.get_data_3d())))
    steps = line.get_drawstyle()
    facts = {} if steps == "default" else {"steps": steps}
    return Series("line", coordinates(line.get_xydata()), facts)


def _patch(patch: Any) -> Series:
    if (corners := private.corners_3d(patch)) is not None:
        return Series("surface", coordinates(corners))
    if isinstance(patch, patches.StepPatch):
        values, edges, base = patch.get_data()
        along, up = "xy" if patch.orientation == "vertical" else "yx"
        data = {along: edges[:-1], f"{along} end": edges[1:], up: values}
        if base is not None:
            data[f"{up} base"] = np.broadcast_to(base, len(values))
        return Series("stairs", columns(**data))
    if isinstance(patch, patches.Wedge):
        # Some versions of matplotlib work out a pie's angles in single precision.
        share = round(float(patch.theta2 - patch.theta1) / 360, 5)
        return Series("wedge", columns(share=share, radius=patch.r))
    if isinstance(patch, patches.Ellipse):
        shape = columns(width=patch.width, height=patch.height, angle=patch.angle)
        centre: Any = patch.center
        ends = {}
        if isinstance(patch, patches.Arc):
            ends["angles"] = floats([patch.theta1, patch.theta2])
        return Series("ellipse", coordinates([centre]) | shape, ends)
    # The outlines of these arrows depend on the layout; their ends do not.
    if isinstance(patch, patches.ConnectionPatch):
        link: Any = patch
        return Series("arrow", coordinates([link.xy1, link.xy2]))
    if ends := private.arrow_ends(patch):
        return Series("arrow", coordinates(ends))
    if isinstance(patch, patches.Rectangle):
        turned = {"angle": floats(patch.angle)} if patch.angle else {}
        return Series("rectangle", coordinates(patch.get_bbox().get_points()), turned)
    corners = patch.get_patch_transform().transform(corners_of(patch.get_path()))
    return Series("shape", coordinates(corners))


def _image(artist: Any) -> Series:
    pixels = artist.get_array()
    if pixels is None:
        return Series("image")
    facts: dict[str, Any] = {"shape": " × ".join(map(str, pixels.shape)), "origin": artist.origin}
    if isinstance(artist, image.AxesImage):
        facts["extent"] = floats(artist.get_extent())
    if pixels.ndim == 3:
        return Series("image", facts=facts | {"pixels": floats(pixels)})
    return Series("image", columns(value=pixels), facts)


def _colour_scale(artist: Any, values: Floats) -> dict[str, Any]:
    norm, known = artist.norm, values[np.isfinite(values)]
    facts: dict[str, Any] = {}
    if type(norm).__name__ != "Normalize":
        facts["colour scale"] = type(norm).__name__.removesuffix("Norm").lower()
    if known.size and norm.scaled() and (norm.vmin, norm.vmax) != (known.min(), known.max()):
        facts["colour limits"] = floats([norm.vmin, norm.vmax])
    names = ("vcenter", "boundaries", "gamma", "linthresh")
    if stops := [floats(getattr(norm, name)) for name in names if hasattr(norm, name)]:
        facts["colour stops"] = np.concatenate(stops)
    return facts


def _text(artist: Any) -> Series | None:
    """Its words, and the data that it points at. Where it sits otherwise is layout."""
    places = []
    if isinstance(artist, text.Annotation):
        note: Any = artist
        if note.xycoords == "data" or isinstance(note.xycoords, tuple):
            places.append(note.xy)
        if note.arrow_patch and not note.get_text() and note.anncoords == "data":
            places.append(note.xyann)
    elif _frame_of(artist) not in ("panel", ""):
        places.append(artist.get_position())
    if not artist.get_text() and not getattr(artist, "arrow_patch", None):
        return None
    facts = {"text": artist.get_text()}
    if places:
        facts["at x"] = floats([artist.convert_xunits(x) for x, _ in places])
        facts["at y"] = floats([artist.convert_yunits(y) for _, y in places])
    return Series("text", facts=facts)


def _compound(artist: Any) -> Series | None:
    """An anchored box, a key to arrows, or an artist of the writer's own."""
    words = [found.get_text() for found in artist.findobj(text.Text) if found.get_text()]
    if isinstance(artist, quiver.QuiverKey):
        words.append(artist.text.get_text())
    return Series("box", facts={"text": words})
