"""Stamps, which tell whether a file or a folder has changed."""

import os
import stat
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

CODE = (".py", ".so", ".pyd")
_DATA = (
    *(".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet", ".feather", ".arrow", ".ipc"),
    *(".xlsx", ".h5", ".hdf5", ".nc", ".npy", ".npz", ".mat", ".rds", ".dta", ".dat", ".gz"),
    *(".db", ".sqlite", ".sqlite3", ".duckdb", ".sql", ".r", ".jl", ".sh", ".stan"),
)
_NOT_INPUTS = ("node_modules", "numbers.lock")
_EVERY_FILE = "**"
_WALK_LASTS_SECONDS = 0.05

_walks: dict[str, tuple[float, object]] = {}
is_paused = False


def stamp(path: str | Path) -> object:
    """Changes whenever the file does, or whenever a folder's list of names does."""
    with untracked():
        folder, name = os.path.split(path)
        if name == _EVERY_FILE:
            return _stamp_of_all_data(folder)
        try:
            status = os.stat(path)
            if stat.S_ISDIR(status.st_mode):
                return sorted(name for name in os.listdir(path) if not _is_scratch(name))
        except (OSError, ValueError):
            return None
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def any_changed(stamps: Mapping[str, object]) -> bool:
    return any(stamp(path) != old for path, old in stamps.items())


def all_data(root: Path) -> str:
    """One path that stands for every data file, for code whose reading Python cannot see."""
    return os.path.join(root, _EVERY_FILE)


def forget_walks() -> None:
    _walks.clear()


def _stamp_of_all_data(root: str) -> object:
    if root not in _walks or time.monotonic() - _walks[root][0] > _WALK_LASTS_SECONDS:
        stamps = site_files(Path(root), _DATA)
        _walks[root] = time.monotonic(), stamps
    return _walks[root][1]


def site_files(root: Path, suffixes: tuple[str, ...]) -> dict[str, object]:
    """A stamp for each such file of the site, outside its built pages and environments."""
    stamps = {}
    for folder, folders, files in os.walk(root):
        if "pyvenv.cfg" in files or "conda-meta" in folders or "sitemap.xml.gz" in files:
            folders.clear()
            continue
        folders[:] = [name for name in folders if not _is_scratch(name) and name not in _NOT_INPUTS]
        for name in files:
            if name.lower().endswith(suffixes) and not _is_scratch(name):
                stamps[os.path.join(folder, name)] = stamp(os.path.join(folder, name))
    return stamps


def _is_scratch(name: str) -> bool:
    return name.startswith((".", "#")) or name.endswith("~") or name == "__pycache__"


@contextmanager
def untracked() -> Iterator[None]:
    """Files that are opened meanwhile are no input of the site's Python."""
    global is_paused
    was_paused, is_paused = is_paused, True
    try:
        yield
    finally:
        is_paused = was_paused
