"""How to cite an essay, and what it was computed with."""

import platform
import re
import sys
import unicodedata
from collections.abc import Sequence
from functools import cache
from importlib import metadata
from pathlib import Path

from workings.publish.page_details import Author, PageDetails

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_IN_TEX = {
    "\\": r"\textbackslash{}",
    "{": r"\textbraceleft{}",
    "}": r"\textbraceright{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
} | {character: f"\\{character}" for character in "&%$#_"}
_IMPORT = re.compile(rb"^[ \t]*(?:from|import)[ \t]+([A-Za-z]\w*)", re.MULTILINE)
# These libraries are named on every essay, since the numeric core and figures use them.
_ALWAYS = ("workings", "numpy", "scipy", "matplotlib")


def bibtex(essay: PageDetails, authors: Sequence[Author], site: str, url: str) -> str:
    """The essay's BibTeX entry. `url` is empty if the site has no address."""
    # BibTeX would take an "and" inside one name for the start of the next.
    names = [f"{{{_tex(a.name)}}}" if " and " in a.name else _tex(a.name) for a in authors]
    fields = {
        "author": " and ".join(names),
        "title": f"{{{_tex(essay.title)}}}",
        "howpublished": _tex(site),
        "year": str(essay.date.year) if essay.date else "",
        "doi": essay.doi,
        "url": url,
    }
    lines = [f"  {name} = {{{value}}}," for name, value in fields.items() if value]
    if essay.date:
        lines.append(f"  month = {_MONTHS[essay.date.month - 1]},")
    surname = authors[0].name.partition(",")[0].rpartition(" ")[2] if authors else ""
    stem = Path(essay.url).stem
    key = unicodedata.normalize("NFKD", f"{surname}{fields['year']}-{stem}".lower())
    key = re.sub(r"[^a-z0-9-]", "", key).strip("-") or "essay"
    return "\n".join([f"@misc{{{key},", *lines, "}"])


def versions(root: Path) -> list[str]:
    """Python, Workings and the libraries that the site's Python imports, each with its version."""
    files = [*root.glob("macros/**/*.py"), *root.glob("figures/**/*.py"), *root.glob("main.py")]
    imported = {name.decode() for file in files for name in _IMPORT.findall(file.read_bytes())}
    own = {path.stem for path in [*root.iterdir(), *files]}
    others = sorted(imported - own - sys.stdlib_module_names - {*_ALWAYS})
    return [
        f"Python {platform.python_version()}",
        *filter(None, map(_version, [*_ALWAYS, *others])),
    ]


@cache
def _version(module: str) -> str:
    try:
        return f"{module} {metadata.version(module)}"
    except metadata.PackageNotFoundError:
        # This slow search finds that `sklearn` is scikit-learn.
        names = metadata.packages_distributions().get(module, [])
        return ", ".join(f"{name} {metadata.version(name)}" for name in sorted({*names}))


def _tex(text: str) -> str:
    return "".join(_IN_TEX.get(character, character) for character in text)
