"""`stepahead check`: run an assignment as the grader will, with the visible checks."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from importlib.metadata import PackageNotFoundError, packages_distributions, requires
from importlib.util import find_spec
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from stepahead.checking.sealed import Sealed
from stepahead.checking.sources import live_checks, sealed_near
from stepahead.checking.verdict import Verdict
from stepahead.errors import StepAheadError
from stepahead.notebook.cells import MOST_BYTES, Unreadable, read_notebook
from stepahead.notebook.repair import repair
from stepahead.notebook.template import Template
from stepahead.resources import NOTEBOOKS, TEMPLATE
from stepahead.running.attempt import Runner
from stepahead.running.launcher import PlainLauncher
from stepahead.running.suite import Suite

CERTAIN = {"arch", "matplotlib", "numpy", "pandas", "scipy", "sklearn", "statsmodels", "stepahead"}


@dataclass
class SelfCheck:
    verdicts: list[Verdict]
    notes: list[str]
    unwritten: bool


def _lacking(installed: list[str] | None, imported: set[str]) -> list[str]:
    """Without a list from the class, the grader has what the course itself requires."""
    others = {
        name for name in imported - sys.stdlib_module_names - CERTAIN if name and find_spec(name)
    }
    if others and installed is None:
        required, homes = _required_by("stepahead", set()), packages_distributions()
        installed = [
            name for name in others if required & set(map(canonicalize_name, homes.get(name, [])))
        ]
    return sorted(others - set(installed or []))


def _required_by(package: str, found: set[str]) -> set[str]:
    for text in requires(package) or []:
        needed = Requirement(text)
        name = canonicalize_name(needed.name)
        if name not in found and (not needed.marker or needed.marker.evaluate({"extra": ""})):
            found.add(name)
            with suppress(PackageNotFoundError):
                _required_by(name, found)
    return found


def _from_sealed(sealed: Sealed) -> Runner:
    template, contents = Template(read_notebook(sealed.read(TEMPLATE)).cells), sealed.contents
    files = {name: sealed.path.parent / name for name in contents["files"]}
    suite = Suite(template.by_id, contents["answers"], contents["defined"])
    lacking = partial(_lacking, contents["libraries"])
    return Runner(template, suite, sealed, PlainLauncher(), files, files, lacking)


def _assignments_near(folder: Path) -> Iterator[tuple[str, Runner]]:
    """The class's assignments, nearest first; then, with the full package, the course's own."""
    for sealed in (*sealed_near(folder), *sealed_near(Path.cwd())):
        if "assignment" in sealed.contents:
            yield sealed.contents["assignment"], _from_sealed(sealed)
    if live := live_checks(folder):
        for path in (
            *Path.cwd().glob("release/*/*.ipynb"),
            *NOTEBOOKS.glob("assignments/*/*.ipynb"),
        ):
            if (beside := sealed_near(path.parent)) and beside[0].path.stem == path.stem:
                yield path.stem, _from_sealed(beside[0])
            elif path.stem == path.parent.name:
                template = Template(read_notebook(path.read_bytes()).cells)
                suite, lacking = Suite.of(template.by_id), partial(_lacking, None)
                yield path.stem, Runner(template, suite, live, PlainLauncher(), {}, {}, lacking)


def check_notebook(path: Path, run_if_blank: bool = True) -> SelfCheck:
    if path.is_dir() and (path / f"{path.name}.ipynb").exists():
        path /= f"{path.name}.ipynb"
    if not path.is_file():
        raise StepAheadError(f"There is no notebook at {path}.")
    try:
        with path.open("rb") as file:
            notebook = read_notebook(file.read(MOST_BYTES + 1))
    except Unreadable as reason:
        raise StepAheadError(f"{path.name} cannot be read: {reason}.") from None
    cells, fitting = notebook.cells, dict[str, Runner]()
    for name, runner in _assignments_near(path.parent):
        if runner.template.describes(cells):
            fitting.setdefault(name, runner)
    if not fitting:
        raise StepAheadError(
            f"{path.name} is not an assignment, or the .checks file that came with it is not in "
            "its folder."
        )
    name = max(fitting, key=lambda name: fitting[name].template.likeness(cells))
    runner, notes = fitting[name], notebook.notes
    if lost := [str(file) for file in runner.files.values() if not file.is_file()]:
        raise StepAheadError(f"{lost[0]} came with the assignment, and is missing. Put it back.")
    if path.stem != name:
        notes.insert(0, f"The file is named {path.name}, not {name}.ipynb.")
    template = runner.template
    if not run_if_blank and template.home_of and not template.attempted(cells):
        written = repair(cells, template).written.values()
        blank = [Verdict(function, "not_attempted") for function in template.home_of]
        return SelfCheck(blank, notes, not all(answer.text for answer in written))
    attempt, verdicts = runner.run(cells), dict[str, Verdict]()
    for id, tested in attempt.tested.items():
        earlier = verdicts.get(tested.verdict.exercise)
        if runner.suite.tests[id].statements and (earlier is None or earlier.outcome == "passed"):
            verdicts[tested.verdict.exercise] = tested.verdict
    unwritten = not all(answer.text for answer in attempt.work.written.values())
    return SelfCheck(list(verdicts.values()), notes + attempt.notes, unwritten)
