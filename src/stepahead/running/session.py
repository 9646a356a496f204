"""Run a repaired notebook in a child process, and offer its functions to the checks.

The notebook runs one statement at a time, so an error costs only that statement. One that hangs
or kills the process is left out, and the rest run again in a new child.
"""

import ast
import base64
import weakref
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, TypeVar

import pandas as pd

from stepahead.checking.answer import Facts, OutOfTime, Reply, Stopped
from stepahead.notebook.cells import Cell
from stepahead.notebook.names import bound_names, is_stub, needed_for
from stepahead.notebook.repair import Placed, Work, attempted_in_code
from stepahead.running.child import wire
from stepahead.running.child.requests import MOST_FIGURES, MOST_TEXT
from stepahead.running.launcher import Launcher
from stepahead.running.process import Files, Interrupted, Process, printable

STATEMENT_SECONDS = 10
NOTEBOOK_SECONDS = 60  # past this, or past MOST_STOPS, only what the answers need is run
MOST_STOPS = 4
MOST_NOTES = 20

T = TypeVar("T")


@dataclass(frozen=True)
class Step:
    position: int  # of its cell, in Work.cells
    index: int  # of the statement, in that cell
    statement: ast.stmt


@dataclass
class Output:
    text: str = ""
    figures: list[str] = field(default_factory=list)


