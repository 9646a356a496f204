"""The lookahead probe: change the data from one day on, and see whether an earlier value moves."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Knows, Probe

SHOCK = 50.0  # in standard deviations: large, so that a faint leak stands clear of rounding
MILD_SHOCK = 0.5  # for code that cannot digest the large one
ROUNDING = 1e-9  # of the largest value; honest FFTs and rescalings stay far below it
CLEAR_OF_NOISE = 5.0
DAYS_DRAWN = 12

Run = Callable[[Mapping[str, Any]], np.ndarray]
"""Calls the code under test. Returns one row a day, or raises CallFailed."""


class CallFailed(Exception):
    """The code under test gave no usable result."""


@dataclass(frozen=True)
class Leak:
    """Proof of lookahead: the value for `day` moved when the data of `cause` was changed."""

    knows: Knows
    day: pd.Timestamp
    cause: pd.Timestamp
    one_day: bool  # False if it took changing every day from `cause` on
    cut: pd.Timestamp
    before: pd.Series
    after: pd.Series
    depends: pd.DataFrame  # rows: the day of the value; columns: the day of the data

    column: str = ""  # the piece of the result that moved, if there are several
    origins: tuple[int, ...] = ()  # for each day drawn, the first position that it may not know
    several_steps: bool = False

    @property
    def noun(self) -> str:
        return self.column or ("forecast" if self.knows == "past" else "value")

    def __str__(self) -> str:
        subject = f"In the column {self.column}, the value" if self.column else f"The {self.noun}"
        moved, cause = f"{subject} for {self.day.date()} moved when the data", self.cause.date()
        if not self.one_day:
            moved += f" from {cause} on was changed."
        elif self.cause < self.day:
            moved += f" for {cause} was changed."
        else:
            moved += (
                f" for {'that same' if self.cause == self.day else 'a later'} day, {cause}, was "
                "changed."
            )
        return (
            moved
            + " That lies after its origin, the last day that it may know." * self.several_steps
        )


def spread_out(count: int, cuts: int) -> list[int]:
    """At most `cuts` positions out of `count`, evenly spaced from the first to the last."""
    return np.unique(np.linspace(0, count - 1, min(cuts, count)).round().astype(int)).tolist()


def shocked(data: pd.Series | pd.DataFrame, days: np.ndarray, size: float) -> Any:
    """`data` pushed up or down on `days`. Prices stay positive, and flags stay flags."""
    if isinstance(data, pd.DataFrame):
        return pd.DataFrame({name: shocked(column, days, size) for name, column in data.items()})
    if not pd.api.types.is_numeric_dtype(data):
        return data
    values = data.to_numpy(dtype=float)
    if ((values == 0) | (values == 1)).all():
        flags = np.where(days, size > 0, values)
        return pd.Series(flags, data.index, name=data.name).astype(data.dtype)
    known = values[np.isfinite(values)]
    # An uneven push changes every later difference too, not only the first.
    push = size * (known.std() or 1.0) * (1 + 0.05 * np.cos(2.4 * np.arange(len(values))))
    pushed = values**2 / (values - push) if size < 0 and (known > 0).all() else values + push
    return pd.Series(np.where(days, pushed, values), data.index, name=data.name)


class Search:
    """The probe on one set of arguments, whose undisturbed result is `base`, dated `days`."""

    def __init__(
        self,
        run: Run,
        args: Mapping[str, Any],
        probe: Probe,
        days: pd.Index,
        base: np.ndarray,
        columns: Sequence[str] = (),
    ) -> None:
        self.run, self.args, self.probe, self.days, self.base = run, args, probe, days, base
        self.lead = 1 if probe.knows == "past" else 0
        self.columns = columns if len(columns) == base.shape[1] > 1 else [""] * base.shape[1]
        block = len(days) if probe.block == "all" else args[probe.block] if probe.block else 1
        # For each row, the first position whose data it may not know.
        self.origins = np.arange(len(days)) // block * block + 1 - self.lead
        self.rounding = ROUNDING * np.abs(np.where(np.isfinite(base), base, 0)).max(axis=0)
        self.noise = np.zeros(base.shape[1])

    def cuts(self, most: int) -> list[int]:
        """Evenly spaced positions from which a change must leave some value alone."""
        first = 1 - self.lead
        return [first + i for i in spread_out(len(self.days) - first, most)]

    def first_leak(self, cuts: Iterable[int]) -> Leak | None:
        for cut in cuts:
            for sign in (1, -1):
                try:
                    leak = self._try(cut, sign * SHOCK)
                except CallFailed:
                    leak = self._try(cut, sign * MILD_SHOCK)
                if leak:
                    return leak
        return None

    def _changed(self, size: float, first: int, only: bool = False) -> dict[str, Any]:
        args = dict(self.args)
        for name in self.probe.vary:
            index, day = args[name].index, self.days[first]
            args[name] = shocked(args[name], index == day if only else index >= day, size)
        return args

    def _moved(self, one: np.ndarray, other: np.ndarray, by: np.ndarray | float = 0) -> np.ndarray:
        allowed = np.maximum(self.rounding, CLEAR_OF_NOISE * np.maximum(self.noise, by))
        with np.errstate(invalid="ignore"):
            return (np.abs(one - other) > allowed) | (np.isnan(one) != np.isnan(other))

    def _try(self, cut: int, size: float) -> Leak | None:
        changed, fixed = self._changed(size, cut), int((self.origins <= cut).sum())
        after = self.run(changed)
        if not self._moved(after, self.base)[:fixed].any():
            return None
        # Random code moves by itself, and code with a memory moves with the call before. So run
        # both versions again, each after each. A leak separates them; noise and memory do not.
        calm, shaken = [self.base], [after]
        for group in (calm, calm, shaken, shaken, calm, shaken):
            group.append(self.run(self.args if group is calm else changed))
        with np.errstate(invalid="ignore"):
            self.noise = np.median(np.nan_to_num(np.ptp(calm, axis=0)), axis=0)
            scatter = np.nan_to_num(np.maximum(np.ptp(calm, axis=0), np.ptp(shaken, axis=0)))
        apart = np.all([self._moved(a, b, scatter) for a in calm for b in shaken], axis=0)
        if not apart[:fixed].any():
            return None
        row, column = np.argwhere(apart)[0]
        return self._evidence(int(row), int(column), cut, size, after)

    def _evidence(self, row: int, column: int, cut: int, size: float, after: np.ndarray) -> Leak:
        positions = np.arange(len(self.days))
        distance = np.minimum(np.abs(positions - row), np.abs(positions - cut))
        drawn = np.sort(np.argsort(distance, kind="stable")[:DAYS_DRAWN])
        days, depends = self.days[drawn], np.zeros((len(drawn), len(drawn)), dtype=bool)
        for i, position in enumerate(drawn):
            try:
                nudged = self.run(self._changed(size, position, only=True))
            except CallFailed:
                continue
            depends[:, i] = self._moved(nudged, self.base)[drawn, column]
        causes = drawn[depends[drawn == row][0] & (drawn >= cut)]
        return Leak(
            knows=self.probe.knows,
            day=self.days[row],
            cause=self.days[causes[0] if causes.size else cut],
            one_day=bool(causes.size),
            cut=self.days[cut],
            before=pd.Series(self.base[drawn, column], days),
            after=pd.Series(after[drawn, column], days),
            depends=pd.DataFrame(depends, days, days),
            column=self.columns[column],
            origins=tuple(np.searchsorted(drawn, self.origins[drawn]).tolist()),
            several_steps=bool(self.origins[row] < row),
        )
