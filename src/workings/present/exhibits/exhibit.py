"""What all exhibits share: an id, a numbered caption, a card and its data as CSV."""

import re
from dataclasses import dataclass
from html import escape
from typing import ClassVar
from urllib.parse import quote

from workings.evaluate.outputs import Origin, Passage, Position
from workings.languages import say
from workings.present import cards
from workings.present.builder import PageBuilder
from workings.present.tables.html import ReadMarkdown
from workings.problems import Refusal
from workings.read.references import ID
from workings.results import Target


def checked_id(given: object, prefix: str = "") -> str:
    if not isinstance(given, str) or not re.fullmatch(ID, given) or len(given) > 80:
        raise Refusal(f'an id is a short name of letters, digits and hyphens, not "{given}".')
    return given.removeprefix(prefix)


def figcaption(label: str, caption: str, tools: str | None = None) -> list[str]:
    """`tools` is the HTML after the caption, to which a script adds the button of a card."""
    name = f'<b class="wk-label">{label}.</b> ' if label else ""
    after = "" if tools is None else f' <span class="wk-tools">{tools}</span>'
    return [f"<figcaption>{name}", Passage(caption), f"{after}</figcaption>"]


def _in_file_name(choices: str) -> str:
    """What an explorer shows, such as "looks=5, level=2.5%", as "looks-5_level-2.5pct"."""
    words = choices.lower().replace("%", "pct").replace("−", "minus").replace(", ", "_")
    return re.sub(r"[^\w.]+", "-", words).encode()[:120].decode(errors="ignore").strip("-.")


@dataclass(frozen=True)
class Exhibit:
    """What a filter of `EXHIBITS` gives, to be placed where it is printed."""

    PROSE: ClassVar[tuple[str, ...]] = ("caption",)

    id: str
    caption: str

    def place(self, builder: PageBuilder, origin: Origin, at: Position, read: ReadMarkdown) -> str:
        raise NotImplementedError

    def _download(self, builder: PageBuilder, name: str, content: str) -> str:
        """Publish a file, and give its address from this page."""
        stem, _, extension = name.partition(".")
        path = f"workings/data/{name}"
        if cell := builder.cell:
            path = f"workings/data/{stem}.{_in_file_name(cell.state)}.{extension}"
            # Two choices can read alike in a file's name, as "A" and "a" do.
            if path in builder.result.files:
                path = f"{path.removesuffix(extension)}{cell.name}.{extension}"
        builder.result.files[path] = content
        return escape(builder.root + quote(path))

    def _caption(
        self, builder: PageBuilder, target: Target, origin: Origin, csv: str
    ) -> tuple[str, list[str]]:
        """The opening attributes of a numbered `<figure>`, and its `<figcaption>`."""
        label = target.label
        card = builder.card(cards.EXHIBITS, label, origin)
        address = self._download(builder, f"{target.id}.csv", csv)
        name = say("{label} as CSV", label=label)
        link = f'<a href="{address}" download aria-label="{name}">CSV</a>'
        return f'id="{target.id}" data-card="{card}"', figcaption(label, self.caption, link)
