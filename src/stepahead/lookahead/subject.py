"""The code under test: calling it on changed data, and lining its results up row by row."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from stepahead.errors import StepAheadError
from stepahead.lookahead.changes import Change
from stepahead.lookahead.probe import CallFailed
from stepahead.lookahead.timeline import (
    DATED,
    Timeline,
    as_times,
    column_name,
    dated_level,
    instants,
)
from stepahead.running.child.calling import failure, silence, variables_of


def is_forecaster(code: Callable[..., Any]) -> bool:
    """Whether it takes train and test. Feature code takes the data alone."""
    if not callable(code):
        raise StepAheadError(
            "The first argument must be your function itself, and has the type "
            f"{type(code).__name__}. The data comes second."
        )
    try:
        parameters = inspect.signature(code).parameters.values()
    except ValueError:  # some compiled functions do not say
        return False
    named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    required = [p.name for p in named if p.default is p.empty]
    if len(required) > 2:
        raise StepAheadError(
            f"The function also needs {required[2]}. Pass one that takes only the data, such as "
            f"lambda train, test: your_function(train, test, {required[2]}=...), or for feature "
            "code lambda data: your_function(data, ...)."
        )
    return len(required) == 2 or not named


class Subject:
    """With a `split`, the code is a forecaster, and its test starts at that position."""

    def __init__(
        self, code: Callable[..., Any], timeline: Timeline, split: int, called: Callable[[], None]
    ) -> None:
        self.code, self.timeline, self.split, self._called = code, timeline, split, called
        table, days, keys = self._result(None)
        times, moments = instants(timeline.times), instants(days)
        try:
            ends = times.searchsorted(moments, "right")
        except TypeError:
            raise CallFailed("its result is in another time zone than the data.") from None
        asked = ends > split if split else np.full(len(ends), True)
        self.ends, self.starts = ends[asked], times.searchsorted(moments)[asked]
        self._keys, self._labels = keys[asked], table.columns
        self.days = days[asked]
        if isinstance(days, pd.PeriodIndex) and days.dtype != timeline.times.dtype:
            self.days = moments[asked].normalize()
        self.columns = list(map(column_name, table))
        self.is_low_precision = np.array(
            [dtype in (np.float16, np.float32) for dtype in table.dtypes]
        )
        self.texts: dict[int, dict[Any, int]] = {
            at: {} for at in range(table.shape[1]) if not _is_numbers(table.iloc[:, at])
        }
        self.base = self._numbers(table)[asked]
        self.is_empty = np.isnan(self.base).all(axis=0)
        if self.is_empty.all():
            raise CallFailed("it gave no value for any of the days asked for.")
        self._require_own_labels(table)

    def run(self, change: Change | None) -> np.ndarray:
        table, _, keys = self._result(change)
        is_absent = np.full(len(self._labels), False)
        if not table.columns.equals(self._labels):  # as with dummies, for a value not yet seen
            if not table.columns.is_unique:
                raise CallFailed("its result has other columns from one call to the next.")
            is_absent = ~self._labels.isin(table.columns)
            table = table.reindex(columns=self._labels)
        # A row that has gone gets the position -1, and so this last row of NaN.
        values = np.vstack([self._numbers(table), np.full(len(self._labels), np.nan)])
        if keys.equals(self._keys):
            return np.where(is_absent, self.base, values[:-1])
        rows = keys.get_indexer(self._keys)
        if change and change.removes:  # a prefix that ends on Friday need not give the weekend
            is_absent = is_absent | ((rows < 0) & (self.starts >= change.cut))[:, None]
        return np.where(is_absent, self.base, values[rows])

    def rows_like(self, row: int) -> np.ndarray:
        """The rows of the same ticker, oldest first."""
        same = np.full(len(self._keys), True)
        for codes in getattr(self._keys, "codes", [])[1:]:
            same &= codes == codes[row]
        return (rows := np.flatnonzero(same))[np.argsort(self.ends[rows], kind="stable")]

    def _call(self, *frames: pd.DataFrame) -> Any:
        self._called()
        try:
            with silence():
                return self.code(*map(self.timeline.as_given, frames))
        except Exception as error:
            raised = failure(error, variables_of(self.code))
            place = f", at `{raised.line}`" if raised.line else ""
            raise CallFailed(f"it raised {raised.error}: {raised.message}{place}") from error

    def _result(self, change: Change | None) -> tuple[pd.DataFrame, pd.Index, pd.Index]:
        """The result's table, the day of each row, and a label for each row that no other has."""
        timeline = self.timeline
        frame, kept = timeline.changed(change)
        stamps, parts = timeline.stamps[kept], [frame]
        if self.split:
            is_test = timeline.positions[kept] >= self.split
            stamps, parts = stamps[is_test], [frame[~is_test].copy(), frame[is_test].copy()]
        index, owners = parts[-1].index.copy(), timeline.owners(parts[-1])
        table = _as_table(self._call(*parts))
        if (days := self._own_days(table)) is not None:
            owners = timeline.owners(table)
        else:
            rows = _rows_in(index, table.index)
            days, owners = stamps[rows], [np.asarray(owner)[rows] for owner in owners]
        keys = pd.MultiIndex.from_arrays([days, *owners]) if owners else days
        if not keys.is_unique:
            turn = pd.Series(0, range(len(keys))).groupby(keys.factorize()[0]).cumcount()
            keys = pd.MultiIndex.from_arrays([days, *owners, turn])
        return table, days, keys

    def _own_days(self, table: pd.DataFrame) -> pd.Index | None:
        name, is_dated = self.timeline.time_name, isinstance(self.timeline.times, DATED)
        if is_dated and (found := dated_level(table)):
            return found[1]
        if name is not None and name in table.index.names and not is_dated:
            return table.index.get_level_values(name)
        if name is not None and list(table.columns).count(name) == 1:
            return as_times(table[name], is_named=True) if is_dated else pd.Index(table[name])
        return None

    def _require_own_labels(self, table: pd.DataFrame) -> None:
        """A shorter result that counts from 0 has lost its last rows, or been numbered afresh."""
        frame = self.timeline.frame
        if len(table) < len(frame) and _counts_from_zero(table.index) and not self.split:
            if self._own_days(table) is None and 0 in _as_table(self._call(frame[1:].copy())).index:
                raise CallFailed(_too_few(len(frame), len(table)))

    def _numbers(self, table: pd.DataFrame) -> np.ndarray:
        """Text, such as "buy", gets a number that stays the same from call to call."""
        if not self.texts:
            with suppress(TypeError, ValueError):
                return table.to_numpy(dtype=float, na_value=np.nan)
        columns = []
        for at, (_, column) in enumerate(table.items()):
            if (known := self.texts.get(at)) is None:
                columns.append(pd.to_numeric(column, "coerce").to_numpy(float, na_value=np.nan))
                continue
            try:
                codes, values = pd.factorize(column)
            except TypeError:
                raise CallFailed(
                    f"its column {self.columns[at]} holds lists or the like."
                ) from None
            columns.append(np.r_[[known.setdefault(v, len(known)) for v in values], np.nan][codes])
        return np.column_stack(columns)


