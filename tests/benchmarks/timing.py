"""Time whole commands and previews from outside, and print Markdown tables."""

import contextlib
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import psutil

from tests.benchmarks.generated import essay, site_of
from tests.serving import serving
from tests.sites import Site

REPOSITORY = Path(__file__).parents[2]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
SERIES_PAGE = "docs/looking-every-evening.md", "looking-every-evening/"
WORDS = ("warm", "alpha", "beta", "gamma", "delta", "epsilon")


def seconds(site, *command, repeats=1):
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        site.run(*command).passed()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def megabytes(site, *command):
    """The peak over all the command's processes, with shared pages counted once."""
    process, peak = site.start(*command, **QUIET), 0
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            parent = psutil.Process(process.pid)
            sizes = [one.memory_full_info() for one in (parent, *parent.children(recursive=True))]
            peak = max(peak, sum(getattr(size, "pss", size.rss) for size in sizes))
        time.sleep(0.05)
    assert process.returncode == 0
    return round(peak / 1e6)


def edit_seconds(server, url, edit):
    """The median time from `edit(word)` until the server answers with "Edited word."."""
    times = []
    for word in WORDS:
        server.settles()
        started = time.perf_counter()
        edit(f"Edited {word}.")
        server(f"Edited {word}.", url, in_markup=True)
        times.append(time.perf_counter() - started)
    return statistics.median(times[1:])


def prose_edit_seconds(site, page="docs/index.md", url=""):
    text = site.read(page)
    with serving(site) as server:
        server("", url)
        # Pages that missed the first build arrive every few seconds.
        assert server.settles(quiet=4, tries=60)
        return edit_seconds(
            server, url, lambda end: site.write(page, f"{text}\n\n{end}\n".encode())
        )


def against_stock(scratch, pages, repeats):
    """The seconds that stock mkdocs-macros takes for these essays, and that Workings does."""
    essays = [essay(page) for page in range(pages)]
    sites = [site_of(scratch / f"{pages}{kind}", essays, stock=kind) for kind in (True, False)]
    # The builds alternate, after one each that warms the disk cache and writes the ledger.
    turns = [[seconds(s, "mkdocs", "build", "--strict") for s in sites] for _ in range(repeats + 1)]
    return tuple(map(statistics.median, zip(*turns[1:], strict=True)))


def copy_of_series(folder):
    """This repository's site, with a ledger recorded on this machine."""
    site = Site(folder)
    for name in ("docs", "macros", "figures"):
        shutil.copytree(REPOSITORY / name, site.root / name, dirs_exist_ok=True)
    for name in ("mkdocs.yml", "references.bib"):
        shutil.copy(REPOSITORY / name, site.root)
    site.run("workings", "accept").passed()
    return site


def row(*cells):
    texts = (f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print(f"| {' | '.join(texts)} |", flush=True)


def header(title, *columns):
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def run_parts(parts, names):
    """Run the named functions, or all, each with a scratch folder."""
    for part in parts:
        if part.__name__ in names or not names:
            with tempfile.TemporaryDirectory() as scratch:
                part(Path(scratch))
