"""The compare step: what a build computed, against the ledger."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from workings.compare import history, ledger, messages
from workings.compare.corrections import Correction
from workings.compare.ledger import Damaged, Files, Ledger
from workings.compare.matching import Change, New
from workings.compare.page_file import RESTORE
from workings.compare.review import Drafts, Review
from workings.problems import Location, Problem, Refusal
from workings.publish.ledger_files import write_ledger
from workings.results import PageResult, ValueSource


class Comparison:
    def __init__(
        self,
        root: Path,
        section: str,
        results: Mapping[str, PageResult],
        drafts: Drafts,
        *,
        reads_conflicts: bool = False,
    ) -> None:
        """`section` names this site's part of the ledger. The entries of `drafts` are kept."""
        self.root, self.section = root, section
        self._results, self._drafts = results, drafts
        # Why the ledger cannot be used, if it cannot.
        self.faults: list[Problem] = []
        try:
            self._files = ledger.read_files(root)
            sides = ledger.sides(self._files) if reads_conflicts else [self._files]
            self.recorded, *theirs = (self._read(files) for files in sides)
        except Damaged as damage:
            self.faults, self.recorded, theirs, results = [damage.problem], Ledger(), [], {}
        self.review = Review(self.recorded.pages, results, drafts)
        for other in theirs:
            self.review.changes += _further(self.review.changes, self.against(other).changes)
        if self.review.added:
            self.faults += self._missing_files()

    def _read(self, files: Files) -> Ledger:
        return ledger.read_section(files, self._recorded_section(files), self._results)

    def _recorded_section(self, files: Files) -> str:
        """A config that was renamed takes over the section of one that is there no more."""
        sections = {path.partition("/")[0] for path in files if "/" in path}
        if self.section not in sections:
            for other in sorted(sections):
                if ledger.is_renamed(other, self.section, self.root):
                    return other
        return self.section

    def against(self, recorded: Ledger) -> Review:
        return Review(recorded.pages, self._results, self._drafts)

    def would_drift(self, page: str, result: PageResult) -> bool:
        """Whether this page would show drift, if it had this result instead."""
        review = Review(self.recorded.pages, {**self._results, page: result}, self._drafts)
        return any(change.page == page for change in review.changes)

    def since(self, revision: str) -> Review:
        try:
            return self.against(self._read(history.files_at(self.root, revision)))
        except Damaged as damage:
            raise Refusal(f"at {revision}, {damage.problem}") from None

    def _missing_files(self) -> list[Problem]:
        """Starting afresh would announce nothing, so a file that git still tracks must be there."""
        wanted = {ledger.page_path(self.section, new.page) for new in self.review.added}
        if not (absent := (wanted if self._files else wanted | {""}) - self._files.keys()):
            return []
        message = (
            f"this part of the ledger is missing, but git tracks it.\n{RESTORE} "
            "To start afresh, remove it from git too, with `git rm -r`."
        )
        return [
            Problem(Location(f"{ledger.FILE_NAME}/{path}".rstrip("/"), 1), message, "ledger")
            for path in sorted(absent & history.tracked_files(self.root))
        ]

    @property
    def unrecorded(self) -> list[New]:
        if not self.recorded.is_format_1:
            return self.review.unrecorded
        # Format 1 held only what plainly came from Python, and none of a figure's look.
        added = set(self.review.added)
        return [
            new
            for new in self.review.unrecorded
            if new.entry.source is ValueSource.PYTHON and new in added
        ]

    @property
    def corrections(self) -> list[Correction]:
        """Each under its page's present name, the oldest first."""
        successors = self.review.successors
        return sorted(
            replace(correction, page=successors.get(correction.page, correction.page))
            for correction in self.recorded.corrections
        )

    def drift_problem(self, changes: Sequence[Change]) -> Problem:
        then, note = self.recorded.versions, ""
        if then and then != (now := ledger.running_versions()):
            note = (
                f"The ledger was recorded under {then}; this is {now}. "
                "NumPy's random streams change between releases."
            )
        return messages.drift_problem(changes, note)

    def problems(self, *, drift: bool, unrecorded: bool) -> list[Problem]:
        groups = messages.by_sentence(self.review.changes if drift else [])
        found = self.faults + list(map(self.drift_problem, groups))
        return found + messages.unrecorded_problems(self.unrecorded if unrecorded else [])

    def tally(self) -> str:
        """One line on what `record` wrote; empty if the ledger already held it all."""
        if self.recorded.is_format_1:
            return f"{ledger.FILE_NAME} is now a folder, in format 2. Commit it."
        return messages.tally(
            list(dict.fromkeys(self.review.added + self.unrecorded)), self.review.dropped
        )

    def record(
        self,
        declined: Collection[Change] = (),
        corrections: Sequence[Correction] = (),
        first: Callable[[], None] = lambda: None,
    ) -> None:
        """Record all but the declined changes. `first` runs once that is safely on disk."""
        accepts_a_change = len(declined) < len(self.review.changes)
        versions = "" if accepts_a_change else self.recorded.versions
        recorded = Ledger(self.review.pages(declined), [*self.corrections, *corrections], versions)
        files = recorded.files(self.section, self._results)
        section = self._recorded_section(self._files)
        removed = {path for path in self._files if path.startswith(f"{section}/")} - files.keys()
        if self.section == ledger.MAIN_SECTION:
            removed.add(ledger.FORMAT_1)
        changed = {path: text for path, text in files.items() if self._files.get(path) != text}
        write_ledger(self.root, changed, removed, first)


def _further(found: list[Change], others: list[Change]) -> list[Change]:
    known = {(change.entry, str(change.differences)) for change in found}
    return [change for change in others if (change.entry, str(change.differences)) not in known]
