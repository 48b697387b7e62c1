"""Images, typed tables, sections, theorems, diagrams and listings, numbered with the rest."""

import re

import pytest

from tests.sites import FIGURE, FIGURES, SHOP, TABLE, Site, text_of

DIAGRAM = "```mermaid\ngraph LR\n  Visit --> Purchase\n```"
ESSAY = f"""# Home

See @sec-plan, [@fig-shot], @fig-line, @fig-flow, @tbl-above, @tbl-looks, @tbl-under, [-@tbl-under],
@thm-main, @lem-aid and @def-look. 如@fig-shot所示。

## The *plan* for {{{{ shop.n() | num }}}} {{#sec-plan}}

![A *shot* at {{{{ shop.p() | pct }}}}, as in @fig-line](a.png){{#fig-shot width=50%}}

{FIGURE}

Table: Above. {{#tbl-above}}

| A | B |
|---|---|
| x | y |

{TABLE}

!!! note
    | C |
    |---|
    | z |

    : Under, on
    two lines. {{#tbl-under}}

{DIAGRAM}

: The funnel. {{#fig-flow}}

{{% theorem %}}First.{{% endtheorem %}}
{{% theorem "Bound on $n$", id="main" %}}Second.{{% endtheorem %}}
{{% proof "Proof of @thm-main" %}}Plain.{{% endproof %}}
{{% lemma id="aid" %}}Third.{{% endlemma %}}
{{% definition id="def-look" %}}Fourth.{{% enddefinition %}}

An icon ![i](a.png){{#fig-icon}} in a sentence is no figure.
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {"figures/shop.py": FIGURES, "docs/a.png": b"", "docs/b.md": "# B\n\n@sec-plan"}
    site = Site(tmp_path_factory.mktemp("exhibits"), ESSAY, files)
    site.build("--strict").passed()
    return site


def test_each_kind_is_numbered_in_the_order_of_the_page(site):
    assert site.text().startswith(
        "Home See The plan for 31,234, Figure 1, Figure 2, Figure 3, Table 1, Table 2, Table 3, 3, "
        "Theorem 2, Lemma 1 and Definition 1. 如Figure 1所示。"
    )
    assert '<a class="wk-reference" href="../#sec-plan">The plan for 31,234</a>' in site.html("b")


def test_a_figure_holds_its_picture_or_table_and_its_caption(site):
    figures = dict(re.findall(r'(?s)<figure[^>]* id="([^"]*)"[^>]*>(.*?)</figure>', site.html()))
    assert text_of(figures["fig-shot"]) == "Figure 1. A shot at 28%, as in Figure 2"
    assert '<img alt="A shot at 28%, as in" src="a.png" width="50%"' in figures["fig-shot"]
    assert text_of(figures["tbl-above"]) == "Table 1. Above. A B x y"
    assert text_of(figures["tbl-under"]) == "Table 3. Under, on two lines. C z"
    assert "Purchase" in figures["fig-flow"] and "fig-icon" not in figures


def test_screen_readers_know_a_table_by_its_number(site):
    labels = re.findall(r'class="wk-scroll"[^>]* aria-label="([^"]*)"', site.html())
    assert labels == ["Table 1", "Table 2", "Table 3"]


def test_theorems_and_proofs(site):
    assert (
        "Theorem 1. First. Theorem 2 (Bound on n). Second. Proof of Theorem 2. Plain. "
        "Lemma 1. Third. Definition 1. Fourth."
    ) in site.text()


def test_a_diagram_is_drawn_for_each_scheme_and_needs_no_script(site):
    html = site.html()
    light, dark = re.findall(r'(?s)<div data-scheme="\w+"[^>]*>(.*?)</svg>', html)
    assert "Visit" in light and light.replace("-light", "-dark") != dark
    ids = re.findall(r' id="([^"]*)"', html)
    assert len(ids) == len(set(ids))
    assert not any("mermaid" in file.read_text() for file in site.root.glob("site/**/*.js"))


FAULTS = {
    "@thm-lost": "nothing has the id `thm-lost`",
    "@sec-nowhere": "## Title {#sec-name}",
    "## Again {#sec-plan}": "used twice: also at docs/a.md:1",
    ": Adrift. {#tbl-adrift}": "not beside a table",
    ": Adrift. {#fig-adrift}": "not beside a diagram",
    '{% lemma name="x" %}y{% endlemma %}': "write a lemma as",
    '{% lemma id="a b" %}y{% endlemma %}': "an id is a short name",
    "{{ shop.RATE | listing(id='a') }}": "takes a function",
    "{{ shop.opaque | listing(id='b', output=true) }}": "no text to show",
    "```mermaid\ngraph LR\n  A --> [\n```": "cannot be drawn",
    '```mermaid\ngraph LR\n  A@{ img: "https://example.org/a.png" }\n```': "cannot hold images",
    "```mermaid\ngraph LR\n  A[fa:fa-car Car]\n```": "`fa:fa-car`",
}


def test_each_fault_fails_at_its_line(make_site):
    essay = "\n\n".join(FAULTS)
    module = SHOP + "\ndef opaque():\n    return object()\n"
    files = {"docs/a.md": "## Plan {#sec-plan}", "docs/b.md": essay, "macros/shop.py": module}
    result = make_site("Home", files).build().failed(f"{len(FAULTS)} problems")
    for typed, cause in FAULTS.items():
        line = essay[: essay.index(typed)].count("\n") + 1
        assert cause in result.problem_at(f"docs/b.md:{line}")


def test_a_listing_shows_the_source_and_its_output_is_in_the_ledger(make_site):
    module = SHOP + "\ndef odds(k=3):\n    return {'<odds>': RATE / k}\n"
    essay = '{{ shop.odds | listing(id="odds", caption="Odds.", output=true) }}\n\n'
    essay += '{{ shop.odds(7) | listing(id="seven", output=true) }}\n\n'
    essay += '{{ shop.n | listing(id="n") }}\n\nSee @lst-n.'
    site = make_site(essay, {"macros/shop.py": module})
    site.build("--strict").passed()
    text = site.text()
    assert "Listing 1. Odds. def odds(k=3): return {'<odds>': RATE / k}" in text
    assert "{'<odds>': 0.0933333}" in text and "{'<odds>': 0.04}" in text
    assert text.endswith("def n(): return 31234 See Listing 3.")
    site.edit("macros/shop.py", "RATE / k}", "RATE / k}  # per look")
    site.build().passed()
    assert "# per look" in site.text()
    site.edit("macros/shop.py", "0.28", "0.35")
    site.build().failed("docs/index.md:1", "0.116667")
