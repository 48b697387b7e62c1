"""mkdocs.yml as the writer typed it: which settings it has, and on which lines."""

import os
from collections.abc import Iterator
from pathlib import Path

import yaml

from workings.compare.ledger import USUAL_CONFIGS
from workings.problems import Location


def default_name() -> str:
    """The config file of the site in the working folder."""
    return next(filter(os.path.exists, USUAL_CONFIGS), USUAL_CONFIGS[0])


class ConfigFile:
    def __init__(self, path: str | None) -> None:
        file = Path(os.path.abspath(path or default_name()))
        self.folder, self.name = file.parent, file.name
        # This file, then those that it inherits from: each one's path, lines and YAML.
        self._files: list[tuple[str, list[str], yaml.Node]] = []
        self._read(file)

    def _read(self, file: Path) -> None:
        try:
            text = file.read_text(encoding="utf-8-sig")
            tree = yaml.compose(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        except (OSError, ValueError, yaml.YAMLError):
            # MkDocs says why it cannot read the file.
            return
        name = Path(os.path.relpath(file, self.folder)).as_posix()
        if tree and all(name != known for known, *_ in self._files):
            self._files.append((name, text.split("\n"), tree))
            if (parent := _find(tree, "INHERIT")) and isinstance(parent[1].value, str):
                self._read(file.parent / parent[1].value)

    def has(self, *keys: str) -> bool:
        """Whether the writer gave a value to the setting at exactly this path of keys."""
        return any(_holds(tree, keys) for *_, tree in self._files)

    def locate(self, *words: str) -> Location:
        """Follow these keys and values as far as they are found, each under the one before."""
        best, most = Location(self.name, 1), 0
        for name, lines, node in self._files:
            steps = 0
            for word in words:
                if found := _find(node, word):
                    steps, line, node = steps + 1, found[0].start_mark.line, found[1]
                    if steps > most:
                        best, most = Location(name, line + 1, lines[line].strip()), steps
        return best


def _children(node: yaml.Node) -> Iterator[tuple[yaml.Node, yaml.Node]]:
    """Each name directly under a node, with what stands under that name."""
    if isinstance(node, yaml.MappingNode):
        yield from node.value
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from _children(item)
    else:
        yield node, node


def _holds(node: yaml.Node, keys: tuple[str, ...]) -> bool:
    if not keys:
        return node.value not in ([], "")
    return any(name.value == keys[0] and _holds(under, keys[1:]) for name, under in _children(node))


def _find(top: yaml.Node, word: str) -> tuple[yaml.Node, yaml.Node] | None:
    """The name nearest the top that reads as `word`, whatever its case and hyphens."""
    nodes = [top]
    for node in nodes:
        for name, under in _children(node):
            if isinstance(name.value, str) and _folded(name.value) == _folded(word):
                return name, under
            if under not in nodes:
                nodes.append(under)
    return None


def _folded(word: str) -> str:
    return word.removeprefix("material/").lower().replace("-", "_")
