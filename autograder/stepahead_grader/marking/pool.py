"""Grade a class: one worker a core marks notebooks, and this process alone writes the results."""

import json
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from multiprocessing.connection import wait
from pathlib import Path

import psutil
from rich.progress import MofNCompleteColumn, Progress

from stepahead.files import write_atomically
from stepahead.resources import PACKAGE as STUDENT_PACKAGE
from stepahead.running.launcher import Launcher, PlainLauncher
from stepahead.terminal import console
from stepahead_grader.classroom.gradebook import Book
from stepahead_grader.classroom.hand_ins import SECRET, TIMESTAMP, Intake, digest
from stepahead_grader.marking.autograded import autograded_notebook
from stepahead_grader.marking.marker import Marker
from stepahead_grader.marking.record import Record, read_record
from stepahead_grader.resources import PACKAGE

MOST_WORKERS = 16

_marker: Marker


@cache
def _code_digest() -> bytes:
    sources = [path for package in (STUDENT_PACKAGE, PACKAGE) for path in package.rglob("*.py")]
    return digest(*(path.read_bytes() for path in sorted(sources))).encode()


class Batch:
    def __init__(self, intake: Intake, book: Book) -> None:
        self.intake, self.book, self.folder = intake, book, intake.folder
        assignment = intake.assignment
        # Cells, not the file: saving a master in JupyterLab changes its metadata.
        cells = json.dumps(
            [(c.source, c.nbgrader) for c in assignment.cells.values()], sort_keys=True
        )
        support = [path.read_bytes() for path in assignment.support_files]
        self.graded_with = digest(
            cells.encode(), b"%d" % self.folder.seed, _code_digest(), *support
        )

    def autograded(self, student: str) -> Path:
        return (
            self.folder.folder("autograded", student, self.intake.name)
            / f"{self.intake.name}.ipynb"
        )

    def pending(self) -> list[str]:
        """Whose notebook, as it now is, has not been graded with the tests as they now are."""
        entries, found = self.book.entries(), []
        for student in self.folder.students_in("submitted", self.intake.name):
            receipt, record = self.intake.receipt(student), read_record(self.autograded(student))
            if not receipt or not receipt.mended:
                continue
            entry = entries[student]
            if (
                record is None
                or (record.submitted, record.graded_with) != (receipt.mended, self.graded_with)
                or any(
                    id not in entry.scores or entry.scores[id].auto is None for id in record.marks
                )
                or entry.timestamp != self.intake.timestamp(student)
            ):
                found.append(student)
        return found

    def store(self, student: str, record: Record) -> dict[str, object]:
        """Save the scores, and return the autograded notebook."""
        receipt = self.intake.receipt(student)
        assert receipt is not None
        record.submitted, record.graded_with = receipt.mended, self.graded_with
        record.notes = receipt.notes + record.notes
        earlier = read_record(self.autograded(student))
        self.book.save(student, record, earlier, self.intake.timestamp(student))
        return autograded_notebook(self.intake.assignment, record)

    def grade(self, students: list[str], launcher: Launcher) -> dict[str, str]:
        """Grade these students. Returns, for each one that the grader failed on, why."""
        marker, failures = Marker(self.intake.assignment, self.folder.seed, launcher), {}
        notebooks = {student: self.intake.notebook(student) for student in students}
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        # No refresh thread: workers are forked while the bar is up.
        with Progress(*columns, console=console, auto_refresh=False) as progress:
            bar = progress.add_task(f"Grading {self.intake.name}", total=len(students))
            progress.refresh()
            for student, result in _mark_all(marker, notebooks):
                if isinstance(result, str):
                    failures[student] = result
                else:
                    # The gradebook first. Until the notebook follows, this one is still pending.
                    notebook = self.store(student, result)
                    self._copy_slips(student)
                    write_atomically(self.autograded(student), json.dumps(notebook))
                progress.update(bar, advance=1, refresh=True)
        return failures

    def _copy_slips(self, student: str) -> None:
        """nbgrader's own commands expect these beside the graded notebook and the feedback."""
        for name in (TIMESTAMP, SECRET):
            if (slip := self.intake.submitted(student) / name).exists():
                for step in ("autograded", "feedback"):
                    target = self.folder.folder(step, student, self.intake.name) / name
                    write_atomically(target, slip.read_bytes())


def _mark_all(marker: Marker, notebooks: dict[str, Path]) -> Iterator[tuple[str, Record | str]]:
    forking = not isinstance(marker.launcher, PlainLauncher)
    if forking:
        marker.prepare()
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1
    waiting, alone = dict(notebooks), 0
    while waiting:
        # A worker that dies takes the others' jobs with it. Those go again, one by one.
        chosen = list(waiting)[:1] if alone else list(waiting)
        workers = min(cores, MOST_WORKERS, len(chosen))
        context = multiprocessing.get_context("fork" if forking else "spawn")
        pool = ProcessPoolExecutor(workers, context, _start_worker, (marker,))
        try:
            jobs = {pool.submit(_mark, waiting[student]): student for student in chosen}
            for job in as_completed(jobs):
                result, student = job.result(), jobs.pop(job)
                del waiting[student]
                yield student, result
            alone = max(alone - 1, 0)
        except BrokenProcessPool:
            if len(chosen) == 1:
                del waiting[chosen[0]]
                yield chosen[0], "the process that was marking it died"
            alone = 0 if len(chosen) == 1 else 2 * workers
        finally:
            pool.shutdown(cancel_futures=True)


def _start_worker(marker: Marker) -> None:
    global _marker
    _marker = marker
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    def leave_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        wait([parent.sentinel])
        os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()


def _mark(notebook: Path) -> Record | str:
    try:
        return _marker.mark(notebook.read_bytes())
    except Exception as error:
        return f"{type(error).__name__}: {error}"
