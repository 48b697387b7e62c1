"""Convert a plain article to each kind of file. Pandoc writes Word and Typst, and Typst the PDF."""

import base64
import json
import mimetypes
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from html import escape
from importlib.util import find_spec
from pathlib import Path

from lxml import html
from lxml.html.builder import E

from workings.export import maths
from workings.export.article import Element, plain_article
from workings.export.pictures import Pictures, font_folders
from workings.problems import Refusal
from workings.publish.citations.pandoc import program

_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Document:
    title: str
    authors: tuple[str, ...]
    # The line under the title: who wrote it and when.
    byline: str
    language: str
    # The article with its references.
    html: str
    # The page's address in its site, and on the web if it has one.
    url: str
    address: str
    docs: Path


def check_export(suffix: str) -> None:
    """Refuse what cannot be written, before the site is computed."""
    if suffix.lower() not in _WRITERS:
        raise Refusal(f"an essay is exported as {', '.join(_WRITERS)}, not as `{suffix}`.")
    if not find_spec("typst"):
        raise Refusal('exporting needs more libraries. Run `pip install "workings[export]"`.')


def exported(document: Document, suffix: str) -> bytes:
    with tempfile.TemporaryDirectory() as name:
        folder, suffix = Path(name), suffix.lower()
        pictures = Pictures(folder, document.docs, document.url, as_pixels=suffix != ".pdf")
        article = plain_article(document.html, document.address, pictures)
        if (heading := article.find("h1")) is None:
            article.insert(0, heading := E.h1(document.title))
        if document.byline:
            heading.addnext(E.p(E.em(document.byline)))
        return _WRITERS[suffix](article, document, folder)


def _as_html(article: Element, document: Document, folder: Path) -> bytes:
    for image in article.iter("img"):
        data = base64.b64encode((folder / image.get("src")).read_bytes()).decode()
        image.set("src", f"data:{mimetypes.guess_type(image.get('src'))[0]};base64,{data}")
    return (
        f'<!doctype html>\n<html lang="{escape(document.language)}"><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width">\n'
        f"<title>{escape(document.title)}</title>\n"
        f"<style>{(_HERE / 'page.css').read_text(encoding='utf-8')}</style>\n"
        f"{html.tostring(article, encoding='unicode')}\n</html>\n"
    ).encode()


def _as_pdf(article: Element, document: Document, folder: Path) -> bytes:
    import typst

    source = folder / "essay.typ"
    maths.mark_tables(article)
    body = maths.without_marks(_pandoc(article, document, folder, "typst"))
    source.write_bytes((_HERE / "page.typ").read_bytes() + body)
    facts = {"title": document.title, "authors": json.dumps(document.authors)}
    facts["language"] = document.language.partition("-")[0]
    try:
        pdf = typst.compile(str(source), font_paths=font_folders(), sys_inputs=facts)
    except typst.TypstError as error:
        raise Refusal(f"Typst cannot set this essay: {error}") from None
    assert isinstance(pdf, bytes)
    return pdf


def _pandoc(article: Element, document: Document, folder: Path, kind: str) -> bytes:
    # Any warning stops Pandoc, since a warning means that something was left out or left raw.
    command = [str(program()), "--from=html", f"--to={kind}", "--output=-", "--fail-if-warnings"]
    command += ["--wrap=none", f"--metadata=lang:{document.language}"]
    command += [f"--lua-filter={_HERE / name}.lua" for name in ("formulas", "anchors", "title")]
    maths.keep_names_whole(article)
    maths.drop_links(article)
    page = html.tostring(article, encoding="utf-8")
    done = subprocess.run(command, input=page, capture_output=True, cwd=folder)
    if done.returncode:
        raise Refusal(f"Pandoc cannot convert this essay: {done.stderr.decode(errors='replace')}")
    return bytes(done.stdout)


_WRITERS: dict[str, Callable[[Element, Document, Path], bytes]] = {
    ".pdf": _as_pdf,
    ".docx": partial(_pandoc, kind="docx"),
    ".html": _as_html,
}
