"""An assignment as students received it, and which of its cells a student's cell is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from stepahead.notebook.cells import Cell

FENCED = re.compile(r"\A\s*```\w*\n(.*)\n```\s*\Z", re.DOTALL)


def plain(source: str) -> str:
    return " ".join(source.split())


def as_code(cell: Cell) -> Cell:
    """A text cell that holds Python, as a code cell; an empty one if it does not."""
    if cell.kind == "code":
        return cell
    source = FENCED.sub(r"\1", cell.source)
    looks_like_code = re.search(r"^(def |class |import |from \S+ import |\w+ *=)", source, re.M)
    code = Cell("code", source if looks_like_code else "")
    return Cell("code", "") if code.syntax_error else code


@dataclass
class Placed:
    """A cell to run or show. `number` counts the student's cells from 1; 0 is a restored cell."""

    number: int
    cell: Cell
    home: str  # the assignment's cell that this is, or ""
    own: bool  # False if it is the assignment's text, unchanged


class Template:
    def __init__(self, cells: list[Cell], earlier: Sequence[list[Cell]] = ()) -> None:
        """`earlier` are other versions that students may have been given."""
        self.cells = cells
        self.ids = [cell.grade_id or f"cell {i + 1}" for i, cell in enumerate(cells)]
        self.by_id = dict(zip(self.ids, cells))
        self.answers = {id: c for id, c in self.by_id.items() if c.nbgrader.get("solution")}
        self.written = [id for id, cell in self.answers.items() if cell.kind != "code"]
        self.home_of = {
            name: id for id, c in self.answers.items() if c.kind == "code" for name in c.names
        }
        given = {id: cell for id, cell in self.by_id.items() if id not in self.answers}
        code = [id for id, c in given.items() if c.kind == "code" and not c.nbgrader.get("grade")]
        first = min(map(self.ids.index, self.answers), default=len(self.ids))
        self.setup = [id for id in code if self.ids.index(id) < first]
        self.later = [id for id in code if id not in self.setup]
        self.tests = [id for id, cell in given.items() if cell.kind == "code" and id not in code]
        self.fixed = {plain(cell.source): id for id, cell in given.items()}
        self._prose = {t: id for t, id in self.fixed.items() if t and given[id].kind != "code"}
        self.versions = [*earlier, cells]
        self._once_given = {
            plain(cell.source): cell.grade_id if cell.grade_id in given else ""
            for version in earlier
            for cell in version
            if not (cell.nbgrader.get("solution") and cell.grade_id in self.answers)
        }

    def was_always_there(self, id: str) -> bool:
        """False for a cell that the instructor added after some students got their copy."""
        ours = self.by_id[id]
        return all(
            any(cell.grade_id == id or cell.source == ours.source for cell in version)
            for version in self.versions
        )

    def place(self, number: int, cell: Cell) -> Placed:
        text = plain(cell.source)
        labels = [label for label in (cell.grade_id, cell.jupyter_id) if label in self.by_id]
        label = next(iter(labels), "")
        if label in self.written and cell.kind != "code" and not (text and text in self.fixed):
            return Placed(number, cell, label, own=True)
        if label and label not in self.answers and text == plain(self.by_id[label].source):
            return Placed(number, cell, label, own=False)
        if text and text in self.fixed:
            return Placed(number, cell, self.fixed[text], own=False)
        if text and text in self._once_given:
            return Placed(number, cell, self._once_given[text], own=False)
        names = [name for name in as_code(cell).names if name in self.home_of]
        starts = [id for prose, id in self._prose.items() if prose in text]
        homes = [self.home_of[name] for name in names] or labels or starts or [""]
        return Placed(number, cell, homes[0], own=True)

    def attempted(self, cells: list[Cell]) -> set[str]:
        """The functions that these cells make an attempt at."""
        return {
            name
            for cell in cells
            if plain(cell.source) not in self.fixed
            for name, attempted in as_code(cell).names.items()
            if attempted and name in self.home_of
        }

    def answered(self, cells: list[Cell]) -> int:
        """How many functions are attempted; in an assignment without any, how many cells differ."""
        if self.home_of:
            return len(self.attempted(cells))
        return len({plain(c.source) for c in cells} - {plain(c.source) for c in self.cells} - {""})

    def describes(self, cells: list[Cell]) -> bool:
        """Whether these cells could be this assignment at all, attempted or not."""
        if not self.home_of:
            return any(plain(c.source) in self.fixed for c in cells if c.source.strip())
        defined = any(self.home_of.keys() & as_code(cell).names.keys() for cell in cells)
        return defined or self.likeness(cells) > 0.5

    def likeness(self, cells: list[Cell]) -> float:
        """From 0 to 1. It tells apart assignments that share exercises."""
        theirs = _traits(cells)
        return max(len(theirs & t) / (len(theirs | t) or 1) for t in map(_traits, self.versions))


def _traits(cells: list[Cell]) -> set[str]:
    functions = {name for cell in cells for name in re.findall(r"(?m)^def \w+", cell.source)}
    return functions | {plain(cell.source) for cell in cells if cell.kind != "code"}
