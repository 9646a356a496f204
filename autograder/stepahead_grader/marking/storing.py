"""Have hand-ins marked, and store each result as it comes."""

import json

from rich.progress import MofNCompleteColumn, Progress

from stepahead.files import write_atomically
from stepahead.terminal import console
from stepahead_grader.classroom.coursework import Coursework
from stepahead_grader.marking.autograded import autograded_notebook
from stepahead_grader.marking.marker import Marker
from stepahead_grader.marking.pool import mark_all
from stepahead_grader.marking.record import Record


def mark_and_store(work: Coursework, students: list[str]) -> None:
    marker, store = Marker(work.assignment, work.folder.seed, work.folder.launcher), work.hand_ins
    # After a failure, and for --again, no earlier mark is kept.
    afresh = {s for s in students if (receipt := store.receipt(s)) and receipt.failure}
    jobs = {s: (store.notebook(s), None if s in afresh else work.autograded(s)) for s in students}
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # No refresh thread: workers are forked while the bar is up.
    with Progress(*columns, console=console, auto_refresh=False) as progress:
        bar = progress.add_task(f"Grading {work.name}", total=len(students))
        progress.refresh()
        for student, result in mark_all(marker, jobs):
            if isinstance(result, str):
                store.note_failure(student, f"The grader failed. {result}")
            else:
                _store(work, student, result)
            progress.update(bar, advance=1, refresh=True)


def _store(work: Coursework, student: str, record: Record) -> None:
    """The gradebook first. Until the notebook follows, the score is not current."""
    receipt = work.hand_ins.receipt(student)
    assert receipt is not None
    record.submitted, record.graded_with = receipt.mended, work.graded_with
    record.notes = receipt.notes + record.notes
    work.book.save(student, record, work.hand_ins.time(student))
    notebook = autograded_notebook(work.assignment, record)
    write_atomically(work.autograded(student), json.dumps(notebook))
    if receipt.failure:
        work.hand_ins.note_failure(student, "")
