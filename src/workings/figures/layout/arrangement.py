"""Lay a figure out: place the panels, measure their text, and repeat until it settles."""

from typing import Any

from workings.figures import matplotlib_private as private
from workings.figures.edits import Edits
from workings.figures.layout.annotations import Annotations, separate
from workings.figures.layout.captions import Captions
from workings.figures.layout.headings import Headings
from workings.figures.layout.labels import Box, Decorations, union
from workings.figures.layout.panels import SubfigureLayout, find_panels
from workings.figures.layout.spacing import Spacing
from workings.figures.layout.typeset import SIZE
from workings.figures.parts import all_figures
from workings.figures.style import HOUSE

# A 375 px phone, less the page's margins. A figure that cannot fit is wider, and scrolls.
WIDTH = 340.0
_WIDEST, _TALLEST = 3 * WIDTH, 6 * WIDTH
_NARROWEST_PANEL = 58.0
_LOWEST_PANEL = 72.0
_USUAL_SHAPE = 0.625


class Arrangement:
    def __init__(self, figure: Any, edits: Edits) -> None:
        self.figure = figure
        inches = figure.get_size_inches()
        is_default = tuple(inches) == HOUSE["figure.figsize"]
        self.shape = _USUAL_SHAPE if is_default else min(float(inches[1] / inches[0]), 1.5)
        # Locators count the ticks that fit by this size.
        sizes = {"xtick.labelsize": SIZE, "ytick.labelsize": SIZE}
        edits.enter_context(private.using_settings(sizes))
        if engine := figure.get_layout_engine():
            edits.callback(figure.set_layout_engine, engine)
            figure.set_layout_engine("none")
        self.panels, self.bars = find_panels(figure, edits)
        holders = all_figures(figure)
        self.headings = Headings([figure], edits)
        self.groups = [SubfigureLayout(part, self.panels, edits) for part in reversed(holders[1:])]
        self.captions = Captions(figure, edits)
        self.loose = [Annotations(holder, edits) for holder in holders]
        self.axes_layouts = [member for panel in self.panels for member, _ in panel.members]
        self.axis_layouts = [axis for member in self.axes_layouts for axis in member.axis_layouts]
        groups = [*self.loose, *(member.annotations for member in self.axes_layouts)]
        self.notes = [note for group in groups for note in group.notes]
        self.width, self.height = WIDTH, WIDTH * self.shape
        self.reach = WIDTH  # More than `width` if the panels would otherwise be too narrow.
        self.indent = 0.0  # Room for a label that all the panels share.
        self.decorations = Decorations()

    def arrange(self, renderer: Any) -> Box:
        """Settle the layout, and give the box that holds everything."""
        crowded = self._settle(renderer, WIDTH)
        if crowded > 3:
            for width in (1.3 * WIDTH, 1.6 * WIDTH, 2 * WIDTH, WIDTH):
                if self._settle(renderer, width) <= 1:
                    break
        return union(self.decorations.boxes)

    @property
    def lost_names(self) -> list[str]:
        return [name for axis in self.axis_layouts for name in axis.lost_names]

    def _settle(self, renderer: Any, width: float) -> int:
        """Lay out at this width or more. Return how many notes had to make way for others."""
        self.width = width
        rows = self._spacing(1).count if self.panels else 1
        # A picture made wider for its text grows taller only if its panels' shape is fixed.
        fixed = all(member.axes.get_aspect() != "auto" for member in self.axes_layouts[:1])
        room = max(0.82 * (width if fixed else WIDTH) * self.shape, _LOWEST_PANEL * rows, 115)
        for _ in range(8):
            before = self._sizes(room)
            self._place(room)
            self._measure(renderer)
            if not self.panels:
                break
            room = self._resize(room)
            if all(abs(a - b) < 2 for a, b in zip(before, self._sizes(room), strict=True)):
                break
        crowded = separate(self.notes)
        for note in self.notes:
            if (box := note.box) and note.lift:
                lifted = box._replace(bottom=box.bottom + note.lift, top=box.top + note.lift)
                self.decorations.boxes.append(lifted)
        return crowded

    def _spacing(self, direction: int) -> Spacing:
        spans = [panel.nominal[direction::2] for panel in self.panels]
        return Spacing(spans, [panel.margins[direction::2] for panel in self.panels])

    def _sizes(self, room: float) -> list[float]:
        """All that must stop changing for the layout to have settled."""
        return [self.indent, room, self.width, *(m for panel in self.panels for m in panel.margins)]

    def _place(self, room: float) -> None:
        if not self.panels:
            self.figure.set_size_inches(self.width / 72, self.height / 72, forward=False)
            return
        across, down = self._spacing(0), self._spacing(1)
        free = max(self.width - self.indent - across.spent, _NARROWEST_PANEL * across.count)
        self.height = room + down.spent
        self.reach = free + self.indent + across.spent
        self.figure.set_size_inches(self.reach / 72, self.height / 72, forward=False)
        places = zip(self.panels, across.share(free), down.share(room), strict=True)
        for panel, (left, right), (bottom, top) in places:
            panel.move(Box(left + self.indent, bottom, right + self.indent, top))

    def _measure(self, renderer: Any) -> None:
        self.decorations = Decorations()
        for panel in self.panels:
            panel.measure(renderer)
        for bar in self.bars:
            self.decorations.absorb(bar.measure(renderer))
        self._add_panel_headings()
        for group in self.groups:
            self.decorations.absorb(group.measure())
        for panel in self.panels:
            panel.margins = panel.overflow()
            self.decorations.absorb(panel.decorations)
        whole = Box(0, 0, self.width, self.height)
        for notes in self.loose:
            self.decorations.boxes += notes.measure(whole, renderer)
        if not self.panels:
            self.decorations.boxes.append(whole)
        self._add_figure_headings(union([panel.frame for panel in self.panels] or [whole]))

    def _add_panel_headings(self) -> None:
        """Legends go above each panel, and the titles of a row above those, level."""
        last = max((panel.nominal.right for panel in self.panels), default=0.0)
        rises: dict[float, float] = {}
        rooms = []
        for panel in self.panels:
            *insets, (_, headings) = panel.headings
            for inset, own in insets:
                own.add_above(panel.decorations, inset.frame, 0, max(inset.frame.width, 80))
            frame, rise = panel.frame, panel.overflow()[3]
            right = self.reach if panel.nominal.right == last else panel.box.right + 4
            rooms.append(right - frame.left)
            rise = headings.add_legends(panel.decorations, frame, rise, rooms[-1])
            if headings.titles:
                rises[panel.nominal.top] = max(rises.get(panel.nominal.top, 0.0), rise)
        for panel, room in zip(self.panels, rooms, strict=True):
            rise = rises.get(panel.nominal.top, 0.0)
            panel.headings[-1][1].add_titles(panel.decorations, panel.frame, rise, room)

    def _add_figure_headings(self, frame: Box) -> None:
        decorations, taken = self.decorations, union(self.decorations.boxes)
        self.headings.add_shared_labels(decorations, frame, taken)
        self.indent = taken.left - union(decorations.boxes).left
        if frame.left > self.width / 4:
            frame = frame._replace(left=taken.left)
        room = max(self.width, taken.right) - frame.left
        self.headings.add_above(decorations, frame, taken.top - frame.top, room)
        self.captions.add(decorations, frame, room)

    def _resize(self, room: float) -> float:
        """Grow until each category has its name, and drop height that fixed shapes leave empty."""
        axis_layouts = self.axis_layouts
        wider = max((axis.stretch for axis in axis_layouts if axis.across), default=1.0)
        taller = max((axis.stretch for axis in axis_layouts if not axis.across), default=1.0)
        if any(axis.stretch > 1 and axis.axis.axes.get_aspect() != "auto" for axis in axis_layouts):
            wider = taller = max(wider, taller)  # A panel of fixed shape grows both ways.
        if wider > 1:
            spent = self._spacing(0).spent
            self.width = min((self.reach - spent) * wider + spent, _WIDEST)
        if taller > 1:
            return min(room * taller, _TALLEST)
        filled = max(panel.frame.height / panel.box.height for panel in self.panels)
        return room * filled if filled < 0.9 and wider == 1 else room
