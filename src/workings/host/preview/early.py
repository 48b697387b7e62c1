"""Show new prose around a slow essay's last values, while a worker evaluates the essay again.

No value can depend on such prose. The worker's result then decides whether to rebuild once more.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from workings.evaluate.job import Job
from workings.pipeline.state import Build
from workings.read.pieces import Prose
from workings.read.scan import scan
from workings.results import PageResult


def with_new_prose(result: PageResult, last: Job, job: Job) -> PageResult | None:
    """What `job` should give, since `last` gave `result`. None if more than plain prose changed."""
    old, new, markdown = last.source.body, job.source.body, result.markdown
    if replace(job, source=replace(job.source, body=old)) != last or not result.plain_prose:
        return None
    before = [old[start:end] for start, end in result.plain_prose]
    after = _between(_around(result.plain_prose, old), new)
    if after is None:
        return None
    # A loop or a macro may print the same words. A place is sure if it is found from either end.
    ends = list(_ends([text[::-1] for text in reversed(before)], markdown[::-1]))[::-1]
    parts, position = [], 0
    for was, now, end, rest in zip(before, after, _ends(before, markdown), ends, strict=True):
        if was != now:
            if end is None or rest != len(markdown) - end + len(was) or not _stays_plain(was, now):
                return None
            parts += [markdown[position : end - len(was)], now]
            position = end
    return replace(result, markdown="".join([*parts, markdown[position:]]))


def _stays_plain(was: str, now: str) -> bool:
    """A new dollar, backtick or the like may pair with one outside this stretch of prose."""
    has_same_marks = all(was.count(mark) == now.count(mark) for mark in "$`{\\")
    return has_same_marks and all(isinstance(piece, Prose) for piece in scan(now))


def _around(spans: Sequence[tuple[int, int]], text: str) -> list[str]:
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _between(fixed: list[str], text: str) -> list[str] | None:
    """What stands between these parts of a text. None unless it has them all, from end to end."""
    first, *middle, last = fixed
    if not (text.startswith(first) and text[len(first) :].endswith(last)):
        return None
    text, found, position = text[len(first) : len(text) - len(last)], [], 0
    for part, end in zip(middle, _ends(middle, text), strict=True):
        if end is None:
            return None
        found.append(text[position : end - len(part)])
        position = end
    return [*found, text[position:]]


def _ends(parts: Sequence[str], text: str) -> Iterator[int | None]:
    """Where each part ends, when they are looked for in turn."""
    position = 0
    for part in parts:
        if (start := text.find(part, position)) >= 0:
            position = start + len(part)
        yield position if start >= 0 else None


def is_borne_out(site: Build, job: Job, early: PageResult, result: PageResult) -> bool:
    """Whether the worker's result would show just what the early one did."""
    # Problems give lines and quote sentences, which the edit may have changed.
    if result.problems or any(p.location.path == job.source.path for p in site.problems()):
        return False
    builds = (b for b in site.languages if job.uri in b.essays and b.essays[job.uri].job == job)
    return _shown(early) == _shown(result) and not any(
        build.comparison.would_drift(job.uri, result) for build in builds
    )


def _shown(result: PageResult) -> object:
    return result.markdown, [fragment.html for fragment in result.fragments], result.cards
