"""`solution`: the worked answers, for someone who studies alone."""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from IPython.display import Markdown, display

from stepahead.checking.check import names_of
from stepahead.checking.sources import sealed_near
from stepahead.errors import StepAheadError, unknown_name
from stepahead.notebook.cells import SOLUTION_MARKER, Cell, read_notebook
from stepahead.workspace.filling import is_in_class
from stepahead.workspace.finding import enclosing

IN_CLASS = "There is no solution to show in a class. Try hint(...) and failing_case(...)."


def solution(function: Callable[..., Any] | str) -> None:
    """Show an exercise's worked answer.

    Given an assignment's name, or "written" in its notebook, show the model answer and rubric of
    its written question.
    """
    here, workspace = Path.cwd(), enclosing(Path())
    has_masters = find_spec("stepahead_grader")  # the students' wheel has none
    if not has_masters or sealed_near(here) or (workspace and is_in_class(workspace)):
        print(IN_CLASS)
        return
    worked = _worked_answers()
    names = [function] if isinstance(function, str) else names_of(function)
    if names == ["written"]:
        if here.name not in worked:
            raise StepAheadError('Name the assignment, as in solution("01_returns").')
        names = [here.name]
    if not (name := next((name for name in names if name in worked), None)):
        raise unknown_name("exercise or assignment", names[0], worked)
    text = SOLUTION_MARKER.sub("", worked[name].source).strip()
    display(Markdown(f"```python\n{text}\n```" if worked[name].kind == "code" else text))


def _worked_answers() -> dict[str, Cell]:
    """Code by its function's name, and a written answer by its assignment's."""
    masters = import_module("stepahead_grader.resources").SOLUTIONS.glob("*/*.ipynb")
    return {
        cell.grade_id if cell.kind == "code" else path.stem: cell
        for path in masters
        for cell in read_notebook(path.read_bytes()).cells
        if cell.nbgrader.get("solution")
    }
