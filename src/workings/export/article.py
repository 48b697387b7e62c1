"""Reduce an essay's page to plain HTML that reads without styles or scripts."""

import re
from typing import Any
from urllib.parse import unquote, urljoin

from lxml import html
from lxml.html.builder import E

from workings.export.pictures import Pictures
from workings.languages import say

Element = Any
_SVG_TAG = re.compile(r"<svg\b|</svg>")
_HIDDEN = ".//template | .//script | .//style | .//*[@hidden] | .//tfoot[.//*[@data-pad]]"
_ONLY_ON_A_SCREEN = ("wk-tools", "wk-game-still", "headerlink", "footnote-backref", "wk-workings")
_KEPT_ATTRIBUTES = {"id", "href", "src", "alt", "width", "colspan", "rowspan", "start", "role"}


def plain_article(page: str, address: str, pictures: Pictures) -> Element:
    """`address` is the page's own, on the web. It is empty if the site has none."""
    page, drawings = _split_drawings(page)
    article = html.fragment_fromstring(page, create_parent="article")
    for element in (*article.xpath(_HIDDEN), *_by_class(article, *_ONLY_ON_A_SCREEN)):
        element.drop_tree()
    _spell_symbols(article)
    for image in article.iter("img"):
        index = image.get("data-drawing")
        picture = (
            pictures.draw(drawings[int(index)]) if index else pictures.copy(image.get("src", ""))
        )
        image.attrib.update(picture)
    _open_folds(article)
    _open_tabs(article)
    _simplify_code(article)
    _show_defaults(article)
    _number_equations(article)
    _caption_exhibits(article)
    _mark_notes(article)
    _link_to_media(article)
    _keep_anchors(article)
    _make_links_absolute(article, address)
    for element in article.xpath(".//*[not(ancestor-or-self::math)]"):
        for name in set(element.attrib) - _KEPT_ATTRIBUTES:
            if not (name == "style" and element.tag in ("td", "th")):
                del element.attrib[name]
    # A value joins the text around it, so that Pandoc sees when "16." would start a list.
    for span in article.xpath(".//span[not(@id)]"):
        span.drop_tag()
    return article


def _split_drawings(page: str) -> tuple[str, list[str]]:
    """An HTML parser lowers the case of SVG's names, so drawings are cut from the text first."""
    parts, drawings, depth, start = [], list[str](), 0, 0
    for tag in _SVG_TAG.finditer(page):
        depth += -1 if tag[0] == "</svg>" else 1
        if tag[0] == "<svg" and depth == 1:
            parts.append(page[start : tag.start()])
            start = tag.start()
        elif depth == 0:
            parts.append(f'<img data-drawing="{len(drawings)}">')
            drawings.append(page[start : tag.end()])
            start = tag.end()
    return "".join(parts) + page[start:], drawings


def _by_class(article: Element, *classes: str) -> list[Element]:
    return [element for name in classes for element in article.find_class(name)]


def _spell_symbols(article: Element) -> None:
    """An emoji is a picture from another site, and a task's box is a control."""
    for emoji in article.xpath(".//img[@class='twemoji' or @class='emojione' or @class='gemoji']"):
        emoji.tag, emoji.text = "span", emoji.get("alt")
    for box in article.xpath(".//input[@type='checkbox']"):
        box.tag, box.text = "span", "[x]" if "checked" in box.attrib else "[ ]"


def _wrap(element: Element, wrapper: Element) -> None:
    wrapper.tail, element.tail = element.tail, None
    element.getparent().replace(element, wrapper)
    wrapper.append(element)


def _embolden(element: Element) -> None:
    """Make an element a paragraph in bold."""
    element.tag = "strong"
    _wrap(element, E.p())


def _open_folds(article: Element) -> None:
    for name in _by_class(article, "wk-depth-name"):
        name.tail = name.tail and name.tail.strip() and f":{name.tail}"
    titles = _by_class(article, "admonition-title", "wk-guess-question")
    for title in (*article.iter("summary"), *titles):
        _embolden(title)
    for box in (*article.iter("details"), *_by_class(article, "admonition", "wk-theorem")):
        box.tag = "blockquote"


