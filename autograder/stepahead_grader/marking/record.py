"""What grading found out about one submission. It is kept in the autograded notebook's metadata."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from stepahead.checking.verdict import Verdict

FORMAT = 3


@dataclass
class Mark:
    """One test cell: what it earned, and why."""

    exercise: str
    score: float
    verdict: Verdict


@dataclass
class Shown:
    """A cell of the student's, or one that reports on their work, with what it put out."""

    home: str  # the assignment's cell that it is
    after: str  # the assignment's cell that it is, or follows
    kind: str
    source: str
    text: str
    figures: list[str]


@dataclass
class Record:
    marks: dict[str, Mark]
    written: dict[str, str]
    cells: list[Shown]
    notes: list[str]
    unanswered: list[str] = field(default_factory=list)  # cells that need no person to score 0
    pictures: dict[str, list[str]] = field(default_factory=dict)  # in written answers, as data URLs
    entries: dict[str, list[float]] = field(default_factory=dict)  # by exercise, for its standing
    keys: dict[str, str] = field(default_factory=dict)  # by exercise, of all that its marks rest on
    submitted: str = ""  # digest of the notebook that was graded
    graded_with: str = ""  # digest of the master, the seed and the grader's code

    def to_json(self) -> dict[str, Any]:
        return {"format": FORMAT, **asdict(self)}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Record":
        marks = {
            id: Mark(mark["exercise"], mark["score"], Verdict(**mark["verdict"]))
            for id, mark in data["marks"].items()
        }
        cells = [Shown(**cell) for cell in data["cells"]]
        fields = {name: value for name, value in data.items() if name != "format"}
        fields.update(marks=marks, cells=cells)
        return cls(**fields)

    def answer_for(self, id: str) -> str:
        """The work that a mark on this cell was given for."""
        if id in self.written:
            return "".join([self.written[id], *self.pictures.get(id, [])])
        return self.code

    def shown_beside(self, id: str, reports: list[str]) -> str:
        """What else a marker goes by: the code behind any figure that the given cells in `reports`
        drew, and, where the answer has no text cell of its own, the student's prose."""
        prose = "\n".join(cell.source for cell in self.cells if cell.kind != "code")
        return self.code * bool(self.figures_from(reports)) + prose * (id not in self.written)

    def figures_from(self, ids: list[str]) -> list[str]:
        """What these cells of the assignment drew."""
        return [figure for cell in self.cells if cell.home in ids for figure in cell.figures]

    @property
    def code(self) -> str:
        return "\n".join(cell.source for cell in self.cells if cell.kind == "code")


def read_record(autograded: Path) -> Record | None:
    """None if this notebook is missing, or was not graded by Step Ahead."""
    try:
        return Record.from_json(json.loads(autograded.read_bytes())["metadata"]["stepahead"])
    except (OSError, ValueError, KeyError, TypeError):
        return None
