"""Find a file that another package installs, without the cost of importing that package."""

from importlib.util import find_spec
from pathlib import Path


def package_file(package: str, path: str) -> Path:
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent / path
