"""Any data that `find_lookahead` takes, as rows that each have a place in time."""

import copy
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from stepahead.errors import StepAheadError, unknown_name
from stepahead.lookahead.changes import Change, Pusher

DATED = (pd.DatetimeIndex, pd.PeriodIndex, pd.TimedeltaIndex)
TIME_NAME = re.compile(r"(?i)date|day|time|timestamp|datetime|ds|period|month")
WHAT_TO_PASS = (
    "Pass a pandas Series or DataFrame, or a NumPy array, with one row for each day, oldest first. "
    "For Polars, pass data.to_pandas(), and convert it back inside your function. Join several "
    "tables into one first."
)


def as_times(values: Any, is_named: bool) -> pd.Index | None:
    """`values` as times, if that is what they are. Text counts only where its name says so."""
    index = pd.Index(values)
    if isinstance(index, DATED):
        return index
    if index.inferred_type in ("date", "datetime") or (
        is_named and index.inferred_type == "string"
    ):
        with suppress(ValueError):
            return pd.to_datetime(index, format="ISO8601")
    return None


def _index_levels(frame: pd.DataFrame) -> dict[Any, pd.Index]:
    index = frame.index
    return {
        f"level {at}" if name is None else name: index.get_level_values(at)
        for at, name in enumerate(index.names)
    }


def dated_level(frame: pd.DataFrame) -> tuple[Any, pd.Index] | None:
    found = ((name, as_times(level, is_named=True)) for name, level in _index_levels(frame).items())
    return next(((name, times) for name, times in found if times is not None), None)


def instants(times: pd.Index) -> pd.Index:
    """A period's figure is complete at its end."""
    return times.end_time if isinstance(times, pd.PeriodIndex) else times


def column_name(label: Any) -> str:
    return " ".join(map(str, label)) if isinstance(label, tuple) else str(label)


