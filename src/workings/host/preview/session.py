"""Keep `mkdocs serve` quick, and never stale."""

import logging
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files, InclusionLevel

from workings.compare import ledger
from workings.evaluate.python import inputs
from workings.host.internals import mkdocs
from workings.host.jobs import root_of
from workings.host.preview import notices
from workings.host.preview.early import is_borne_out
from workings.host.preview.live import LiveEvaluations
from workings.host.preview.page_cache import Renderings
from workings.host.preview.tabs import Tabs
from workings.host.refusals import refusing
from workings.pipeline.state import Build
from workings.problems import Refusal
from workings.reach import is_library
from workings.workers import garbage

log = logging.getLogger("mkdocs.plugins.workings")

# The server answers no request during a rebuild, so slow pages are left to arrive later.
_PATIENCE_SECONDS = 4
_FIRST_PATIENCE_SECONDS = 30
# Pages that nobody has open are gathered for this long, so that tabs reload less often.
_GATHER_SECONDS = 3
_MANY_PAGES = 20
_POLL_SECONDS = 0.04
_POLL_SECONDS_IN_REBUILD = 0.3
_POLLS_BETWEEN_WALKS = 10
# By this long after a rebuild, the tabs have been served.
_IDLE_SECONDS = 0.5
# Bibliographies, citation styles and the files that mkdocs.yml inherits from.
_READ_BY_BUILD = (".bib", ".csl", ".yml", ".yaml")


