"""The time that a class's own code takes. No grader that runs the same checks can be quicker."""

import io
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import matplotlib.pyplot as plt
from threadpoolctl import threadpool_limits

from stepahead.checking.examine import Examination
from stepahead.checking.local import LocalAnswer
from stepahead.running.child.calling import silence
from stepahead_grader.classroom.assignment import Assignment
from stepahead_grader.hidden import examine_secretly
from stepahead_grader.sandbox.shortcuts import make_constant_columns_directly

make_constant_columns_directly()  # as in the sandbox


class _Stopwatch:
    seconds = 0.0

    @contextmanager
    def running(self) -> Iterator[None]:
        start = time.thread_time()
        try:
            yield
        finally:
            self.seconds += time.thread_time() - start


class _TimedAnswer(LocalAnswer):
    def __init__(self, function: Callable[..., Any], watch: _Stopwatch) -> None:
        super().__init__(function)
        self.watch = watch

    def _run(self, call: Callable[[], Any]) -> Any:
        with self.watch.running():
            return call()


def students_own_time(
    assignment: Assignment, answers: list[dict[str, str]], size: int, seed: int
) -> float:
    """CPU time of the cells, and inside the answers' calls, in one warm process."""
    students = Counter(number % len(answers) for number in range(size))
    distinct = Counter[tuple[tuple[str, str], ...]]()
    for at, count in students.items():
        distinct[tuple(answers[at].items())] += count
    with threadpool_limits(1):
        for each in distinct:  # imports, and whatever else is slow only once
            _one_notebook(assignment, dict(each), seed, calls=each == next(iter(distinct)))
        return sum(n * _one_notebook(assignment, dict(each), seed) for each, n in distinct.items())


def _one_notebook(
    assignment: Assignment, answers: dict[str, str], seed: int, calls: bool = True
) -> float:
    watch, variables = _Stopwatch(), dict[str, Any]()
    with silence(), watch.running():
        for id, cell in assignment.cells.items():
            if cell.kind == "code" and id not in assignment.tests:
                with suppress(Exception):  # a report on a wrong answer may fail
                    exec(answers.get(id, cell.python), variables)
        for number in plt.get_fignums():
            plt.figure(number).savefig(io.BytesIO(), dpi=90)
        plt.close("all")
    for name in assignment.exercises if calls else []:
        answer = _TimedAnswer(variables[name], watch)
        visible = Examination(answer, assignment.catalogue.visible(name))
        if any(visible.verdict(part).outcome == "passed" for part in visible.exercise.parts):
            examine_secretly(assignment.catalogue, name, answer, seed)
    return watch.seconds
