"""Write what follows from the grades: feedback pages, the results files and the class report."""

from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any

from stepahead.files import write_atomically
from stepahead_grader.by_hand.answers import Markings, key_of
from stepahead_grader.classroom.coursework import Coursework
from stepahead_grader.copies.in_class import leads_in, texts_of
from stepahead_grader.intake.taking import directory_of
from stepahead_grader.intake.unmatched import waiting
from stepahead_grader.reports.csv_files import write_csv
from stepahead_grader.reports.exercise_facts import references, sections
from stepahead_grader.reports.pages import PAGES
from stepahead_grader.reports.standing import Result, Standing, each_result
from stepahead_grader.reports.summary import attention

BINS = 10
MISTAKES_LISTED = 8
LEADS_SHOWN = 50


def publish(work: Coursework) -> Standing:
    """Bring every page and file of an assignment up to date. A stale score is in none of them."""
    folder, name, results, changed = work.folder, work.name, [], False
    ranked, markings, hand_ins = [], Markings(work), []
    if contested := references(work):
        from stepahead_grader.reports.ranking import rankings  # it loads pandas

        ranked = rankings(contested, each_result(work))
    for result, record in each_result(work):
        student, page = result.person.id, work.feedback(result.person.id)
        if result.status in ("missing", "failed"):
            changed |= page.exists()
            page.unlink(missing_ok=True)
        else:
            html = PAGES.get_template("feedback.html").render(
                assignment=work.assignment,
                result=result,
                record=record,
                standings=[ranking.shown_to(student) for ranking in ranked if record],
                rubric={
                    id: markings.rubric_lines(
                        key_of(work.assignment, record, id), result.entry.scores[id].manual
                    )
                    for id in work.assignment.by_hand
                    if record
                },
            )
            changed |= write_atomically(page, html)
        # Formgrader shows the gradebook, which must agree.
        if record and result.penalty != result.entry.penalty:
            work.book.set_penalty(student, result.penalty)
        if record and result.handed_in != result.entry.timestamp:
            work.book.set_times(student, timestamp=result.handed_in)
        results.append(result)
        hand_ins += [texts_of(result, record)] if record else []
    for outdated in folder.results(name).glob("feedback*.zip") if changed else []:
        outdated.unlink()
    members = directory_of(work).members
    outsiders = [
        r.person.id for r in results if members and r.receipt and r.person.id not in members
    ]
    standing = Standing(
        name, results, {w.hand_in.who.label: w.why for w in waiting(work)}, outsiders, work.book.due
    )
    _write_scores(folder.results(name), results)
    leads = leads_in(work, hand_ins)
    standing.leads = len(leads)
    write_csv(
        folder.results(name) / "similar.csv",
        [
            ["student_a", "student_b", "evidence", "alike"],
            *(
                [x.one.student, x.other.student, round(x.evidence), "; ".join(x.alike)]
                for x in leads
            ),
        ],
    )
    more = {"rankings": ranked, "leanings": markings.leanings(), "leads": leads}
    write_atomically(folder.results(name) / "report.html", _report(work, standing, more))
    return standing


def _write_scores(folder: Path, results: list[Result]) -> None:
    write_csv(
        folder / "grades.csv",
        [
            ["student", "status", "score", "max_score", "name", "days_late", "penalty", "notes"],
            *(
                [r.person.id, r.status, r.score, r.max_score, r.person.name, r.days_late, r.penalty]
                + [" ".join([r.reason, *r.cautions, *r.notes]).strip()]
                for r in results
            ),
        ],
    )
    write_csv(
        folder / "exercises.csv",
        [
            ["student", "exercise", "outcome", "mistake", "score", "max_score"],
            *(
                [r.person.id, e.exercise, e.outcome, "; ".join(e.mistakes), e.score, e.max_score]
                for r in results
                for e in r.exercises
            ),
        ],
    )


def _report(work: Coursework, standing: Standing, more: dict[str, Any]) -> str:
    results = standing.results
    scores = [result.score for result in results if result.score is not None]
    most = max((result.max_score for result in results), default=0) or 1
    bins = Counter(min(max(int(score * BINS / most), 0), BINS - 1) for score in scores)
    rows = [exercise for result in results for exercise in result.exercises]
    outcomes: dict[str, Counter[str]] = {row.exercise: Counter() for row in rows}
    for row in rows:
        outcomes[row.exercise][row.outcome] += 1
    mistakes = Counter((row.exercise, tuple(row.mistakes)) for row in rows if row.mistakes)
    explained = {(row.exercise, tuple(row.mistakes)): row.mistakes for row in rows}
    return PAGES.get_template("report.html").render(
        name=work.name,
        students=len(results),
        scores=scores,
        median=median(scores) if scores else None,
        most=most,
        bins=[(most * i / BINS, bins[i]) for i in range(BINS)],
        outcomes=outcomes,
        mistakes=[
            (exercise, count, explained[exercise, names], sections(work).get(exercise, ""))
            for (exercise, names), count in mistakes.most_common(MISTAKES_LISTED)
        ],
        attention=attention(standing),
        names={result.person.id: result.person.name for result in results},
        extra_credit=sum(
            any(s.extra for s in r.entry.scores.values()) for r in results if r.score is not None
        ),
        most_leads=LEADS_SHOWN,
        **more,
    )
