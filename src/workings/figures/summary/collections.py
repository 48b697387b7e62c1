"""Read collections: points, fills, meshes, contours and fields of arrows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import collections, contour, quiver

from workings.figures import matplotlib_private as private
from workings.figures.parts import corners_of
from workings.figures.summary.series import Floats, Series, columns, coordinates, floats


def read_collection(artist: Any) -> Series:
    if isinstance(artist, contour.ContourSet):
        return _contours(artist)
    if (corners := private.corners_3d(artist)) is not None:
        return Series("surface", coordinates(corners[np.isfinite(floats(corners[:, 0]))]))
    if isinstance(artist, quiver.Quiver | quiver.Barbs):
        field: Any = artist
        u, v = (field.U, field.V) if hasattr(field, "U") else (field.u, field.v)
        series = Series("arrows", coordinates(field.get_offsets()))
        series.data |= {n: np.resize(floats(c), series.rows) for n, c in (("u", u), ("v", v))}
    elif hasattr(artist, "get_coordinates"):
        series = _mesh(artist)
    elif isinstance(artist, collections.PathCollection) or np.any(artist.get_offsets()):
        series = _points(artist)
    else:
        kind = "segments" if isinstance(artist, collections.LineCollection) else "fill"
        series = _outlines(kind, [corners_of(path) for path in artist.get_paths()])
    if artist.get_array() is not None and "value" not in series.data:
        values = floats(artist.get_array())
        (series.data if len(values) == series.rows else series.facts)["value"] = values
    return series


def _outlines(kind: str, parts: Sequence[Any]) -> Series:
    parts = [part for part in parts if len(part)]
    data = coordinates(np.concatenate(parts) if parts else [])
    if len(parts) > 1:
        data["part"] = floats(np.repeat(np.arange(len(parts)) + 1, [len(part) for part in parts]))
    return Series(kind, data)


def _points(artist: Any) -> Series:
    solid = private.offsets_3d(artist)
    data = coordinates(artist.get_offsets() if solid is None else np.ma.column_stack(solid))
    count = len(data["x"])
    # One size or colour for all is style. One for each point is data.
    if hasattr(artist, "get_sizes") and len(sizes := artist.get_sizes()) > 1:
        data["size"] = np.resize(floats(sizes), count)
    if artist.get_array() is None and solid is None and len(artist.get_facecolor()) > 1:
        codes = np.round(artist.get_facecolor() * 255) @ 256.0 ** np.arange(4)
        _, first, group = np.unique(codes, return_index=True, return_inverse=True)
        if len(first) > 1:
            data["group"] = np.resize(floats(first.argsort().argsort()[group] + 1), count)
    return Series("points", data)


def _mesh(artist: Any) -> Series:
    grid, values = artist.get_coordinates(), artist.get_array()
    if values is None or values.size != (grid.shape[0] - 1) * (grid.shape[1] - 1):
        return Series("mesh", coordinates(grid.reshape(-1, 2)))
    middles = (grid[:-1, :-1] + grid[1:, 1:]) / 2
    edges = {"extent": floats([*grid[0, 0], *grid[-1, -1]])}
    return Series("mesh", coordinates(middles.reshape(-1, 2)) | columns(value=values), edges)


def _contours(artist: Any) -> Series:
    levels = [path.to_polygons(closed_only=False) for path in artist.get_paths()]
    facts: dict[str, Any] = columns(range=[artist.zmin, artist.zmax], outline=_measures(levels))
    if len(labelled := getattr(artist, "labelLevelList", ())):
        facts["level names"] = [artist.get_text(level, artist.labelFmt) for level in labelled]
        if not artist.filled and (uncut := private.uncut_contours(artist)):
            facts["uncut outline"] = _measures(uncut)
    return Series("contours", columns(level=artist.levels), facts)


def _measures(levels: list[Any]) -> Floats:
    """Each level's length and centre, which do not depend on where its tracing began."""
    measures = []
    for level in levels:
        loops = [loop for loop in level if len(loop) > 1]
        starts = np.concatenate([loop[:-1] for loop in loops] or [np.zeros((1, 2))])
        ends = np.concatenate([loop[1:] for loop in loops] or [np.zeros((1, 2))])
        lengths = np.hypot(*(ends - starts).T)
        total = lengths.sum()
        measures.append([total, *(lengths @ (starts + ends) / (2 * total or 1))])
    # Centres share a column with lengths, so that a centre near zero gets a usable tolerance.
    return floats(np.array(measures).reshape(-1, 3).T)
