"""`progress`: which exercises are passed, tried and left.

It runs the saved notebooks as `stepahead check` does, and remembers each result until the
notebook or its checks change.
"""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path

from stepahead.errors import StepAheadError
from stepahead.files import digest, write_atomically
from stepahead.notebook.editions import fingerprint_of
from stepahead.pages import TEMPLATES
from stepahead.resources import CHECKS_SUFFIX
from stepahead.workspace.finding import chosen_workspace, is_workspace
from stepahead.workspace.record import ASSIGNMENTS, PRIVATE

REMEMBERED = f"{PRIVATE}/progress.json"
STATES = {"passed": "passed", "not_attempted": "left"}  # any other outcome is "tried"


@dataclass
class AssignmentProgress:
    name: str
    outcomes: dict[str, str] = field(default_factory=dict)
    unwritten: bool = False
    problem: str = ""  # why its notebook could not be checked

    def exercises(self, state: str) -> list[str]:
        return [
            name for name, found in self.outcomes.items() if STATES.get(found, "tried") == state
        ]

    @property
    def to_do(self) -> str:
        tried = [f"{name} ({self.outcomes[name]})" for name in self.exercises("tried")]
        lists = {"Tried": tried, "Left": self.exercises("left")}
        lists["Left"] += ["the written answer"] * self.unwritten
        said = [f"{what}: {', '.join(names)}." for what, names in lists.items() if names]
        return self.problem or " ".join(said) or "Done."


@dataclass
class Progress:
    assignments: list[AssignmentProgress]
    headings = ("assignment", "passed", "tried", "left", "to do")

    @property
    def rows(self) -> list[tuple[object, ...]]:
        return [
            (a.name, *(len(a.exercises(state)) for state in self.headings[1:4]), a.to_do)
            for a in self.assignments
        ]

    @property
    def summary(self) -> str:
        passed = sum(len(a.exercises("passed")) for a in self.assignments)
        total = sum(len(a.outcomes) for a in self.assignments)
        return f"{passed} of {total} exercises passed, in the notebooks as you last saved them."

    def _repr_html_(self) -> str:
        return TEMPLATES.get_template("progress.html").render(progress=self)

    def __repr__(self) -> str:
        return "\n".join([*(f"{a.name}: {a.to_do}" for a in self.assignments), self.summary])


def progress(folder: str | os.PathLike[str] | None = None) -> None:
    """Show what is passed, tried and left. Checks that this notebook has just run count too."""
    from IPython.display import display

    from stepahead.checking.check import latest_outcomes

    display(progress_in(Path(folder) if folder else None, latest_outcomes()))


def progress_in(named: Path | None, unsaved: Mapping[str, str] | None = None) -> Progress:
    if not is_workspace(folder := chosen_workspace(named)):
        raise StepAheadError(f"There is no workspace at {folder}. Run `stepahead start` first.")
    known, kept = {}, {}
    with suppress(OSError, ValueError):
        known = json.loads((folder / REMEMBERED).read_bytes())
    for place in sorted(folder.glob(f"{ASSIGNMENTS}/[!._]*/")):
        if path := _notebook_in(place):
            checks = [file.read_bytes() for file in sorted(place.glob(f"*{CHECKS_SUFFIX}"))]
            key = digest(
                f"{version('stepahead')} {place.name} {fingerprint_of(path)}".encode(), *checks
            )
            kept[key] = known.get(key) or vars(_checked(place.name, path))
    with suppress(OSError):  # it only saves time
        sound = {key: found for key, found in kept.items() if not found["problem"]}
        write_atomically(folder / REMEMBERED, json.dumps(sound))
    assignments = [AssignmentProgress(**found) for found in kept.values()]
    for assignment in assignments:
        assignment.outcomes |= {
            n: o for n, o in (unsaved or {}).items() if n in assignment.outcomes
        }
    return Progress(assignments)


def _notebook_in(place: Path) -> Path | None:
    """The one of the assignment's name; if that was renamed, the one that was saved last."""
    return max(
        place.glob("[!.]*.ipynb"),
        key=lambda path: (path.stem == place.name, path.stat().st_mtime),
        default=None,
    )


def _checked(name: str, path: Path) -> AssignmentProgress:
    from stepahead.running.selfcheck import check_notebook  # slow, and often not needed

    try:
        result = check_notebook(path, run_if_blank=False)
    except StepAheadError as error:
        return AssignmentProgress(name, problem=str(error))
    outcomes: dict[str, str] = {verdict.exercise: verdict.outcome for verdict in result.verdicts}
    return AssignmentProgress(name, outcomes, result.unwritten)
