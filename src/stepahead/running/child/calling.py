"""Calling a student's function."""

import builtins
import copy
import inspect
import io
import linecache
import logging
import operator
import sys
import traceback
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence, ValuesView
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from types import FrameType
from typing import Any

import numpy as np
import pandas as pd

from stepahead.checking.answer import MESSAGE_LIMIT, Reply
from stepahead.guard import Delegated, answering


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
    function: Callable[..., Any],
    args: Sequence[Any],
    run: Callable[[Callable[[], Any]], Any] = operator.call,
) -> Reply:
    """Call a student's function on copies of `args`. `run` makes the call itself."""
    given, notebook = fresh(args), variables_of(function)

    def call() -> Any:
        value = function(*given)
        return list(value) if isinstance(value, Iterator | deque | range | ValuesView) else value

    try:
        with silence(), answering(), _plain_exit(notebook):
            value = run(call)
    except Delegated as error:
        return Reply(error="Delegated", message=str(error))
    except (Exception, SystemExit) as error:
        return failure(error, notebook)
    return Reply(value, [i for i, pair in enumerate(zip(args, given)) if not _equal(*pair)])


def variables_of(function: Callable[..., Any]) -> dict[str, Any]:
    return getattr(inspect.unwrap(getattr(function, "func", function)), "__globals__", {})


@contextmanager
def _plain_exit(notebook: dict[str, Any]) -> Iterator[None]:
    """IPython's `exit` shuts the kernel down. Python's own only raises SystemExit."""
    theirs = {n: notebook[n] for n in ("exit", "quit") if hasattr(notebook.get(n), "set_ip")}
    notebook.update(dict.fromkeys(theirs, sys.exit))
    try:
        yield
    finally:
        notebook.update(theirs)


def failure(error: BaseException, namespace: dict[str, Any]) -> Reply:
    """An exception, with the last line of the student's own code that it passed through."""
    frames = list(traceback.walk_tb(error.__traceback__))
    reply = last_own_line(frames, namespace)
    reply.error, reply.message = type(error).__name__, str(error).strip()[:MESSAGE_LIMIT]
    reply.library = str(frames[-1][0].f_globals.get("__name__")).partition(".")[0] if frames else ""
    return reply


def line_reached(thread: int, namespace: dict[str, Any]) -> Reply:
    """Where in the student's own code a running thread is."""
    frame = sys._current_frames().get(thread)
    return last_own_line(reversed(list(traceback.walk_stack(frame))) if frame else [], namespace)


def last_own_line(frames: Iterable[tuple[FrameType, int]], namespace: dict[str, Any]) -> Reply:
    reply = Reply()
    for frame, number in frames:
        if frame.f_globals is namespace and number:
            named = [
                part for part in frame.f_code.co_qualname.split(".") if not part.startswith("<")
            ]
            reply.line_number, reply.function = number, "".join(named[-1:])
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
