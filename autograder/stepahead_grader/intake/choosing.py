"""Which of a student's files is the notebook that they meant, and that notebook made valid."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path, PurePosixPath

from stepahead.notebook.cells import Cell, Notebook, Unreadable, read_notebook
from stepahead.notebook.template import Template
from stepahead_grader.classroom.assignment import Assignment
from stepahead_grader.classroom.hand_ins import SECRET, TIMESTAMP, Receipt
from stepahead_grader.marking.notebooks import notebook_of, plain_cell

UPLOAD_NUMBER = re.compile(r"(?:-| ?\()(\d{1,3})\)?(?=\.ipynb$)")
VALID_CELL_ID = re.compile(r"[\w-]{1,64}", re.ASCII)
REASONS = [  # one for each part of a notebook's rank
    "the other has no answers",
    "it has the assignment's name",
    "it has more answers",
    *["it is the later upload"] * 2,
]


def choose_notebook(
    assignment: Assignment,
    masters: Sequence[Path],
    files: Mapping[str, bytes],
    versions: Mapping[str, int],
    receipt: Receipt,
) -> bytes:
    """The notebook to grade, or b"". Fills in the receipt. `masters` are all of the class's."""
    template, proper = assignment.template, f"{assignment.name}.ipynb"
    usable: dict[str, Notebook] = {}
    passed_over = []
    for name, content in sorted(files.items()):
        if ".ipynb" in name.lower() or b'"cells"' in content[:2000]:
            try:
                notebook = read_notebook(content)
            except Unreadable as reason:
                passed_over.append(f"{name} cannot be read: {reason}.")
                continue
            if other := _other_assignment(assignment, masters, notebook.cells):
                passed_over.append(f"{name} is the notebook of {other}, not of {assignment.name}.")
            elif template.describes(notebook.cells):
                usable[name] = notebook
            else:
                passed_over.append(f"{name} has none of the functions of {assignment.name}.")
    # A rescued hand-in keeps its earlier names, under which the student's feedback is asked for.
    receipt.notebooks = sorted({*receipt.notebooks, *(n for n in files if n.endswith(".ipynb"))})
    receipt.notes, receipt.problem, receipt.chosen = [], "", ""
    if not usable:
        others = ", ".join(sorted(files.keys() - {TIMESTAMP, SECRET})[:5]) or "no file"
        receipt.problem = " ".join(passed_over[:5]) or f"No notebook was handed in: {others}."
        return b""

    def rank(name: str) -> tuple[bool, bool, int, int, int]:
        number, answers = UPLOAD_NUMBER.search(name), template.answered(usable[name].cells)
        file = PurePosixPath(name).name
        named = proper.casefold() in (file.casefold(), UPLOAD_NUMBER.sub("", file).casefold())
        return answers > 0, named, answers, versions.get(name, 0), int(number[1]) if number else 0

    chosen, *rest = sorted(usable, key=rank, reverse=True) if len(usable) > 1 else usable
    if rest:
        ahead = (
            why for why, mine, theirs in zip(REASONS, rank(chosen), rank(rest[0])) if mine > theirs
        )
        why = next(ahead, "it is first by name")
        receipt.notes.append(f"{chosen} was graded, not {', '.join(rest[:5])}: {why}.")
    elif PurePosixPath(chosen).name != proper:
        receipt.notes.append(f"The file is named {chosen}, not {proper}.")
    receipt.notes += passed_over[:5] + usable[chosen].notes
    receipt.chosen, receipt.chosen_version = chosen, versions.get(chosen, 0)
    return _as_valid_notebook(assignment, usable[chosen])


def _other_assignment(assignment: Assignment, masters: Sequence[Path], cells: list[Cell]) -> str:
    """The assignment that these cells are far more like. Two may share exercises."""
    if (ours := assignment.template.likeness(cells)) > 0.8:
        return ""
    masters = [master for master in masters if master.stem != assignment.name]
    likeness = {m.stem: _template(m, m.stat().st_mtime_ns).likeness(cells) for m in masters}
    best = max(likeness, key=likeness.__getitem__, default="")
    clearly = best and likeness[best] > max(ours + 0.2, 0.5 if ours else 0)
    return best if clearly else ""


@lru_cache(maxsize=64)
def _template(master: Path, modified: int) -> Template:
    """`modified` is there only to make an edited master miss the cache."""
    try:
        return Template(read_notebook(master.read_bytes()).cells)
    except Unreadable:
        return Template([])


def _as_valid_notebook(assignment: Assignment, notebook: Notebook) -> bytes:
    """The student's cells in their order, without outputs. Labels are the assignment's own."""
    known, cells, ids = assignment.template.by_id, [], set[str]()
    for cell in notebook.cells:
        cells.append(plain_cell(cell.kind, cell.source))
        if cell.pictures:
            cells[-1]["attachments"] = {
                str(n): dict([picture]) for n, picture in enumerate(cell.pictures)
            }
        if cell.grade_id in known:
            cells[-1]["metadata"] = {"nbgrader": known[cell.grade_id].nbgrader}
        if cell.jupyter_id in known.keys() - ids and VALID_CELL_ID.fullmatch(cell.jupyter_id):
            cells[-1]["id"] = cell.jupyter_id
            ids.add(cell.jupyter_id)
    return json.dumps(notebook_of(cells, assignment.metadata), indent=1).encode()
