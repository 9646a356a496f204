"""`stepahead check`: run an assignment as the grader will, with the visible checks."""

from dataclasses import dataclass
from pathlib import Path

from stepahead.checking.exercise import exercise_files
from stepahead.checking.verdict import Verdict
from stepahead.errors import StepAheadError
from stepahead.notebook.cells import MOST_BYTES, Cell, Unreadable, read_notebook
from stepahead.notebook.repair import Template, repair
from stepahead.resources import NOTEBOOKS
from stepahead.running.choose import choose
from stepahead.running.launcher import PlainLauncher
from stepahead.running.session import Session


@dataclass
class SelfCheck:
    verdicts: list[Verdict]
    notes: list[str]
    unwritten: bool


def assignment_of(cells: list[Cell]) -> Path | None:
    """The blank copy of the assignment that has most of the functions that these cells define."""
    files = exercise_files()
    topics = [files[name].parent.name for cell in cells for name in cell.names if name in files]
    topic = max(topics, key=topics.count, default="")
    return next(NOTEBOOKS.glob(f"assignments/??_{topic}/??_{topic}.ipynb"), None)


def check_notebook(path: Path) -> SelfCheck:
    if path.is_dir() and (path / f"{path.name}.ipynb").exists():
        path /= f"{path.name}.ipynb"
    if not path.is_file():
        raise StepAheadError(f"There is no notebook at {path}.")
    try:
        with path.open("rb") as file:
            notebook = read_notebook(file.read(MOST_BYTES + 1))
    except Unreadable as reason:
        raise StepAheadError(f"{path.name} cannot be read: {reason}.") from None
    if (blank := assignment_of(notebook.cells)) is None:
        raise StepAheadError(
            f"{path.name} is not an assignment: it defines none of their functions."
        )
    template = Template(read_notebook(blank.read_bytes()).cells)
    # The blank copy may be this very file, less some cells, so the exercises are listed apart.
    listed = [name for name, file in exercise_files().items() if blank.stem[3:] == file.parent.name]
    names = list(dict.fromkeys([*(name for name in template.home_of if name in listed), *listed]))
    work, notes = repair(notebook.cells, template), notebook.notes
    if path.name != blank.name:
        notes.insert(0, f"The file is named {path.name}, not {blank.name}.")
    with Session(work, names, PlainLauncher()) as session:
        choices = [choose(session, name) for name in names]
    notes += work.notes + session.notes + [choice.note for choice in choices if choice.note]
    return SelfCheck([c.verdict() for c in choices], notes, not all(work.written.values()))