class Session:
    def __init__(
        self,
        work: Work,
        exercises: Sequence[str],
        launcher: Launcher,
        files: Files,
        watched: Mapping[str, list[str]],
        lacking: Callable[[set[str]], list[str]] | None = None,
    ) -> None:
        """`watched` names the variables that each test cell reads. With `lacking`, which says what
        libraries the grader has not got, the run is a rehearsal of the sandbox."""
        self._lacking = lacking
        self.work, self.exercises, self._launcher, self._files = work, exercises, launcher, files
        self.steps, self._watched = _steps(work.cells), watched
        self._left_out: dict[int, str] = {}
        self._spent = 0.0
        self.outputs: dict[int, Output] = {}
        self.definitions: dict[str, list[int]] = {}
        self._remarks: list[str] = []
        self._start()
        # Kept from the first run: a later one may follow hidden cases, and must show nothing.
        self.shown, self.notes = self.outputs, self._notes()

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *exception: object) -> None:
        self._process.stop()

    @property
    def process(self) -> Process:
        """A live child that has run the notebook."""
        if not self._process.alive:
            self._process.stop()
            self._start()
        return self._process

    def cell_of(self, step: int) -> Placed:
        return self.work.cells[self.steps[step].position]

    def _start(self) -> None:
        code = [placed.cell for placed in self.work.cells if placed.cell.kind == "code"]
        imports = sorted({name for cell in code for name in _imported(cell)})
        self._missing = self._lacking and self._lacking(
            {name.partition(".")[0] for name in imports}
        )
        while True:
            self._process = Process(self._launcher, imports, self._files)
            self.outputs, self.definitions = defaultdict(Output), defaultdict(list)
            self._remarks, self._step, self._spent_late, self._cell_sent = [], -1, 0.0, -1
            homes = enumerate(placed.home for placed in self.work.cells)
            self._tests_ahead = [(at, home) for at, home in homes if home in self._watched]
            try:
                return self._run_notebook()
            except Stopped as stop:
                if self._step < 0:
                    raise Interrupted(f"the notebook's process did not start: {stop}") from None
                late = f"it ran for more than {STATEMENT_SECONDS} s"
                reason = late if isinstance(stop, OutOfTime) else str(stop)
                self._left_out[self._step] = reason

    def _run_notebook(self) -> None:
        self._process.ask("begin", exercises=list(self.exercises), missing=self._missing)
        waiting = [number for number in range(len(self.steps)) if self._should_run(number)]
        failed: dict[int, str] = {}
        # A statement that needs a name from further down gets another turn.
        for _ in range(3):
            errors = {n: self._run(n) for n in waiting if self._should_run(n)}
            failed |= errors
            waiting = [n for n, error in errors.items() if error.startswith("NameError")]
            if len(waiting) == len(errors):
                break
        for number, error in failed.items():
            if error:
                self._remark(number, f"raised {error}. The rest of the notebook still ran")
        self._process.allow(STATEMENT_SECONDS)
        try:
            names = [printable(name, 40) for name in self._process.ask("finish")[:10]]
        except Exception:
            raise self._process.stop("it broke the Python process") from None
        if names:
            self._remarks.append(
                f"The notebook reassigns {', '.join(names)}. Answers got the earlier meaning back."
            )

    @cached_property
    def _needed(self) -> set[int]:
        tested = [*self.exercises, *(name for names in self._watched.values() for name in names)]
        return needed_for(tested, [step.statement for step in self.steps])

    @property
    def _out_of_time(self) -> bool:
        return self._spent >= NOTEBOOK_SECONDS or len(self._left_out) >= MOST_STOPS

    def _should_run(self, number: int) -> bool:
        if number in self._left_out:
            return False
        if not self._out_of_time:
            return True
        # Exploring has had its time. What the answers depend on has a budget of its own.
        stops = len(self._left_out.keys() & self._needed)
        in_budget = stops < 2 * MOST_STOPS and self._spent_late < 2 * NOTEBOOK_SECONDS
        return in_budget and number in self._needed

    def _remember_variables(self, position: int) -> None:
        """Have the child keep its variables as the test cells above this position find them."""
        while self._tests_ahead and self._tests_ahead[0][0] <= position:
            test = self._tests_ahead.pop(0)[1]
            self._process.ask("remember", test=test, names=self._watched[test])

    def _run(self, number: int) -> str:
        """Run one statement. Returns its error, if it had one."""
        self._step, step, placed = number, self.steps[number], self.cell_of(number)
        start = self._process.seconds_used()
        self._process.allow(STATEMENT_SECONDS)
        late = self._out_of_time
        try:
            self._remember_variables(step.position)
            reply = self._process.ask(
                "run",
                step=number,
                filename=f"<cell {step.position}>",
                source=placed.cell.python if step.position != self._cell_sent else None,
                index=step.index,
                last=step.index == len(placed.cell.statements) - 1,
            )
            self._cell_sent = step.position  # once is enough, or a long cell would be quadratic
            return self._record(number, reply)
        except Exception:
            raise self._process.stop("it broke the Python process") from None
        finally:
            used = self._process.seconds_used() - start
            self._spent += used
            self._spent_late += used * late

    def _record(self, number: int, reply: Mapping[str, Any]) -> str:
        if reply["error"] == "MemoryError":  # what it allocated may still be held
            raise self._process.stop("it ran out of memory")
        output = self.outputs[self.steps[number].position]
        output.text = printable(output.text + reply["text"], MOST_TEXT)
        room = MOST_FIGURES - sum(len(other.figures) for other in self.outputs.values())
        output.figures += [_png(figure) for figure in reply["figures"][:room] if len(figure) < 2e6]
        own = self.cell_of(number).own  # a test cell may put a name back, which is no new answer
        for name in self.exercises:
            if own and name in reply["defined"] and number not in self.definitions[name]:
                self.definitions[name].append(number)
        if reply["asked"]:
            self._remark(number, "asked for input, and was given an empty line")
        return printable(f"{reply['error']} ({reply['message']})") if reply["error"] else ""

    def _remark(self, number: int, what: str) -> None:
        placed = self.cell_of(number)
        if placed.own or placed.number == 0:
            cell = f"cell {placed.number}" if placed.number else f"the {placed.home} cell"
            self._remarks.append(f"Line {self.steps[number].statement.lineno} of {cell} {what}.")

    def _notes(self) -> list[str]:
        for number, reason in self._left_out.items():
            self._remark(number, f"was stopped and left out: {reason}")
        if self._out_of_time:
            self._remarks.insert(
                0, "The notebook used up its time. After that, only what its answers need was run."
            )
        for placed in self.work.cells:
            if placed.own and placed.cell.kind == "code":
                if placed.cell.syntax_error:
                    self._remarks.append(f"Cell {placed.number} has a {placed.cell.syntax_error}")
                elif placed.cell.python != placed.cell.source:
                    self._remarks.append(
                        f"Cell {placed.number} has magics or shell commands. Only its Python ran."
                    )
        return list(dict.fromkeys(self._remarks))[:MOST_NOTES]


