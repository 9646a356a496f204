"""Handing an assignment out, and taking it back."""

import ast
from datetime import datetime

from stepahead.errors import StepAheadError
from stepahead.files import mirror, remove, write_atomically
from stepahead.resources import CHECKS_SUFFIX
from stepahead.running.launcher import PlainLauncher
from stepahead.terminal import say
from stepahead_grader.classroom.assignment import Assignment, require_usable_name
from stepahead_grader.classroom.course_files import has_newer_master
from stepahead_grader.classroom.coursework import Coursework, working_on
from stepahead_grader.classroom.deadlines import shown
from stepahead_grader.classroom.folder import ClassFolder
from stepahead_grader.classroom.support_files import require_no_secret
from stepahead_grader.intake import exchange
from stepahead_grader.marking.proof import prove
from stepahead_grader.releasing.gradescope_zip import gradescope_zip
from stepahead_grader.releasing.lessons import student_lessons
from stepahead_grader.releasing.sealing import seal_assignment
from stepahead_grader.releasing.weekly_zip import weekly_zip
from stepahead_grader.releasing.wheel import student_wheel
from stepahead_grader.sandbox.client import why_no_sandbox
from stepahead_grader.term import refresh_where_possible


def release(
    folder: ClassFolder,
    name: str,
    due: datetime | None = None,
    draft: bool = False,
    gradescope: bool = False,
) -> None:
    """Everything is built and proved before anything is replaced."""
    with working_on(folder, name) as work:
        require_usable_name(name)
        _require_no_loose_answer(work.assignment)
        # The master is the instructor's own code, so it can be proved where there is no sandbox.
        prove(work, PlainLauncher() if why_no_sandbox() else folder.launcher)
        assignment, out = work.assignment, folder.root / "release"
        files = {file: path.read_bytes() for file, path in assignment.files.sent.items()}
        for file, content in files.items():
            require_no_secret(content, f"solutions/{name}/{file}")
        files |= {
            f"{name}.ipynb": assignment.blank_file,
            f"{name}{CHECKS_SUFFIX}": seal_assignment(assignment),
        }
        lessons, (wheel_name, wheel) = student_lessons(folder), student_wheel()
        posted = weekly_zip(name, files, lessons, (wheel_name, wheel))
        autograder = gradescope_zip(work, (wheel_name, wheel)) if gradescope else b""
        deadline = work.book.due  # opening the book also tells Formgrader the assignment's cells
        mirror(out / name, files)
        if due:
            work.gradebook.update_or_create_assignment(name, duedate=(deadline := due))
        if draft:
            write_atomically(archive := out / "drafts" / f"{name}.zip", posted)
            say(
                f"{name} is proved, and students were given nothing. To try it as they will: "
                f"{archive}"
            )
        else:
            write_atomically(archive := out / f"{name}.zip", posted)
            remove(out / "drafts" / f"{name}.zip")
            mirror(out / "wheels", {wheel_name: wheel})
            say(f"To post for students: {archive}")
            if exchange.AVAILABLE:
                exchange.publish(folder, name, files, lessons)
                who = "Only you" if folder.exchange.is_relative_to(folder.root) else "Students"
                say(f"{who} can fetch {name} from the exchange at {folder.exchange}")
        for_gradescope = archive.with_name(f"{name}_gradescope.zip")
        if autograder:
            write_atomically(for_gradescope, autograder)
            automatic = sum(assignment.points[id] for id in assignment.tests)
            say(
                f"For Gradescope alone, since it holds the answers and the seed: {for_gradescope}\n"
                f"Set its autograder points to {automatic:g}."
            )
        elif for_gradescope.exists():
            say(f"{for_gradescope.name} is of an earlier release. --gradescope writes it anew.")
        if due and work.hand_ins.students():
            refresh_where_possible(Coursework(folder, work.gradebook, name))
    if deadline:
        say(f"Due at {shown(deadline)}.")
    for words, names in [
        ("Files that go with it", assignment.files.sent),
        ("Not sent, since only hidden tests use them", assignment.files.for_tests),
        ("Not sent, since the students' notebook does not name them", assignment.files.kept_back),
    ]:
        if names:
            say(f"{words}: {', '.join(names)}")
    if has_newer_master(folder.root, name):
        say(f"Step Ahead has a newer {name} than this class's. See `stepahead update`.")


def _require_no_loose_answer(assignment: Assignment) -> None:
    """A copy of an answer that was tried out in another cell has no markers to hide it."""
    for id, cell in assignment.template.by_id.items():
        if cell.kind == "code" and id not in assignment.template.answers:
            defined = {s.name for s in cell.statements if isinstance(s, ast.FunctionDef)}
            if twice := sorted(defined & set(assignment.suite.functions)):
                raise StepAheadError(
                    f"In {assignment.path.name}, students would see a definition of {twice[0]} "
                    f"outside its answer cell, in {id}. Delete that one, or rename it."
                )


def withdraw(folder: ClassFolder, name: str) -> None:
    with folder.gradebook():
        if name not in [path.name for path in folder.outbound("").glob("*")]:
            folder.master(name)  # a mistyped name gets its own message
            raise StepAheadError(f"{name} is not in the exchange.")
        remove(folder.outbound(name))
    say(
        f"{name} can no longer be fetched or submitted through the exchange. Copies that students "
        "have, and what they handed in, stay."
    )
