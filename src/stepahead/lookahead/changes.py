"""Ways to change the future that leave data which code will accept."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Knows

SHOCK = 50.0  # in standard deviations: large, so that a faint leak stands clear of rounding
MILD_SHOCK = 0.5  # for code that cannot digest the large one
MOST_CODES = 12  # whole numbers with no more values than this are taken for categories


@dataclass(frozen=True)
class Figure:
    """One row of an argument that has release dates."""

    argument: str
    row: int
    period: pd.Timestamp
    published: pd.Timestamp
    position: int  # of the day whose data it counts as


@dataclass(frozen=True)
class Change:
    """Push the data from position `cut` on by `size`. With no size, remove those rows."""

    cut: int
    size: float = 0
    every: int = 1  # or only each so many days; 0 for the day of the cut alone
    inputs: tuple[int, ...] | None = None  # the columns to push, if not all
    figure: Figure | None = None  # push this, and nothing else

    @property
    def removes(self) -> bool:
        return not self.size

    def covers(self, positions: np.ndarray) -> np.ndarray:
        if not self.every:
            return positions == self.cut
        if self.every == 1:
            return positions >= self.cut
        return (positions >= self.cut) & ((positions - self.cut) % self.every == 0)


def release_positions(published: pd.Series, days: pd.DatetimeIndex, knows: Knows) -> np.ndarray:
    """Which of `days` each release counts as. One that falls between two days is known to the
    later and not to the earlier. A row with no release date is never known."""
    dates = published.to_numpy()
    if knows == "today":
        return np.searchsorted(days.to_numpy(), dates)
    return np.searchsorted(days.to_numpy(), dates, side="right") - 1


def pushed(values: np.ndarray, size: float, phase: float = 0) -> np.ndarray:
    """Every value, moved up or down. Prices stay positive, and flags stay flags."""
    known = values[np.isfinite(values)]
    if ((known == 0) | (known == 1)).all():
        return np.where(np.isfinite(values), size > 0, values)
    # An uneven push changes every later difference too, not only the first.
    push = size * (known.std() or 1.0) * (1 + 0.05 * np.cos(2.4 * np.arange(len(values)) + phase))
    with np.errstate(invalid="ignore"):
        return values**2 / (values - push) if size < 0 and (known >= 0).all() else values + push


def shocked(data: pd.Series | pd.DataFrame, days: np.ndarray, size: float) -> Any:
    """`data`, pushed in the rows where the mask `days` is true."""
    if isinstance(data, pd.DataFrame):
        return pd.DataFrame({name: shocked(column, days, size) for name, column in data.items()})
    if not pd.api.types.is_numeric_dtype(data):
        return data
    values = data.to_numpy(dtype=float)
    changed = pd.Series(np.where(days, pushed(values, size), values), data.index, name=data.name)
    return changed.astype(data.dtype) if data.dtype == bool else changed


class Pusher:
    """Pushes a frame's numbers, and keeps what was true of all its rows: types, signs, sets of
    codes, and the order of columns such as low, close and high."""

    def __init__(self, frame: pd.DataFrame, kept: Collection[int]) -> None:
        self.frame = frame
        self._columns: dict[int, Any] = dict(
            enumerate(c for _, c in frame.reset_index(drop=True).items())
        )
        columns = {
            at: frame.iloc[:, at].to_numpy(dtype=float, na_value=np.nan)
            for at, dtype in enumerate(frame.dtypes)
            if dtype.kind in "biuf" and at not in kept and frame.iloc[:, at].notna().any()
        }
        self.values = dict(sorted(columns.items(), key=lambda pair: np.nanmean(pair[1])))
        self._order, self._types = _ordered_pairs(self.values), list(frame.dtypes)
        self._pushed = lru_cache(maxsize=4 * len(columns))(self._push)

    def changed(self, rows: Mapping[int, np.ndarray], size: float) -> pd.DataFrame:
        """`rows` says, for each column to push, in which rows."""
        columns, new = dict(self._columns), dict(self.values)
        for at in (at for at in self.values if at in rows):  # the lowest first
            values = self._pushed(at, size)
            for low, high in self._order.get(at, []):
                if high == at:
                    values = np.fmax(values, new[low])
                else:
                    is_staying = ~rows[high] if high in rows else True
                    values = np.where(is_staying, np.fmin(values, new[high]), values)
            new[at] = np.where(rows[at] & np.isfinite(new[at]), values, new[at])
            columns[at] = new[at]
            if self._types[at] != np.float64:
                columns[at] = pd.Series(new[at]).astype(self._types[at]).array
        frame = pd.DataFrame(columns, copy=True)
        frame.index = self.frame.index.copy()
        frame.columns, frame.attrs = self.frame.columns.copy(), self.frame.attrs
        return frame

    def dragged_by(self, at: int, size: float) -> list[int]:
        """The columns that stand in the way of pushing this one."""
        pairs = (pair if size > 0 else pair[::-1] for pair in self._order.get(at, []))
        return [ahead for behind, ahead in pairs if behind == at]

    def _push(self, at: int, size: float) -> np.ndarray:
        values, dtype = self.values[at], self._types[at]
        known = values[np.isfinite(values)]
        if (known % 1).any():
            return pushed(values, size, phase=at)
        if abs(size) < MILD_SHOCK:  # whole numbers have no last digits to disturb
            return values
        if 1 < len(np.unique(known)) <= MOST_CODES:
            return np.full(len(values), known.max() if size > 0 else known.min())
        whole = (np.ceil if size > 0 else np.floor)(pushed(values, size, phase=at))
        whole = np.maximum(whole, 1) if (known > 0).all() else whole
        if dtype.kind not in "iu":
            return whole
        limits = np.iinfo(getattr(dtype, "numpy_dtype", dtype))
        return whole.clip(limits.min, min(limits.max, 2**62))


def _ordered_pairs(columns: Mapping[int, np.ndarray]) -> dict[int, list[tuple[int, int]]]:
    """By column, each (low, high) that it is part of: never crossing, yet close together."""
    found: dict[int, list[tuple[int, int]]] = {}
    if len(names := list(columns)) < 2:
        return found
    table = np.column_stack(list(columns.values()))
    sample = table[:: max(len(table) // 50, 1)]
    for n, low in enumerate(names):
        near = np.nanstd(table[:, n]) / 2
        gaps = sample[:, n + 1 :] - sample[:, [n]]
        is_likely = ~(gaps < 0).any(axis=0) & (
            (gaps <= near).sum(axis=0) > (gaps > near).sum(axis=0)
        )
        for high in (names[n + 1 + at] for at in np.flatnonzero(is_likely)):
            gap = columns[high] - columns[low]
            if not (gap < 0).any() and (gap > 0).any():
                for at in (low, high):
                    found.setdefault(at, []).append((low, high))
    return found
