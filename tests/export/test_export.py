"""`workings export`, judged by opening what it writes."""

import io
import re
import sys
import textwrap
import zipfile

import pytest
from PIL import Image
from pypdf import PdfReader

from tests.sites import CONFIG, FIGURE, FIGURES, TABLE, Site, text_of
from workings.export.files import check_export
from workings.problems import Refusal

ESSAY = f"""---
author: The Example Group
date: 2027-01-02
---
# Peeking

Some {{{{ shop.p() | pct }}}} win[^n], as @fig-line and @eq-p show [@example2010].
See [home](index.md), and signs such as #let, \\*stars\\* and a < b.

[^n]: A margin note.

{{{{ shop.n() }}}}. That is no list.

$$ p = \\frac{{a}}{{b}} $$ {{#eq-p}}

{FIGURE}

{TABLE}

{{% rigorous "Why" %}}Folded words.{{% endrigorous %}}

{{% explore k=[1, 2, 3] | slider("Looks", start=2) %}}
Chosen gives {{{{ shop.p(k) | pct(1) }}}}.
{{% endexplore %}}

![A dot](dot.png)
"""
READS = [
    "The Example Group · Shop tests · 2 January 2027",
    "Some 28% win",
    "Figure 1 and Equation 1 show (The Example Group 2010)",
    "signs such as #let, *stars* and a < b.",
    "31234. That is no list.",
    "A margin note.",
    "84%",
    "Folded words.",
    "Looks: 2",
    "Chosen gives 56.0%.",
    "An example",
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    dot = io.BytesIO()
    Image.new("RGB", (9, 9), "red").save(dot, "PNG")
    files = {
        "mkdocs.yml": CONFIG + "site_url: https://example.org/essays/",
        "docs/peeking.md": ESSAY,
        "docs/dot.png": dot.getvalue(),
        "figures/shop.py": FIGURES,
        "references.bib": "@misc{example2010, author={{The Example Group}}, title={An example}, "
        "year=2010}",
    }
    return Site(tmp_path_factory.mktemp("export"), files=files)


def export(site, name):
    site.call("workings", "export", "docs/peeking.md", "-o", name).passed()
    return site.root / name


def assert_reads_whole(text):
    text = "".join(text.split())
    assert [phrase for phrase in READS if "".join(phrase.split()) not in text] == []
    assert not re.search(r"28\.0%|CSV|workingseval", text)


def test_pdf(site):
    pdf = PdfReader(export(site, "out/essay.pdf"))
    assert_reads_whole("".join(page.extract_text() for page in pdf.pages))
    assert (pdf.metadata.title, pdf.metadata.author) == ("Peeking", "The Example Group")
    assert not (site.root / "numbers.lock").exists() and not (site.root / "site").exists()


def test_word_has_real_tables_equations_notes_and_pictures(site):
    with zipfile.ZipFile(export(site, "essay.docx")) as word:
        body, notes = (word.read(f"word/{part}.xml").decode() for part in ("document", "footnotes"))
        pictures = [word.read(name) for name in word.namelist() if name.endswith(".png")]
    assert_reads_whole(text_of(body + notes))
    assert "<w:tbl>" in body and "<m:f>" in body and "A margin note." in notes
    colours = [Image.open(io.BytesIO(png)).convert("RGB").getcolors(99_999) for png in pictures]
    assert sum((11, 103, 168) in dict(map(reversed, each)) for each in colours) == 1
    assert len(pictures) == 2


def test_html_needs_nothing_else(site):
    page = export(site, "essay.html").read_text(encoding="utf-8")
    assert_reads_whole(text_of(page))
    assert [source[:15] for source in re.findall(r'src="(.*?)"', page)] == ["data:image/png;"] * 2
    assert 'href="https://example.org/essays/"' in page and "<script" not in page


def test_formulas_keep_their_shape_in_a_pdf(make_site):
    cases = r"\begin{cases} 7 & a \\ 8 & b \end{cases}"
    total = r"\sum_{\substack{i \\ j}}"
    site = make_site(f"$$ f = {cases} + z {total} $$\n\nOf $n = {{{{ shop.n() | num }}}}$.")
    site.call("workings", "export", "index", "-o", "a.pdf").passed()
    page, heights = PdfReader(site.root / "a.pdf").pages[0], {}
    text = page.extract_text(visitor_text=lambda s, cm, *_: heights.update(dict.fromkeys(s, cm[5])))
    assert "31,234" in text and "wk-" not in text
    assert heights["7"] > heights["𝑓"] == heights["𝑧"] > heights["8"]


@pytest.mark.parametrize("suffix", ["pdf", "docx", "html"])
def test_every_way_to_number_an_equation(make_site, suffix):
    essay = r"""
    \begin{align} a &= b \label{one} \\ c &= d \tag{B} \label{b} \end{align}

    \begin{gather} e \label{two} \\ f \end{gather}

    So $g \tag{C}$ and $$ h = \eqref{two} $$

    See \eqref{one}, \eqref{b} and [this](#x).<a id="x"></a><a id="y"></a>
    """
    site = make_site(essay)
    site.call("workings", "export", "index", "-o", f"a.{suffix}").passed()
    file = site.root / f"a.{suffix}"
    if suffix == "pdf":
        text = PdfReader(file).pages[0].extract_text()
    elif suffix == "docx":
        text = text_of(zipfile.Path(file, "word/document.xml").read_text(encoding="utf-8"))
    else:
        text = text_of(site.read(file))
    assert re.findall(r"\((\w)\)", text) == ["1", "B", "2", "C", "2", "1", "B"]


def test_materials_own_blocks_read_in_order(make_site):
    extensions = """
    markdown_extensions:
      - pymdownx.emoji
      - pymdownx.superfences
      - pymdownx.tasklist
      - pymdownx.tabbed: {alternate_style: true}
    """
    essay = """
    - [x] Done :smile:
    - [ ] Open

    === "One"
        First

    === "Two"
        Second

    ```python title="a.py" linenums="7"
    code
    ```

    <main>Last</main>
    """
    site = make_site(essay, {"mkdocs.yml": CONFIG + textwrap.dedent(extensions)})
    site.call("workings", "export", "index", "-o", "a.docx").passed()
    with zipfile.ZipFile(site.root / "a.docx") as word:
        text = text_of(word.read("word/document.xml").decode()).replace(" ", "")
    assert text.endswith("[x]Done😄[]OpenOneFirstTwoSeconda.pycodeLast")


def test_drift_stops_it(make_site):
    site = make_site("Some {{ shop.p() | pct }} win.")
    site.build().passed()
    site.edit("macros/shop.py", "0.28", "0.31")
    site.call("workings", "export", "index", "-o", "a.pdf").failed("28% → 31%")
    assert not (site.root / "a.pdf").exists()


def test_what_cannot_be_exported_is_named(make_site, monkeypatch):
    site = make_site("![Far](https://example.org/a.png)")
    site.call("workings", "export", "index", "-o", "a.odt").failed(".pdf, .docx, .html")
    site.call("workings", "export", "index", "-o", "a.pdf").failed("docs/index.md", "a.png")
    site.write("docs/index.md", "<math><mfrac><mi>q</mi></mfrac></math>")
    site.call("workings", "export", "index", "-o", "a.docx").failed("cannot read the formula q")
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(Refusal, match=r"workings\[export\]"):
        check_export(".docx")
