"""Run an assignment's test cells on one notebook.

They run here, on the trusted side, in the assignment's order and in one namespace. The student's
names are stand-ins that call into the child.
"""

import ast
import sys
import tempfile
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import chdir, contextmanager, suppress
from dataclasses import dataclass, replace
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np

from stepahead.checking.answer import OutOfTime, Stopped
from stepahead.checking.verdict import CheckFailed, Outcome, Verdict
from stepahead.errors import StepAheadError
from stepahead.notebook.template import Template
from stepahead.running.child.calling import silence
from stepahead.running.child.namespace import Magics, execute
from stepahead.running.choose import Choice
from stepahead.running.process import Files, copy_files
from stepahead.running.remote import TEST_SECONDS, Link, RemoteCallable
from stepahead.running.session import Session
from stepahead.running.suite import Suite

Check = Callable[[Choice, str | None], Verdict]
"""The verdict on an answer, or on one part of it."""


class TestFault(StepAheadError):
    """Something went wrong in a test cell that is not the student's doing."""

    __test__ = False


@dataclass
class Tested:
    """What came of one test cell."""

    verdict: Verdict
    score: float = 0
    cause: str = ""  # for the instructor only, since it may quote a hidden test


def run_tests(
    suite: Suite,
    template: Template,
    session: Session,
    choices: Mapping[str, Choice],
    checks: Mapping[str, Check],
    files: Files,
    settled: Collection[str] = (),
) -> dict[str, Tested]:
    run = _Run(suite, template, session, choices, checks)
    with _among(files), silence():
        skipped = {id for id in suite.tests if set(suite.reads[id]) & set(settled)}
        found = {id: run.cell(id) for id in suite.cells if id not in skipped}
    return {id: tested for id, tested in found.items() if tested and id in suite.tests}


@contextmanager
def _among(files: Files) -> Iterator[None]:
    """Work in a folder with copies of the assignment's files, as a notebook would."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        copy_files(files, Path(folder))
        sys.path.insert(0, folder)
        try:
            yield
        finally:
            sys.path.remove(folder)
            sys.path_importer_cache.pop(folder, None)
            for name in files:
                module = sys.modules.get(stem := Path(name).stem)
                if str(getattr(module, "__file__", "")).startswith(folder):
                    del sys.modules[stem]


def _credited(name: str, value: Any, points: float) -> Tested:
    """As in nbgrader, a cell that ends in a number below its points earns that number."""
    if isinstance(value, Real) and not isinstance(value, bool) and 0 <= float(value) < points:
        summary = f"It earned {float(value):g} of {points:g} points."
        cause = f"it ends in the number {value}, which counts as its score."
        return Tested(Verdict(name, "wrong", summary), float(value), cause)
    return Tested(Verdict(name, "passed"), points)


class _Run:
    def __init__(
        self,
        suite: Suite,
        template: Template,
        session: Session,
        choices: Mapping[str, Choice],
        checks: Mapping[str, Check],
    ) -> None:
        self.suite, self.template, self.choices = suite, template, choices
        self.variables: dict[str, Any] = {"__name__": "__main__", "display": print}
        self.variables["get_ipython"] = lambda: Magics(self.variables)
        self.link = Link(session, self.variables)
        self.checks = {name: self._raising(check) for name, check in checks.items()}
        self.unlent: set[str] = set()  # answers that the tests have yet to be given
        self.read: set[str] = set()
        self.earlier_fault = ""

    def _raising(self, check: Check) -> Callable[..., None]:
        def checked(function: Any, part: str | None = None) -> None:
            names = [name for name, lent in self.link.lent.items() if lent is function]
            if not names or names[0] not in self.choices:
                raise TestFault("a check needs a function that an answer cell defines with def")
            try:
                verdict = check(self.choices[names[0]], part)
            except Exception as error:
                words = str(error) if isinstance(error, StepAheadError) else repr(error)
                raise TestFault(words).with_traceback(error.__traceback__) from None
            if verdict.outcome != "passed":
                raise CheckFailed(verdict)

        return checked

    def _lend_answers(self, id: str) -> None:
        self.read |= set(self.suite.reads[id])  # a test may call a helper from an earlier one
        for name in sorted(self.unlent & self.read):
            self.unlent.remove(name)
            self.variables.pop(name, None)
            self.link.lent.pop(name, None)
            if name not in self.choices:
                with suppress(NameError):
                    self.link.lend(name, self.link.variable(id, name))
            elif answer := self.choices[name].answer:
                self.link.lend(name, RemoteCallable(self.link, ["definition", name, answer.step]))

    def cell(self, id: str) -> Tested | None:
        self.unlent |= set(self.suite.answers.get(id, []))
        if id not in self.suite.statements:
            return None
        name, statement, value = next(iter(self.suite.reads[id]), id), None, None
        self.link.start_cell(id)
        try:
            self._lend_answers(id)
            for statement in self.suite.statements[id]:
                self.variables |= self.checks  # also after the cell has imported the usual ones
                value = execute(statement, "<test>", self.variables)
            if self.link.refusal:
                raise self.link.refusal
            if isinstance(value, bool | np.bool_) and not value:  # nbgrader would give full marks
                raise AssertionError("the cell ends in False")
            tested = _credited(name, value, float(self.suite.cells[id].nbgrader.get("points", 0)))
        except TestFault as fault:
            fault.args = (f"The test cell {id} cannot be used: {fault}",)
            raise
        except (Exception, Stopped) as error:
            tested = self._failed(id, name, statement, error)
        if id not in self.suite.tests:  # a given cell: its fault shows in the tests that need it
            if tested.cause:
                self.earlier_fault += f" Before that, in the cell {id}: {tested.cause}"
            return None
        part = tested.verdict.part or self.suite.part_of(id)
        return replace(tested, verdict=replace(tested.verdict, part=part))

    def _failed(
        self, id: str, name: str, statement: ast.stmt | None, error: BaseException
    ) -> Tested:
        if isinstance(error, CheckFailed):
            return Tested(error.verdict, cause=str(error.verdict))
        theirs = error is self.link.last_raised
        if not theirs and isinstance(error, MemoryError | OSError):
            raise TestFault(f"The test cell {id} could not be run: {error!r}") from error
        line = ast.unparse(statement) if statement else ""
        cause = f"`{line}` gave {type(error).__name__}: {error}.{self.earlier_fault}"
        missing = str(error.name) if isinstance(error, NameError) and not theirs else ""
        if missing in self.choices and self.choices[missing].answer is None:
            return Tested(self.choices[missing].verdict(), cause=cause)
        outcome: Outcome = "wrong"
        summary = "It did not pass one of the instructor's tests."
        if isinstance(error, Stopped):
            self.unlent |= self.link.lent.keys() - self.choices.keys()  # they were in that child
            outcome, summary = "error", f"It ended the Python process: {error}."
            if isinstance(error, OutOfTime):
                outcome, summary = "timeout", f"It was stopped after {TEST_SECONDS} s."
        elif missing in self.suite.reads[id]:
            outcome, summary = "not_attempted", f"The notebook does not define {missing}."
        elif theirs and isinstance(error, NotImplementedError):
            outcome, summary = "not_attempted", "Write your answer, then check it again."
        elif theirs:  # its message could carry a hidden case into the feedback
            outcome, summary = "error", "It raised an exception."
        visible = line in map(ast.unparse, self.template.by_id[id].statements)
        return Tested(Verdict(name, outcome, summary, line=line[:600] * visible), cause=cause)
