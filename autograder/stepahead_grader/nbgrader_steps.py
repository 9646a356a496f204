"""nbgrader's steps, as calls of what Step Ahead's own commands call."""

from fnmatch import fnmatchcase
from pathlib import Path

from stepahead.errors import StepAheadError
from stepahead.terminal import say
from stepahead_grader.classroom.coursework import working_on
from stepahead_grader.classroom.folder import ClassFolder
from stepahead_grader.intake import exchange
from stepahead_grader.intake.settling import settle
from stepahead_grader.marking.grading import grade, refresh
from stepahead_grader.releasing.release import release
from stepahead_grader.reports.export import export_long
from stepahead_grader.reports.results import publish
from stepahead_grader.reports.returning import return_feedback
from stepahead_grader.reports.summary import warn_of_strangers


def take_step(
    folder: ClassFolder,
    step: str,
    names: list[str],
    students: list[str],
    force: bool = False,
    to: Path = Path("grades.csv"),
) -> None:
    if step == "export":
        return export_long(folder, to, students, names)
    student = next(iter(students), "")
    pool = folder.assignment_names() if step.endswith("_assignment") else folder.begun()
    for name in [name for name in pool if fnmatchcase(name, names[0])] or names:
        match step:
            case "generate_assignment" | "release_assignment":
                release(folder, name, draft=step == "generate_assignment")
            case "collect":
                _collect(folder, name, student)
            case "autograde":
                _autograde(folder, name, student, force)
            case "generate_feedback":
                with working_on(folder, name) as work:
                    refresh(work)
                say(f"Feedback is in feedback/, and the class report in {folder.results(name)}")
            case "release_feedback":
                return_feedback(folder, name, student)
    return None


def _collect(folder: ClassFolder, name: str, student: str) -> None:
    with working_on(folder, name) as work:
        for remark in settle(work) + exchange.collect(work, student):
            say(remark)
        warn_of_strangers(publish(work))  # a resubmission's earlier score is no longer current
        say(f"Hand-ins of {name}: {len(work.hand_ins.students())}")


def _autograde(folder: ClassFolder, name: str, student: str, force: bool) -> None:
    results = grade(folder, name, folder.root / "submitted", force, student).results
    if unreadable := [
        r for r in results if r.status == "unreadable" and student in ("", r.person.id)
    ]:
        raise StepAheadError(
            " ".join(f"{r.person.id} has no score. {r.reason}" for r in unreadable)
        )
