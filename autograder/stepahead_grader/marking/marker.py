"""Mark one notebook. The master's test cells run here, on the trusted side, with the student's
names bound to stand-ins that call into the child process."""

import ast
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from stepahead.checking.answer import OutOfTime, Reply, Stopped
from stepahead.checking.examine import Examination
from stepahead.checking.exercise import exercise_files, find_exercise
from stepahead.checking.trials import VISIBLE_SEED, trials
from stepahead.checking.verdict import CheckFailed, Outcome, Verdict
from stepahead.errors import StepAheadError
from stepahead.notebook.cells import Cell, bound_names, read_notebook
from stepahead.notebook.repair import repair
from stepahead.running.child.calling import silence
from stepahead.running.choose import Choice, choose
from stepahead.running.launcher import Launcher
from stepahead.running.session import Session, ask_for
from stepahead_grader.classroom.assignment import Assignment
from stepahead_grader.hidden import examine_secretly, hidden_trials
from stepahead_grader.marking.record import Mark, Record, Shown

PLAIN_CALL_SECONDS = 10


@dataclass
class StandIn:
    """A student's function, as a test cell sees it."""

    choice: Choice
    seed: int

    @cached_property
    def hidden(self) -> Examination | None:
        if (answer := self.choice.answer) is None:
            return None
        return examine_secretly(find_exercise(self.choice.name), answer, self.seed)

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        if (answer := self.choice.answer) is None:
            raise CheckFailed(self.choice.verdict())
        with answer.limited(PLAIN_CALL_SECONDS):
            reply = answer.call(args, keywords)
        if reply.error:
            raise Raised(reply.error)
        return reply.value


class Raised(Exception):
    """The student's function raised the exception of this name."""


def _require(verdict: Verdict) -> None:
    if verdict.outcome != "passed":
        raise CheckFailed(verdict)


def _check(function: StandIn, part: str | None = None) -> None:
    _require(function.choice.verdict(part))


def _hidden_check(function: StandIn, part: str | None = None) -> None:
    _require((function.hidden or function.choice).verdict(part))


class Marker:
    """Marks any number of notebooks for one assignment and seed."""

    def __init__(self, assignment: Assignment, seed: int, launcher: Launcher) -> None:
        self.assignment, self.seed, self.launcher = assignment, seed, launcher
        answers = [c for c in assignment.cells.values() if c.nbgrader.get("solution")]
        statements = [s for cell in answers if cell.kind == "code" for s in cell.statements]
        imports = ast.Import | ast.ImportFrom
        theirs = [name for s in statements if not isinstance(s, imports) for name in bound_names(s)]
        read = {id: _names_read(cell) for id, cell in assignment.tests.items()}
        self.needs = {id: [n for n in dict.fromkeys(theirs) if n in read[id]] for id in read}
        tested = {name for names in self.needs.values() for name in names}
        defined = [s.name for s in statements if isinstance(s, ast.FunctionDef)]
        self.functions = [name for name in dict.fromkeys(defined) if name in tested]

    def prepare(self) -> None:
        """Draw the cases and ask the oracles now, so that forked workers share the results."""
        for name in set(self.functions) & exercise_files().keys():
            exercise = find_exercise(name)
            for trial in (*trials(exercise, VISIBLE_SEED), *hidden_trials(exercise, self.seed)):
                trial.want  # noqa: B018

    @cached_property
    def _setup(self) -> dict[str, Any]:
        """The variables of the master's opening cells, for tests that use them."""
        variables: dict[str, Any] = {}
        with silence():
            for id in self.assignment.template.setup:
                for statement in self.assignment.cells[id].statements:
                    if "get_ipython()" not in ast.unparse(statement):
                        _execute(statement, variables)
        return variables

    def mark(self, notebook: bytes) -> Record:
        work = repair(read_notebook(notebook).cells, self.assignment.template)
        files = self.assignment.support_files
        with Session(work, self.functions, self.launcher, files) as session:
            # Every visible check comes first. Once an answer has seen a hidden case, nothing that
            # it says is shown to anyone.
            choices = [choose(session, name) for name in self.functions]
            stand_ins = {choice.name: StandIn(choice, self.seed) for choice in choices}
            marks = {id: self._mark_cell(id, session, stand_ins) for id in self.assignment.tests}
        cells, after = [], ""
        for position, placed in enumerate(work.cells):
            after, output = placed.home or after, session.shown.get(position)
            if placed.own or placed.home in self.assignment.template.closing:
                text, figures = (output.text, output.figures) if output else ("", [])
                cell = placed.cell
                cells.append(Shown(placed.home, after, cell.kind, cell.source, text, figures))
        notes = [*work.notes, *(choice.note for choice in choices if choice.note), *session.notes]
        return Record(marks, work.written, cells, notes)

    def _mark_cell(self, id: str, session: Session, stand_ins: dict[str, StandIn]) -> Mark:
        cell, name = self.assignment.tests[id], next(iter(self.needs[id]), id)
        parts: list[str] = []

        def noting(judge: Callable[..., None]) -> Callable[..., None]:
            def checked(function: StandIn, part: str | None = None) -> None:
                parts.append(part or "")
                try:
                    judge(function, part)
                except CheckFailed:
                    raise
                except Exception as error:  # ours, or the master's: never the student's zero
                    raise GraderFault(f"the check in {id} broke: {error!r}") from error

            return checked

        def failed(outcome: Outcome, summary: str) -> Verdict:
            return Verdict(name, outcome, summary)

        checks = {"check": noting(_check), "hidden_check": noting(_hidden_check)}
        variables = dict(self._setup)
        try:
            for needed in self.needs[id]:
                variables[needed] = stand_ins.get(needed) or _variable(session, needed)
            value = None
            with silence():
                for statement in cell.statements:
                    variables |= checks  # also after the cell has imported the usual ones
                    value = _execute(statement, variables)
            if isinstance(value, bool | np.bool_) and not value:  # nbgrader would give full marks
                raise AssertionError
            verdict = Verdict(name, "passed", part=next(iter(parts), ""))
        except CheckFailed as failure:
            verdict = failure.verdict
        except OutOfTime:
            verdict = failed("timeout", f"It was stopped after {PLAIN_CALL_SECONDS} s.")
        except Stopped as stop:
            verdict = failed("error", f"It ended the Python process: {stop}.")
        except Raised as raised:
            untouched = raised.args[0] == "NotImplementedError"
            verdict = failed("not_attempted" if untouched else "error", "It raised an exception.")
        except (GraderFault, NameError, ImportError):
            raise
        except Exception:  # a plain assert, whose message may hold a hidden case
            verdict = failed("wrong", "It did not pass one of the instructor's tests.")
        points = self.assignment.points[id] if verdict.outcome == "passed" else 0.0
        return Mark(verdict.exercise, points, verdict)


class GraderFault(StepAheadError):
    """Something went wrong that is not the student's doing."""


def _variable(session: Session, name: str) -> Any:
    session.process.allow(PLAIN_CALL_SECONDS)
    return ask_for(Reply, session.process, "variable", name=name).value


def _names_read(cell: Cell) -> set[str]:
    nodes = (node for statement in cell.statements for node in ast.walk(statement))
    return {node.id for node in nodes if isinstance(node, ast.Name)}


def _execute(statement: ast.stmt, variables: dict[str, Any]) -> Any:
    if isinstance(statement, ast.Expr):
        return eval(compile(ast.Expression(statement.value), "<test>", "eval"), variables)
    return exec(compile(ast.Module([statement], []), "<test>", "exec"), variables)
