"""Read what the writer set on an axis. What matplotlib chose is left out."""

import contextlib
import math
from typing import Any

import numpy as np
from matplotlib import category, ticker

from workings.figures import matplotlib_private as private
from workings.figures.limits import enforce
from workings.figures.parts import words
from workings.figures.summary.items import tolerance
from workings.figures.summary.series import floats

_NAMING = ticker.FuncFormatter | ticker.FixedFormatter | category.StrCategoryFormatter
_PATTERNS = ticker.FuncFormatter | ticker.StrMethodFormatter | ticker.FormatStrFormatter


def axis_settings(axes: Any, name: str) -> dict[str, Any]:
    axis = getattr(axes, f"{name}axis")
    settings: dict[str, Any] = {}
    if label := words(axis.label):
        settings["text"] = label
    if axis.get_scale() != "linear":
        settings["scale"] = axis.get_scale()
    if not private.colorbar_of(axes):
        limits = _chosen_limits(axes, name)
        if not all(map(math.isnan, limits)):
            settings["limits"] = floats(limits)
    if axis.get_inverted():
        settings["direction"] = "reversed"
    if names := tick_names(axis):
        settings |= {"ticks": list(names.values()), "at": floats(list(names))}
    elif sample := _sample(axis.get_major_formatter()):
        settings["1 reads"] = sample
        settings["a million reads"] = _sample(axis.get_major_formatter(), 1e6)
    if (convert := private.secondary_function(axes)) and len(axis.get_majorticklocs()):
        with contextlib.suppress(Exception), np.errstate(all="ignore"):
            settings["1 maps to"] = floats(convert(np.ones(1)))
    if (bar := private.colorbar_of(axes)) and axis is bar.long_axis:
        settings["colour range"] = floats([bar.vmin, bar.vmax])
        if marked := [getattr(line, f"get_{name}data")(orig=False) for line in axes.lines]:
            settings["marked at"] = floats(np.concatenate(marked))
    if names := tick_names(axis, minor=True):
        settings |= {"minor ticks": list(names.values()), "minor at": floats(list(names))}
    return settings


def tick_names(axis: Any, *, minor: bool = False) -> dict[float, str]:
    """Categories, or labels that the writer gave to ticks, by position."""
    rule = axis.minor if minor else axis.major
    fixed = isinstance(rule.locator, ticker.FixedLocator | category.StrCategoryLocator)
    if not (fixed and isinstance(rule.formatter, _NAMING)):
        return {}
    places = rule.locator()
    enforce("named ticks on one axis", len(places))
    labels = rule.formatter.format_ticks(places)
    return {float(place): str(label) for place, label in zip(places, labels, strict=True)}


def _sample(formatter: Any, value: float = 1.0) -> str:
    """How the writer's format shows a value. It gives the unit, whichever ticks are picked."""
    if isinstance(formatter, ticker.PercentFormatter):
        return f"{100 * value / formatter.xmax:g}%"
    if isinstance(formatter, _PATTERNS):
        with contextlib.suppress(Exception):  # The writer's function need not be defined there.
            return str(formatter(value, 0))[:200]
    return ""


def _chosen_limits(axes: Any, name: str) -> list[float]:
    """The two limits, with NaN for an automatic one, as after `set_ylim(bottom=0)`."""
    if getattr(axes, f"get_autoscale{name}_on")() or not hasattr(axes, "plot"):
        return [math.nan, math.nan]
    get, put = getattr(axes, f"get_{name}lim"), getattr(axes, f"set_{name}lim")
    limits = get()
    if axes.name != "rectilinear":
        return list(limits)
    getattr(axes, f"set_autoscale{name}_on")(True)
    axes.autoscale_view(scalex=name == "x", scaley=name == "y")
    automatic = get()
    put(limits, auto=False)
    # A limit on the data's edge counts as chosen, though it is automatic in a style with no
    # margins. The exceptions are sticky edges, such as the base of bars, which never get a margin.
    siblings = getattr(axes, f"get_shared_{name}_axes")().get_siblings(axes)
    artists = (artist for sibling in siblings for artist in sibling.get_children())
    sticky = {edge for artist in artists for edge in getattr(artist.sticky_edges, name)}
    edges = set(getattr(axes.dataLim, f"interval{name}").tolist()) - sticky
    # `top=1.05 * y.max()` equals the automatic limit, give or take rounding noise.
    slack = tolerance(*sorted(limits))
    return [
        math.nan if abs(limit - usual) <= slack and limit not in edges else limit
        for limit, usual in zip(limits, automatic, strict=True)
    ]
