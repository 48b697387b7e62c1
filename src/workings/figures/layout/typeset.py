"""Measure and wrap text, and turn simple TeX into text with raised and lowered runs.

The page's font is not known here. Widths are those of DejaVu Sans, which comes with
matplotlib and is as wide as any usual screen font, so what fits here fits there.
"""

import functools
import os
import re
import unicodedata
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib
from matplotlib import ft2font
from matplotlib.font_manager import FontProperties
from matplotlib.mathtext import MathTextParser
from matplotlib.textpath import TextPath

from workings.figures.limits import enforce
from workings.problems import Refusal

SMALLEST, SIZE, _LARGEST = 11.5, 12.0, 13.5
LINE = 1.2
ASCENT, DESCENT = 0.93, 0.24

# Pandoc's rule, as in essays: "$5 to $10" is money. With a TeX command, "$ \\mu $" is maths too.
_MATHS = re.compile(
    r"((?<!\\)\$(?=\S)(?:\\.|[^$\\])+?(?<=\S)\$(?!\d)|(?<!\\)\$[^$\\]*(?:\\[a-zA-Z]|\^)[^$]*(?<!\\)\$)"
)
# What log axes write. Reading it here saves starting matplotlib's TeX parser, which is slow.
_POWER = re.compile(r"\$\\mathdefault\{([-\d.]*(?:\\times\d+)?)(?:\^\{([-\d.]+)\})?\}\$")
_CONTROL = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
# Chinese and Japanese have no spaces. A line may break before any of their letters.
_IDEOGRAPH = "\u3041-\u30fa\u3400-\u9fff\uf900-\ufaff"
_WORD = re.compile(rf" *(?:{_MATHS.pattern}|[^ ])(?:{_MATHS.pattern}|[^ {_IDEOGRAPH}])*")


class Run(NamedTuple):
    text: str
    scale: float = 1.0
    rise: float = 0.0
    italic: bool = False


def legible(size: float) -> float:
    """The nearest font size that reads well on a phone."""
    return min(max(size, SMALLEST), _LARGEST)


@functools.lru_cache(4096)
def runs(line: str) -> tuple[Run, ...] | None:
    """A line as runs of text, or None if its maths stacks (a fraction, say) and must be drawn."""
    enforce("characters in one label", len(line))
    found: list[Run] = []
    for index, part in enumerate(_MATHS.split(_CONTROL.sub(" ", line))):
        if index % 2 == 0:
            found += [Run(part.replace("\\$", "$"))] if part else []
        elif power := _POWER.fullmatch(part.replace("{\\times}", "\\times")):
            base, exponent = (text.replace("-", "−") for text in power.groups(""))
            found.append(Run(base.replace("\\times", "×")))
            found += [Run(exponent, 0.8, 0.4)] if exponent else []
        elif (flowing := _flow(part)) is not None:
            found += flowing
        else:
            return None
    return tuple(found)


def _flow(tex: str) -> list[Run] | None:
    try:
        parsed: Any = MathTextParser("path").parse(tex, 72, FontProperties(size=100))
    except ValueError as error:
        reason = re.sub(r"^\w+: |\s*\(at char.*", "", str(error).strip().splitlines()[-1])
        raise Refusal(
            f"The figure's text {tex} is not TeX that matplotlib can read: {reason}.\n"
            'Correct it, in a raw string such as r"$\\theta$", or write \\$ for a dollar sign.'
        ) from None
    found: list[Run] = []
    edge = 0.0
    for font, size, code, *_, x, y in parsed.glyphs:
        character = chr(code)
        odd = unicodedata.category(character) in ("Mn", "Co", "Cc") or "Size" in font.family_name
        if odd or x < edge - 15:
            return None
        space = "\N{THIN SPACE}" * (x - edge > 15)
        edge = x + _advance(character, False) * size
        slanted = bool(re.search("Oblique|Italic", font.style_name))
        run = Run(space + character, max(round(size / 100, 1), 0.8), round(y / 100, 2), slanted)
        if found and found[-1][1:] == run[1:]:
            run = run._replace(text=found.pop().text + run.text)
        found.append(run)
    return None if len(parsed.rects) else found


@functools.lru_cache(256)
def outline(line: str) -> Any:
    """The shapes of a line's glyphs, one unit to the em."""
    return TextPath((0, 0), line, size=1, prop=FontProperties(family="DejaVu Sans"))


@functools.cache
def _font(bold: bool) -> Any:
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    font = ft2font.FT2Font(str(Path(matplotlib.get_data_path(), "fonts", "ttf", name)))
    font.set_size(100, 72)
    return font


if hasattr(os, "register_at_fork"):
    # A font keeps its file open, and forked workers would move one another's place in it.
    os.register_at_fork(after_in_child=_font.cache_clear)


@functools.cache
def _advance(character: str, bold: bool) -> float:
    font = _font(bold)
    if not font.get_char_index(ord(character)):
        return 1.25 if unicodedata.category(character) == "So" else 1.0
    return float(font.load_char(ord(character)).linearHoriAdvance) / 65536 / 100


def _ems(line: str, bold: bool) -> float:
    if (parts := runs(line)) is None:
        return float(outline(line).vertices[:, 0].max())
    return sum(run.scale * sum(_advance(c, bold) for c in run.text) for run in parts)


@functools.lru_cache(4096)
def width(text: str, size: float, bold: bool = False) -> float:
    return size * max(_ems(line, bold) for line in text.split("\n"))


def wrap(text: str, size: float, room: float, bold: bool = False) -> str:
    """Break lines between words, outside maths, so that they fit the room if they can."""
    lines = []
    for paragraph in text.split("\n"):
        if width(paragraph, size, bold) <= room:
            lines.append(paragraph)
            continue
        line = ""
        for word in (match[0] for match in _WORD.finditer(paragraph)):
            if line and width(line + word, size, bold) > room:
                lines.append(line)
                line = ""
            line = line + word if line else word.lstrip(" ")
        lines.append(line)
    return "\n".join(lines)
