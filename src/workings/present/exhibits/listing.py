"""The `listing` filter: the source of a function, and what it returned."""

import pprint
import re
from dataclasses import dataclass
from decimal import Context
from html import escape

from workings.evaluate.outputs import Listed, Origin, Passage, Position
from workings.present import cards
from workings.present.builder import PageBuilder
from workings.present.exhibits.exhibit import Exhibit, checked_id, figcaption
from workings.present.highlighting import highlighted
from workings.present.privacy import without_folders
from workings.present.tables.html import ReadMarkdown
from workings.problems import Refusal

_DIGITS = 6
_MOST_CHARACTERS = 20_000
_FLOAT = re.compile(r"""'[^'\n]*'|"[^"\n]*"|(?<![\w.:])(\d+)\.\d{9,}(?![\d.])""")


@dataclass(frozen=True)
class Listing(Exhibit):
    # The output is listed as prose, so that the ledger records it.
    PROSE = ("caption", "output")

    source: str
    output: str

    def place(self, builder: PageBuilder, origin: Origin, at: Position, read: ReadMarkdown) -> str:
        target = builder.target(f"lst-{self.id}", at.location)
        card = builder.card(cards.EXHIBITS, target.label, origin)
        returned = [
            '<pre class="wk-output" tabindex="0">'
            f"<span>&gt;&gt;&gt; {escape(without_folders(origin.expression))}</span>\n<samp>",
            Passage(self.output),
            "</samp></pre>",
        ]
        return builder.block(
            f'<figure class="wk-code" id="{target.id}" data-card="{card}">',
            *figcaption(target.label, self.caption, tools=""),
            highlighted(without_folders(self.source)),
            *(returned if self.output else []),
            "</figure>",
        )


def listing(listed: Listed, *, id: str, caption: str = "", output: bool = False) -> Listing:
    shown = _as_text(listed.returned) if output else ""
    return Listing(checked_id(id, "lst-"), caption, listed.source, shown)


def _as_text(value: object) -> str:
    """As a console shows it, with floats cut to the digits that every machine agrees on."""
    if isinstance(value, str):
        text = str(value)
    else:
        text = pprint.pformat(value, width=72, sort_dicts=False)
        if value is None or re.search(r"<[^<>\n]* at 0x[\da-fA-F]+>|\A<Figure", text):
            raise Refusal(
                f"the {type(value).__name__} that this function returns has no text to show.\n"
                "Return numbers, text or a data frame, or leave out `output=true`."
            )
        text = _FLOAT.sub(_rounded, re.sub(r"\bnp\.\w+\(([^()]*)\)", r"\1", text))
    if len(text) > _MOST_CHARACTERS:
        raise Refusal(
            f"this output is past the limit of {_MOST_CHARACTERS:,} characters.\nReturn less."
        )
    return text


def _rounded(found: re.Match[str]) -> str:
    if not found[1]:
        return found[0]
    digits = max(_DIGITS, len(found[1]) + 2)
    return repr(float(Context(digits).create_decimal(found[0])))
