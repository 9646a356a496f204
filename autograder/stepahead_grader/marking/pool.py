"""The pool of workers, one a core. They only mark; the process that asked writes the results."""

import multiprocessing
import os
import signal
import threading
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import wait
from pathlib import Path

import psutil

from stepahead.errors import StepAheadError
from stepahead.running.attempt import TRIES
from stepahead.running.launcher import PlainLauncher
from stepahead_grader.marking.marker import Marker
from stepahead_grader.marking.record import Record, read_record

MOST_WORKERS = 16

Job = tuple[Path, Path | None]
"""A notebook, and the last graded one, if its marks may be kept where nothing has changed."""

_marker: Marker


def usable_cores() -> int:
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count()
    return min(cores or 1, MOST_WORKERS)


def mark_all(marker: Marker, notebooks: dict[str, Job]) -> Iterator[tuple[str, Record | str]]:
    """Each student, with their record or with why the grader failed on their notebook."""
    forking = not isinstance(marker.launcher, PlainLauncher)
    if forking:
        marker.prepare()
    waiting, alone, deaths = dict(notebooks), 0, Counter[str]()
    while waiting:
        # A worker that dies takes the others' jobs with it. Those go again, one by one, and so
        # does its own: it may have been killed from outside.
        chosen = list(waiting)[:1] if alone else list(waiting)
        workers = min(usable_cores(), len(chosen))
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
            deaths.update(chosen)
            if len(chosen) == 1 and deaths[chosen[0]] >= TRIES:
                del waiting[chosen[0]]
                yield chosen[0], "The process that was marking it died."
            alone = max(alone - 1, 0) if len(chosen) == 1 else 2 * workers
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


def _mark(job: Job) -> Record | str:
    notebook, earlier = job
    try:
        return _marker.mark(notebook.read_bytes(), read_record(earlier) if earlier else None)
    except StepAheadError as error:
        return str(error)
    except Exception as error:
        return f"{type(error).__name__}: {error}"
