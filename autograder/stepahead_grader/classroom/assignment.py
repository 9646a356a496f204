"""An assignment as the grader needs it: the master, and the student copy that nbgrader makes."""

import logging
import re
import shutil
import tempfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import SaveCells

from stepahead.errors import StepAheadError
from stepahead.notebook.cells import Cell, Unreadable, read_notebook
from stepahead.notebook.repair import Template


@dataclass
class Assignment:
    name: str
    master_file: bytes
    blank_file: bytes
    support_files: list[Path]

    @classmethod
    def load(cls, master: Path) -> "Assignment":
        try:
            read_notebook(content := master.read_bytes())
        except Unreadable as reason:
            raise StepAheadError(f"The master {master} cannot be read: {reason}.") from None
        others = [p for p in master.parent.glob("[!.]*") if p.is_file() and p.suffix != ".ipynb"]
        assignment = cls(master.stem, content, _student_copy(master), sorted(others))
        for id, cell in assignment.tests.items():
            if cell.syntax_error:
                raise StepAheadError(
                    f"The test cell {id} of {master.name} has a {cell.syntax_error}"
                )
        return assignment

    @cached_property
    def master(self) -> NotebookNode:
        return nbformat.reads(self.master_file.decode(), 4)

    @cached_property
    def cells(self) -> dict[str, Cell]:
        """The master's cells, by the same ids as the template's."""
        return dict(zip(self.template.ids, read_notebook(self.master_file).cells))

    @cached_property
    def template(self) -> Template:
        return Template(read_notebook(self.blank_file).cells)

    @cached_property
    def points(self) -> dict[str, float]:
        marked = {id: cell.nbgrader for id, cell in self.cells.items()}
        return {
            id: float(m["points"]) for id, m in marked.items() if m.get("grade") or m.get("task")
        }

    @cached_property
    def tests(self) -> dict[str, Cell]:
        return {
            id: cell
            for id, cell in self.cells.items()
            if cell.kind == "code" and cell.nbgrader.get("grade") and not cell.nbgrader["solution"]
        }


class _Complaints(logging.Handler):
    """Keeps the last line of each traceback that nbgrader logs."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.causes: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.causes += re.findall(r"^[\w.]*Error: (.+)$", record.getMessage(), re.MULTILINE)


def _student_copy(master: Path) -> bytes:
    """Generated in a temporary course, so that a faulty master cannot harm an earlier release."""
    with tempfile.TemporaryDirectory() as root:
        name, source = master.stem, Path(root, "source", master.stem)
        source.mkdir(parents=True)
        shutil.copy(master, source)
        course = CourseDirectory(root=root, assignment_id=name)
        generate = GenerateAssignment(coursedir=course, no_database=True)
        generate.preprocessors = [step for step in generate.preprocessors if step is not SaveCells]
        generate.log = logging.Logger("generate")
        generate.log.addHandler(complaints := _Complaints())
        try:
            generate.start()
        except NbGraderException as error:
            cause = complaints.causes[-1] if complaints.causes else error
            raise StepAheadError(f"nbgrader cannot use the master {master.name}: {cause}") from None
        blank = Path(root, "release", name, master.name).read_bytes()
    if b"hidden_check" in blank:
        raise StepAheadError(
            f"{master.name} has a hidden_check outside the ### BEGIN HIDDEN TESTS markers."
        )
    return blank
