"""Write what follows from the grades: feedback pages, the results files and the class report."""

from collections import Counter
from statistics import median

from stepahead.checking.exercise import exercise_files, find_exercise
from stepahead.files import write_atomically
from stepahead_grader.classroom.assignment import Assignment
from stepahead_grader.classroom.gradebook import Book
from stepahead_grader.classroom.hand_ins import Intake
from stepahead_grader.marking.record import Record
from stepahead_grader.reports.csv_files import write_csv
from stepahead_grader.reports.pages import PAGES
from stepahead_grader.reports.standing import Result, each_result

BINS = 10
MISTAKES_LISTED = 8


def feedback_page(assignment: Assignment, result: Result, record: Record | None) -> str:
    return PAGES.get_template("feedback.html").render(
        assignment=assignment, result=result, record=record
    )


def publish_results(
    intake: Intake, book: Book, failures: dict[str, str] | None = None
) -> list[Result]:
    """Bring every page and file of an assignment up to date with the gradebook."""
    folder, name, results = intake.folder, intake.name, []
    for result, record in each_result(intake, book):
        student = result.person.id
        if failures and student in failures:
            result = Result(result.person, "failed", result.max_score, result.entry, result.receipt)
            result.reason = f"The grader failed: {failures[student]}"
        page = folder.folder("feedback", student, name) / f"{name}.html"
        if result.status in ("missing", "failed"):
            page.unlink(missing_ok=True)
        else:
            write_atomically(page, feedback_page(intake.assignment, result, record))
        results.append(result)
    book.set_penalties({r.person.id: r.penalty for r in results if r.score is not None})
    write_csv(
        folder.results(name) / "grades.csv",
        [
            ["student", "status", "score", "max_score", "name", "days_late", "penalty", "notes"],
            *(
                [r.person.id, r.status, r.score, r.max_score, r.person.name, r.days_late, r.penalty]
                + [" ".join([r.reason, *r.notes]).strip()]
                for r in results
            ),
        ],
    )
    write_csv(
        folder.results(name) / "exercises.csv",
        [
            ["student", "exercise", "outcome", "mistake", "score", "max_score"],
            *(
                [r.person.id, e.exercise, e.outcome, "; ".join(e.mistakes), e.score, e.max_score]
                for r in results
                for e in r.exercises
            ),
        ],
    )
    write_atomically(folder.results(name) / "report.html", _report(name, results))
    return results


def attention(results: list[Result]) -> dict[str, list[tuple[str, str]]]:
    """Who the instructor should look at, by the reason."""
    groups = {
        "Unreadable": [(r, r.reason) for r in results if r.status == "unreadable"],
        "Not graded": [(r, r.reason) for r in results if r.status == "failed"],
        "Changed after you marked it": [(r, "") for r in results if r.changed_since_marked],
        "Missing": [(r, "") for r in results if r.status == "missing"],
        "Late": [
            (r, f"{r.days_late} day{'s' * (r.days_late > 1)}") for r in results if r.days_late
        ],
        "Awaiting marks": [(r, "") for r in results if r.status == "needs_review"],
        "Repaired": [(r, " ".join(r.notes)) for r in results if r.notes],
    }
    return {
        why: [(r.person.id, text) for r, text in found] for why, found in groups.items() if found
    }


def _report(name: str, results: list[Result]) -> str:
    scores = [result.score for result in results if result.score is not None]
    most = max((result.max_score for result in results), default=0) or 1
    bins = Counter(min(int(score * BINS / most), BINS - 1) for score in scores)
    rows = [exercise for result in results for exercise in result.exercises]
    outcomes: dict[str, Counter[str]] = {row.exercise: Counter() for row in rows}
    for row in rows:
        outcomes[row.exercise][row.outcome] += 1
    mistakes = Counter((row.exercise, tuple(row.mistakes)) for row in rows if row.mistakes)
    explained = {(row.exercise, tuple(row.mistakes)): row.mistakes for row in rows}
    return PAGES.get_template("report.html").render(
        name=name,
        students=len(results),
        scores=scores,
        median=median(scores) if scores else None,
        most=most,
        bins=[(most * i / BINS, bins[i]) for i in range(BINS)],
        outcomes=outcomes,
        mistakes=[
            (exercise, count, explained[exercise, names], _section(exercise))
            for (exercise, names), count in mistakes.most_common(MISTAKES_LISTED)
        ],
        attention=attention(results),
    )


def _section(exercise: str) -> str:
    return find_exercise(exercise).section if exercise in exercise_files() else ""
