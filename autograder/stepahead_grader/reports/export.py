"""Grades for a spreadsheet, or filled into an LMS's own sheet."""

from collections.abc import Collection, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from nbgrader.api import Gradebook

from stepahead.errors import StepAheadError
from stepahead.files import write_atomically
from stepahead.terminal import say
from stepahead_grader.classroom.coursework import Coursework
from stepahead_grader.classroom.deadlines import later_by
from stepahead_grader.classroom.facts import Facts
from stepahead_grader.classroom.folder import ClassFolder
from stepahead_grader.intake import canvas, moodle
from stepahead_grader.intake.sheet import Sheet
from stepahead_grader.intake.sheet_times import note_times
from stepahead_grader.marking.grading import refresh
from stepahead_grader.reports.csv_files import write_csv
from stepahead_grader.reports.lms_sheets import Cells, canvas_columns, moodle_assignment, scores_for
from stepahead_grader.reports.standing import Result, Standing
from stepahead_grader.reports.totals import Scheme

NBGRADER_COLUMNS = [
    *("assignment", "duedate", "timestamp", "student_id", "last_name", "first_name", "email"),
    *("raw_score", "late_submission_penalty", "score", "max_score"),
]
MOODLE_ADVICE = (
    'Upload this to Moodle before the feedback zip. If the zip went first, tick "Allow updating '
    'records that have been modified more recently", or Moodle skips those rows.'
)


def export(
    folder: ClassFolder,
    sheet: Sheet | None = None,
    name: str = "",
    column: str = "",
    unmarked: bool = False,
    to: Path | None = None,
    scheme: Scheme | None = None,
) -> None:
    if name and scheme and scheme != Scheme():
        raise StepAheadError("The total is of the whole term. Weights go without --assignment.")
    if sheet and scheme and scheme != Scheme():
        raise StepAheadError(
            "An LMS works out its own total. Weights and drops go without a sheet."
        )
    if to and to.exists() and (to.suffix != ".csv" or (sheet and to.samefile(sheet.path))):
        raise StepAheadError(f"{to} was left as it is. Export to a .csv file of its own.")
    with folder.gradebook() as gradebook:
        if not (names := [name] if name else folder.begun()):
            raise StepAheadError(
                "There is nothing to export: no assignment was released or graded."
            )
        if sheet is None:
            term = [refresh(Coursework(folder, gradebook, name)) for name in names]
            table = _wide_table(term, None if name else scheme or Scheme(), unmarked)
            write_csv(to := to or folder.results() / "grades.csv", table)
        else:
            cells, remarks = _fill(folder, gradebook, sheet, names, column, unmarked)
            to = to or folder.results() / f"{sheet.path.stem}_filled.csv"
            write_atomically(to, sheet.with_cells(cells))
            gradebook.db.commit()
            for remark in filter(None, [sheet.notice, *remarks]):
                say(remark)
    say(f"Wrote {to}")


def _fill(
    folder: ClassFolder,
    gradebook: Gradebook,
    sheet: Sheet,
    names: list[str],
    column: str,
    unmarked: bool,
) -> tuple[Cells, list[str]]:
    cells, remarks, advice = Cells(), list[str](), list[str]()
    if canvas.Export.fits(sheet):
        table, chosen = canvas.Export(sheet), Facts(gradebook, "canvas column")
        columns = canvas_columns(table, names, column, chosen, advice)
        students = table.students()
        places = {name: (at, table.maximum(at)) for name, at in columns.items()}
    elif moodle.Worksheet.fits(sheet):
        worksheet = moodle.Worksheet(sheet)
        name, at = moodle_assignment(worksheet, folder, names), worksheet.maximum_at
        advice += [*note_times(gradebook, worksheet, name), MOODLE_ADVICE]
        students, places = worksheet.students(), {name: (at - 1, min(worksheet.columns[at]))}
    else:
        raise StepAheadError(
            f"{sheet.path.name} is neither Canvas's gradebook export nor Moodle's grading "
            "worksheet."
        )
    for name, (at, maximum) in places.items():
        work = Coursework(folder, gradebook, name)
        theirs, said = scores_for(work, refresh(work), sheet, students, at, maximum, unmarked)
        cells, remarks = cells | theirs, remarks + said
    return cells, remarks + advice


def _wide_table(
    term: list[Standing], scheme: Scheme | None, unmarked: bool
) -> Iterator[list[object]]:
    yield [
        *("student", "name", "email"),
        *(c for s in term for c in (s.name, f"{s.name} status")),
        *(("total", "total status", "dropped") if scheme else ()),
    ]
    by_student = [{result.person.id: result for result in s.results} for s in term]
    under_way = [any(result.receipt for result in s.results) or bool(s.unmatched) for s in term]
    # The last knows the class best: an earlier one may list a student who has since been merged.
    for student, latest in by_student[-1].items():
        found = [results.get(student) for results in by_student]
        cells = [(result.score, result.status) if result else (None, "missing") for result in found]
        counted = [(s, r) for s, r, begun in zip(term, found, under_way) if begun and r]
        yield [
            *(student, latest.person.name, latest.person.email),
            *(c for pair in cells for c in pair),
            *(_total(counted, scheme, unmarked) if scheme else ()),
        ]


def _total(found: list[tuple[Standing, Result]], scheme: Scheme, unmarked: bool) -> list[object]:
    """Missing work counts as 0 once it is due. While a score is in doubt, there is no total."""
    scores, doubts, now = {}, [], datetime.now(UTC).replace(tzinfo=None)
    for standing, result in found:
        due = standing.due and later_by(standing.due, result.entry.extension or timedelta())
        is_missing = result.status == "missing"
        if scheme.weights.get(standing.name) == 0 or (is_missing and due and now < due):
            continue
        if is_missing and standing.unmatched:
            doubts.append(f"{standing.name} has work of no known student")
        elif result.status in ("unreadable", "failed") or (
            result.status == "needs_review" and not unmarked
        ):
            doubts.append(f"{standing.name} is {result.status}")
        scores[standing.name] = result.score or 0, result.max_score
    total, dropped = (None, []) if doubts else scheme.total(scores)
    counted = f"percent of {len(scores) - len(dropped)} counted" if scores else "nothing counts yet"
    return [total, "; ".join(doubts) or counted, "; ".join(dropped)]


def export_long(
    folder: ClassFolder, to: Path, students: Collection[str], names: Collection[str]
) -> None:
    """The table of `nbgrader export`, with a status. Ungraded work has no score, and not 0."""
    rows: list[list[object]] = [[*NBGRADER_COLUMNS, "status"]]
    with folder.gradebook() as gradebook:
        for name in sorted(names) or folder.begun():
            work = Coursework(folder, gradebook, name)
            for r in refresh(work).results:
                if not students or r.person.id in students:
                    who = (r.person.id, r.person.last_name, r.person.first_name, r.person.email)
                    scores = (r.raw_score, r.penalty, r.score, r.max_score)
                    rows.append([name, work.book.due, r.handed_in, *who, *scores, r.status])
    write_csv(to, rows)
