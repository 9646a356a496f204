"""The students in the gradebook."""

from dataclasses import dataclass

from nbgrader.api import Gradebook, Student, SubmittedAssignment
from sqlalchemy import delete, insert, select, update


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


def enrol(gradebook: Gradebook, person: Person) -> None:
    """Add this student, or fill in what is now known about them. The caller commits."""
    # Formgrader puts names into its pages as they are.
    values = {k: v.replace("<", "").replace(">", "") for k, v in vars(person).items() if v}
    table, db, values["id"] = Student.__table__, gradebook.db, person.id
    if not db.execute(update(table).where(Student.id == person.id).values(values)).rowcount:
        db.execute(insert(table).values(values))


def drop_if_idle(gradebook: Gradebook, student: str) -> bool:
    """Remove a student who has no work, mark or extension. The caller commits."""
    entries = select(SubmittedAssignment.id).where(SubmittedAssignment.student_id == student)
    if idle := gradebook.db.scalar(entries) is None:
        gradebook.db.execute(delete(Student.__table__).where(Student.id == student))
    return idle
