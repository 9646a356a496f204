"""Reading and writing nbgrader's gradebook.

Marks go through plain SQL on nbgrader's own tables. Its objects recompute every total whenever
one is loaded, which would make a large class quadratic.
"""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from nbgrader import api
from nbgrader.api import Comment, Grade, Gradebook, Student, SubmittedAssignment, SubmittedNotebook
from sqlalchemy import delete, insert, select, update

from stepahead.errors import StepAheadError
from stepahead_grader.classroom.assignment import Assignment
from stepahead_grader.marking.record import Record


@dataclass
class Score:
    auto: float | None
    manual: float | None
    extra: float | None
    flagged: bool

    @property
    def total(self) -> float:
        return (self.manual if self.manual is not None else self.auto or 0) + (self.extra or 0)


@dataclass
class Entry:
    """One student's row for one assignment."""

    timestamp: datetime | None = None
    extension: timedelta | None = None
    scores: dict[str, Score] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)


class Book:
    """The gradebook's part for one assignment, kept in step with its master."""

    def __init__(self, gradebook: Gradebook, assignment: Assignment) -> None:
        self.gradebook, self.db, self.assignment = gradebook, gradebook.db, assignment
        name = assignment.name
        row = gradebook.update_or_create_assignment(name)
        self.id, self.due = row.id, row.duedate
        kernel = json.dumps(assignment.master.metadata.get("kernelspec", {}))
        notebook = gradebook.update_or_create_notebook(name, name, kernelspec=kernel)
        self.notebook_id = notebook.id
        self._follow_master(notebook)

    def _follow_master(self, notebook: api.Notebook) -> None:
        """Add, change and drop cells. nbgrader refuses to once there are submissions."""
        cells, points = self.assignment.cells, self.assignment.points
        wanted: dict[tuple[type, str], dict[str, object]] = {}
        for id, cell in cells.items():
            marks, kind = cell.nbgrader, {"cell_type": cell.kind}
            if id in points:
                table = api.TaskCell if marks.get("task") else api.GradeCell
                wanted[table, id] = {"max_score": points[id], **kind}
            if marks.get("solution"):
                wanted[api.SolutionCell, id] = {}
            if marks:
                locked = not marks.get("solution")
                wanted[api.SourceCell, id] = {"source": cell.source, "locked": locked, **kind}
        rows = [*notebook.grade_cells, *notebook.task_cells, *notebook.solution_cells]
        existing = {(type(row), row.name): row for row in (*rows, *notebook.source_cells)}
        for key in existing.keys() - wanted.keys():
            self._drop(existing.pop(key))
        for (table, id), values in wanted.items():
            if (table, id) not in existing:
                existing[table, id] = table(name=id, notebook_id=self.notebook_id)
                self.db.add(existing[table, id])
            for column, value in values.items():
                setattr(existing[table, id], column, value)
        self.db.flush()

        def ids(*tables: type) -> dict[str, str]:
            return {id: row.id for (table, id), row in existing.items() if table in tables}

        self.graded = ids(api.GradeCell, api.TaskCell)
        self.commented = ids(api.SolutionCell, api.TaskCell)
        self.db.commit()

    def _drop(self, cell: api.BaseCell) -> None:
        for table, by_hand in [(Grade, Grade.manual_score), (Comment, Comment.manual_comment)]:
            if self.db.scalar(
                select(table.id).where(table.cell_id == cell.id, by_hand.is_not(None))
            ):
                message = (
                    f"The master no longer has the cell {cell.name}, which holds manual marks or "
                    "comments. Put it back, or give its ID to the cell that replaces it."
                )
                self.db.rollback()
                raise StepAheadError(message)
            self.db.execute(delete(table.__table__).where(table.cell_id == cell.id))
        self.db.delete(cell)

    def _row(self, table: type[api.Base], **key: str) -> str:
        """The id of the row with these values, which is added if it is new."""
        found = self.db.scalar(select(table.id).filter_by(**key))
        if found is None:
            found = key.get("id") or api.new_uuid()
            self.db.execute(insert(table.__table__).values({"id": found, **key}))
        return found

    def _set(self, table: type[api.Base], row: str, **values: object) -> None:
        self.db.execute(update(table.__table__).where(table.id == row).values(values))

    def _submission(self, student: str) -> tuple[str, str]:
        self._row(Student, id=student)
        submission = self._row(SubmittedAssignment, assignment_id=self.id, student_id=student)
        notebook = self._row(
            SubmittedNotebook, notebook_id=self.notebook_id, assignment_id=submission
        )
        return submission, notebook

    def save(
        self, student: str, record: Record, earlier: Record | None, at: datetime | None
    ) -> None:
        """Store the automatic scores in one transaction. Manual marks and comments stay."""
        submission, notebook = self._submission(student)
        self._set(SubmittedAssignment, submission, timestamp=at)
        for cell in self.commented.values():
            self._row(Comment, cell_id=cell, notebook_id=notebook)
        for id, cell in self.graded.items():
            row = self._row(Grade, cell_id=cell, notebook_id=notebook)
            by_hand = select(Grade.manual_score, Grade.needs_manual_grade).where(Grade.id == row)
            manual, flagged = self.db.execute(by_hand).one()
            auto = record.marks[id].score if id in record.marks else None
            if record.written.get(id) == "":
                auto = 0.0
            changed = earlier is not None and earlier.answer_for(id) != record.answer_for(id)
            flagged = auto is None if manual is None else flagged or changed
            self._set(Grade, row, auto_score=auto, needs_manual_grade=flagged)
        self.db.commit()

    def set_times(self, student: str, **times: datetime | timedelta | None) -> None:
        """Set a submission's `timestamp` or `extension`, also before it is handed in."""
        self._set(SubmittedAssignment, self._submission(student)[0], **times)
        self.db.commit()

    def mark_by_hand(self, student: str, id: str, score: float) -> None:
        """What typing a score into Formgrader does."""
        row = self._row(Grade, cell_id=self.graded[id], notebook_id=self._submission(student)[1])
        self._set(Grade, row, manual_score=score, needs_manual_grade=False)
        self.db.commit()

    def set_penalties(self, penalties: dict[str, float]) -> None:
        for student, penalty in penalties.items():
            notebook = self._submission(student)[1]
            self._set(SubmittedNotebook, notebook, late_submission_penalty=penalty or None)
        self.db.commit()

    def entries(self, student: str | None = None) -> dict[str, Entry]:
        """Every student's entry, or one student's."""
        submission, notebook = SubmittedAssignment, SubmittedNotebook
        chosen = [submission.assignment_id == self.id]
        chosen += [submission.student_id == student] if student else []
        joined = [*chosen, notebook.assignment_id == submission.id]
        names = {cell: id for cells in (self.graded, self.commented) for id, cell in cells.items()}
        entries: dict[str, Entry] = defaultdict(Entry)
        times = select(submission.student_id, submission.timestamp, submission.extension)
        for who, timestamp, extension in self.db.execute(times.where(*chosen)):
            entries[who] = Entry(timestamp, extension)
        columns = (
            Grade.auto_score,
            Grade.manual_score,
            Grade.extra_credit,
            Grade.needs_manual_grade,
        )
        grades = select(submission.student_id, Grade.cell_id, *columns)
        for who, cell, *values in self.db.execute(
            grades.where(*joined, Grade.notebook_id == notebook.id)
        ):
            entries[who].scores[names[cell]] = Score(*values)
        comments = select(submission.student_id, Comment.cell_id, Comment.manual_comment)
        for who, cell, text in self.db.execute(
            comments.where(*joined, Comment.notebook_id == notebook.id)
        ):
            if text:
                entries[who].comments[names[cell]] = text
        return entries


@dataclass
class Person:
    id: str
    first_name: str | None = None
    last_name: str | None = None
    email: str | None = None
    lms_user_id: str | None = None

    @property
    def name(self) -> str:
        return " ".join(filter(None, [self.first_name, self.last_name]))


def people(gradebook: Gradebook) -> dict[str, Person]:
    columns = [getattr(Student, name) for name in Person.__annotations__]
    return {
        row[0]: Person(*row) for row in gradebook.db.execute(select(*columns).order_by(Student.id))
    }


def enrol(gradebook: Gradebook, persons: list[Person]) -> None:
    """Add these students, or fill in what is now known about them."""
    known, table = set(people(gradebook)), Student.__table__
    for person in persons:
        # Formgrader puts names into its pages as they are.
        values = {k: v.replace("<", "").replace(">", "") for k, v in vars(person).items() if v}
        values["id"] = person.id
        change = (
            update(table).where(Student.id == person.id) if person.id in known else insert(table)
        )
        gradebook.db.execute(change.values(values))
        known.add(person.id)
    gradebook.db.commit()
