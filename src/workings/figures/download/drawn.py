"""Reduce a series to the values that a reader can see."""

from typing import Any

import numpy as np
from matplotlib.collections import FillBetweenPolyCollection

from workings.figures.parts import corners_of, data_transform
from workings.figures.summary.names import colours_of
from workings.figures.summary.series import Floats, Series, coordinates

Columns = dict[str, Floats]


def drawn_part(series: Series, axes: Any) -> tuple[Columns, Any]:
    """The series' columns, with NaN for a value out of sight, and a mask of the rows in sight.

    A column that is measured along an axis is named "x" or "y", or "y from", "y to" and so on.
    """
    columns = dict(_columns(series))
    keep = _inked(series, len(next(iter(columns.values()))))
    if "value" in columns and (norm := getattr(series.artists[0], "norm", None)) and norm.scaled():
        # All values past an end of the colour scale have the same colour.
        values = columns["value"]
        columns["value"] = np.where(_within(values, norm.vmin, norm.vmax), values, np.nan)
    relative = series.facts.get("relative to", "")
    for name in "xy":
        along = [key for key in columns if key.split()[0] == name]
        if series.kind == "points" and along:
            keep &= np.isfinite(columns[name])
        if relative in ("panel", f"panel {name}"):
            # A rule across the panel has no x of its own: its 0 and 1 are the panel's edges.
            for key in along:
                del columns[key]
        elif along and axes.name != "3d" and series.artists[0].get_clip_on():
            keep &= _clip(columns, along, _in_data_units(series, axes, name), axes, name)
    if series.kind == "bars":
        _bar_lengths(columns, series)
    return columns, keep


def _columns(series: Series) -> Columns:
    data, artist = series.data, series.artists[0]
    if series.kind == "image" and "extent" in series.facts:
        return _cell_middles(series) | data
    if isinstance(artist, FillBetweenPolyCollection) and len(data["x"]):
        return _band(artist)
    for along, up in ("xy", "yx"):
        if series.kind == "bars" and f"{up} base" in data:
            ends = {f"{up} from": data[f"{up} base"], f"{up} to": data[up]}
            return {along: data[along], **ends, "width": data["width"]}
    return {name.replace(" base", " from").replace(" end", " to"): data[name] for name in data}


def _cell_middles(image: Series) -> Columns:
    height, width = image.artists[0].get_array().shape
    left, right, first, last = image.facts["extent"]
    if image.facts["origin"] == "upper":
        first, last = last, first
    row, column = np.divmod(np.arange(height * width), width)
    x = left + (column + 0.5) * ((right - left) / width)
    return {"x": x, "y": first + (row + 0.5) * ((last - first) / height)}


def _band(artist: Any) -> Columns:
    """`fill_between` goes out along one edge, turns at an extra corner, and comes back."""
    outlines = [corners_of(path) for path in artist.get_paths()]
    out = coordinates(np.concatenate([part[1 : len(part) // 2] for part in outlines]))
    back = coordinates(np.concatenate([part[: len(part) // 2 : -1] for part in outlines]))
    along, up = "xy" if artist.t_direction == "x" else "yx"
    low, high = out[up], back[up]
    if not high.any():  # `fill_between(x, y)` fills from y to zero.
        low, high = high, low
    return {along: out[along], f"{up} from": low, f"{up} to": high}


def _inked(series: Series, rows: int) -> Any:
    """Which rows leave any ink."""
    artists, data = series.artists, series.data
    if series.kind == "bars":
        return np.array([bar.get_facecolor()[3] or bar.get_edgecolor()[3] for bar in artists], bool)
    if series.kind in ("image", "mesh", "surface") or "value" in data:
        return np.full(rows, np.any(artists[0].get_alpha() != 0))
    keep = np.full(rows, bool(colours_of(artists[0])))
    if series.kind == "points":
        colours = (artists[0].get_facecolor(), artists[0].get_edgecolor())
        keep &= sum(np.resize(rgba[:, 3], rows) for rgba in colours if len(rgba)) > 0
        keep &= data.get("size", 1) > 0
    return keep


def _in_data_units(series: Series, axes: Any, name: str) -> Floats | None:
    """Where the points are on an axis, if the writer moved them with a transform of their own."""
    artist = series.artists[0]
    is_scattered = series.kind in ("points", "arrows")
    transform = artist.get_offset_transform() if is_scattered else data_transform(artist)
    plain = transform is axes.transData or "relative to" in series.facts
    if plain or series.kind in ("bars", "fill") or not series.data.keys() >= {"x", "y"}:
        return None
    points = np.column_stack([series.data["x"], series.data["y"]])
    return coordinates((transform - axes.transData).transform(points))[name]


def _clip(columns: Columns, keys: list[str], moved: Floats | None, axes: Any, name: str) -> Any:
    """Blank the values past an axis's limits. Return the rows that reach between the limits."""
    low, high = sorted(getattr(axes, f"get_{name}lim")())
    if axes.name == "polar" and name == "x" and high - low > 6.28:
        return True
    values = np.array([columns[key] for key in keys] if moved is None else [moved])
    reaches = _within(values, low, np.inf).any(axis=0) & _within(values, -np.inf, high).any(axis=0)
    if len(values) > 1:
        for key, column in zip(keys, values, strict=True):
            # Zero is kept, so that a bar from zero has a length even if the axis starts higher.
            columns[key] = np.where(_within(column, low, high) | (column == 0), column, np.nan)
    return reaches


def _within(values: Any, low: float, high: float) -> Any:
    """Whether each value is between the limits, or is a gap."""
    return ~((values < low - 1e-9 * abs(low)) | (values > high + 1e-9 * abs(high)))


def _bar_lengths(columns: Columns, series: Series) -> None:
    """A bar stands for its length, which in a stack is not where it ends."""
    up = "y" if "y base" in series.data else "x"
    if f"{up} to" not in columns:
        return
    start, end = columns.pop(f"{up} from"), columns.pop(f"{up} to")
    width = columns.pop("width")
    lengths = [bar.get_height() if up == "y" else bar.get_width() for bar in series.artists]
    columns[up] = np.where(np.isnan(end - start), np.nan, np.array(lengths, float))
    if start.any():
        columns |= {f"{up} from": start, f"{up} to": end}
    columns["width"] = width
