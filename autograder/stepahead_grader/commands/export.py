"""`stepahead export`: grades for a spreadsheet, or filled into an LMS's own sheet."""

from collections.abc import Iterator
from pathlib import Path

from stepahead.errors import StepAheadError
from stepahead.terminal import say
from stepahead_grader.classroom.folder import ClassFolder
from stepahead_grader.commands.grade import working_on
from stepahead_grader.reports.csv_files import read_csv, write_csv
from stepahead_grader.reports.lms_sheets import fill_canvas, fill_moodle, is_canvas, is_moodle
from stepahead_grader.reports.results import publish_results
from stepahead_grader.reports.standing import Result


def term_results(folder: ClassFolder, only: set[str]) -> dict[str, list[Result]]:
    """Fresh results of the named assignments, or of all that were released or handed in."""
    begun = [
        name
        for name in folder.assignment_names()
        if (folder.root / "release" / name).exists() or folder.students_in("submitted", name)
    ]
    found = {}
    for name in sorted(only) or begun:
        with working_on(folder, name) as (intake, book):
            found[name] = publish_results(intake, book)
    return found


def export(
    folder: ClassFolder, sheet: Path | None, name: str, column: str, unmarked: bool, to: Path | None
) -> None:
    term = term_results(folder, {name} if name else set())
    if not term:
        raise StepAheadError("There is nothing to export: no assignment was released or graded.")
    if to and to.exists() and (to.suffix != ".csv" or (sheet and to.samefile(sheet))):
        raise StepAheadError(f"{to} was left as it is. Export to a .csv file of its own.")
    if sheet is None:
        write_csv(to := to or folder.results() / "grades.csv", _wide_table(term))
    else:
        rows, separator = read_csv(sheet)
        if is_canvas(rows):
            remarks = fill_canvas(rows, term, column, unmarked)
        elif is_moodle(rows):
            remarks = fill_moodle(rows, term, unmarked)
        else:
            raise StepAheadError(
                f"{sheet.name} is neither Canvas's gradebook export nor Moodle's grading worksheet."
            )
        write_csv(to := to or folder.results() / f"{sheet.stem}_filled.csv", rows, separator)
        for remark in remarks:
            say(remark)
    say(f"Wrote {to}")


def _wide_table(term: dict[str, list[Result]]) -> Iterator[list[object]]:
    yield ["student", "name", "email", *(c for name in term for c in (name, f"{name} status"))]
    by_student = [{result.person.id: result for result in results} for results in term.values()]
    for student in sorted({student for results in by_student for student in results}):
        found = [results.get(student) for results in by_student]
        person = next(result.person for result in found if result)
        cells = [(result.score, result.status) if result else (None, "missing") for result in found]
        yield [student, person.name, person.email, *(cell for pair in cells for cell in pair)]


def long_table(folder: ClassFolder, students: set[str], names: set[str]) -> Iterator[list[object]]:
    """The table of `nbgrader export`."""
    term = term_results(folder, names)
    with folder.gradebook() as gradebook:
        due = {name: gradebook.find_assignment(name).duedate for name in term}
    yield [
        *("assignment", "duedate", "timestamp", "student_id", "last_name", "first_name", "email"),
        *("raw_score", "late_submission_penalty", "score", "max_score", "status"),
    ]
    for name, results in term.items():
        for r in results:
            if not students or r.person.id in students:
                who = (r.person.id, r.person.last_name, r.person.first_name, r.person.email)
                scores = (r.raw_score, r.penalty, r.score, r.max_score)
                yield [name, due[name], r.entry.timestamp, *who, *scores, r.status]
