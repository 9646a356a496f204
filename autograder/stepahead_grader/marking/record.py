"""What grading found out about one submission. It is kept in the autograded notebook's metadata."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from stepahead.checking.verdict import Verdict

FORMAT = 1


@dataclass
class Mark:
    """One test cell: all its points or none."""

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
        return cls(
            marks, data["written"], cells, data["notes"], data["submitted"], data["graded_with"]
        )

    def answer_for(self, id: str) -> str:
        """The work that a mark on this cell was given for."""
        if id in self.written:
            return self.written[id]
        return "\n".join(cell.source for cell in self.cells if cell.kind == "code")


def read_record(autograded: Path) -> Record | None:
    """None if this notebook is missing, or was not graded by Step Ahead."""
    try:
        return Record.from_json(json.loads(autograded.read_bytes())["metadata"]["stepahead"])
    except (OSError, ValueError, KeyError):
        return None
