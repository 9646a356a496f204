"""Reading and writing nbgrader's gradebook.

Marks go through plain SQL on nbgrader's own tables. Its objects recompute every total whenever
one is loaded, which would make a large class quadratic.
"""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from nbgrader import api
from nbgrader.api import Comment, Grade, Gradebook, Student, SubmittedAssignment, SubmittedNotebook
from sqlalchemy import bindparam, delete, func, insert, select, update

from stepahead.errors import StepAheadError
from stepahead.files import digest
from stepahead_grader.classroom.assignment import Assignment
from stepahead_grader.classroom.facts import Facts
from stepahead_grader.classroom.rubric import scale
from stepahead_grader.marking.record import Record

# Formgrader's totals leave out nbgrader's own late penalty, so ours is a task with a score below 0.
PENALTY = "stepahead_late_penalty"
BY_HAND = {
    Grade: ["manual_score", "extra_credit", "needs_manual_grade"],
    Comment: ["manual_comment"],
}


@dataclass
class Score:
    auto: float | None
    manual: float | None
    extra: float | None
    flagged: bool
    most: float

    @property
    def too_high(self) -> bool:
        """As when the cell's points were lowered after it was marked."""
        return self.manual is not None and self.manual > self.most

    @property
    def waiting(self) -> bool:
        return self.too_high or (self.auto is None and self.manual is None)

    @property
    def changed_since_marked(self) -> bool:
        """The answer has, or the points or rubric that it was marked on."""
        return self.flagged and self.manual is not None

    @property
    def needs_marking(self) -> bool:
        return self.waiting or self.changed_since_marked

    @property
    def total(self) -> float:
        earned = (self.auto or 0) if self.manual is None else min(self.manual, self.most)
        return earned + (self.extra or 0)


@dataclass
class Entry:
    """One student's row for one assignment."""

    timestamp: datetime | None = None
    extension: timedelta | None = None
    penalty: float = 0
    scores: dict[str, Score] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)


