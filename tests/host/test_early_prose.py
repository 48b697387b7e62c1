"""New prose around an essay's last values must be what a fresh evaluation gives, or be refused."""

import random
from contextlib import closing

import pytest

from tests.sites import TABLE
from workings.evaluate.job import Job, Site
from workings.host.preview.early import with_new_prose
from workings.pipeline.evaluations import Evaluations
from workings.pipeline.page import start_pool
from workings.read.source import Source

PARAGRAPHS = (
    "## Tea",
    "Tea is tea.",
    "It is {{ shop.p() | pct }} of {{ shop.n() | num }}.",
    "Tea {{- shop.n() -}} tea.",
    "{% set k = 2 %}Tea is {{ shop.p(k) | pct }}.",
    "{% for k in range(3) %}Tea is tea.\n\n{{ k }}.\n\n{% endfor %}",
    "{% if shop.p() > 1 %}Tea is tea.{% else %}It is tea.{% endif %}",
    "{% set t %}Tea {% set u = 1 %} is tea.{% endset %}{{ t }} has {{ t | wordcount }} words.",
    "{% filter upper %}Tea is {{ shop.n() }}.{% endfilter %}",
    "{% macro cup(x) %}Tea is {{ x }}.{% endmacro %}It is {{ cup(shop.n()) }}",
    "{% theorem %}\nTea is tea.\n{% endtheorem %}",
    "With $x = {{ shop.n() }}$ and `tea`, [tea](index.md) is tea.",
    "```\nTea is {{ tea }}.\n```",
    "- Tea\n- It is {{ shop.n() }}",
    "{# Tea is tea. #}<!-- It is -->",
    TABLE,
)
TYPED = (" tea", "Tea is tea.", "\n\nIt is.\n\n", ".", " *green*", "", " {{ shop.n() }}", " $y$")


@pytest.fixture
def evaluate(make_site):
    root = make_site().root
    modules = {"shop": "macros/shop.py"}
    site = Site(root, root / "docs", modules, {}, repr, False, (), "ignore", False, 60, 0)
    evaluations = Evaluations(start_pool(root, 1))

    def evaluated(text):
        job = Job(site, "index.md", "", Source("docs/index.md", text))
        evaluations.request([job])
        return job, evaluations.result(job.uri)

    with closing(evaluations.pool):
        yield evaluated


def shown(result):
    """A block takes the indent of its line, which is left to the worker's result to put right."""
    return result.markdown.split(), [fragment.text for fragment in result.fragments]


def test_generated_edits_read_as_a_fresh_evaluation_does(evaluate):
    draw, early_count = random.Random(12), 0
    for _ in range(60):
        text = "\n\n".join(draw.sample(PARAGRAPHS, 7))
        last, result = evaluate(text)
        assert result.complete, result.problems
        for _ in range(10):
            edited = text
            for _ in range(draw.randint(1, 2)):
                start = draw.randrange(len(edited) + 1)
                edited = edited[:start] + draw.choice(TYPED) + edited[start + draw.randrange(3) :]
            job, fresh = evaluate(edited)
            if early := with_new_prose(result, last, job):
                early_count += 1
                assert shown(early) == shown(fresh), f"{text!r} became {edited!r}"
    assert early_count > 40


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("# Tea", "# Tea\n\nFirst words."),
        ("It is", "Now it *is*"),
        (" of ", " of all\n"),
        ("The end.", "The end.\n\n## More\n\nAnd [more](index.md)."),
        ("Tea", "Coffee"),
    ],
)
def test_ordinary_edits_are_shown_early(evaluate, old, new):
    text = "\n\n".join(["# Tea", PARAGRAPHS[2], "{% if true %}So{% endif %} Tea. The end."])
    last, result = evaluate(text)
    job, fresh = evaluate(text.replace(old, new))
    assert shown(with_new_prose(result, last, job)) == shown(fresh)
