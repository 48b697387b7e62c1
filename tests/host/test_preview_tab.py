"""A tab that is never reloaded by hand shows each value or fault, and recovers after the mend."""

import sqlite3
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from tests.serving import serving
from tests.sites import CONFIG, FIGURE, FIGURES

each_start_method = pytest.mark.parametrize(
    "env",
    [None, {"WORKINGS_START_METHOD": "spawn"}],
    ids=["fork", "spawn"],
)
DATA = """
import pathlib, sqlite3, subprocess

def updated():
    with open("data/x.csv", "r+") as file: return int(file.read())
def kept():
    file = pathlib.Path("data/once.csv")
    if not file.exists(): file.write_text("20")
    return int(file.read_text())
def stored(page):
    with sqlite3.connect("data/shop.db") as db:
        db.execute("create table if not exists visits (page)")
        db.execute("insert into visits values (?)", [page])
        return db.execute("select n from totals").fetchone()[0]
def program():
    subprocess.run("cat data/x.csv > data/copy.csv", shell=True)
    return int(open("data/copy.csv").read())
"""


@contextmanager
def tab_on(browser, site, url="", env=None):
    """Gives the server, the tab, and a function that waits for the tab to show some texts."""
    with serving(site, env=env) as server, closing(browser.new_context()) as context:
        server("", url)
        tab = context.new_page()
        tab.goto(server.url + url)

        def shows(*texts):
            for text in texts:
                expect(tab.locator("body")).to_contain_text(text, timeout=30_000)

        yield server, tab, shows


def store_total(site, total):
    with closing(sqlite3.connect(site.root / "data/shop.db")) as db, db:
        db.execute("drop table if exists totals")
        db.execute(f"create table totals as select {total} as n")


@each_start_method
def test_files_that_macros_write_are_followed_and_start_no_loop(browser, make_site, env):
    essay = "Is {{ m.updated() }} {{ m.kept() }} {{ m.stored('a') }} {{ m.program() }}."
    files = {"macros/m.py": DATA, "data/x.csv": "10", "docs/note.md": "A note"}
    files |= {"docs/other.md": "{{ m.stored('b') }} {% include 'note.md' %}"}
    site = make_site(essay, files)
    store_total(site, 30)
    with tab_on(browser, site, env=env) as (server, _, shows):
        shows("Is 10 20 30 10.")
        assert server.settles()
        site.write("data/x.csv", "11")
        shows("Is 11 20 30 11.")
        assert server.settles()
        site.write("data/once.csv", "21")
        store_total(site, 31)
        shows("Is 11 21 31 11.")
        (site.root / "docs/other.md").unlink()
        site.write("docs/note.md", "A page now")
        server("A page now", "note/")
        assert server.settles()


@each_start_method
def test_a_tab_recovers_from_every_fault(browser, make_site, env):
    essay, template = "# Tea\n\nIt is {{ shop.n() }}.", "{% extends 'base.html' %}"
    config = CONFIG.replace("material}", "material, custom_dir: theme}")
    files = {"docs/tea.md": essay, "mkdocs.yml": config, "theme/main.html": template}
    site = make_site(files=files)
    faults = [
        ("docs/tea.md", f"---\nhide: true\n---\n{essay}", "docs/tea.md:2"),
        ("docs/tea.md", f"---\ntemplate: nosuch.html\n---\n{essay}", "docs/tea.md:2"),
        ("theme/main.html", f"{template}\n{{% block %}}", "theme/main.html:2"),
        ("mkdocs.yml", f"{config}extra: {{shop: 1}}", "mkdocs.yml:4"),
        ("mkdocs.yml", config.replace("search", "serch"), "mkdocs.yml:3"),
        ("macros/shop.py", "def n(:", "macros/shop.py:1"),
    ]
    with tab_on(browser, site, "tea/", env) as (_, tab, shows):
        for path, broken, place in faults:
            whole = site.read(path)
            site.write(path, broken)
            shows(place)
            site.write(path, whole)
            expect(tab.locator("body")).not_to_contain_text(place, timeout=30_000)
            shows("It is 31234.")
        (site.root / "docs/tea.md").rename(site.root / "docs/coffee.md")
        shows("not found")
        (site.root / "docs/coffee.md").rename(site.root / "docs/tea.md")
        shows("It is 31234.")
        site.write("theme/main.html", template + "{% block announce %}Brewing{% endblock %}")
        shows("Brewing")