class RemoteAnswer:
    """One definition of a function, in the session's child."""

    def __init__(self, session: Session, name: str, step: int) -> None:
        self.session, self.step, self._which = session, step, {"name": name, "step": step}

    def call(self, args: Sequence[Any]) -> Reply:
        functions: list[Callable[..., Any]] = []
        given = [_encoded(arg, functions) for arg in args]
        return ask_for(Reply, self._process, "call", functions, **self._which, args=given)

    def facts(self) -> Facts:
        return ask_for(Facts, self._process, "facts", **self._which)

    @contextmanager
    def limited(self, seconds: float) -> Iterator[None]:
        self._process = self.session.process
        self._process.allow(seconds)
        yield


_sent: dict[int, Any] = {}  # by id, each Series of a case that is still in use, as JSON


def _encoded(argument: Any, functions: list[Callable[..., Any]]) -> Any:
    """Every student gets the same Series, and nothing changes those, so each is encoded once."""
    if id(argument) in _sent:
        return _sent[id(argument)]
    encoded = wire.encode(argument, lambda value: as_callback(value, functions))
    if isinstance(argument, pd.Series) and argument.dtype == float:
        _sent[id(argument)] = encoded
        weakref.finalize(argument, _sent.pop, id(argument))
    return encoded


def as_callback(value: Any, functions: list[Callable[..., Any]]) -> list[Any]:
    """A function stays behind in `functions`, and its place there is sent."""
    if not callable(value):
        raise TypeError(
            f"a {type(value).__name__} is not plain data, so it cannot be passed to an answer"
        )
    functions.append(value)
    return ["callback", len(functions) - 1]


def ask_for(kind: type[T], process: Process, request: str, *args: Any, **arguments: Any) -> T:
    """Make a request, and force the untrusted reply into the fields of a Reply or Facts."""
    content = process.ask(request, *args, **arguments)
    clean: dict[str, Any] = {}
    try:
        for name, annotation in ((f.name, f.type) for f in fields(kind)):  # type: ignore[arg-type]
            if annotation in (str, int, bool):
                clean[name] = printable(content[name]) if annotation is str else int(content[name])
            elif name == "value":
                clean[name] = wire.decode(content[name])
            else:
                items = content[name][:20]
                clean[name] = [item if type(item) is int else printable(item, 40) for item in items]
        if kind is Facts:
            clean |= {name: list(map(str, clean[name])) for name in ("variables", "unused")}
    except Exception:
        raise process.stop("it sent back something that is not plain data") from None
    return kind(**clean)


def _steps(cells: list[Placed]) -> list[Step]:
    steps = [
        Step(position, index, statement)
        for position, placed in enumerate(cells)
        if placed.cell.kind == "code"
        for index, statement in enumerate(placed.cell.statements)
    ]
    written = attempted_in_code(cells)
    # A blank duplicate must not overwrite the answer.
    return [
        s for s in steps if not (is_stub(s.statement) and written & {*bound_names(s.statement)})
    ]


def _imported(cell: Cell) -> Iterator[str]:
    if "import" not in cell.python:  # much quicker than the walk
        return
    for node in ast.walk(ast.Module(cell.statements, [])):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (node.module or "", *(f"{node.module}.{a.name}" for a in node.names))


def _png(figure: str) -> str:
    picture = base64.b64decode(figure)
    if not picture.startswith(b"\x89PNG"):
        raise ValueError("not a picture")
    return base64.b64encode(picture).decode()
