"""Say where a template, a hook or another plugin failed, in place of a traceback."""

import os
import re
import traceback
from collections.abc import Iterable
from pathlib import Path

import jinja2
from mkdocs.exceptions import BuildError

import workings
from workings.host.config_file import ConfigFile
from workings.problems import Location, Problem, Refusal
from workings.reach import is_library
from workings.read.source import Source

_JINJA = str(Path(jinja2.__file__).parent)
_OURS = str(Path(workings.__file__).parent)
# Material looks for an icon or a language as a template of this name.
_NAMED_BY_A_SETTING = re.compile(r"(?:\.(icon)s|partials/(language)s)/(.+)\.(?:svg|html)")


def explained(
    error: Exception, config_file: ConfigFile, pages: Iterable[Source], page: Source | None
) -> Problem | None:
    """`page` is the one that was being built. Gives None for a fault in Workings itself."""
    frames = traceback.extract_tb(error.__traceback__)
    if isinstance(error, jinja2.TemplateNotFound) and (
        named := _NAMED_BY_A_SETTING.fullmatch(str(error.name))
    ):
        kind, name = named[1] or named[2], named[3]
        users = (source.location_of(kind) for source in pages if source.meta.get(kind) == name)
        location = next(users, None) or config_file.locate(name)
        return Problem(location, f"the theme has no {kind} `{name}`.")
    if isinstance(error, jinja2.TemplateNotFound):
        cause = f"there is no template `{error.name}`."
    elif isinstance(error, jinja2.TemplateError | BuildError):
        cause = error.message or type(error).__name__
    else:
        cause = f"{type(error).__name__}: {error}"
    during = f"\nThis stopped {page.path}." if page else ""
    for frame in reversed(frames):
        if os.path.isabs(frame.filename) and not is_library(frame.filename):
            path = Path(os.path.relpath(frame.filename, config_file.folder)).as_posix()
            return Problem(Location(path, frame.lineno or 1, frame.line or ""), cause + during)
    if isinstance(error, OSError | Refusal) and not isinstance(error, jinja2.TemplateError):
        message = f"the build stopped, and left the site and the ledger as they were: {error}"
        return Problem(config_file.locate(), message)
    # Jinja's own frames lie under that of the template at fault.
    *_, frame = (frame for frame in frames if not frame.filename.startswith(_JINJA))
    last = frame.filename
    if last.startswith(_OURS) and last.endswith(".py") and not isinstance(error, BuildError):
        return None
    culprit = last.replace(os.sep, "/").rpartition("site-packages/")[2]
    where = "" if isinstance(error, BuildError) else f"\nThis arose in {culprit}:{frame.lineno}."
    if page:
        message = f"this page cannot be built: {cause}{where}\nLook first at its front matter."
        return Problem(Location(page.path, 1), message)
    return Problem(config_file.locate(), f"the site cannot be built: {cause}{where}")
