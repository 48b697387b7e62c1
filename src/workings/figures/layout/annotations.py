"""Text that the writer placed: annotations, labels on lines and bars, tables."""

import itertools
import math
from dataclasses import dataclass
from typing import Any, Self

from matplotlib.offsetbox import OffsetBox
from matplotlib.table import Table
from matplotlib.text import Annotation, Text

from workings.figures import matplotlib_private as private
from workings.figures.edits import Edits
from workings.figures.layout import typeset
from workings.figures.layout.labels import Box, box_of, is_bold
from workings.figures.parts import anchor_of, contents, is_flat_text

_NARROWEST = 95.0
_ROW = 18.0


class LineLabel(str):
    """The `gid` of a text that names a line."""

    line: Any

    @classmethod
    def of(cls, line: Any) -> Self:
        gid = cls(f"label of {line.get_label()}")
        gid.line = line
        return gid


@dataclass
class PlacedText:
    """A text that the writer placed. Matplotlib draws it, and the renderer applies these fields."""

    artist: Any
    text: str
    names_line: bool
    halo: bool
    box: Box | None = None
    # The point towards which it shrinks on a wide page.
    origin: tuple[float, float] = (0.0, 0.0)
    # How far it is moved up to clear another note.
    lift: float = 0.0


class Annotations:
    def __init__(self, holder: Any, edits: Edits) -> None:
        artists = contents(holder)
        self.notes = [_adopt(text, edits) for text in filter(is_flat_text, artists)]
        self.boxed = [artist for artist in artists if isinstance(artist, Table | OffsetBox)]
        for artist in self.boxed:
            inner: list[Any] = artist.findobj(Text)
            if isinstance(artist, Table):
                edits.callback(artist.auto_set_font_size, private.shrinks_to_fit(artist))
                artist.auto_set_font_size(False)
                for cell in artist.get_celld().values():
                    edits.callback(cell.set_height, cell.get_height())
                inner = [cell.get_text() for cell in artist.get_celld().values()]
            for text in inner:
                edits.set(text, "fontsize", typeset.legible(text.get_fontsize()))

    def measure(self, frame: Box, renderer: Any) -> list[Box]:
        """Wrap each note to the panel, and give the boxes of all that shows."""
        for note in self.notes:
            _place(note, frame, renderer)
        boxes = [note.box for note in self.notes if note.box]
        for artist in self.boxed:
            if isinstance(artist, Table):
                for cell in artist.get_celld().values():
                    cell.set_height(_ROW / frame.height)
            boxes.append(box_of(artist.get_window_extent(renderer)))
        return boxes


def _adopt(artist: Any, edits: Edits) -> PlacedText:
    text = artist.get_text() if artist.get_parse_math() else artist.get_text().replace("$", r"\$")
    names_line = isinstance(artist.get_gid(), LineLabel)
    note = PlacedText(artist, text, names_line, halo=bool(artist.get_path_effects()))
    edits.set(artist, "fontsize", typeset.legible(artist.get_fontsize()))
    for name, value in (("text", text), ("gid", note), ("path_effects", [])):
        edits.set(artist, name, value)
    for name in ("parse_math", "usetex", "wrap"):
        edits.set(artist, name, False)
    return note


def _place(note: PlacedText, frame: Box, renderer: Any) -> None:
    artist, note.box, note.lift = note.artist, None, 0.0
    if isinstance(artist, Annotation):
        if not private.target_is_in_view(artist, renderer):
            return
        artist.update_positions(renderer)
    x, y = note.origin = anchor_of(artist).tolist()
    if not (note.text and math.isfinite(x + y)):
        return
    # A note far outside the limits belongs to data that the writer chose not to show.
    reach = 0 if artist.get_clip_on() and artist.get_clip_box() else max(frame.width, 200) / 2
    if not frame.holds(Box(x, y, x, y), reach):
        return
    if artist.get_rotation() == 0:
        before, after = x - frame.left, frame.right - x
        room = {"left": after, "right": before}.get(artist.get_ha(), 2 * min(before, after) + 30)
        bold = is_bold(artist.get_fontweight())
        artist.set_text(typeset.wrap(note.text, artist.get_fontsize(), max(room, _NARROWEST), bold))
    box = note.box = box_of(Text.get_window_extent(artist, renderer))
    if isinstance(artist, Annotation):
        target = private.target_position(artist, renderer)
        if artist.arrow_patch is not None:
            x = min(max(target[0], box.left), box.right)
            note.origin = x, min(max(target[1], box.bottom), box.top)
        elif math.dist(target, (x, y)) < 12:
            note.origin = tuple(target)


def separate(notes: list[PlacedText]) -> int:
    """Move overlapping notes apart. Return how many, line labels aside, had to move far."""
    placed = [(note, note.box) for note in notes if note.box and not note.artist.get_rotation()]
    placed.sort(key=lambda entry: entry[1].bottom + entry[1].top)
    pairs = [
        (low, high, under.top - over.bottom + 1)
        for (low, under), (high, over) in itertools.combinations(placed, 2)
        if under.left < over.right and over.left < under.right and over.bottom - under.top < 60
    ]
    for _ in range(30 if len(pairs) < 5_000 else 1):
        clashes = 0
        for low, high, overlap in pairs:
            if (excess := overlap + low.lift - high.lift) > 0.2:
                low.lift -= excess / 2
                high.lift += excess / 2
                clashes += 1
        if not clashes:
            break
    return sum(abs(note.lift) > 3 and not note.names_line for note, _ in placed)
