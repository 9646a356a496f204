"""Line a student's cells up with the assignment's, whatever has happened to them.

Nothing here trusts cell metadata: a student's code is found by the names that it defines, and
tests always come from the assignment.
"""

import ast
import re
from collections import Counter
from dataclasses import dataclass, field

from stepahead.notebook.cells import Cell

PLACEHOLDER = "YOUR ANSWER HERE"
FENCED = re.compile(r"\A\s*```\w*\n(.*)\n```\s*\Z", re.DOTALL)


@dataclass
class Template:
    """An assignment as students received it."""

    cells: list[Cell]

    def __post_init__(self) -> None:
        self.ids = [cell.grade_id or f"cell {i + 1}" for i, cell in enumerate(self.cells)]
        self.by_id = dict(zip(self.ids, self.cells))
        answers = {id: cell for id, cell in self.by_id.items() if cell.nbgrader.get("solution")}
        self.written = [id for id, cell in answers.items() if cell.kind != "code"]
        self.home_of = {
            name: id for id, cell in answers.items() if cell.kind == "code" for name in cell.names
        }
        self.fixed = {_plain(c.source): id for id, c in self.by_id.items() if id not in answers}
        first = min(map(self.ids.index, answers), default=len(self.ids))
        given = [id for id in self.fixed.values() if self.by_id[id].kind == "code"]
        given = [id for id in given if not self.by_id[id].nbgrader.get("grade")]
        self.setup = [id for id in given if self.ids.index(id) < first]
        self.closing = [id for id in given if id not in self.setup]

    def attempted(self, cells: list[Cell]) -> set[str]:
        """The functions that these cells make an attempt at."""
        return {
            name
            for cell in cells
            if _plain(cell.source) not in self.fixed
            for name, attempted in _as_code(cell).names.items()
            if attempted and name in self.home_of
        }

    def describes(self, cells: list[Cell]) -> bool:
        """Whether these cells are this assignment at all, attempted or not."""
        if not self.home_of:
            return any(_plain(cell.source) in self.fixed for cell in cells)
        return any(self.home_of.keys() & _as_code(cell).names.keys() for cell in cells)


@dataclass
class Placed:
    """A cell to run or show. `number` counts the student's cells from 1; 0 is a restored cell."""

    number: int
    cell: Cell
    home: str  # the assignment's cell that this is, or ""
    own: bool  # False if it is the assignment's text, unchanged


@dataclass
class Work:
    cells: list[Placed]
    written: dict[str, str]
    notes: list[str] = field(default_factory=list)


def repair(cells: list[Cell], template: Template) -> Work:
    """The cells in the order to run them, the written answers, and each repair in words."""
    placed = [_place(number, cell, template) for number, cell in enumerate(cells, 1)]
    placed = [entry for entry in placed if entry.cell.source.strip() or entry.home]
    notes = _damage(placed, template)
    written, used = _written_answers(placed, template, notes)
    placed = [entry for entry in placed if entry.number not in used]
    _revive_code(placed, template, notes)

    def restored(ids: list[str]) -> list[Placed]:
        return [Placed(0, template.by_id[id], id, own=False) for id in ids]

    for entry in placed:
        if not entry.own and entry.home in template.setup:  # it has run; it only keeps its place
            entry.cell = Cell("raw", "")
    theirs = [entry for entry in placed if entry.own or entry.home not in template.closing]
    return Work([*restored(template.setup), *theirs, *restored(template.closing)], written, notes)


def _plain(source: str) -> str:
    return " ".join(source.split())


def _as_code(cell: Cell) -> Cell:
    if cell.kind == "code":
        return cell
    source = FENCED.sub(r"\1", cell.source)
    looks_like_code = re.search(r"^(def |class |import |from \S+ import |\w+ *=)", source, re.M)
    code = Cell("code", source if looks_like_code else "")
    return Cell("code", "") if code.syntax_error else code


def _place(number: int, cell: Cell, template: Template) -> Placed:
    if fixed := template.fixed.get(plain := _plain(cell.source)):
        return Placed(number, cell, fixed, own=False)
    labels = [label for label in (cell.grade_id, cell.jupyter_id) if label in template.by_id]
    if labels and labels[0] in template.written and cell.kind != "code":
        return Placed(number, cell, labels[0], own=True)
    names = [name for name in _as_code(cell).names if name in template.home_of]
    prose = {text: id for text, id in template.fixed.items() if template.by_id[id].kind != "code"}
    starts = [id for text, id in prose.items() if text and text in plain]
    homes = [template.home_of[name] for name in names] or labels or starts or [""]
    return Placed(number, cell, homes[0], own=True)


