"""Where each student stands on an assignment, from the gradebook and the graded notebooks."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Literal

from stepahead.checking.verdict import Outcome
from stepahead_grader.classroom.gradebook import Book, Entry, Person, people
from stepahead_grader.classroom.hand_ins import Intake, Receipt
from stepahead_grader.marking.record import Record, read_record

Status = Literal["graded", "needs_review", "unreadable", "missing", "failed"]


@dataclass
class ExerciseResult:
    exercise: str
    outcome: Outcome = "passed"
    mistakes: dict[str, str] = field(default_factory=dict)
    score: float = 0
    max_score: float = 0


@dataclass
class Result:
    person: Person
    status: Status
    max_score: float
    entry: Entry
    receipt: Receipt | None = None
    reason: str = ""
    notes: list[str] = field(default_factory=list)
    exercises: list[ExerciseResult] = field(default_factory=list)
    raw_score: float | None = None
    days_late: int = 0
    penalty: float = 0
    changed_since_marked: bool = False

    @property
    def score(self) -> float | None:
        """None, never 0, for work that was not graded."""
        return None if self.raw_score is None else self.raw_score - self.penalty


def each_result(
    intake: Intake, book: Book, only: str | None = None
) -> Iterator[tuple[Result, Record | None]]:
    """One student at a time, since a record can hold figures."""
    folder, name, entries = intake.folder, intake.name, book.entries(only)
    known = people(book.gradebook)
    students = [only] if only else sorted({*known, *folder.students_in("submitted", name)})
    for student in students:
        receipt = intake.receipt(student)
        record = read_record(folder.folder("autograded", student, name) / f"{name}.ipynb")
        most = sum(intake.assignment.points.values())
        result = Result(
            known.get(student, Person(student)), "failed", most, entries[student], receipt
        )
        if not intake.submitted(student).exists():
            result.status = "missing"
        elif receipt and receipt.problem:
            result.status, result.reason = "unreadable", receipt.problem
        elif record and receipt and _is_current(record, receipt, result.entry, intake):
            _score(result, record, intake, book)
            yield result, record
            continue
        else:
            result.reason = f"Not graded yet. Run `stepahead grade {name}`."
        yield result, None


def _is_current(record: Record, receipt: Receipt, entry: Entry, intake: Intake) -> bool:
    return (
        record.submitted == receipt.mended
        and record.marks.keys() == intake.assignment.tests.keys()
        and entry.scores.keys() == intake.assignment.points.keys()
        and all(entry.scores[id].auto is not None for id in record.marks)
    )


def _score(result: Result, record: Record, intake: Intake, book: Book) -> None:
    scores = result.entry.scores
    unmarked = any(score.auto is None and score.manual is None for score in scores.values())
    result.status, result.notes = "needs_review" if unmarked else "graded", record.notes
    result.changed_since_marked = any(s.flagged and s.manual is not None for s in scores.values())
    result.raw_score = sum(score.total for score in scores.values())
    result.days_late = _days_late(result, book)
    rate = intake.folder.config.LatePenalty.get("percent_per_day", 0) / 100
    result.penalty = max(0, min(result.raw_score, result.days_late * rate * result.max_score))
    exercises: dict[str, ExerciseResult] = {}
    for id, points in intake.assignment.points.items():
        if mark := record.marks.get(id):
            row = exercises.setdefault(mark.exercise, ExerciseResult(mark.exercise))
            row.score, row.max_score = row.score + scores[id].total, row.max_score + points
            row.mistakes |= mark.verdict.mistakes
            if row.outcome == "passed" or mark.verdict.outcome == "lookahead":
                row.outcome = mark.verdict.outcome
    result.exercises = list(exercises.values())


def _days_late(result: Result, book: Book) -> int:
    entry = result.entry
    if entry.timestamp and book.due:
        late = entry.timestamp - book.due - (entry.extension or timedelta())
        return max(0, math.ceil(late / timedelta(days=1)))
    # Canvas says only that it was late, so the least that this can mean is charged.
    return int(bool(result.receipt and result.receipt.late and not entry.extension))
