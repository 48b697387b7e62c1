"""Group a figure's axes into panels, each with its twin axes and insets."""

import itertools
from typing import Any

from matplotlib.transforms import Bbox

from workings.figures import matplotlib_private as private
from workings.figures.edits import Edits
from workings.figures.layout.annotations import Annotations
from workings.figures.layout.axis import AxisLayout
from workings.figures.layout.headings import Headings
from workings.figures.layout.labels import SIDES, Box, Decorations, box_of, union
from workings.figures.layout.spacing import nominal_box, scaled
from workings.figures.parts import apply_aspect, family


class AxesLayout:
    """One Axes, with the text that goes around and in it."""

    def __init__(self, axes: Any, edits: Edits) -> None:
        self.axes = axes
        self.straight = axes.name == "rectilinear"
        shown = [axis for axis in (axes.xaxis, axes.yaxis) if axes.axison and axis.get_visible()]
        self.annotations = Annotations(axes, edits)
        self.axis_layouts = [AxisLayout(axis, edits) for axis in shown] if self.straight else []
        self.frame = Box(0, 0, 1, 1)

    def move(self, box: Box) -> None:
        inner = scaled(box, box_of(self.axes.figure.bbox), Box(0, 0, 1, 1))
        self.axes.set_position(Bbox.from_extents(*inner))

    def measure(self, renderer: Any) -> Decorations:
        axes = self.axes
        apply_aspect(axes, renderer)
        axes.get_xlim()  # Settles any autoscaling that is still pending.
        frame = self.frame = box_of(axes.bbox)
        decorations = Decorations(boxes=[frame])
        for axis in self.axis_layouts:
            decorations.absorb(axis.measure(frame))
        if not self.straight:
            decorations.boxes.append(box_of(axes.get_tightbbox(renderer, bbox_extra_artists=[])))
        decorations.boxes += self.annotations.measure(frame, renderer)
        return decorations


class PanelLayout:
    def __init__(self, nominal: Box) -> None:
        self.nominal = nominal
        # Axes that fill a fixed part of the panel, and those that place themselves (None).
        self.members: list[tuple[AxesLayout, Box | None]] = []
        self.headings: list[tuple[AxesLayout, Headings]] = []
        self.margins = [36.0, 34.0, 4.0, 4.0]
        self.box = self.frame = nominal
        self.decorations = Decorations()

    def move(self, box: Box) -> None:
        self.box = box
        for member, nominal in self.members:
            if nominal:
                member.move(scaled(nominal, self.nominal, box))

    def measure(self, renderer: Any) -> None:
        self.decorations = Decorations()
        for member, _ in self.members:
            self.decorations.absorb(member.measure(renderer))
        self.frame = union(member.frame for member, nominal in self.members if nominal)

    def overflow(self) -> list[float]:
        return self.frame.overflow(union(self.decorations.boxes))


class ColourBarLayout:
    """A colour bar. It is placed outside the labels of the panels that it serves."""

    def __init__(self, axes: Any, side: str, panels: list[PanelLayout], edits: Edits) -> None:
        self.headings = Headings([axes], edits)
        self.layout, self.side, self.panels = AxesLayout(axes, edits), SIDES.index(side), panels

    def measure(self, renderer: Any) -> Decorations:
        side, (frame, taken) = self.side, _extents(self.panels)
        outwards = -1 if side < 2 else 1
        near = taken[side] + 8 * outwards
        thickness = (frame.width if side % 2 else frame.height) / 20
        edges = list(frame)
        edges[side], edges[(side + 2) % 4] = near + thickness * outwards, near
        self.layout.move(Box(*edges))
        decorations = self.layout.measure(renderer)
        self.headings.add_titles(decorations, self.layout.frame, 0, 60)
        _make_room(self.panels, decorations, [side])
        return decorations


class SubfigureLayout:
    """A subfigure, whose headings go around its own panels."""

    def __init__(self, subfigure: Any, panels: list[PanelLayout], edits: Edits) -> None:
        inside = set(subfigure.axes)
        self.panels = [panel for panel in panels if panel.members[0][0].axes in inside]
        self.headings = Headings([subfigure], edits)

    def measure(self) -> Decorations:
        decorations = Decorations()
        if self.panels:
            frame, taken = _extents(self.panels)
            self.headings.add_shared_labels(decorations, frame, taken)
            self.headings.add_above(decorations, frame, taken.top - frame.top, frame.width)
            _make_room(self.panels, decorations, [0, 1, 3])
        return decorations


def _extents(panels: list[PanelLayout]) -> tuple[Box, Box]:
    """The box of some panels without their text, and with it."""
    boxes = (box for panel in panels for box in panel.decorations.boxes)
    return union(panel.frame for panel in panels), union(boxes)


def _make_room(panels: list[PanelLayout], decorations: Decorations, sides: list[int]) -> None:
    """Widen the margins of the outer panels, on these sides, for labels that they share."""
    frame = union(panel.frame for panel in panels)
    reach = union([frame, *decorations.boxes])
    for side, panel in itertools.product(sides, panels):
        if abs(panel.frame[side] - frame[side]) < 1:
            edges = list(panel.frame)
            edges[side] = reach[side]
            panel.decorations.boxes.append(Box(*edges))


def find_panels(figure: Any, edits: Edits) -> tuple[list[PanelLayout], list[ColourBarLayout]]:
    roots = [axes for axes in figure.axes if axes.get_visible()]
    places = {axes: place for axes in roots if (place := private.colorbar_place(axes))}
    places = {a: p for a, p in places.items() if all(parent in roots for parent in p[1])}
    borrowed = [axes.get_gridspec() for axes in places]
    panels: list[PanelLayout] = []
    homes: dict[Any, PanelLayout] = {}
    sharing: dict[PanelLayout, list[Any]] = {}
    for axes in roots:
        if axes in places:
            continue
        nominal = nominal_box(axes, borrowed)
        panel = next((panel for panel in panels if panel.nominal.holds(nominal, 0.03)), None)
        if panel is None:
            panels.append(panel := PanelLayout(nominal))
        homes[axes] = panel
        for part in family(axes):
            layout = AxesLayout(part, edits)
            panel.members.append((layout, nominal if part is axes else None))
            if part is axes and nominal == panel.nominal:
                sharing.setdefault(panel, []).append(part)
            else:
                panel.headings.append((layout, Headings([part], edits)))
    for panel, twins in sharing.items():
        panel.headings.append((panel.members[0][0], Headings(twins, edits)))
    bars = [
        ColourBarLayout(axes, side, [homes[parent] for parent in parents], edits)
        for axes, (side, parents) in places.items()
    ]
    return panels, bars