class Preview:
    """Keeps the workers, and all that they have computed, from one rebuild to the next."""

    # The latest, which the plugin sets.
    build: Build

    def __init__(self) -> None:
        self.renderings = Renderings()
        self._evaluations: LiveEvaluations | None = None
        self._tabs: Tabs | None = None
        self._uris: dict[str, str] = {}
        # What a rebuild reads outside docs/, and its stamps as the last one began.
        self._folders: set[Path] = set()
        self._stamps: dict[str, object] = {}
        self._has_failed = False
        # The pages that the tabs need not wait for. None if they wait for the whole site.
        self._written_later: set[str] | None = None
        self._old_pages = ""
        self._built_at = 0.0
        self._building = threading.Lock()
        self._stopped = threading.Event()
        self._is_building = False
        self._has_asked = False

    def begin(self, config: MkDocsConfig, workers: int) -> LiveEvaluations:
        self._building.acquire()
        self._is_building, self._has_asked, self._has_failed = True, False, False
        self._root, self._written_later = root_of(config), None
        if self._tabs:
            self._set_old_pages_aside(Path(config.site_dir))
        patience = _PATIENCE_SECONDS if self._evaluations else _FIRST_PATIENCE_SECONDS
        themes = (Path(folder) for folder in config.theme.dirs if not is_library(folder))
        self._folders = {self._root / ledger.FILE_NAME, *themes, *map(Path, config.watch)}
        self._stamps = dict(self._stamps_now())
        if self._evaluations and not self._evaluations.serves(workers):
            self._evaluations.pool.close()
            self._evaluations = None
        if self._evaluations is None:
            config_file = self._root / Path(config.config_file_path).name
            self._evaluations = LiveEvaluations(config_file, workers)
        self._evaluations.hurry(self._open_pages())
        self._evaluations.poll()
        self._evaluations.refresh(walk=True)
        self._evaluations.begin_round(patience)
        return self._evaluations

    def _set_old_pages_aside(self, folder: Path) -> None:
        """MkDocs would delete them now. That is slow, and can wait until the tabs are served."""
        self._old_pages = tempfile.mkdtemp(dir=folder.parent)
        # Windows refuses while a file is being served.
        with suppress(OSError):
            folder.rename(Path(self._old_pages, "site"))
            folder.mkdir(mode=0o700)

    def note_files(self, config: MkDocsConfig, files: Files) -> None:
        self._uris |= {file.dest_uri: file.src_uri for file in files.documentation_pages()}
        settings = [stamp for path, stamp in self._stamps.items() if path.endswith(_READ_BY_BUILD)]
        self.renderings.begin(config, files, repr(settings))

    def put_open_pages_first(self, files: Files) -> None:
        """MkDocs is about to write the pages. The tabs need only wait for those that they show."""
        pages = files.documentation_pages(inclusion=InclusionLevel.all)
        wanted = self._tabs.open_files if self._tabs else set()
        later = [file for file in pages if file.dest_uri not in wanted]
        is_slow = len(later) >= _MANY_PAGES or (self._evaluations and self._evaluations.is_early)
        if is_slow and len(pages) - len(later) == len(wanted) > 0:
            self._written_later = {file.src_uri for file in later}
            for file in later:
                files.remove(file)
                files.append(file)

    def before_writing(self, uri: str, write_assets: Callable[[], None]) -> None:
        if self._written_later and uri in self._written_later:
            self.show_open_pages(write_assets)

    def show_open_pages(self, write_assets: Callable[[], None]) -> None:
        """Call this once the open pages are written. Only the first call has an effect."""
        if self._written_later is not None and self._tabs:
            self._written_later = None
            write_assets()
            self._tabs.show_early()

    def end(self) -> None:
        if self._is_building:
            if self._evaluations:
                self._evaluations.end_round()
            shutil.rmtree(self._old_pages, ignore_errors=True)
            self._is_building, self._built_at = False, time.monotonic()
            self._building.release()

    def _open_pages(self) -> set[str]:
        files = self._tabs.open_files if self._tabs else set()
        return {self._uris[path] for path in files & self._uris.keys()}

    def _stamps_now(self) -> Iterator[tuple[str, object]]:
        yield from inputs.site_files(self._root, _READ_BY_BUILD).items()
        for folder in self._folders:
            for file in (folder, *folder.rglob("*")):
                yield str(file), inputs.stamp(file)

    def watch(self, server: Any) -> None:
        mkdocs.poll_every(server, _POLL_SECONDS)
        server.builder = partial(self._build_or_show_why_not, server, server.builder)
        self._tabs = Tabs(server)
        threading.Thread(target=self._watch, args=(server,), daemon=True).start()

    def _watch(self, server: Any) -> None:
        polls = 0
        while not self._stopped.wait(_POLL_SECONDS):
            polls += 1
            with self._building:
                if time.monotonic() - self._built_at > _IDLE_SECONDS:
                    garbage.collect_while_idle()
                if self._stopped.is_set() or not self._has_news(polls % _POLLS_BETWEEN_WALKS == 0):
                    continue
                # Until a rebuild has begun, this news would be found again and again.
                self._has_asked = True
            mkdocs.ask_for_rebuild(server)

    def _has_news(self, walk: bool) -> bool:
        evaluations = self._evaluations
        if evaluations is None or self._has_asked:
            return False
        try:
            evaluations.hurry(open_pages := self._open_pages())
            evaluations.poll()
        except Refusal:
            self._evaluations = None
            evaluations.pool.close()
            return True
        if evaluations.refresh(walk=walk):
            return True
        late = [] if self._has_failed else evaluations.take_late_results()
        if not all(is_borne_out(self.build, *page) for page in late):
            return True
        if (arrived := evaluations.arrived) and not self._has_failed:
            has_waited = time.monotonic() - self._built_at > _GATHER_SECONDS
            if arrived & open_pages or len(arrived) == len(evaluations.pending) or has_waited:
                return True
        return walk and dict(self._stamps_now()) != self._stamps

    def _build_or_show_why_not(self, server: Any, build: Callable[[], None]) -> None:
        """After a build that fails, as on a broken mkdocs.yml, MkDocs would answer no request."""
        assert self._tabs is not None
        # Looking through docs/ holds Python's lock, which a rebuild would keep waiting for.
        mkdocs.poll_every(server, _POLL_SECONDS_IN_REBUILD)
        try:
            with refusing():
                build()
            self._tabs.show_all(has_failed=False)
        except Exception as error:
            log.error(f"The preview cannot be built: {error}")
            page, folder = notices.failure_page(str(error)), Path(server.root)
            for file in {*folder.rglob("*.html"), folder / "index.html", folder / "404.html"}:
                file.write_text(page, encoding="utf-8")
            self._tabs.show_all(has_failed=True)
            # A broken mkdocs.yml stops a rebuild before it has begun. The mend must still be seen.
            with self._building:
                if self._has_asked:
                    self._stamps = dict(self._stamps_now())
                self._has_asked, self._has_failed = False, True
        mkdocs.poll_every(server, _POLL_SECONDS)

    def close(self) -> None:
        self._stopped.set()
        self.end()
        with self._building:
            if self._evaluations:
                self._evaluations.pool.close()
