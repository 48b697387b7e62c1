"""Decide how each artist is drawn: as shapes or as pixels, and how its colours adapt."""

from collections import defaultdict
from typing import Any

import numpy as np
from matplotlib import collections, lines, patches, quiver
from matplotlib.colors import to_hex

from workings.figures import matplotlib_private as private
from workings.figures.edits import Edits
from workings.figures.parts import all_axes, contents, has_markers
from workings.figures.svg.colours import Role

# In corners of a path, each about a byte and a half once compressed. A marker costs three.
BUDGET = 7_500
_MARKER = 3
_ENVELOPE = 1_400
# An artist with more colours than this took them from a colour map.
_MOST_KINDS = 24


def plan(figure: Any, edits: Edits) -> None:
    """Rasterise the heaviest families of like artists until the rest fit the budget."""
    families: dict[object, list[Any]] = defaultdict(list)
    for index, axes in enumerate(all_axes(figure)):
        bar = private.colorbar_of(axes)
        for artist in contents(axes):
            if bar:
                edits.set(artist, "gid", _role(bar.mappable))
            elif _is_coloured_by_value(artist):
                edits.set(artist, "gid", _role(artist))
            if isinstance(artist, lines.Line2D):
                families[index, to_hex(artist.get_color()), artist.get_linewidth()].append(artist)
            elif isinstance(artist, collections.Collection | patches.Patch):
                families[index, type(artist)].append(artist)
    for box in contents(figure):  # Plotnine's colour bars are drawn in boxes.
        for artist in box.findobj(_is_coloured_by_value):
            edits.set(artist, "gid", _role(artist))
    weighed = [(sum(map(_weight, family)), family) for family in families.values()]
    total = sum(weight for weight, _ in weighed)
    for weight, family in sorted(weighed, key=lambda entry: -entry[0]):
        if total <= BUDGET:
            break
        total -= weight
        for artist in family:
            edits.set(artist, "rasterized", True)


def _is_coloured_by_value(artist: Any) -> bool:
    """Whether a collection has a colour map, or fills areas in so many colours that it had one."""
    if not isinstance(artist, collections.Collection):
        return False
    if artist.get_array() is not None:
        return True
    faces = collections.Collection.get_facecolor(artist)
    is_area = _role(artist) is Role.TRUE
    return is_area and len(faces) > _MOST_KINDS and len(np.unique(faces, axis=0)) > _MOST_KINDS


def _role(artist: Any) -> Role:
    if hasattr(artist, "filled"):
        return Role.TRUE if artist.filled else Role.SCALE
    sparse = isinstance(artist, collections.PathCollection | collections.LineCollection)
    return Role.SCALE if sparse or isinstance(artist, quiver.Quiver) else Role.TRUE


def _weight(artist: Any) -> int:
    if isinstance(artist, lines.Line2D):
        x = np.asarray(artist.get_xydata())[:, 0]
        corners = len(x) * (artist.get_linestyle() != "None")
        if corners > _ENVELOPE and not (np.diff(x) < 0).any():
            corners = _ENVELOPE
        return corners + _MARKER * len(x) * has_markers(artist)
    if isinstance(artist, patches.Patch):
        is_3d = hasattr(artist, "do_3d_projection")
        return 5 if is_3d or isinstance(artist, patches.FancyArrowPatch) else len(artist.get_path())
    if isinstance(artist, collections.QuadMesh):
        return 0  # Always pixels.
    if (solid := private.corners_3d(artist)) is not None:
        return len(solid) * _MARKER  # Each face has a shade of its own.
    corners = sum(len(path) for path in artist.get_paths())
    if getattr(artist, "t_direction", "") == "x" and len(artist.get_paths()) == 1:  # fill_between
        return min(corners, 2 * _ENVELOPE)
    varied = artist.get_array() is not None or len(getattr(artist, "get_sizes", tuple)()) > 1
    return corners + len(artist.get_offsets()) * _MARKER * (3 if varied else 1)
