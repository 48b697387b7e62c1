"""MathML as plain text."""

import re
import unicodedata
from html import escape, unescape
from xml.etree import ElementTree

from workings.formats.numbers import SUPERSCRIPT


def text_of(mathml: str) -> str:
    """The maths on one line in ordinary letters, for titles and search: 10³, 1/2."""
    xml = re.sub(r"&\w+;", lambda entity: escape(unescape(entity[0])), mathml)
    return _linear(ElementTree.fromstring(xml))


def _linear(element: ElementTree.Element) -> str:
    parts = [_linear(child) for child in element]
    grouped = [part if re.fullmatch(r"[\w.,]*|.", part) else f"({part})" for part in parts]
    match element.tag, grouped:
        case "mfrac", [top, bottom]:
            return f"{top}{' choose ' if element.get('linethickness') == '0' else '/'}{bottom}"
        case "msup", [base, power]:
            if re.fullmatch(r"−?\d+", parts[1]):
                return base + parts[1].translate(SUPERSCRIPT)
            return base + (power if power in "′″" else f"^{power}")
        case (("msub" | "msubsup" | "munderover"), [base, *scripts]):
            return base + "".join(map(str.__add__, "_^", scripts))
        case "msqrt", _:
            return f"√{grouped[0]}" if len(parts) == 1 else f"√({''.join(parts)})"
        case "mroot", [base, root]:
            return f"{base}^(1/{root})"
        case (("mtable" | "mtr"), _):
            return " ".join(parts)
    return unicodedata.normalize("NFKC", element.text or "") + "".join(parts)


def characters_of(markup: str) -> str:
    """MathML or HTML without its tags."""
    return unescape(re.sub(r"<[^>]*>", "", markup))
