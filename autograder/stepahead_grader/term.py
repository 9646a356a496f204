"""Changes that an instructor makes during the term. Each leaves the published results current."""

from datetime import datetime, timedelta

from stepahead.errors import StepAheadError
from stepahead.terminal import say
from stepahead_grader.classroom.coursework import Coursework, working_on
from stepahead_grader.classroom.deadlines import days_late, later_by, shown
from stepahead_grader.classroom.folder import ClassFolder
from stepahead_grader.intake.assigning import assign, swap
from stepahead_grader.intake.moodle import Worksheet
from stepahead_grader.intake.roster import load_roster
from stepahead_grader.intake.settling import settle
from stepahead_grader.intake.sheet import Sheet
from stepahead_grader.intake.sheet_times import offer_to_undated
from stepahead_grader.intake.taking import directory_of
from stepahead_grader.marking.grading import regrade
from stepahead_grader.reports.results import publish
from stepahead_grader.reports.summary import warn
from stepahead_grader.sandbox.client import why_no_sandbox


def load_class(folder: ClassFolder, sheet: Sheet) -> None:
    with folder.gradebook() as gradebook:
        for remark in load_roster(gradebook, sheet):
            say(remark)
        # All first, so that no assignment lists a student whom another is about to merge away.
        begun = [Coursework(folder, gradebook, name) for name in folder.begun()]
        for work in begun if Worksheet.fits(sheet) else []:
            offer_to_undated(work)
        for remark in [remark for work in begun for remark in settle(work)]:
            say(remark)
        for work in begun:
            refresh_where_possible(work)


def refresh_where_possible(work: Coursework) -> None:
    regrade_where_possible(work)
    warn(publish(work))


def regrade_where_possible(work: Coursework) -> None:
    """Where there is no sandbox, what needs grading waits for `grade --no-sandbox`."""
    if why_no_sandbox() and not work.folder.chosen_launcher:
        for remark in settle(work):
            say(remark)
    else:
        regrade(work)


def assign_work(
    folder: ClassFolder, name: str, label: str, typed: list[str], replace: bool
) -> None:
    with working_on(folder, name) as work:
        settle(work)
        students = assign(work, label, typed, replace)
        say(f"The hand-in {label} is the work of {' and '.join(students)}.")
        refresh_where_possible(work)


def swap_work(folder: ClassFolder, name: str, one: str, other: str) -> None:
    with working_on(folder, name) as work:
        settle(work)
        say(" and ".join(swap(work, one, other)) + " now have each other's work and marks.")
        refresh_where_possible(work)


def extend(folder: ClassFolder, name: str, typed: str, days: float) -> None:
    with working_on(folder, name) as work:
        student, extension = directory_of(work).find(typed), timedelta(days=days)
        if work.book.due is None:
            raise StepAheadError(f"{name} has no due date. Set one with `stepahead release --due`.")
        work.book.set_times(student, extension=extension or None)
        say(f"For {student}, {name} is due at {shown(later_by(work.book.due, extension))}.")
        refresh_where_possible(work)


def handed_in(folder: ClassFolder, name: str, typed: str, at: datetime) -> None:
    with working_on(folder, name) as work:
        student = directory_of(work).find(typed)
        if not work.hand_ins.receipt(student):
            raise StepAheadError(f"{student} has not handed in {name}.")
        work.hand_ins.set_time(student, at)
        due, extension = work.book.due, work.book.entries(student)[student].extension
        late = days_late(at, due, extension) if due else 0
        say(f"{student} handed in {name} at {shown(at)}. Days late: {late}.")
        refresh_where_possible(work)