MARKED = f"""\
---
title: "Of {{{{ shop.p() | pct }}}}"
---
First words.

In maths, $p = {{{{ shop.p() | num(2) }}}}$ holds.

{{% if shop.p() > 0.3 %}}
The rate is high.
{{% else %}}
The rate is low.
{{% endif %}}

Between them.

{{% for _ in range((shop.p() * 10) | int) %}}
- One more look
{{% endfor %}}

{FIGURE}
"""


@each_start_method
def test_every_change_is_marked_where_it_stands(browser, make_site, env):
    site = make_site("# Home", {"docs/rate.md": MARKED, "figures/shop.py": FIGURES})
    site.build().passed()
    site.edit("macros/shop.py", "0.28", "0.31")
    with tab_on(browser, site, env=env) as (_, tab, shows):
        tab.locator(".wk-problems").get_by_role("link", name="docs/rate.md").click()
        shows("In the title: 28% → 31%")
        for tag, words, mark in [
            ("p", "In maths", "0.28 → 0.31"),
            ("p", "The rate is high", "false → true"),
            ("li", "One more look", "2 → 3"),
        ]:
            block = tab.locator(f"article {tag}", has_text=words).first
            expect(block.locator("mark.wk-drift")).to_contain_text(mark)
        old, new = (svg.inner_html() for svg in tab.locator(".wk-compared svg").all())
        assert old != new and old.count("<path") == new.count("<path")


@each_start_method
def test_an_included_file_is_followed_and_is_no_page(browser, make_site, env):
    essay = "{% set n = shop.n() %}{% include 'note.md' %}"
    site = make_site(essay, {"docs/note.md": "Of {{ n }}."})
    with tab_on(browser, site, env=env) as (server, tab, shows):
        site.write("docs/note.md", "Out of {{ n }}.")
        shows("Out of 31234.")
        expect(tab.locator(".wk-problems")).to_have_count(0)
        assert tab.goto(server.url + "note/").status == 404


# A generator keeps the call from being shared, so every evaluation makes it again. The
# question mark keeps the file `hold` from counting as an input of the page.
HELD = """
import os, time
from macros import shop

def n(generator):
    time.sleep(0.2)
    while os.system("test -e ../hol?") == 0:
        time.sleep(0.02)
    return shop.n()
"""


def test_new_prose_is_shown_while_a_slow_essay_is_evaluated(browser, make_site):
    essay = "Tea is {{ held.n(rng('a')) }}. Milk is {{ shop.p() | pct }}."
    site = make_site(essay, {"macros/held.py": HELD})
    site.build().passed()
    hold = site.root.parent / "hold"
    with tab_on(browser, site) as (server, tab, shows):

        def edit_while_held(old, new, text):
            assert server.settles()
            hold.touch()
            site.edit("docs/index.md", old, new)
            shows(text)
            tab.evaluate("window.wasKept = true")
            hold.unlink()

        edit_while_held("Tea is", "Tea was", "Tea was 31234. Milk is 28%.")
        assert server.settles()
        assert tab.evaluate("window.wasKept")

        edit_while_held("Tea was", "Tea, 45% of it, was", "Tea, 45% of it, was 31234.")
        shows("typed by hand")

        site.write("docs/index.md", essay)
        shows("Tea is 31234.")
        swapped = essay.replace("Tea", "Water").replace("Milk", "Tea").replace("Water", "Milk")
        edit_while_held(essay, swapped, "Milk is 31234. Tea is 28%.")
        expect(tab.locator("mark.wk-drift").first).to_be_visible(timeout=30_000)

        hold.touch()
        site.edit("macros/shop.py", "31234", "777")
        site.write("docs/index.md", essay.replace("Tea", "Cocoa"))
        shows("still computing")
        hold.unlink()
        shows("Cocoa is", "777")


def test_the_open_page_is_shown_before_the_others_are_written(browser, make_site):
    hook = """
    import pathlib, time
    def on_post_build(config):
        while pathlib.Path("hold").exists():
            time.sleep(0.01)
    """
    files = {f"docs/a{k}.md": "{{ shop.n() }}" for k in range(20)}
    site = make_site("Old", files | {"hook.py": hook, "mkdocs.yml": CONFIG + "hooks: [hook.py]"})
    with tab_on(browser, site) as (server, tab, shows):
        site.write("hold", "")
        site.write("docs/index.md", "New")
        shows("New")
        tab.wait_for_load_state()
        assert tab.evaluate("document.styleSheets[0].cssRules.length") > 10
        (site.root / "hold").unlink()
        server("31234", "a19/")
