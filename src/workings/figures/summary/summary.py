"""Summarise what a figure plots, for the ledger. items.py has the format."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from workings.figures.parts import all_figures, legends, titles, words
from workings.figures.summary.axis import axis_settings
from workings.figures.summary.fingerprint import fingerprint, is_single_precision
from workings.figures.summary.items import Item
from workings.figures.summary.panels import Panel
from workings.figures.summary.runs import merge_runs, unordered
from workings.figures.summary.series import Floats, Series

# Past this ratio, large values would hide changes in small ones that a reader can see.
# It is not round, so that no ordinary data sits on the threshold.
WIDE = 3_141.59


def summarise(figure: Any, panels: list[Panel]) -> list[Item]:
    summary = []
    for panel in panels:
        holders = [panel.axes] if panel.axes else all_figures(figure)
        all_series = [series for holder in holders for series in _headings(holder)]
        axes = {}
        if panel.axes:
            names = [name for name in "xyz" if hasattr(panel.axes, f"{name}axis")]
            axes = {name: axis_settings(panel.axes, name) for name in names}
        all_series += [Series(f"{name} axis", facts=own) for name, own in axes.items() if own]
        all_series += [*merge_runs(panel.series), *unordered(panel.series)]
        summary += [_item(panel, series, axes) for series in all_series]
    return summary


def _headings(holder: Any) -> Iterator[Series]:
    for name, title in titles(holder).items():
        if text := words(title):
            yield Series(name if name.endswith("label") else "title", facts={"text": text})
    for legend in legends(holder):
        texts = [words(text) for text in (legend.get_title(), *legend.get_texts())]
        if any(texts):
            yield Series("legend", facts={"text": [text for text in texts if text]})


def _item(panel: Panel, series: Series, axes: dict[str, dict[str, Any]]) -> dict[str, Any]:
    item: dict[str, Any] = {"panel": panel.number, "kind": series.kind}
    if series.label:
        item["label"] = series.label
    if series.legend:
        item["in legend"] = list(dict.fromkeys(series.legend))
    if any(map(is_single_precision, series.data.values())):
        item["precision"] = "32 bits"
    colours = {"scale": series.facts["colour scale"]} if "colour scale" in series.facts else {}
    if "colour limits" in series.facts:
        colours["limits"] = series.facts["colour limits"]
    for name, value in _fields(series).items():
        if not isinstance(value, np.ndarray):
            item[name] = value
            continue
        if _is_noise(value, name, panel, axes):
            value = value * 0
        item[name] = fingerprint(value)
        if series.kind.endswith(" axis"):
            axis = {"scale": series.facts["scale"]} if "scale" in series.facts else {}
        else:
            axis = colours if name == "value" else axes.get(name.split()[0], {})
        for view, seen in _close_ups(value, axis):
            item[f"{name}:{view}"] = fingerprint(seen)
    return item


def _fields(series: Series) -> dict[str, Any]:
    fields = series.facts | series.data
    if series.kind == "bars":
        along, up = "xy" if "y base" in fields else "yx"
        # A width is a difference of edges, with their rounding noise but not their size.
        fields[f"{along} edge"] = fields[along] + fields.pop("width") / 2
        if not fields[f"{up} base"].any():
            del fields[f"{up} base"]
    return fields


def _is_noise(values: Floats, field: str, panel: Panel, axes: dict[str, dict[str, Any]]) -> bool:
    """Whether a whole column is zero but for rounding, as a rule at the mean of residuals is."""
    name = field.removeprefix("at ").split()[0]
    if name not in ("x", "y") or not axes or axes[name].keys() & {"scale", "limits"}:
        return False
    size = np.abs(getattr(panel.axes.dataLim, f"interval{name}")).max()
    return bool(np.isfinite(size) and np.abs(values).max(initial=0) < 1e-14 * size)


def _close_ups(values: Floats, axis: dict[str, Any]) -> Iterator[tuple[str, Floats]]:
    """The values again as the axis shows them, where it magnifies a small part of their range."""
    if "scale" not in axis and "limits" not in axis:
        return
    known = values[np.isfinite(values)]
    sizes = np.abs(known[known != 0])
    if "scale" in axis and sizes.size and sizes.max() / WIDE > sizes.min():
        yield "log", np.log10(np.abs(np.where(values == 0, np.nan, values)))
    if "limits" in axis and known.size:
        low, high = np.sort(axis["limits"])
        if np.ptp(known) / WIDE > high - low:
            yield "view", np.clip(values, low, high)
