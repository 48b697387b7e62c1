"""Keep from Markdown's slow inline pass the paragraphs that none of its patterns match."""

from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.treeprocessors import Treeprocessor

_INLINE_PRIORITY = 20


def skip_plain_paragraphs(md: Markdown) -> None:
    hide = _Hide(md)
    md.treeprocessors.register(hide, "workings-hide", _INLINE_PRIORITY + 0.001)
    md.treeprocessors.register(_Restore(hide), "workings-restore", _INLINE_PRIORITY - 0.001)


class _Hide(Treeprocessor):
    def run(self, root: Element) -> None:
        plain = {paragraph: paragraph.text for paragraph in root.iterfind("p") if paragraph.text}
        for pattern in self.md.inlinePatterns:
            search = pattern.getCompiledRegExp().search
            plain = {paragraph: text for paragraph, text in plain.items() if not search(text)}
        self.hidden = plain
        for paragraph in plain:
            paragraph.text = None


class _Restore(Treeprocessor):
    def __init__(self, hide: _Hide) -> None:
        self._hide = hide

    def run(self, root: Element) -> None:
        for paragraph, text in self._hide.hidden.items():
            paragraph.text = text
