"""`workings pin`: make the site's CI run the Python and libraries that run here.

Versions matter to the numbers: NumPy's random streams, for one, change between releases.
"""

import base64
import hashlib
import re
import sys
import zipfile
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

import click
from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

import workings
from workings.host import github
from workings.host.commands.common import config_option
from workings.problems import Refusal
from workings.read.source import Unreadable, read_text

_OWN = "# Your own libraries go here. Install them, then run `workings pin`."
_PINNED = "# `workings pin` writes everything below this line."


@click.command()
@config_option
def pin(config_file: str) -> None:
    """Make CI use this Python, this Workings and the libraries installed here."""
    file = Path(config_file)
    if not file.is_file():
        raise Refusal(f"there is no {file}. Run this in the site's folder.")
    pin_requirements(file.parent)
    click.echo("Pinned the installed versions in requirements.txt.")
    for workflow in github.workflows_of(file.parent):
        text = workflow.read_bytes()
        version = f'python-version: "{python_version()}"'.encode()
        workflow.write_bytes(re.sub(rb"""python-version: ["']?[\d.]+["']?""", version, text))
        click.echo(f"Set Python {python_version()} in {workflow}.")


def python_version() -> str:
    return f"{sys.version_info.major}.{sys.version_info.minor}"


def pin_requirements(folder: Path) -> None:
    """Keep the writer's own lines, and pin below them everything that they and Workings need."""
    file = folder / "requirements.txt"
    try:
        typed = read_text(file) if file.exists() else _OWN
    except Unreadable as error:
        raise Refusal(str(error.problem(str(file)))) from None
    own, wanted = [], [Requirement("workings")]
    for number, line in enumerate(typed.partition(_PINNED)[0].splitlines(), 1):
        requirement = _requirement(line)
        names_workings = requirement and requirement.name == "workings"
        if names_workings or line.startswith("./.github/workings-"):
            continue
        own.append(line)
        if requirement and _applies(requirement):
            _check_installed(requirement, f"{file}:{number}")
            wanted.append(requirement)
    versions = _versions(wanted)
    # A library that comes from an address is fixed by that address.
    unpinned = {"workings", *(canonicalize_name(r.name) for r in wanted if r.url)}
    pins = [f"{name}=={versions[name]}" for name in sorted(versions.keys() - unpinned)]
    lines = ["\n".join(own).strip() or _OWN, "", _PINNED, f"./{_pack_workings(folder)}", *pins, ""]
    file.write_text("\n".join(lines), encoding="utf-8", newline="\n")


def _requirement(line: str) -> Requirement | None:
    """None for a comment, an option or a path, which pip reads and this leaves alone."""
    try:
        return Requirement(line.partition(" #")[0])
    except InvalidRequirement:
        return None


def _applies(requirement: Requirement, extras: Iterable[str] = ()) -> bool:
    marker = requirement.marker
    return not marker or any(marker.evaluate({"extra": extra}) for extra in ("", *extras))


def _installed(requirement: Requirement) -> metadata.Distribution | None:
    return next(iter(metadata.distributions(name=requirement.name)), None)


def _check_installed(requirement: Requirement, place: str) -> None:
    installed = _installed(requirement)
    if not installed or not requirement.specifier.contains(installed.version, prereleases=True):
        here = f"version {installed.version} is" if installed else "it is not"
        raise Refusal(
            f"{place}: this asks for `{requirement}`, but {here} installed here. "
            "Install it or change the line, then run `workings pin`."
        )


def _versions(wanted: Iterable[Requirement]) -> dict[str, str]:
    """The installed version of each of these, and of all that they need in turn."""
    versions: dict[str, str] = {}
    queue = list(wanted)
    for requirement in queue:
        if installed := _installed(requirement):
            versions[canonicalize_name(requirement.name)] = Version(installed.version).public
            needed = map(Requirement, installed.requires or ())
            queue += [r for r in needed if _applies(r, requirement.extras) and r not in queue]
    return versions


def _pack_workings(folder: Path) -> str:
    """Save this very Workings in the site. CI may not reach where it came from."""
    installed = metadata.distribution("workings")
    name = f".github/workings-{installed.version}-py3-none-any.whl"
    for old in folder.glob(".github/workings-*.whl"):
        old.unlink()
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    _pack(installed, folder / name)
    return name


def _pack(installed: metadata.Distribution, wheel: Path) -> None:
    package, details = Path(workings.__file__).parent, f"workings-{installed.version}.dist-info"
    contents = {
        file.relative_to(package.parent).as_posix(): file.read_bytes()
        for file in sorted(package.rglob("*"))
        if file.is_file() and "__pycache__" not in file.parts
    }
    for name in ("METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE"):
        contents[f"{details}/{name}"] = (installed.read_text(name) or "").encode()
    record = [f"{path},sha256={_digest(data)},{len(data)}\n" for path, data in contents.items()]
    contents[f"{details}/RECORD"] = "".join([*record, f"{details}/RECORD,,\n"]).encode()
    with zipfile.ZipFile(wheel, "w") as archive:
        for path, data in contents.items():
            # A ZipInfo has a fixed date, so packing the same code again gives the same file.
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
