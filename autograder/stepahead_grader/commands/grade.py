"""`stepahead grade`, from the files to the summary on the terminal."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from stepahead.running.launcher import Launcher
from stepahead.terminal import say, show_table
from stepahead_grader.classroom.assignment import Assignment
from stepahead_grader.classroom.folder import ClassFolder
from stepahead_grader.classroom.gradebook import Book
from stepahead_grader.classroom.hand_ins import Intake
from stepahead_grader.intake import exchange
from stepahead_grader.intake.downloads import take_download
from stepahead_grader.marking.pool import Batch
from stepahead_grader.reports.pages import points
from stepahead_grader.reports.results import attention, publish_results
from stepahead_grader.reports.standing import Result

MOST_ROWS = 40


@contextmanager
def working_on(folder: ClassFolder, name: str) -> Iterator[tuple[Intake, Book]]:
    """An assignment's submissions and gradebook, with the class folder to ourselves."""
    assignment = Assignment.load(folder.master(name))
    with folder.locked(), folder.gradebook() as gradebook:
        yield Intake(folder, assignment), Book(gradebook, assignment)


def grade(folder: ClassFolder, name: str, path: Path | None, launcher: Launcher) -> list[Result]:
    with working_on(folder, name) as (intake, book):
        before = {
            student: sum(score.total for score in entry.scores.values())
            for student, entry in book.entries().items()
            if any(score.auto is not None for score in entry.scores.values())
        }
        for student in folder.students_in("submitted", name):
            intake.mend_in_place(student)
        if path and path.resolve() == folder.root / "submitted":
            remarks = []
        else:
            remarks = (
                take_download(path, intake, book.gradebook) if path else exchange.collect(intake)
            )
        batch = Batch(intake, book)
        pending = batch.pending()
        failures = batch.grade(pending, launcher) if pending else {}
        results = publish_results(intake, book, failures)
    if not results:
        say(f"Nothing has come in through the exchange. For files: stepahead grade {name} PATH")
    _summarise(results, len(pending), before)
    for remark in remarks:
        say(remark)
    say(f"Results and the class report: {folder.results(name)}")
    say(f"Feedback: {folder.folder('feedback', 'STUDENT', name) / name}.html")
    return results


def _summarise(results: list[Result], graded_now: int, before: dict[str, float]) -> None:
    if 0 < len(results) <= MOST_ROWS:
        rows = [(r.person.id, r.status, _out_of(r), _faults(r)) for r in results]
        show_table(["student", "status", "score", "not passed"], rows)
    statuses = Counter(result.status for result in results)
    if statuses:
        counts = ", ".join(f"{count} {status}" for status, count in statuses.items())
        say(f"\n{counts}. Graded in this run: {graded_now}.")
    for result in results:
        old, new = before.get(result.person.id), result.raw_score
        if old is not None and new is not None and old != new:
            say(f"Score changed: {result.person.id}, from {points(old)} to {points(new)}")
    for why, found in attention(results).items():
        if not found[0][1]:
            names = ", ".join(student for student, _ in found[:MOST_ROWS])
            say(f"{why}: {names}{', and more' * (len(found) > MOST_ROWS)}")
            continue
        for student, text in found[:MOST_ROWS]:
            say(f"{why}: {student}. {text}")


def _out_of(result: Result) -> str:
    return "" if result.score is None else f"{points(result.score)}/{points(result.max_score)}"


def _faults(result: Result) -> str:
    return "\n".join(
        f"{row.exercise}: {row.outcome}"
        + (f" ({' or '.join(row.mistakes)})" if row.mistakes else "")
        for row in result.exercises
        if row.outcome != "passed"
    )
