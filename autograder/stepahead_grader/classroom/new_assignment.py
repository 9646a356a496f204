"""`stepahead new`: a master to start from."""

import ast
import json
from itertools import count
from typing import Any

from stepahead.errors import StepAheadError, unknown_name
from stepahead.files import write_atomically
from stepahead.notebook.cells import read_notebook
from stepahead_grader.classroom.assignment import require_usable_name
from stepahead_grader.classroom.folder import ClassFolder
from stepahead_grader.marking.notebooks import plain_cell
from stepahead_grader.resources import PACKAGE

EXAMPLE = "trailing_mean"
STARTER = PACKAGE / "templates" / "starter"


def new_assignment(folder: ClassFolder, name: str, borrowed: list[str]) -> list[str]:
    """With the `borrowed` exercises of other masters, or else a new one. Returns the files made."""
    require_usable_name(name)
    if (master := folder.root / "solutions" / name / f"{name}.ipynb").exists():
        raise StepAheadError(f"There is already an assignment named {name}. It was left as it is.")
    taken = folder.catalogue().names
    function = next(n for n in (EXAMPLE + f"_{i}" * (i > 1) for i in count(1)) if n not in taken)
    text = (STARTER / "master.ipynb").read_text(encoding="utf-8")
    notebook = json.loads(text.replace(EXAMPLE, function).replace("NAME", name))
    files = {}
    if borrowed:
        _borrow(notebook["cells"], folder, list(dict.fromkeys(borrowed)), function)
    else:
        exercise = (STARTER / f"{EXAMPLE}.py").read_text(encoding="utf-8")
        files[f"exercises/{function}.py"] = exercise.replace(EXAMPLE, function)
    files[master.relative_to(folder.root).as_posix()] = json.dumps(notebook, indent=1)
    for place, content in files.items():
        write_atomically(folder.root / place, content)
    return list(files)


def _borrow(
    cells: list[dict[str, Any]], folder: ClassFolder, functions: list[str], example: str
) -> None:
    """Put each function's statement, answer and tests in the place of the example's."""
    masters = [
        read_notebook(folder.master(name).read_bytes()).cells for name in folder.assignment_names()
    ]
    homes = {
        c.grade_id: m
        for m in reversed(masters)
        for c in m
        if c.kind == "code" and c.nbgrader.get("solution")
    }
    setup, copied = list[str](), []
    for function in functions:
        if function not in homes:
            raise unknown_name("exercise in a master", function, homes)
        for cell in homes[function]:
            if cell.grade_id == "setup":
                setup += map(ast.unparse, cell.statements)
            elif cell.grade_id in (function, f"{function}_task") or cell.grade_id.startswith(
                f"{function}_check"
            ):
                copied.append(
                    plain_cell(cell.kind, cell.source)
                    | {"id": cell.grade_id, "metadata": {"nbgrader": cell.nbgrader}}
                )
    ours = [at for at, cell in enumerate(cells) if cell["id"].startswith(example)]
    cells[ours[0] : ours[-1] + 1] = copied
    imports_first = sorted(
        dict.fromkeys(setup), key=lambda line: not line.startswith(("import ", "from "))
    )
    next(cell for cell in cells if cell["id"] == "setup")["source"] = "\n".join(imports_first)
