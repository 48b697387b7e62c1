"""Run `mkdocs serve` on a loopback port."""

import socket
import time
import urllib.request
from contextlib import contextmanager, suppress

import psutil

from tests.sites import text_of


class Server:
    """Calling it waits for a page to show some text, and returns the page."""

    def __init__(self, site, process, url):
        self.site, self.process, self.url = site, process, url
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def __call__(self, text, url="", *, in_markup=False):
        """With `in_markup` no page is parsed, which would take longer than a large one's build."""
        deadline, page = time.monotonic() + 90, ""
        while True:
            with suppress(OSError):
                page = self._opener.open(self.url + url, timeout=30).read().decode()
            if page and (text in page or (not in_markup and text in text_of(page))):
                return page
            is_waiting = time.monotonic() < deadline and self.process.poll() is None
            assert is_waiting, text_of(page) + self.site.read("serve.log")
            time.sleep(0.02)

    def settles(self, quiet=1, tries=15):
        """Whether some seconds pass in which no rebuild is under way."""
        for _ in range(tries):
            log = self.site.read("serve.log")
            time.sleep(quiet)
            is_idle = log.count("Detected file changes") == log.count("Reloading browsers")
            if is_idle and self.site.read("serve.log") == log:
                return True
        return False


@contextmanager
def serving(site, *flags, env=None):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    with open(site.root / "serve.log", "w") as log:
        process = site.start(
            "mkdocs", "serve", "-a", address, *flags, stdout=log, stderr=log, env=env
        )
    try:
        yield Server(site, process, f"http://{address}/")
    finally:
        helpers = psutil.Process(process.pid).children(recursive=True)
        process.terminate()
        process.wait()
    assert all(p.status() == psutil.STATUS_ZOMBIE for p in psutil.wait_procs(helpers, timeout=5)[1])