def _listed(ids: list[str]) -> str:
    return ", ".join(ids[:6]) + (f" and {len(ids) - 6} more" if len(ids) > 6 else "")


def _damage(placed: list[Placed], template: Template) -> list[str]:
    known = [entry for entry in placed if entry.home]
    counts = Counter(entry.home for entry in known)
    present = {template.home_of.get(name) for entry in placed for name in entry.cell.names}
    stripped = not any(entry.cell.nbgrader for entry in placed)
    missing = [id for id in template.ids if id not in counts and id not in present]
    order = [template.ids.index(id) for id in counts]
    found = {
        "The cells' grading labels are gone, so cells were recognised by their text.": stripped,
        "The cells are in another order than the assignment's.": order != sorted(order),
    }
    listed = {
        "Missing cells, taken from the assignment": [
            id for id in missing if not (stripped and id in template.written)
        ],
        "Cells that appear more than once": [id for id, count in counts.items() if count > 1],
        "Read-only cells that differ from the assignment's, whose own were used too": sorted(
            {p.home for p in known if p.own and p.home in template.fixed.values()}
        ),
        "Cells whose type was changed": sorted(
            {p.home for p in known if p.cell.kind != template.by_id[p.home].kind}
        ),
        "Cells that were retyped or lost their grading label, recognised by their text": sorted(
            {p.home for p in known if not stripped and counts[p.home] == 1}
            & {p.home for p in known if template.by_id[p.home].nbgrader and not p.cell.nbgrader}
        ),
    }
    notes = [note for note, applies in found.items() if applies]
    return notes + [f"{what}: {_listed(ids)}." for what, ids in listed.items() if ids]


def _is_prose(entry: Placed) -> bool:
    if entry.cell.kind != "code":
        return not _as_code(entry.cell).statements
    if entry.cell.syntax_error:
        return not entry.cell.names
    return all(isinstance(getattr(s, "value", None), ast.Constant) for s in entry.cell.statements)


def _written_answers(
    placed: list[Placed], template: Template, notes: list[str]
) -> tuple[dict[str, str], set[int]]:
    """Each written answer: its own cell, text added to its question, and prose below either."""
    questions = {template.ids[template.ids.index(id) - 1]: id for id in template.written}
    found: dict[str, list[tuple[Placed, str]]] = {id: [] for id in template.written}
    stray, under = [], ""
    for entry in placed:
        text = entry.cell.source.replace(PLACEHOLDER, "")
        if entry.home:
            under = entry.home if entry.home in found else questions.get(entry.home, "")
        if entry.home in questions:
            text = text.replace(template.by_id[entry.home].source, "") if entry.own else ""
        if under and (entry.home in found or _is_prose(entry)):
            found[under].append((entry, text.strip()))
        elif not entry.home and entry.cell.kind != "code" and _is_prose(entry):
            stray.append((entry, text.strip()))
    written, used = {}, set()
    for id, entries in found.items():
        if not any(text for _, text in entries) and not any(e.home == id for e, _ in entries):
            entries += stray  # its cell is gone: better that the marker sees a note too many
        texts = dict.fromkeys(text for _, text in entries if text)
        written[id] = "\n\n".join(texts)
        used |= {entry.number for entry, _ in entries if _is_prose(entry)}
        numbers = [str(entry.number) for entry, text in entries if text]
        if len(texts) > 1 or any(text and entry.home != id for entry, text in entries):
            notes.append(f"The written answer was taken from cell {' and '.join(numbers[:6])}.")
    return written, used


def attempted_in_code(placed: list[Placed]) -> set[str]:
    """The names to which code cells bind more than a placeholder."""
    cells = [entry.cell for entry in placed if entry.cell.kind == "code"]
    return {name for cell in cells for name, attempted in cell.names.items() if attempted}


def _revive_code(placed: list[Placed], template: Template, notes: list[str]) -> None:
    """Run a text cell that holds Python, if it defines something that no code cell does."""
    defined = attempted_in_code(placed)
    for entry in placed:
        if entry.own and entry.cell.kind != "code":
            code = _as_code(entry.cell)
            if {name for name, attempted in code.names.items() if attempted} - defined:
                entry.cell = code
                notes.append(f"Cell {entry.number} is a text cell that holds code. It was run.")
