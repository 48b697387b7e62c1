"""Reword the MathML that Pandoc would garble on its way to Word or Typst."""

import re

from lxml.html.builder import E

from workings.export.article import Element

_TABLES_AFTER_SOMETHING = ".//mtable[preceding-sibling::* or parent::mrow/preceding-sibling::*]"
# Pandoc does not break a formula at the rows of a table that is inside a script.
_SCRIPTS = ("msub", "msup", "msubsup", "munder", "mover", "munderover")
_MARKED = re.compile(rb'upright\("wk-(cases|matrix)"\) mat\(delim: "\[",')
_ARGUMENTS = {b"cases": b'delim: #("{", none), align: #left', b"matrix": b"delim: #none"}


def keep_names_whole(article: Element) -> None:
    """Pandoc would set "Var" as three variables, and "1,000" as a list of two numbers."""
    for name in article.xpath(".//mi[string-length() > 1][not(@mathvariant)]"):
        name.tag = "mo"
    for comma in article.xpath(".//mo[. = ','][@rspace = '0'][preceding-sibling::*[1][self::mn]]"):
        if (rest := comma.getnext()) is not None and rest.tag == "mn":
            start = comma.getprevious()
            rest.tag, rest.text = "mtext", f"{start.text},{rest.text}"
            start.drop_tree()
            comma.drop_tree()


def drop_links(article: Element) -> None:
    """Pandoc would leave a link out of a formula, together with its words."""
    for link in article.xpath(".//math//a"):
        link.drop_tag()


def mark_tables(article: Element) -> None:
    """For Typst, Pandoc breaks the whole formula at each row of a table that has no brackets.

    So such a table gets a mark and brackets, which `without_marks` takes off again.
    """
    for table in article.xpath(_TABLES_AFTER_SOMETHING):
        if next(table.iterancestors(*_SCRIPTS), None) is not None:
            continue
        before = table.getprevious()
        opening, closing = _operator(before), _operator(table.getnext())
        is_cases = opening == "{" and closing != "}"
        if is_cases:
            before.drop_tree()
        elif opening and opening in "([{|":
            continue
        brackets = E.mrow(E.mo("["), E.mo("]"))
        table.addprevious(E.mrow(E.mtext("wk-cases" if is_cases else "wk-matrix"), brackets))
        brackets.insert(1, table)


def _operator(element: Element) -> str:
    return "" if element is None or element.tag != "mo" else element.text or ""


def without_marks(typst: bytes) -> bytes:
    return _MARKED.sub(lambda mark: b"mat(%s, column-gap: #1em," % _ARGUMENTS[mark[1]], typst)
