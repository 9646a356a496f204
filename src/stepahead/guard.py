"""Keeps the course's own forecasting functions from standing in for a student's answer."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_inside_answer = False  # a plain global, so that it also holds in the answer's threads


class Delegated(Exception):
    """An answer called the function whose name this carries."""


@contextmanager
def answering(inside: bool = True) -> Iterator[None]:
    """Marks the time during which a student's function runs."""
    global _inside_answer
    before, _inside_answer = _inside_answer, inside
    try:
        yield
    finally:
        _inside_answer = before


def reference(function: Callable[P, T]) -> Callable[P, T]:
    """Marks a function that does an exercise's job, so that it refuses to run inside an answer."""

    @wraps(function)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> T:
        if _inside_answer:
            raise Delegated(function.__name__)
        return function(*args, **kwargs)

    del guarded.__wrapped__  # or the unguarded function would be one attribute away
    vars(guarded).update(__signature__=inspect.signature(function), is_reference=True)
    return guarded
