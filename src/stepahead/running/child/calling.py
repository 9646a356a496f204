"""Calling a student's function."""

import builtins
import copy
import inspect
import io
import linecache
import logging
import traceback
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence, ValuesView
from contextlib import contextmanager, redirect_stderr, redirect_stdout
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


def invoke(function: Callable[..., Any], args: Sequence[Any]) -> Reply:
    """Call a student's function on copies of `args`."""
    given = fresh(args)
    try:
        with silence(), answering():
            value = function(*given)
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
