"""Dates during the term: due dates, extensions and the times of hand-ins."""

from datetime import UTC, datetime, time, timedelta

from stepahead.errors import StepAheadError, unknown_name
from stepahead.files import write_atomically
from stepahead.terminal import say
from stepahead_grader.classroom.folder import ClassFolder
from stepahead_grader.classroom.gradebook import Book, people
from stepahead_grader.classroom.hand_ins import TIMESTAMP
from stepahead_grader.commands.grade import working_on
from stepahead_grader.reports.results import publish_results


def parse_time(text: str) -> datetime:
    """In UTC without a zone, as nbgrader stores it. A bare date means the end of that day."""
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        raise StepAheadError(
            f'{text!r} is not a time. Write "2027-03-01 17:00" for this computer\'s time zone, or '
            '"2027-03-01 17:00-05:00" for another.'
        ) from None
    if len(text.strip()) <= len("2027-03-01"):
        moment = datetime.combine(moment, time(23, 59, 59))
    return moment.astimezone(UTC).replace(tzinfo=None)


def _require_student(book: Book, student: str) -> None:
    if student not in (known := people(book.gradebook)):
        if not known:
            raise StepAheadError(
                "The class has no students yet. Load them with `stepahead roster`."
            )
        raise unknown_name("student", student, known)


def extend(folder: ClassFolder, name: str, student: str, days: float) -> None:
    with working_on(folder, name) as (intake, book):
        _require_student(book, student)
        if book.due is None:
            raise StepAheadError(f"{name} has no due date. Set one with `stepahead release --due`.")
        book.set_times(student, extension=(extension := timedelta(days=days)) or None)
        publish_results(intake, book)
    say(f"For {student}, {name} is due at {book.due + extension:%Y-%m-%d %H:%M} UTC.")


def handed_in(folder: ClassFolder, name: str, student: str, at: datetime) -> None:
    with working_on(folder, name) as (intake, book):
        _require_student(book, student)
        if not intake.receipt(student):
            raise StepAheadError(f"{student} has not handed in {name}.")
        write_atomically(intake.submitted(student) / TIMESTAMP, f"{at} UTC")
        book.set_times(student, timestamp=at)
        results = publish_results(intake, book)
    days = next(result.days_late for result in results if result.person.id == student)
    say(f"{student} handed in {name} at {at:%Y-%m-%d %H:%M} UTC. Days late: {days}.")
