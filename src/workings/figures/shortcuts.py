"""Quicker ways to the same results, where matplotlib is slowest at making a figure.

Each takes the usual case, and leaves any other to matplotlib's own method, its first argument.
"""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis, XAxis, YAxis
from matplotlib.patches import Polygon, Rectangle, StepPatch
from matplotlib.transforms import Bbox, BboxTransformTo, TransformedBbox

from workings.figures import matplotlib_private as private
from workings.figures.parts import corners_of


def install() -> None:
    _replace(Rectangle, "get_patch_transform", _upright_transform)
    _replace(Artist, "set_clip_path", _share_clip_box)
    _replace(Axes, private.FIT_LIMITS_TO_PATCH, _fit_limits_to_corners)
    _replace(Axis, private.MAKE_TICK, _put_off_minor_tick)


def _replace(owner: type, name: str, shortcut: Callable[..., Any]) -> None:
    own = getattr(owner, name)
    setattr(owner, name, functools.wraps(own)(lambda *args, **named: shortcut(own, *args, **named)))


def _upright_transform(own: Any, rectangle: Any) -> Any:
    """Matplotlib composes a rotation for each bar and each clip, even one by no angle."""
    box = rectangle.get_bbox()
    is_plain = not rectangle.angle and np.isfinite(box.get_points()).all()
    return BboxTransformTo(box) if is_plain else own(rectangle)


def _share_clip_box(own: Any, artist: Any, path: Any, transform: Any = None) -> None:
    """Matplotlib builds the same clip box anew for each artist in a panel."""
    if type(path) is Rectangle and not (transform or path.axes or path.angle):
        shape = path.get_xy(), path.get_width(), path.get_height(), id(path.get_data_transform())
        artist.clipbox, path = _clip_box(path, shape), None
    own(artist, path, transform)


@functools.lru_cache(1)
def _clip_box(rectangle: Any, _shape: object) -> TransformedBbox:
    return TransformedBbox(Bbox.unit(), rectangle.get_transform())


def _fit_limits_to_corners(own: Any, axes: Any, patch: Any) -> None:
    """Matplotlib searches each straight edge for its extremes, as if it were a curve."""
    kind = type(patch)
    is_straight = kind in (Polygon, StepPatch) or (kind is Rectangle and patch.get_width())
    if is_straight and patch.get_data_transform() is axes.transData:
        corners = patch.get_patch_transform().transform(corners_of(patch.get_path()))
        if np.isfinite(corners).all():
            axes.update_datalim(corners)
            return
    own(axes, patch)


def _put_off_minor_tick(own: Any, axis: Any, major: bool) -> Any:
    """Matplotlib makes and styles a minor tick for each axis, though few ever show one."""
    return own(axis, major) if major or type(axis) not in (XAxis, YAxis) else _UnmadeTick(axis)


class _UnmadeTick:
    """Keeps the styles that it is given, and turns into the real tick at any other use."""

    def __init__(self, axis: Any) -> None:
        self.make, self.settings = private.minor_tick_maker(axis), private.raw_settings()
        self.calls: list[tuple[str, Any, Any]] = []

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # Asked by `copy` and `pickle`, before there are any fields.
            raise AttributeError(name)
        if name in ("set_clip_path", private.STYLE_TICK):
            return lambda *args, **named: self.calls.append((name, args, named))
        with private.using_settings(self.settings):
            tick = self.make()
            for method, args, named in self.calls:
                getattr(tick, method)(*args, **named)
        self.__class__, self.__dict__ = type(tick), vars(tick)
        return getattr(self, name)
