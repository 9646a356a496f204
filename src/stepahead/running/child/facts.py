"""Reading what a student's function refers to, without running it."""

import dis
import inspect
from collections import deque
from collections.abc import Callable
from functools import lru_cache
from itertools import chain
from numbers import Number
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
import pandas as pd

from stepahead.checking.answer import Facts


def facts_of(function: Callable[..., Any]) -> Facts:
    """Which notebook variables a function reads, and which of its arguments it never does."""
    function = inspect.unwrap(function)
    if not isinstance(function, FunctionType):
        return Facts()
    code = function.__code__
    steps = _instructions(code)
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


@lru_cache(maxsize=64)
def _instructions(code: CodeType) -> list[dis.Instruction]:
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return [*dis.get_instructions(code), *chain.from_iterable(map(_instructions, inner))]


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
