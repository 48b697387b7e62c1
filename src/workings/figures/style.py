"""Import matplotlib, and reset it to the house style around each figure."""

import contextlib
import copy
import functools
import gc
import importlib
import os
import sys
import warnings
from collections.abc import Iterator
from typing import Any

from workings.figures import matplotlib_private as private
from workings.figures import palette

BACKEND = "module://workings.figures.backend"
_TOOLKIT_3D = "mpl_toolkits.mplot3d"

HOUSE: dict[str, Any] = {
    "agg.path.chunksize": 10_000,
    "axes.axisbelow": True,
    "axes.edgecolor": palette.FAINT,
    "axes.facecolor": "none",
    "axes.formatter.limits": (-5, 7),
    "axes.formatter.useoffset": False,
    "axes.labelcolor": palette.MUTED,
    "axes.linewidth": 1,
    "axes.prop_cycle": f"cycler(color={list(palette.CYCLE)})",
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 12,
    "axes.titleweight": "bold",
    "boxplot.flierprops.markersize": 3,
    "boxplot.medianprops.linewidth": 2,
    "date.converter": "concise",
    "figure.dpi": 72,
    "figure.facecolor": "none",
    "figure.figsize": (6.4, 4.8),
    "figure.titleweight": "bold",
    "font.size": 12,
    "grid.color": palette.RULE,
    "grid.linewidth": 1,
    "hatch.linewidth": 0.6,
    "legend.frameon": False,
    "legend.handlelength": 1.5,
    "lines.linewidth": 1.8,
    "lines.markersize": 4,
    "lines.solid_capstyle": "round",
    "path.simplify_threshold": 0.08,
    "scatter.edgecolors": "none",
    "text.color": palette.INK,
    **{f"{axis}tick.color": palette.MUTED for axis in "xy"},
    # Seaborn counts the names that fit a heat map by this size. The layout enlarges them later.
    **{f"{axis}tick.labelsize": 10 for axis in "xy"},
    **{f"{axis}tick.major.size": 3 for axis in "xy"},
    **{f"{axis}tick.major.width": 1 for axis in "xy"},
    **{f"{axis}tick.minor.size": 1.5 for axis in "xy"},
}


def prepare() -> None:
    """Import matplotlib with no window and the house style. Call it before any figure code."""
    _house_settings()


@contextlib.contextmanager
def house_style() -> Iterator[None]:
    """Start from the house style and no open figure, and leave it so."""
    _reset(_house_settings())
    try:
        yield
    finally:
        _reset(_house_settings())


@functools.cache
def _house_settings() -> dict[str, Any]:
    if "matplotlib" not in sys.modules:
        _import_matplotlib()
    import matplotlib

    importlib.import_module("workings.figures.shortcuts").install()
    settings: dict[str, Any] = {
        key: copy.deepcopy(matplotlib.rcParamsDefault[key])
        for key in matplotlib.rcParamsDefault
        if not key.startswith("backend")
    }
    validated: Any = matplotlib.RcParams(HOUSE)
    settings.update(validated)
    _reset(settings)
    return settings


def _reset(settings: dict[str, Any]) -> None:
    import matplotlib

    current: Any = matplotlib.rcParams
    raw = private.raw_settings()
    current.update({key: copy.deepcopy(v) for key, v in settings.items() if raw[key] != v})
    private.mark_default_title_location()
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
    if matplotlib.get_backend(auto_select=False) != BACKEND:
        matplotlib.use(BACKEND)


def _import_matplotlib() -> None:
    with contextlib.ExitStack() as stack:
        if gc.isenabled():
            gc.disable()
            stack.callback(gc.enable)
        for name, value in (("MPLBACKEND", BACKEND), ("MATPLOTLIBRC", os.devnull)):
            if name in os.environ:
                stack.callback(os.environ.__setitem__, name, os.environ[name])
            else:
                stack.callback(os.environ.pop, name)
            os.environ[name] = value
        if os.path.exists("matplotlibrc"):  # It would be read ahead of MATPLOTLIBRC.
            stack.enter_context(contextlib.chdir(sys.prefix))
        # Matplotlib copes without its 3D toolkit, which is a tenth of its import time.
        stack.enter_context(warnings.catch_warnings())
        warnings.filterwarnings("ignore", "Unable to import Axes3D")
        modules: dict[str, Any] = sys.modules
        modules[_TOOLKIT_3D] = None
        stack.callback(modules.pop, _TOOLKIT_3D)
        import matplotlib.artist

        # A third of the rest goes on tables of properties for docstrings, which no build reads.
        stack.callback(setattr, matplotlib.artist, "kwdoc", matplotlib.artist.kwdoc)
        matplotlib.artist.kwdoc = lambda artist: ""
        private.stop_documenting_setters(matplotlib.artist.Artist)
        import matplotlib.figure
        import matplotlib.projections

    projection: Any = _Axes3DOnDemand
    matplotlib.projections.register_projection(projection)


class _Axes3DOnDemand:
    name = "3d"

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        return importlib.import_module(_TOOLKIT_3D).Axes3D(*args, **kwargs)