class Timeline:
    """`times` are the distinct times, oldest first. Each row of `frame` has its own time in
    `stamps`, and that time's place among `times` in `positions`."""

    def __init__(self, data: Any, time: Any = None, known_after: Any = None) -> None:
        self._like, self._time, self._known_after = data, time, known_after
        self._read(_as_frame(data))

    def _read(self, frame: pd.DataFrame) -> None:
        self.frame = frame
        self.time_name, self.stamps = self._find_times()
        if self.stamps.hasnans:
            raise StepAheadError("Some rows have no date. Drop them first.")
        self.times = self.stamps.unique().sort_values()
        self.positions = self.times.get_indexer(self.stamps)
        is_panel = len(self.times) < len(frame)
        if not (is_panel or self.stamps.is_monotonic_increasing):
            raise StepAheadError("The data must run oldest first. Sort it by date.")
        self._ids = [name for name in frame.columns if is_panel and self._is_id(name)][:1]
        kept = [at for at, name in enumerate(frame.columns) if name in (self.time_name, *self._ids)]
        self.pusher = Pusher(frame, kept)
        self.known_from = {at: self._first_known(at, delay) for at, delay in self._delays().items()}

    @property
    def input_names(self) -> list[str]:
        if self.frame.shape[1] == 1 and self.frame.columns[0] == 0:
            return ["the series"]
        return [column_name(label) for label in self.frame.columns]

    @property
    def unchanged(self) -> list[str]:
        """The inputs that are never pushed, but for the dates."""
        return [
            name
            for at, name in enumerate(self.input_names)
            if at not in self.pusher.values and self.frame.columns[at] != self.time_name
        ]

    def with_frame(self, frame: pd.DataFrame) -> "Timeline":
        other = copy.copy(self)
        other._read(frame)
        return other

    def _find_times(self) -> tuple[Any, pd.Index]:
        frame, levels = self.frame, _index_levels(self.frame)
        if self._time is not None:
            known = {**dict(frame.items()), **levels}
            if self._time not in known:
                raise unknown_name("column or index level", str(self._time), map(str, known))
            times = as_times(values := known[self._time], is_named=True)
            return self._time, _require_numbered(pd.Index(values)) if times is None else times
        if found := dated_level(frame):
            return found
        named = {name: bool(TIME_NAME.fullmatch(str(name))) for name in frame.columns}
        columns = {
            n: as_times(c, named[n]) for n, c in frame.items() if c.dtype.kind not in "biufm"
        }
        dated = {name: times for name, times in columns.items() if times is not None}
        if len(dated) == 1:
            return dated.popitem()
        unread = [name for name in columns if named[name]]
        if dated or unread or len(levels) > 1:
            choices = " or ".join(map(repr, dated or unread or levels))
            raise StepAheadError(
                f"It is unclear when each row became known. Pass time={choices}, and if that holds "
                "text, convert it with pd.to_datetime."
            )
        return None, _require_numbered(frame.index)

    def _is_id(self, column: Any) -> bool:
        """Whether it says whose each row is, as a ticker does."""
        values = self.frame[column]
        if column == self.time_name or values.ndim > 1 or values.dtype.kind in "fb":
            return False
        pairs = pd.MultiIndex.from_arrays([self.positions, values])
        return pairs.is_unique and 3 * values.nunique() <= len(values)

    def owners(self, frame: pd.DataFrame) -> list[Any]:
        """What tells apart the rows of one day, in the data or in a result."""
        levels = _index_levels(frame) if frame.index.nlevels > 1 else {}
        others = [
            level
            for name, level in levels.items()
            if name != self.time_name and as_times(level, is_named=True) is None
        ]
        return others + [frame[name].to_numpy() for name in self._ids if name in frame.columns]

    def _delays(self) -> dict[int, Any]:
        given, columns = self._known_after, list(self.frame.columns)
        if not isinstance(given, Mapping):
            return {} if given is None else dict.fromkeys(self.pusher.values, given)
        for name in given:
            if name not in columns:
                raise unknown_name("column", str(name), map(str, columns))
            if columns.index(name) not in self.pusher.values:
                raise StepAheadError(f"known_after needs a column of numbers, and {name!r} is not.")
        return {columns.index(name): delay for name, delay in given.items()}

    def _first_known(self, at: int, delay: Any) -> np.ndarray:
        """For each row, the position from which its value in this column is known."""
        rows = pd.DataFrame({"position": self.positions, "value": self.pusher.values[at]})
        rows = rows.sort_values("position")
        owners = [np.asarray(o)[rows.index] for o in self.owners(self.frame)] or np.zeros(len(rows))
        # A figure that is carried forward over several rows dates from the first of them.
        starts = rows["position"].where(rows["value"] != rows.groupby(owners)["value"].shift())
        first = starts.groupby(owners).ffill().sort_index().to_numpy(dtype=int)
        try:
            if isinstance(delay, int | np.integer):
                known = first + delay
            else:
                step = delay if isinstance(delay, pd.DateOffset) else pd.Timedelta(delay)
                known = instants(self.times).searchsorted(instants(self.times)[first] + step)
        except (TypeError, ValueError):
            known = first - 1  # refused below, as a negative delay is
        if (known < first).any():
            raise StepAheadError(
                f"known_after cannot use {delay!r}. Give a number of rows, or for dated data a "
                'time such as "45D" or pd.DateOffset(months=2).'
            )
        return np.maximum(known, self.positions)

    def changed(self, change: Change | None) -> tuple[pd.DataFrame, np.ndarray]:
        """A copy of the frame with the change made, and which of the rows it still has."""
        kept = np.full(len(self.frame), True)
        if change is None:
            return self.frame.copy(), kept
        if change.removes:
            kept = self.positions < change.cut
            return _first_rows(self.frame, kept), kept
        inputs = self.pusher.values if change.inputs is None else change.inputs
        rows = {at: change.covers(self.known_from.get(at, self.positions)) for at in inputs}
        return self.pusher.changed(rows, change.size), kept

    def as_given(self, frame: pd.DataFrame) -> Any:
        """In the type that the user passed."""
        if isinstance(self._like, pd.DataFrame):
            return frame
        if isinstance(self._like, pd.Series):
            return frame.iloc[:, 0].rename(self._like.name)
        values = frame.to_numpy(copy=True).reshape(len(frame), *np.shape(self._like)[1:])
        return values if isinstance(self._like, np.ndarray) else values.tolist()


def _first_rows(frame: pd.DataFrame, kept: np.ndarray) -> pd.DataFrame:
    count = int(kept.sum())
    if kept[:count].all():  # a slice keeps the index's frequency
        return frame.iloc[:count].copy()
    rows = frame[kept].copy()
    return rows.reset_index(drop=True) if isinstance(frame.index, pd.RangeIndex) else rows


def _require_numbered(index: pd.Index) -> pd.Index:
    if index.dtype.kind not in "iuf":
        raise StepAheadError(
            f"Its rows are labelled like {index[0]!r}, which is no time or number. Convert dates "
            "with pd.to_datetime, or number the rows with reset_index(drop=True)."
        )
    return index


def _as_frame(data: Any) -> pd.DataFrame:
    if isinstance(data, list | tuple | np.ndarray):
        with suppress(ValueError):
            if (array := np.asarray(data)).ndim in (1, 2) and array.dtype.kind in "biuf":
                data = pd.DataFrame(array)
    if not isinstance(data, pd.Series | pd.DataFrame):
        raise StepAheadError(
            f"find_lookahead cannot use this {type(data).__name__}. {WHAT_TO_PASS}"
        )
    if data.empty:
        raise StepAheadError("The data is empty.")
    frame = pd.DataFrame(data).copy()
    for at, (_, column) in enumerate(frame.infer_objects().items()):
        if column.dtype.kind in "biuf":  # numbers that were stored as objects
            frame.isetitem(at, column)
    return frame
