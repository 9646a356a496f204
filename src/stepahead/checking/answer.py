"""Calling a student's function, and reading what its code refers to."""

import builtins
import copy
import dis
import inspect
import io
import linecache
import logging
import traceback
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence, ValuesView
from contextlib import AbstractContextManager, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from numbers import Number
from types import CodeType, FunctionType, ModuleType
from typing import Any, Protocol

import numpy as np
import pandas as pd

from stepahead.guard import Delegated, answering

MESSAGE_LIMIT = 300


@dataclass
class Reply:
    """What came of one call: a value and the arguments that it changed, or an exception."""

    value: Any = None
    changed: list[int] = field(default_factory=list)
    error: str = ""
    message: str = ""
    line_number: int = 0
    line: str = ""


@dataclass
class Facts:
    """What a function's code shows without being run."""

    empty: bool = False
    variables: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    remembers: bool = False


class Stopped(BaseException):
    """The answer's process died. Not an Exception, so that no answer catches it by accident."""


class OutOfTime(Stopped):
    """The answer used up its time."""


class Answer(Protocol):
    """A student's function, in this process or in another."""

    def call(self, args: Sequence[Any]) -> Reply: ...

    def facts(self) -> Facts: ...

    def limited(self, seconds: float) -> AbstractContextManager[None]:
        """Within this block, `call` raises OutOfTime once `seconds` are used."""
        ...


class _Nowhere(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


@contextmanager
def silence() -> Iterator[None]:
    """No output and no questions. nbgrader gives 0 to a test cell that writes to stderr."""
    ask, level = builtins.input, logging.root.manager.disable
    builtins.input = lambda prompt="": ""
    if logs := level < logging.CRITICAL:  # switching is slow, so it is skipped where it is off
        logging.disable()
    try:
        with warnings.catch_warnings(action="ignore"):
            with redirect_stdout(_Nowhere()), redirect_stderr(_Nowhere()):
                yield
    finally:
        builtins.input = ask
        if logs:
            logging.disable(level)


def fresh(args: Sequence[Any]) -> list[Any]:
    """Copies that a function may do anything to."""
    return [copy.deepcopy(arg) for arg in args]


def invoke(
    function: Callable[..., Any], args: Sequence[Any], keywords: Mapping[str, Any] | None = None
) -> Reply:
    """Call a student's function on copies of `args`."""
    given = fresh(args)
    try:
        with silence(), answering():
            value = function(*given, **(keywords or {}))
            if isinstance(value, Iterator | deque | range | ValuesView):
                value = list(value)
    except Delegated as error:
        return Reply(error="Delegated", message=str(error))
    except (Exception, SystemExit) as error:
        return failure(error, getattr(inspect.unwrap(function), "__globals__", {}))
    return Reply(value, [i for i, pair in enumerate(zip(args, given)) if not _equal(*pair)])


def failure(error: BaseException, namespace: dict[str, Any]) -> Reply:
    """An exception, with the last line of the student's own code that it passed through."""
    reply = Reply(error=type(error).__name__, message=str(error).strip()[:MESSAGE_LIMIT])
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals is namespace:
            reply.line_number = number
            reply.line = linecache.getline(frame.f_code.co_filename, number).strip()[:MESSAGE_LIMIT]
    return reply


def _equal(before: Any, after: Any) -> bool:
    if isinstance(before, pd.Series | pd.DataFrame | pd.Index):
        return before.equals(after)
    if isinstance(before, np.ndarray):
        return before.shape == after.shape and before.tobytes() == after.tobytes()
    if isinstance(before, list):
        return len(before) == len(after) and all(map(_equal, before, after))
    if isinstance(before, dict):
        return list(before) == list(after) and _equal([*before.values()], [*after.values()])
    return before is after or bool(np.all(before == after))


def facts_of(function: Callable[..., Any]) -> Facts:
    """Which notebook variables a function reads, and which of its arguments it never does."""
    function = inspect.unwrap(function)
    if not isinstance(function, FunctionType):
        return Facts()
    code = function.__code__
    steps = list(_instructions(code))
    read = {name for step in steps if "LOAD" in step.opname for name in _names(step)}
    defaults = function.__defaults__ or ()
    required = code.co_varnames[: code.co_argcount - len(defaults)]
    unused = [name for name in required if name not in read]
    outside = _outside_values(function, {function})
    outside |= dict(zip(code.co_varnames[len(required) :], defaults))
    return Facts(
        empty=0 < len(unused) == len(required) and set(code.co_names) <= {"NotImplementedError"},
        # A number from outside is an ordinary constant, unless an argument goes unused for it.
        variables=sorted(
            name
            for name, value in outside.items()
            if _is_data(value) or (unused and isinstance(value, Number))
        ),
        unused=unused,
        remembers=any(isinstance(value, list | dict | deque) and value for value in defaults),
    )


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _names(step: dis.Instruction) -> tuple[Any, ...]:
    if "FAST" not in step.opname and "DEREF" not in step.opname:
        return ()
    return step.argval if isinstance(step.argval, tuple) else (step.argval,)


def _outside_values(function: FunctionType, seen: set[FunctionType]) -> dict[str, Any]:
    """The globals that a function reads, itself or through the notebook's other functions."""
    namespace, found = function.__globals__, {}
    for step in _instructions(function.__code__):
        if step.opname == "LOAD_GLOBAL" and step.argval in namespace:
            value = found[step.argval] = namespace[step.argval]
            if isinstance(value, FunctionType) and value.__globals__ is namespace:
                if value not in seen:
                    seen.add(value)
                    found |= _outside_values(value, seen)
    return found


def _is_data(value: Any) -> bool:
    if isinstance(value, list | tuple | deque):
        return any(isinstance(item, float) for item in value)
    if isinstance(value, pd.Series | pd.DataFrame | pd.Index | np.ndarray):
        return True
    if isinstance(value, ModuleType) or callable(value):
        return False
    return any(
        hasattr(type(value), method) for method in ("predict", "forecast", "transform", "fit")
    ) or hasattr(value, "params")
