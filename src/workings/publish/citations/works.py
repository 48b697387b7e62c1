"""Spell a cited entry so that Pandoc's BibTeX reader loses nothing of it."""

import re
from dataclasses import dataclass
from functools import cache

from workings.read.bibliography import PARENT_FIELDS, Bibliography, Entry, keys_in

# Pandoc reads these fields as typed, and the others as TeX.
_VERBATIM = ("url", "doi", "eprint")
_MENDELEY_KINDS = {"book_section": "incollection", "web_page": "online"}
# Pandoc ignores the `booktitle` of these kinds of entry.
_WITHOUT_BOOK = ("article", "misc", "online", "report", "techreport", "unpublished")
_TO_ESCAPE = re.compile(r"\\(?:url|href)\{[^{}]*\}|\\.|\$(?:\\.|[^$\\])*\$|([%#$])")


@dataclass(frozen=True)
class Work:
    key: str
    # The entry, followed by those that it inherits from.
    bibtex: str
    # The name and value of each field with TeX in it. Pandoc drops one that it cannot read.
    tex: tuple[tuple[str, str], ...]


def work_of(entry: Entry, bibliography: Bibliography, *, keep_capitals: bool) -> Work:
    """Without `keep_capitals`, a style may lower those of a title that braces do not guard."""
    family = bibliography.with_ancestors(entry)
    bibtex, tex = "", []
    # Keys become numbers, because Pandoc refuses some characters in them.
    for index, member in enumerate(family):
        kind = _MENDELEY_KINDS.get(member.kind) or re.sub(r"[^a-z]", "", member.kind) or "misc"
        bibtex += f"@{kind}{{{index},\n"
        for name, value in _usual_fields(member).items():
            if name in PARENT_FIELDS:
                parents = (bibliography.entry(k) for k in keys_in(value) if k in bibliography)
                value = ",".join(str(family.index(parent)) for parent in parents)
            elif name in _VERBATIM:
                value = re.sub(r"^\\url|[\\{}]", "", value)
            else:
                value = _escaped(value)
                if re.search(r"[\\$^]", value):
                    tex.append((name, value))
                value = f"{{{value}}}" if keep_capitals and name.endswith("title") else value
            bibtex += f"{name} = {{{value}}},\n"
        bibtex += "}\n"
    return Work(entry.key, bibtex, tuple(tex))


def _usual_fields(entry: Entry) -> dict[str, str]:
    """The entry's fields, with what Pandoc would ignore moved to where it looks."""
    fields = dict(entry.fields)
    if not re.search(r"\w", fields.get("pages", "")):
        fields["pages"] = fields.get("eid") or fields.get("articleno", "")
    if entry.kind in _WITHOUT_BOOK and "journaltitle" not in fields:
        fields.setdefault("journal", fields.get("booktitle", ""))
    for name in fields.keys() & {"year", "date"}:
        if not re.search(r"\d", fields[name]):
            fields.setdefault("pubstate", fields.pop(name))
        elif name == "year" or not re.fullmatch(r"[-\d/:TZ+~?%X. ]*", fields[name]):
            # "2023a", "2018--2020" and "May 2004" all give a year.
            years = re.findall(r"-?\b\d{3,4}(?!\d)", fields[name].replace("--", " "))
            if years and years != [fields[name]]:
                del fields[name]
                fields.setdefault("date", "/".join(years[:2]))
    return {name: value for name, value in fields.items() if value}


def _escaped(tex: str) -> str:
    """People type `%`, `#` and a lone `$` as text. Zotero spells a dash `\\textendash`."""
    tex = re.sub(r"\\(text[a-z]+)\b ?", lambda found: _symbols().get(found[1], found[0]), tex)
    return _TO_ESCAPE.sub(lambda found: f"\\{found[1]}" if found[1] else found[0], tex)


@cache
def _symbols() -> dict[str, str]:
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    spellings = sorted(get_builtin_uni2latex_dict().items(), reverse=True)
    return {tex.strip("{}\\"): chr(code) for code, tex in spellings if code > 127}