def _open_tabs(article: Element) -> None:
    """Each tab's label goes above its own text."""
    for tabs in _by_class(article, "tabbed-set"):
        labels = tabs.xpath("label | div[@class='tabbed-labels']/label")
        contents = tabs.xpath("div[@class='tabbed-content']")
        # The alternate style keeps all the texts in one element.
        texts = contents[0] if len(contents) < len(labels) else contents
        for label, text in zip(labels, texts, strict=True):
            text.addprevious(label)
            _embolden(label)
        for button in tabs.findall("input"):
            button.drop_tree()


def _simplify_code(article: Element) -> None:
    """Line numbers stand in a table beside the code, which would squeeze it."""
    for table in _by_class(article, "highlighttable"):
        code = table.xpath(".//span[@class='filename'] | .//pre[code]")
        table.getparent().replace(table, E.div(*code))
    for name in _by_class(article, "filename"):
        _embolden(name)


def _show_defaults(article: Element) -> None:
    for form in _by_class(article, "wk-controls"):
        chosen = (
            f"{control.findtext('span')}: {control.find('.//option[@selected]').text}"
            for control in form.find_class("wk-control")
        )
        form.getparent().replace(form, E.p(E.em("; ".join(chosen))))


def _number_equations(article: Element) -> None:
    for number in _by_class(article, "wk-equation-number"):
        number.text = "\xa0" * 8 + number.text
        # The number of one line is in the maths already.
        if number.tag != "mtext":
            number.getparent().find(".//math").append(E.mtext(number.text))
            number.drop_tree()
    # LibreOffice shows an error for a cell that starts with an operator, as aligned ones do.
    for operator in article.xpath(".//mtd/*[1][self::mo]"):
        operator.addprevious(E.mtext("\u200b"))


def _caption_exhibits(article: Element) -> None:
    for cell in _by_class(article, "wk-digits"):
        cell.set("style", "text-align: right")
    for figure in list(article.iter("figure")):
        table, caption = figure.find(".//table"), figure.find("figcaption")
        if figure.find(".//img") is not None and table is None:
            continue
        # Word and Typst would take anything else in a figure for a picture.
        figure.tag = "div"
        if caption is not None:
            caption.tag = "p" if table is None else "caption"
            if table is not None:
                table.insert(0, caption)


def _mark_notes(article: Element) -> None:
    """Give footnotes the roles that make Pandoc write them as real ones."""
    for mark in _by_class(article, "footnote-ref"):
        mark.set("role", "doc-noteref")
        sup = mark.getparent()
        mark.text, number = None, mark.text
        mark.append(E.sup(number))
        sup.drop_tag()
    # Pandoc would keep nothing but a `main`.
    for section in list(article.iter("section", "main")):
        section.drop_tag()
    for notes in _by_class(article, "footnote"):
        notes.tag = "section"
        notes.set("role", "doc-endnotes")


def _link_to_media(article: Element) -> None:
    for media in list(article.iter("iframe", "video", "audio")):
        source = next(iter(media.xpath("@src | source/@src")), "")
        link = E.a(media.get("title") or say("Open this on the web"), href=source)
        link.tail = media.tail
        media.getparent().replace(media, link)


def _keep_anchors(article: Element) -> None:
    """Pandoc keeps the id of a `div`, but not of a quotation, a list item or a term."""
    for element in article.xpath(".//*[@id][not(ancestor::*[@role='doc-endnotes'])]"):
        if element.tag in ("blockquote", "li", "dt", "dd", "p", "table", "img", "a", "sup"):
            is_inline = element.tag in ("dt", "p", "a", "sup", "img")
            anchor = E("span" if is_inline else "div", id=element.attrib.pop("id"))
            if element.tag in ("table", "img"):
                _wrap(element, anchor)
            else:
                anchor.text, element.text = element.text, None
                anchor.extend(list(element))
                element.append(anchor)


def _make_links_absolute(article: Element, address: str) -> None:
    """A link that would lead nowhere from the file keeps only its words."""
    ids = set(article.xpath(".//@id"))
    for link in article.xpath(".//a[@href]"):
        target = link.get("href")
        if target.startswith("#") and unquote(target[1:]) in ids:
            continue
        if re.match(r"[a-z][a-z+.-]*:", target := urljoin(address, target), re.I):
            link.set("href", target)
        else:
            link.drop_tag()