def _is_numbers(column: pd.Series) -> bool:
    kinds = ("floating", "integer", "mixed-integer-float", "boolean", "decimal", "empty")
    return pd.api.types.infer_dtype(column) in kinds


def _counts_from_zero(index: pd.Index) -> bool:
    return index.dtype.kind == "i" and index.equals(pd.RangeIndex(len(index)))


def _too_few(wanted: int, got: int) -> str:
    return (
        f"it should give one value a day, {wanted} in all, not {got}. Keep the data's index on the "
        "result, or fill it out with NaN."
    )


def _rows_in(given: pd.Index, index: pd.Index) -> np.ndarray:
    """Which row of the data each row of the result stands for: by label, or else in order."""
    is_whole = len(index) == len(given)
    if not (is_whole and _counts_from_zero(index)) and given.is_unique:
        if given.nlevels == index.nlevels and ((rows := given.get_indexer(index)) >= 0).all():
            return rows
        # groupby puts its keys in front of the data's own labels.
        if (
            given.nlevels == 1
            and ((rows := given.get_indexer(index.get_level_values(-1))) >= 0).all()
        ):
            return rows
    if not is_whole:
        raise CallFailed(_too_few(len(given), len(index)))
    return np.arange(len(given))


def _as_table(result: Any) -> pd.DataFrame:
    if result is None:
        raise CallFailed("it returned None. If it changes the data in place, return that.")
    if isinstance(result, tuple) and result and all(np.ndim(piece) for piece in result):
        names = getattr(result, "_fields", range(len(result)))
        result = dict(zip(names, result))
    try:
        if isinstance(result, Mapping):
            pieces = [_as_table(piece) for piece in result.values()]
            named = [
                p.set_axis([n], axis=1) if p.shape[1] == 1 else p for n, p in zip(result, pieces)
            ]
            dated = max((p.index for p in pieces), key=lambda index: not _counts_from_zero(index))
            return pd.concat(
                [p.set_axis(dated) if len(p) == len(dated) else p for p in named], axis=1
            )
        if isinstance(result, pd.Series):
            return result.to_frame("result" if result.name is None else result.name)
        if isinstance(result, pd.DataFrame):
            return result
        if isinstance(result, pd.Categorical | pd.Index):
            return pd.DataFrame({"result": result})
        array = np.asarray(result.toarray() if hasattr(result, "toarray") else result)
        table = pd.DataFrame(array.reshape(len(array), -1))
    except (TypeError, ValueError):
        raise CallFailed(
            f"it should give one value a day, and gives the type {type(result).__name__}."
        ) from None
    return table.set_axis(["result"], axis=1) if table.shape[1] == 1 else table