class Book:
    """The gradebook's part for one assignment, kept in step with its master."""

    def __init__(self, gradebook: Gradebook, assignment: Assignment) -> None:
        self.gradebook, self.db, self.assignment = gradebook, gradebook.db, assignment
        name = assignment.name
        row = gradebook.update_or_create_assignment(name)
        self.id, self.due = row.id, row.duedate
        kernel = json.dumps(assignment.metadata.get("kernelspec", {}))
        notebook = gradebook.update_or_create_notebook(name, name, kernelspec=kernel)
        self.notebook_id = notebook.id
        self._answers = Facts(gradebook, f"answers to {name}")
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
        self._penalty_cell = getattr(existing.pop((api.TaskCell, PENALTY), None), "id", None)
        self._flag_marks_on_another_scale(notebook)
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

    def _flag_marks_on_another_scale(self, notebook: api.Notebook) -> None:
        """A 4 of 4 is no 4 of 8, and only a person can say what it should now be."""
        cells, points = self.assignment.cells, self.assignment.points
        sources = {row.name: row.source for row in notebook.source_cells}
        for row in (*notebook.grade_cells, *notebook.task_cells):
            if row.name in points:
                was = scale(sources.get(row.name) or "", row.max_score)
                # With a rubric on one side only, the cell's points alone are compared.
                if any(
                    a != b for a, b in zip(was, scale(cells[row.name].source, points[row.name]))
                ):
                    marked = (Grade.cell_id == row.id, Grade.manual_score.is_not(None))
                    grades = update(Grade.__table__).where(*marked)
                    self.db.execute(grades.values(needs_manual_grade=True))

    def _drop(self, cell: api.BaseCell) -> None:
        for table, by_hand in [
            (Grade, func.coalesce(Grade.manual_score, Grade.extra_credit)),
            (Comment, Comment.manual_comment),
        ]:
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

    def _fill(self, table: type[Grade | Comment], notebook: str, cells: Iterable[str]) -> None:
        """Give a submitted notebook a row for each of these cells that has none."""
        present = set(self.db.scalars(select(table.cell_id).filter_by(notebook_id=notebook)))
        if new := [{"cell_id": c, "notebook_id": notebook} for c in cells if c not in present]:
            self.db.execute(insert(table.__table__), new)

    def _set(self, table: type[api.Base], row: str, **values: object) -> None:
        self.db.execute(update(table.__table__).where(table.id == row).values(values))

    def _submission(self, student: str) -> tuple[str, str]:
        self._row(Student, id=student)
        submission = self._row(SubmittedAssignment, assignment_id=self.id, student_id=student)
        notebook = self._row(
            SubmittedNotebook, notebook_id=self.notebook_id, assignment_id=submission
        )
        return submission, notebook

    def remember_answers(self, student: str, record: Record) -> None:
        """What the marker was last shown, by which a later change is known."""
        answers = {id: digest(record.answer_for(id).encode()) for id in self.graded}
        for id in self.assignment.by_hand:
            beside = record.shown_beside(id, self.assignment.template.later)
            answers[f"beside {id}"] = digest(beside.encode())
        self._answers.set(student, answers)

    def knows_answers(self, student: str) -> bool:
        return student in self._answers.known

    def save(self, student: str, record: Record, at: datetime | None) -> None:
        """Store the automatic scores in one transaction. Manual marks and comments stay."""
        before = self._answers.known.get(student, {})
        self.remember_answers(student, record)
        after = self._answers.known[student]
        submission, notebook = self._submission(student)
        self._set(SubmittedAssignment, submission, timestamp=at)
        self._fill(Comment, notebook, self.commented.values())
        self._fill(Grade, notebook, self.graded.values())
        columns = Grade.cell_id, Grade.id, Grade.manual_score, Grade.needs_manual_grade
        found = self.db.execute(select(*columns).filter_by(notebook_id=notebook))
        rows, changes = {cell: rest for cell, *rest in found}, []
        for id, cell in self.graded.items():
            row, manual, flagged = rows[cell]
            auto = record.marks[id].score if id in record.marks else None
            if id in record.unanswered:
                auto = 0.0
            changed = any(before[k] != after.get(k) for k in before.keys() & {id, f"beside {id}"})
            flagged = auto is None if manual is None else flagged or changed
            changes.append({"row": row, "auto_score": auto, "needs_manual_grade": flagged})
        if changes:
            self.db.execute(update(Grade.__table__).where(Grade.id == bindparam("row")), changes)
        self.db.commit()

    def set_times(self, student: str, **times: datetime | timedelta | None) -> None:
        """Set a submission's `timestamp` or `extension`, also before it is handed in."""
        self._set(SubmittedAssignment, self._submission(student)[0], **times)
        self.db.commit()

    def mark_by_hand(self, student: str, id: str, score: float | None, comment: str = "") -> None:
        """What typing a score and a comment into Formgrader does. The caller commits."""
        notebook = self._submission(student)[1]
        row = self._row(Grade, cell_id=self.graded[id], notebook_id=notebook)
        self._set(Grade, row, manual_score=score, needs_manual_grade=score is None)
        row = self._row(Comment, cell_id=self.commented[id], notebook_id=notebook)
        self._set(Comment, row, manual_comment=comment or None)

    def set_penalty(self, student: str, penalty: float) -> None:
        if self._penalty_cell is None:
            cell = api.TaskCell(
                name=PENALTY, notebook_id=self.notebook_id, max_score=0, cell_type="markdown"
            )
            self.db.add(cell)
            self.db.flush()
            self._penalty_cell = cell.id
        row = self._row(Grade, cell_id=self._penalty_cell, notebook_id=self._submission(student)[1])
        self._set(Grade, row, auto_score=0 - penalty, needs_manual_grade=False)
        # Format 1 kept it here, and nobody must take it off twice.
        self._set(SubmittedNotebook, self._submission(student)[1], late_submission_penalty=None)
        self.db.commit()

    def clear_automatic_scores(self, student: str) -> None:
        grades = update(Grade.__table__).where(Grade.notebook_id == self._submission(student)[1])
        self.db.execute(grades.values(auto_score=None))
        self.db.commit()

    def copy_marks(self, source: str, target: str) -> None:
        """Give `target` the manual marks, comments and extension of `source`. The caller
        commits."""
        (theirs, notebook), (submission, copy) = map(self._submission, (source, target))
        if extension := self.db.scalar(select(SubmittedAssignment.extension).filter_by(id=theirs)):
            self._set(SubmittedAssignment, submission, extension=extension)
        for table, names in BY_HAND.items():
            columns = [getattr(table, name) for name in names]
            rows = self.db.execute(select(table.cell_id, *columns).filter_by(notebook_id=notebook))
            for cell, *values in rows.all():
                if any(value is not None for value in values[:2]):
                    row = self._row(table, cell_id=cell, notebook_id=copy)
                    had = self.db.scalar(select(columns[0]).where(table.id == row))
                    if had not in (None, values[0]):
                        raise StepAheadError(
                            f"{source} and {target} both have marks for {self.assignment.name}. "
                            "Clear those that should not count in Formgrader, then run this "
                            "again."
                        )
                    self._set(table, row, **dict(zip(names, values)))
                    self._answers.set(target, self._answers.known.get(source))

    def forget(self, student: str) -> None:
        """Remove a student's rows for this assignment. The caller commits."""
        submission, notebook = self._submission(student)
        for table in BY_HAND:
            self.db.execute(delete(table.__table__).where(table.notebook_id == notebook))
        for parent, id in [(SubmittedNotebook, notebook), (SubmittedAssignment, submission)]:
            self.db.execute(delete(parent.__table__).where(parent.id == id))
        self._answers.set(student, None)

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
            if cell == self._penalty_cell:
                entries[who].penalty = -(values[0] or 0)
            else:
                id = names[cell]
                entries[who].scores[id] = Score(*values, self.assignment.points[id])  # type: ignore[call-arg]
        comments = select(submission.student_id, Comment.cell_id, Comment.manual_comment)
        for who, cell, text in self.db.execute(
            comments.where(*joined, Comment.notebook_id == notebook.id)
        ):
            if text and cell in names:
                entries[who].comments[names[cell]] = text
        return entries
