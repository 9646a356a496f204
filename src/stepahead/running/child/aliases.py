"""What a result shares with the arguments. Copies would hide it from a test that looks for it."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

CONTAINERS = (list, tuple, dict, set, np.ndarray, pd.Series, pd.DataFrame)


def _items(value: Any) -> Iterable[Any]:
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, list | tuple) else ()


def reachable(arguments: Sequence[Any]) -> list[Any]:
    """The arguments and the containers in them, in an order that both sides agree on."""
    found = list(arguments)
    for value in found:
        found += [item for item in _items(value) if isinstance(item, CONTAINERS)]
    return found


def sharing(result: Any, theirs: list[Any]) -> Any:
    """Where in `result` one of `theirs` lies, or a view of one. None if nowhere."""
    places = {id(value): n for n, value in reversed(list(enumerate(theirs)))}
    arrays = [n for n, v in enumerate(theirs) if isinstance(v, np.ndarray) and v.flags.c_contiguous]

    def plan(value: Any) -> Any:
        if id(value) in places:
            return ["same", places[id(value)]]
        for n in arrays if isinstance(value, np.ndarray) and value.size else []:
            if value.dtype == theirs[n].dtype and np.may_share_memory(value, theirs[n]):
                return ["view", n, value.ctypes.data - theirs[n].ctypes.data, value.strides]
        inner = [[at, plan(v)] for at, v in enumerate(_items(value)) if isinstance(v, CONTAINERS)]
        return ["within", shared] if (shared := [pair for pair in inner if pair[1]]) else None

    return plan(result)


def rejoined(result: Any, plan: Any, theirs: list[Any]) -> Any:
    """`result`, sharing with `theirs` what its original shared in the child."""
    match plan:
        case ["same", n]:
            return theirs[n]
        case ["view", n, offset, strides] if _can_view(theirs[n]):
            # NumPy checks that the view stays inside the buffer.
            return np.ndarray(result.shape, theirs[n].dtype, theirs[n], offset, strides)
        case ["within", shared]:
            items = list(_items(result))
            for at, inner in shared:
                items[at] = rejoined(items[at], inner, theirs)
            if isinstance(result, dict):
                return dict(zip(result, items))
            return getattr(result, "_make", type(result))(items)
    return result


def _can_view(array: Any) -> bool:
    return (
        isinstance(array, np.ndarray) and array.flags.c_contiguous and array.dtype.kind in "biufc"
    )
