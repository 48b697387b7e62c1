"""Find the ids that make an image, a typed table or a heading something to refer to."""

import re

from workings.read.pieces import Anchor
from workings.read.references import ID

ANCHOR = (
    rf"\{{:? *(?P<before>[.\w][^{{}}\n]*? )?#(?P<id>(?:fig|tbl|sec)-{ID})(?P<after> [^{{}}\n]*)?\}}"
)
# What comes before the id on its line, after any indent or quotation marks.
IMAGE = r"(?P<link>\[)?!\[(?P<alt>.*)\](?P<source>\(.*\)|\[[^\[\]]*\])"
CAPTION = r"(?:Table)?:[ \t]"

_LINES = 20
_OF_FIGURE = re.compile(rf"[ \t>]*(?:{IMAGE} ?$|{CAPTION})", re.DOTALL)
_OF_TABLE = re.compile(rf"[ \t>]*{CAPTION}")
_OF_SECTION = re.compile(r"[ \t>]*#")
_ENDS_LINE = re.compile(r"(?:\]\([^()\n]*\))?[ \t#]*(?:\n(?P<underline>[=-]+ *$)?|\Z)", re.M)


def anchor_at(found: re.Match[str]) -> Anchor | None:
    """For a match of `ANCHOR`. None where it is a plain attribute, as on an image in a sentence."""
    text, start = found.string, found.start()
    ending = _ENDS_LINE.match(text, found.end())
    if not ending:
        return None
    # A caption may run over several lines.
    paragraph = re.split(r"\n[ \t>]*\n", text[max(0, start - 3000) : start])[-1]
    lines = paragraph.split("\n")[-_LINES:]
    starts = ["\n".join(lines[index:]) for index in range(len(lines))]
    kind = found["id"][:3]
    if kind == "sec":
        fits = bool(_OF_SECTION.match(starts[-1]) or ending["underline"])
    else:
        fits = any(map((_OF_FIGURE if kind == "fig" else _OF_TABLE).match, starts))
    attributes = f"{found['before'] or ''}{found['after'] or ''}".strip()
    return Anchor(start, found.end(), found["id"], attributes) if fits else None
