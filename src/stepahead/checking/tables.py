"""Read an answer's result, however it is packaged, and compare it with the expected one."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import numpy as np
import pandas as pd

Table = dict[str, np.ndarray]
"""A result as named arrays: a frame's columns, a dict's keys, a tuple's items, or just ""."""

NEGLIGIBLE = 1e-11
FLAGS = np.dtype(float, metadata={"flags": True})  # compared as numbers, shown as True and False


@dataclass(frozen=True)
class Misshapen(Exception):
    """The result cannot be compared value by value."""

    mistake: str
    reason: str


def pieces(expected: Any) -> dict[str, Any]:
    """An expected result, split into its named pieces."""
    if isinstance(expected, pd.DataFrame | Mapping):
        return {str(label): piece for label, piece in expected.items()}
    if isinstance(expected, tuple):
        labels = getattr(expected, "_fields", [f"item {i + 1}" for i in range(len(expected))])
        return dict(zip(labels, expected))
    return {"": expected}


def read(value: Any, expected: Any, needs_dates: bool = False) -> Table:
    """`value` in the form of `expected`. Lists, arrays and Series are all as good as each other."""
    if value is None:
        raise Misshapen("returns_nothing", "It returned None. Does it end in a return statement?")
    wanted = pieces(expected)
    given = _matching_pieces(value, expected, list(wanted))
    return {label: _array(given[label], like, label, needs_dates) for label, like in wanted.items()}


def _matching_pieces(value: Any, expected: Any, labels: list[str]) -> dict[str, Any]:
    if labels == [""]:
        return {"": value}
    if isinstance(expected, tuple):
        ordered = isinstance(value, tuple | list | pd.Series) or np.ndim(value) > 0
        if not ordered or isinstance(value, pd.DataFrame) or len(value) != len(labels):
            raise Misshapen("wrong_type", f"It should return {len(labels)} things, as a tuple.")
        return dict(zip(labels, value))
    kind = "DataFrame with the columns" if isinstance(expected, pd.DataFrame) else "dict with keys"
    if not isinstance(value, pd.DataFrame | pd.Series | Mapping):
        reason = (
            f"It should return a {kind} {', '.join(labels)}. Its result has the type "
            f"{type(value).__name__}."
        )
        raise Misshapen("wrong_type", reason)
    given = {str(label): piece for label, piece in value.items()}
    if missing := [label for label in labels if label not in given]:
        reason = f"It should return a {kind} {', '.join(labels)}; {missing[0]} is missing."
        raise Misshapen("missing_column", reason)
    return given


def _array(value: Any, like: Any, label: str, needs_dates: bool) -> np.ndarray:
    subject, model = f"Its {label}" if label else "Its result", _as_array(like)
    try:
        array = _same_kind(value, model)
    except (TypeError, ValueError, OverflowError):
        kind = {"M": "dates", "U": "text", "O": "text"}.get(model.dtype.kind, "numbers")
        raise Misshapen("wrong_type", f"{subject} should hold {kind} and nothing else.") from None
    if array.squeeze().shape != model.squeeze().shape:
        reason = (
            f"{subject} has {_size(array)}, where {_size(model)} should be.{_overlap(array, model)}"
        )
        raise Misshapen("wrong_length", reason)
    if (dates := days_of(like)) is not None:
        given = days_of(value)
        if given is None and needs_dates:
            raise Misshapen("dates_lost", f"{subject} should be indexed by date.")
        if given is not None and (differ := np.flatnonzero(given.values != dates.values)).size:
            at = differ[0]
            reason = f"{subject} has {given[at].date()} in the place of {dates[at].date()}."
            raise Misshapen("wrong_dates", reason)
    return array.reshape(model.shape)


def _as_array(value: Any) -> np.ndarray:
    # Given a Series, NumPy first asks it for attributes that it lacks, which is slow.
    return np.asarray(value.__array__() if isinstance(value, pd.Series) else value)


def _same_kind(value: Any, model: np.ndarray) -> np.ndarray:
    if model.dtype.kind in "UO":
        return np.asarray(value, dtype=str)
    if model.dtype.kind == "M":
        dates = pd.DatetimeIndex(value if np.ndim(value) else [value])
        return dates.tz_localize(None).to_numpy(dtype="datetime64[s]")
    if (values := _as_array(value)).dtype.kind in "UM":
        raise TypeError
    numbers = np.asarray(np.real_if_close(values), dtype=float)
    return numbers.view(FLAGS) if model.dtype.kind == "b" else numbers


def _overlap(array: np.ndarray, model: np.ndarray) -> str:
    """Whether the shorter of the two is one end of the longer."""
    short, long = sorted([array, model], key=np.size)
    if array.ndim == model.ndim == 1 and array.dtype.kind == model.dtype.kind and len(short) > 1:
        for end, kept in [("end", long[: len(short)]), ("start", long[-len(short) :])]:
            if not differs(short, kept, 1e-6).any():
                return (
                    f" The rest are right, so the {'missing' if short is array else 'extra'} ones "
                    f"are at the {end}."
                )
    return ""


def _size(array: np.ndarray) -> str:
    if array.squeeze().ndim > 1:
        return f"the shape {array.shape}"
    return "one value" if array.size == 1 else f"{array.size} values"


def days_of(value: Any) -> pd.DatetimeIndex | None:
    """The dates of a Series or frame that has some."""
    dated = isinstance(value, pd.Series | pd.DataFrame) and isinstance(
        value.index, pd.DatetimeIndex
    )
    return value.index if dated else None


def differs(got: np.ndarray, want: np.ndarray, tolerance: float) -> np.ndarray:
    """Where two arrays differ by more than `tolerance` times the largest wanted value."""
    if want.dtype.kind != "f":
        return got != want
    allowed = tolerance * np.abs(want[np.isfinite(want)]).max(initial=0) + NEGLIGIBLE
    with np.errstate(all="ignore"):
        close = (np.abs(got - want) <= allowed) | (got == want)
    return ~(close | (np.isnan(got) & np.isnan(want)))


def first_difference(got: Table, want: Table, labels: list[str], tolerance: float) -> str | None:
    """The first value that differs, in words."""
    for label in labels:
        wrong = differs(got[label], want[label], tolerance)
        if wrong.any():
            at = tuple(int(i) for i in np.argwhere(wrong)[0]) if wrong.ndim else ()
            place = label or "the result"
            if at:
                place += f" at position {', '.join(map(str, at))}"
            pair = [got[label][at], want[label][at]]
            if "flags" in (want[label].dtype.metadata or ()) and set(pair) <= {0, 1}:
                pair = list(map(bool, pair))
            return f"{place} is {shown(pair[0])}, and should be {shown(pair[1])}."
    return None


def shown(value: Any) -> str:
    if isinstance(value, np.datetime64 | datetime):
        return str(pd.Timestamp(value)).removesuffix(" 00:00:00")
    if isinstance(value, float | np.floating):
        return "NaN" if np.isnan(value) else f"{value + 0:.7g}"
    return repr(str(value)[:60]) if isinstance(value, str) else str(value)
