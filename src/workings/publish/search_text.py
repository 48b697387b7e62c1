"""What search may know of a page: its words and numbers, without what a guess keeps hidden."""

import re
import unicodedata
from functools import lru_cache
from html import escape
from typing import NamedTuple

from lxml import etree, html
from lxml.html import HtmlElement

from workings.formats.numbers import SUPERSCRIPT
from workings.present.exhibits.figure import PICTURE

SECRET = "@class='wk-guess-body' or @class='wk-spoiler'"

# Most elements with a class are numbers, so those are ruled out first.
_UNSEARCHED = etree.XPath(
    f".//*[@class!='wk-number'][{SECRET} or @class='wk-tools' or @class='wk-game'"
    " or @class='wk-controls' or @class='wk-equation' or @class='headerlink'"
    " or @class='footnote-backref' or @class='linenodiv']"
    " | .//*[@hidden] | .//*[@data-search-exclude][not(@id)]"
    " | .//svg | .//template | .//script | .//style | .//annotation"
)
_NOTES = etree.XPath(".//li[starts-with(@id, 'fn:')]")
_NOTE_MARKS = etree.XPath(".//sup/a[@class='footnote-ref']")
# With no element around them, a section runs from its heading to the next.
_KEPT = {"h1", "h2", "h3", "h4", "h5", "h6", "p", "li", "pre", "code", "sub", "sup"}
_BREAKS = ("td", "th", "dt", "dd", "br", "div", "summary", "figcaption")
_RELATIONS = set("=<>≤≥≈≠→∼∈")
_UNPARSED = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]|</(?:body|html)>")
_PLOT = f"{PICTURE}<svg"
_NUMBER = re.compile(r"[0-9]+(?:[.,’\u00a0\u202f][0-9]+)*(?:\s?%)?")


class Answer(NamedTuple):
    """The answer to a guess as it is printed, and the step of its last digit."""

    value: float
    step: float
    is_percent: bool


def parsed(article: str) -> HtmlElement:
    """The article as a tree, without what lxml refuses or would take for the document's end."""
    # Plots are most of a page's text, and neither caller looks inside them.
    before, *plots = article.split(_PLOT)
    article = f"{_PLOT}></svg>".join([before, *(plot.split("</svg>", 1)[-1] for plot in plots)])
    parser = html.HTMLParser(remove_comments=True, huge_tree=True)
    return html.document_fromstring(f"<body>{_UNPARSED.sub(' ', article)}", parser).body


@lru_cache(maxsize=2048)
def search_text(article: str) -> str:
    """Simple HTML for the search plugin, in which each defined term heads a section of its own."""
    page = parsed(article)
    answers = list(map(_answer, page.find_class("wk-guess"))) if "wk-guess" in article else []
    for element in _UNSEARCHED(page):
        element.drop_tree()
    marks = _NOTE_MARKS(page)
    marked = {mark.get("href") for mark in marks}
    unmarked = [note for note in _NOTES(page) if f"#{note.get('id')}" not in marked]
    for element in [*(mark.getparent() for mark in marks), *unmarked]:
        element.drop_tree()
    for formula in page.findall(".//math"):
        simple = html.fragment_fromstring(_simple(formula), create_parent="span")
        simple.tail = formula.tail
        formula.getparent().replace(formula, simple)
    for element in page.iter(*_BREAKS):
        element.tail = f" {element.tail or ''}"
        if element.tag == "dt" and element.get("id"):
            element.tag = "h6"
    etree.strip_tags(page, *{element.tag for element in page.iterdescendants()} - _KEPT)
    # The essay goes on to use the answer to its guess, and an excerpt must not give that away.
    for element in page.iter() if answers else ():
        element.text = element.text and _masked(element.text, answers)
        element.tail = element.tail and _masked(element.tail, answers)
    markup: str = html.tostring(page, encoding="unicode")
    return markup.removeprefix("<body>").removesuffix("</body>")


def _readings(number: str) -> list[tuple[float, float]]:
    """The value and the step of its last digit, with a point as the decimal mark or a comma."""
    readings = []
    for mark in ".,":
        whole, _, fraction = re.sub(rf"[^0-9{mark}]", "", number).partition(mark)
        if whole and mark not in fraction:
            readings.append((float(f"{whole}.{fraction}"), 10.0 ** -len(fraction)))
    return readings


def _answer(guess: HtmlElement) -> Answer:
    unrounded = abs(float(guess.get("data-answer", 0)))
    shown = _NUMBER.search("".join(guess.xpath(".//*[@class='wk-guess-value']//text()")))
    readings = _readings(shown[0] if shown else "")
    value, step = min(readings, key=lambda r: abs(r[0] - unrounded), default=(unrounded, 0))
    return Answer(value, step, bool(guess.get("data-unit")))


def _masked(text: str, answers: list[Answer]) -> str:
    def mask(number: re.Match[str]) -> str:
        gives_away = (
            abs(value - answer.value) <= answer.step / 2 and answer.is_percent == ("%" in number[0])
            for answer in answers
            for value, _ in _readings(number[0])
        )
        return "…" if any(gives_away) else number[0]

    return _NUMBER.sub(mask, text)


def _simple(element: HtmlElement) -> str:
    """MathML on one line, with true subscripts and superscripts."""
    parts = [_simple(child) for child in element]
    grouped = [f"({part})" if re.search(r"[+−=× ]|(?<!<)/", part) else part for part in parts]
    match element.tag, parts:
        case (("msub" | "munder"), [base, below]):
            return f"{base}<sub>{below}</sub>"
        case "msup", [base, above] if re.fullmatch("−?[0-9]+", above):
            return base + above.translate(SUPERSCRIPT)
        case "msup", [base, above]:
            return f"{base}<sup>{above}</sup>"
        case (("msubsup" | "munderover"), [base, below, above]):
            return f"{base}<sub>{below}</sub><sup>{above}</sup>"
        case "mfrac", _:
            return "/".join(grouped)
        case (("msqrt" | "mroot"), _):
            return f"√{grouped[0]}" if len(parts) == 1 else f"√({''.join(parts)})"
    text = unicodedata.normalize("NFKC", element.text or "")
    return (f" {escape(text)} " if text in _RELATIONS else escape(text)) + "".join(parts)
