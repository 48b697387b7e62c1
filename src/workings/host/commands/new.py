"""`workings new`: a small working site."""

import re
from pathlib import Path

import click

from workings.compare.ledger import USUAL_CONFIGS
from workings.host import github
from workings.host.commands.accept import accept_pages
from workings.host.commands.pin import pin_requirements, python_version
from workings.problems import Refusal, summary

_STARTER = Path(__file__).with_name("starter")
_WORKFLOW = Path(".github/workflows/publish.yml")
_IGNORE = Path(".gitignore")


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def new(folder: Path) -> None:
    """Start a small working site in DIR."""
    texts = {
        file.relative_to(_STARTER).with_suffix(""): file.read_text(encoding="utf-8")
        for file in _STARTER.rglob("*.template")
    }
    workflow, place = _workflow_of(folder)
    ignored, template = texts.pop(_IGNORE), texts.pop(_WORKFLOW)
    contents = {folder / path: text for path, text in texts.items()}
    contents[workflow] = github.workflow(template, place, python_version())
    for file in (*contents, *(folder / name for name in (*USUAL_CONFIGS, "numbers.lock"))):
        if file.exists():
            raise Refusal(f"{file} already exists. Choose a new or empty folder.")
    pin_requirements(folder)
    for file, text in contents.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8", newline="\n")
    _add_lines(folder / _IGNORE, ignored)
    _, problems = accept_pages(str(folder / "mkdocs.yml"), [])
    if problems:
        raise Refusal(summary(problems))
    click.echo(f"Started a site in {folder}. Preview it there with `mkdocs serve`.")
    if place != ".":
        click.echo(f"Its workflow is {workflow}: GitHub runs only those at a repository's top.")


def _workflow_of(folder: Path) -> tuple[Path, str]:
    """Where the site's workflow belongs, and the way from the repository's top to the site."""
    top = github.repository_of(folder)
    place, file = folder.resolve().relative_to(top).as_posix(), top / _WORKFLOW
    if file.exists():
        file = file.with_stem("-".join(["publish", *(re.findall(r"\w+", place) or ["essays"])]))
    return file, place


def _add_lines(file: Path, text: str) -> None:
    old = file.read_bytes() if file.exists() else b""
    missing = [line for line in text.encode().splitlines() if line not in old.splitlines()]
    with file.open("ab") as stream:
        stream.write(b"\n" * (old[-1:] not in (b"", b"\n")))
        stream.writelines(line + b"\n" for line in missing)
