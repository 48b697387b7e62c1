"""Bad settings, front matter and templates are named by file and line, by every command."""

import pytest

from tests.sites import CONFIG, config_with

OWN = CONFIG.replace("material}", "material, custom_dir: own}")
THEME = config_with(layout="theme")


@pytest.mark.parametrize(
    "line",
    [
        "hide: true",
        "template: nosuch.html",
        "template: [a]",
        "template: ''",
        "search: true",
        "search: {boost: high}",
        "tags: {a: b}",
        "title: [a, b]",
        "draft: maybe",
        "comments: 3",
        "render_macros: 'no'",
    ],
)
def test_front_matter(make_site, line):
    site = make_site(f"---\nlevel: Easy\n{line}\n---\nText")
    site.build().failed("docs/index.md:3: ", line)


@pytest.mark.parametrize(
    ("files", "place", "cause"),
    [
        (
            {"mkdocs.yml": OWN, "own/main.html": '{% extends "base.html" %}\n{% blok x %}'},
            "own/main.html:2",
            "blok",
        ),
        ({"mkdocs.yml": OWN, "own/main.html": "\n\n{{ page.no.such }}"}, "own/main.html:3", "'no'"),
        (
            {"mkdocs.yml": OWN, "own/404.html": "\n{% include 'x.html' %}"},
            "own/404.html:2",
            "x.html",
        ),
        (
            {"mkdocs.yml": CONFIG + "hooks: [h.py]", "h.py": "def on_env(env, **_):\n    1 / 0"},
            "h.py:2",
            "ZeroDivisionError",
        ),
        (
            {"mkdocs.yml": THEME, "docs/index.md": "---\na: b\nicon: material/nosuch\n---\nText"},
            "docs/index.md:3",
            "no icon `material/nosuch`",
        ),
        ({"mkdocs.yml": CONFIG.replace("l}", "l, language: xx}")}, "mkdocs.yml:2", "language `xx`"),
        ({"mkdocs.yml": CONFIG + "extra:\n  a: 1\n  shop: 1"}, "mkdocs.yml:6", "macros/shop.py"),
        ({"mkdocs.yml": CONFIG.replace("s]", "s,\n  tagz]")}, "mkdocs.yml:4", "not installed"),
        (
            {"mkdocs.yml": config_with(seed="1,\n  typed_number: 1")},
            "mkdocs.yml:4",
            "typed_numbers",
        ),
        ({"mkdocs.yml": config_with(on_undefined="lax")}, "mkdocs.yml:3", "remove it"),
        ({"mkdocs.yml": config_with(modules="[json,\n  absent]")}, "mkdocs.yml:4", "`absent`"),
        ({"mkdocs.yml": config_with(include_dir="parts")}, "mkdocs.yml:3", "no folder `parts`"),
        ({"mkdocs.yml": config_with(workers=-1)}, "mkdocs.yml:3", "at least 0"),
        ({"mkdocs.yml": CONFIG.replace("search", "macros")}, "mkdocs.yml:3", "takes its place"),
        ({"mkdocs.yml": CONFIG.replace("material", "mkdocs")}, "mkdocs.yml:2", "layout: theme"),
        (
            {"mkdocs.yml": "INHERIT: base.yml", "base.yml": CONFIG + "extra: {shop: 1}"},
            "base.yml:4",
            "macros/shop.py",
        ),
    ],
)
def test_templates_hooks_and_settings(make_site, files, place, cause):
    site = make_site(files=files)
    site.build().failed(f"{place}: ", cause)
    site.check().failed(f"{place}: ", cause)


@pytest.mark.parametrize(
    ("config", "place"),
    [
        (CONFIG.replace("material", "materal"), "mkdocs.yml:2"),
        (CONFIG.replace("search", "serch"), "mkdocs.yml:3"),
        (CONFIG + "markdown_extensions:\n  - toc\n  - nosuch", "mkdocs.yml:6"),
        (CONFIG + "\textra: 1", "mkdocs.yml:4"),
    ],
)
def test_check_places_what_mkdocs_refuses_before_it_loads_the_plugin(make_site, config, place):
    make_site(files={"mkdocs.yml": config.encode()}).check().failed(f"{place}: ")


def test_missing_assets_and_mistyped_theme_settings(make_site):
    config = CONFIG.replace(
        "l}", "l,\n logo: logo.pgn,\n favicon: logo.png,\n pallete: {scheme: slate}}"
    )
    config += "extra_css: [https://example.org/a.css]\nextra_javascript: [{path: no.js}]"
    output = make_site(files={"mkdocs.yml": config, "docs/logo.png": b""}).build().passed().output
    assert "mkdocs.yml:3: the site has no `logo.pgn`. Did you mean `logo.png`?" in output
    assert "mkdocs.yml:5: the theme has no setting `pallete`. Did you mean `palette`?" in output
    assert "mkdocs.yml:8: the site has no `no.js`" in output
    assert output.count("WARNING") == 3


@pytest.mark.parametrize("name", ["mkdocs.yaml", "properdocs.yml", "properdocs.yaml"])
def test_commands_find_a_config_file_by_any_usual_name(make_site, name):
    site = make_site(files={name: CONFIG + "markdown_extensions: [nosuch]"})
    (site.root / "mkdocs.yml").unlink()
    site.check().failed(f"{name}:4: ")
    site.call("workings", "pin").passed()
    (site.root / "docs/index.md").unlink()
    site.call("workings", "new", ".").failed(f"{name} already exists")
