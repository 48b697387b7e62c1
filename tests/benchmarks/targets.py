"""Where writers wait, beside each target: `python -m tests.benchmarks.targets [PART …]`."""

import sys

from tests.benchmarks import timing
from tests.benchmarks.generated import essay, many_numbers, site_of
from tests.benchmarks.timing import edit_seconds, megabytes, prose_edit_seconds, seconds
from tests.serving import serving
from tests.sites import Site

BUSY = """
import time

def busy(seconds, k=0):
    started = time.process_time()
    while time.process_time() - started < seconds:
        pass
    return k
"""
BIG = """
import numpy as np

def load(): return np.arange(25_000_000, dtype=float)
def at(xs, k): return float(xs[k])
def shifted(xs, k): return xs + k
"""


def report(work, measured, target, unit=" s"):
    shown = f"{measured:,}" if isinstance(measured, int) else f"{measured:.2f}"
    timing.row(work, shown + unit, f"{target:g}{unit}", "yes" if measured <= target else "NO")


def series(scratch):
    site = timing.copy_of_series(scratch)
    report("Build the series", seconds(site, "mkdocs", "build", repeats=3), 6)
    module, (_, url) = site.read("macros/peeking.py"), timing.SERIES_PAGE
    opening, result = 'def false_wins(looks: int) -> float:\n    """', "curve()[looks - 1]"
    assert opening in module and result in module

    def edit(words):
        """Change what the function returns, and its docstring, which its card shows."""
        factor = 1 + sum(map(ord, words)) / 1e5
        text = module.replace(opening, f"{opening}{words} ").replace(result, f"{result} * {factor}")
        site.write("macros/peeking.py", text.encode())

    with serving(site) as server:
        server("", url)
        report("Edit one function of the series", edit_seconds(server, url, edit), 1)
        site.write("macros/heavy.py", BUSY)
        site.write("docs/heavy.md", "# Heavy\n\nDone {{ heavy.busy(40) }}.")
        server("still computing", "heavy/")
        server("", url)
        report("The same, beside an unrelated call of 40 s", edit_seconds(server, url, edit), 1)


def pages(scratch):
    site = site_of(scratch, [essay(page) for page in range(500)])
    site.run("workings", "accept").passed()
    report("Edit prose in a site of 500 pages", prose_edit_seconds(site), 0.3)


def numbers(scratch):
    site = site_of(scratch, [many_numbers(5000)])
    site.run("workings", "accept").passed()
    report("Edit prose in an essay of 5,000 numbers", prose_edit_seconds(site), 0.3)
    text = many_numbers(5000)

    def edit(words):
        site.write("docs/index.md", f"{text}\n\n{{{{ '{words}' }}}}\n".encode())

    with serving(site) as server:
        server("")
        report("Edit a macro in that essay", edit_seconds(server, "", edit), 1)


def cores(scratch):
    calls = " ".join(f"{{{{ heavy.busy(2, {k}) }}}}" for k in range(4))
    site = Site(scratch, calls, {"macros/heavy.py": BUSY})
    report("Four independent calls of 2 s in one essay", seconds(site, "mkdocs", "build"), 5)


def arrays(scratch):
    def site(name, count, call):
        loop = f"{{% for k in range({count}) %}}{{{{ big.{call} | num }}}} {{% endfor %}}"
        return Site(scratch / name, "{% set xs = big.load() %}" + loop, {"macros/big.py": BIG})

    sites = site("one", 1, "at(xs, k)"), site("fifty", 50, "at(xs, k)")
    one, fifty = (seconds(each, "mkdocs", "build", repeats=3) for each in sites)
    report("Fifty calls given one array of 200 MB, over one call", fifty / one, 1.5, "×")
    derived = site("derived", 6, "shifted(xs, k)[0]")
    peak = max(megabytes(each, "mkdocs", "build") for each in (sites[1], derived))
    report("Peak memory for those, or for six arrays derived from it", peak, 900, " MB")


def stock(scratch):
    for count, repeats, target in ((10, 5, 0.35), (50, 3, 0.25)):
        theirs, ours = timing.against_stock(scratch, count, repeats)
        work = f"Build {count} pages, over stock mkdocs-macros ({ours:.2f} s and {theirs:.2f} s)"
        report(work, ours / theirs, target, "×")


if __name__ == "__main__":
    timing.header("Where writers wait", "Work", "Measured", "Target", "Met")
    timing.run_parts((series, pages, numbers, cores, arrays, stock), sys.argv[1:])
