"""Bring an assignment's scores up to date. Every command and button that publishes comes here."""

from pathlib import Path

from stepahead.errors import StepAheadError
from stepahead.files import remove
from stepahead.terminal import say
from stepahead_grader.classroom.coursework import Coursework, working_on
from stepahead_grader.classroom.folder import ClassFolder
from stepahead_grader.classroom.gradebook import Entry
from stepahead_grader.intake import exchange
from stepahead_grader.intake.downloads import take_download
from stepahead_grader.intake.settling import reconsider, settle
from stepahead_grader.intake.taking import directory_of
from stepahead_grader.marking.proof import prove
from stepahead_grader.marking.record import read_record
from stepahead_grader.reports.pages import points
from stepahead_grader.reports.results import publish
from stepahead_grader.reports.standing import Standing, current_record
from stepahead_grader.reports.summary import summarise, warn


def grade(
    folder: ClassFolder,
    name: str,
    path: Path | None = None,
    again: bool = False,
    student: str = "",
) -> Standing:
    """Take in `path`, or else the exchange, and grade what has no current score."""
    with working_on(folder, name) as work:
        prove(work, folder.launcher)
        remarks = settle(work)
        if path is None or path.resolve() != folder.root / "submitted":
            remarks += take_download(work, path) if path else exchange.collect(work)
            remarks += settle(work)
        chosen = [directory_of(work).find(student)] if student else work.hand_ins.students()
        if student and not work.hand_ins.receipt(chosen[0]):
            raise StepAheadError(f"{chosen[0]} has not handed in {name}.")
        for each in chosen if again else []:
            reconsider(work, each)
            why = f"A regrade did not finish. Run `stepahead grade {name}`."
            work.hand_ins.note_failure(each, why)
        graded = _grade_stale(work, chosen, remarks)
        standing = publish(work)
    summarise(work, standing, len(graded), remarks)
    if failed := {r.person.id for r in standing.results if r.status == "failed"} & {*graded}:
        raise StepAheadError(
            f"The grader failed on {len(failed)} of {len(graded)}, which have no score. That is "
            f"not the students' doing. Run `stepahead grade {name}` again."
        )
    return standing


def refresh(work: Coursework) -> Standing:
    """Publish, after regrading whatever has gone stale."""
    regrade(work)
    warn(standing := publish(work))
    return standing


def regrade(work: Coursework) -> None:
    """Grade whatever has gone stale. Only `grade` retries a failure."""
    remarks = settle(work)
    receipts = {student: work.hand_ins.receipt(student) for student in work.hand_ins.students()}
    sound = [student for student, receipt in receipts.items() if receipt and not receipt.failure]
    _grade_stale(work, sound, remarks)
    for remark in remarks:
        say(remark)


def _grade_stale(work: Coursework, students: list[str], remarks: list[str]) -> list[str]:
    """Returns those whom it tried to grade."""
    entries, store = work.book.entries(), work.hand_ins
    stale, dropped = [], dict[str, float]()  # what tests that are now gone had earned
    for student in students:
        receipt = store.receipt(student)
        if receipt and not current_record(work, student, receipt, entries[student]):
            if earlier := read_record(work.autograded(student)):
                gone = earlier.marks.keys() - work.assignment.points.keys()
                dropped[student] = sum(earlier.marks[id].score for id in gone)
                if not work.book.knows_answers(student):  # format 1 kept that in the record only
                    work.book.remember_answers(student, earlier)
                    work.gradebook.db.commit()
            if receipt.mended:
                stale.append(student)
            elif earlier:  # or Formgrader would go on showing the last hand-in's score
                work.book.clear_automatic_scores(student)
                remove(work.autograded(student).parent)
    if not stale:
        return []
    # Imported late: a command with nothing to grade does without pandas.
    from stepahead_grader.marking.storing import mark_and_store

    prove(work, work.folder.launcher)
    mark_and_store(work, stale)
    now, aside = work.book.entries(), ", before any late penalty" * bool(work.folder.penalty_rate)
    for student in stale:
        old, new = _total(entries[student]) + dropped.get(student, 0), _total(now[student])
        if old != new and any(score.auto is not None for score in entries[student].scores.values()):
            remarks.append(f"Score changed: {student}, from {points(old)} to {points(new)}{aside}")
    return stale


def _total(entry: Entry) -> float:
    return sum(score.total for score in entry.scores.values())
