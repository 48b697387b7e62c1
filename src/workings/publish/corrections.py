"""The dated lists of corrections: one at the end of an essay, and one for the whole site."""

import re
from collections.abc import Iterable, Mapping
from html import escape, unescape

from workings.compare.corrections import Correction
from workings.formats.times import date
from workings.languages import say
from workings.placeholders import FRAGMENT, fragment
from workings.present.description import inline_html
from workings.present.maths.typesetter import inline
from workings.problems import Refusal
from workings.publish.references import Home
from workings.publish.search_text import search_text

CORRECTIONS_PATH = "workings/corrections.html"

# Block marks, notes, citations, attributes and tags mean nothing outside their page.
_OUT_OF_PLACE = re.compile(
    r"^(?:#+ |[-*+>:] |\d+\. |\| |\[\^[^\]]*\]: )+| \|$"
    r"|\[\^[^\]]*\]| ?\[[^\[\]]*@[^\[\]]*\](?!\()| ?\{[:#][^{}]*\}|</?[a-z]+(?: [^<>]*=[^<>]*)?>"
    r"| ?<!--.*?-->"
)
_CROSS_REFERENCE = re.compile(r"@[a-z]{2,3}-[\w-]+")
_FORMULA = re.compile(r"(?<!\\)(\$\$?)(?P<tex>[^$]+)\1(?!\d)")


def essay_list(corrections: Iterable[Correction], root: str) -> str:
    """The corrections of one page, given oldest first. `root` leads to the site's root."""
    if not (items := "".join(_item(correction) for correction in reversed([*corrections]))):
        return ""
    return (
        f'<section class="wk-corrections" id="wk-corrections"><h2>{say("Corrections")}</h2>'
        f'<ol class="wk-dated">{items}</ol><p><a href="{root}{CORRECTIONS_PATH}">'
        f"{say('All corrections on this site')}</a></p></section>"
    )


def site_list(corrections: Iterable[Correction], homes: Mapping[str, Home]) -> str:
    """The body of the site's page of corrections. It leaves out those of unpublished pages."""
    items = []
    for correction in corrections:
        if home := homes.get(correction.page):
            link = f'<a href="../{escape(home.url)}#wk-corrections">{escape(home.title)}</a>'
            items.append(_item(correction, link))
    return f'<ol class="wk-dated">{"".join(reversed(items))}</ol>' if items else ""


def _item(correction: Correction, link: str = "") -> str:
    changes = "".join(
        f"<li><del>{escape(old)}</del> → <ins>{escape(new)}</ins>"
        + (f" <q>{_quoted(sentence)}</q>" if sentence else "")
        + "</li>"
        for sentence, old, new in correction.changes
    )
    return (
        f'<li><time datetime="{correction.date}">{date(correction.date)}</time> '
        f"<div>{link}<p>{escape(correction.message)}</p>"
        + (f'<ul class="wk-changes">{changes}</ul>' if changes else "")
        + "</div></li>"
    )


def _quoted(sentence: str) -> str:
    """The ledger holds a sentence as its writer typed it, and readers get it as simple HTML."""
    formulas = []

    def set_aside(formula: re.Match[str]) -> str:
        formulas.append(_formula(formula["tex"]))
        return fragment(len(formulas) - 1)

    text = _FORMULA.sub(set_aside, FRAGMENT.sub("", sentence))
    text = _CROSS_REFERENCE.sub("…", _OUT_OF_PLACE.sub("", text))
    html = inline_html(unescape(text).replace("\\$", "$"))
    return FRAGMENT.sub(lambda found: formulas[int(found[1])], html)


def _formula(tex: str) -> str:
    """A formula that needs its page's own commands cannot be set here."""
    try:
        return search_text(inline(re.sub(r"(?<!\\)%", r"\\%", tex)))
    except Refusal:
        return "…"
