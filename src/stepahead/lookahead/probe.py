"""The lookahead probe: change the data from one day on, and see whether an earlier value moves."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Knows
from stepahead.lookahead.changes import MILD_SHOCK, SHOCK, Change, Figure
from stepahead.lookahead.leak import Leak, unit_of

ROUNDING = 1e-9  # of the largest value; honest FFTs and rescalings stay far below it
CLEAR_OF_NOISE = 5.0  # times the scatter between calls on the same data
DAYS_DRAWN = 12
FIGURES_TRIED = 12


class CallFailed(Exception):
    """The code under test gave no usable result."""


def spread_out(first: int, end: int, cuts: int) -> list[int]:
    """At most `cuts` positions, evenly spaced from the first to the last before `end`."""
    return np.unique(
        np.linspace(first, end - 1, min(cuts, end - first)).round().astype(int)
    ).tolist()


@dataclass
class Search:
    """The probe on one set of data, whose days are `times`. Cuts are positions in those."""

    run: Callable[[Change | None], np.ndarray]  # gives rows like `base`, or raises CallFailed
    base: np.ndarray  # the undisturbed result
    columns: Sequence[str]
    knows: Knows
    times: pd.Index
    days: pd.Index  # of each row of the result
    origins: np.ndarray  # for each row, the first position whose data it may not know
    ends: np.ndarray  # for each row, the first position that comes after it
    figures: Sequence[Figure] = ()  # the rows of the data that have a release date

    def __post_init__(self) -> None:
        self.largest = np.abs(np.where(np.isfinite(self.base), self.base, 0)).max(axis=0)
        self.rounding, self.noise = ROUNDING * self.largest, np.zeros(self.base.shape[1])

    def first_leak(self, cuts: Iterable[int]) -> Leak | None:
        for cut in cuts:
            for sign in (1, -1):
                change, after = self.attempt(Change(cut, sign * SHOCK))
                if self.too_soon(change, after).any():
                    if (cells := self.confirmed(change, after)).any():
                        row, column = np.argwhere(cells)[0]
                        leak = self.evidence(row, column, change, after)
                        return self.traced(leak, row, column, sign) if self.figures else leak
        return None

    def traced(self, leak: Leak, row: int, column: int, sign: int) -> Leak:
        """The leak with the figure at fault, if one alone moves the value."""
        start = self.times.get_loc(leak.cause)
        suspects = [figure for figure in self.figures if figure.position >= start]
        for figure in sorted(suspects, key=lambda figure: figure.published)[:FIGURES_TRIED]:
            with suppress(CallFailed):
                _, after = self.attempt(Change(figure.position, sign * SHOCK, figure=figure))
                if self.moved(after, self.base)[row, column]:
                    return replace(leak, figure=figure, is_late=True)
        return replace(leak, is_late=not leak.one_day)

    def attempt(self, change: Change) -> tuple[Change, np.ndarray]:
        """The change that was made, a mild one if the code fails on this, and its result."""
        try:
            return change, self.run(change)
        except CallFailed:
            if change.removes:
                raise
            mild = replace(change, size=np.sign(change.size) * MILD_SHOCK)
            return mild, self.run(mild)

    def moved(self, one: np.ndarray, other: np.ndarray, by: np.ndarray | float = 0) -> np.ndarray:
        allowed = np.maximum(self.rounding, CLEAR_OF_NOISE * np.maximum(self.noise, by))
        with np.errstate(invalid="ignore"):
            return (np.abs(one - other) > allowed) | (np.isnan(one) != np.isnan(other))

    def _must_stay(self, change: Change) -> np.ndarray:
        return ((self.ends if change.removes else self.origins) <= change.cut)[:, None]

    def too_soon(self, change: Change, after: np.ndarray) -> np.ndarray:
        """The values that have moved, though they may not know what was changed."""
        return self.moved(after, self.base) & self._must_stay(change)

    def confirmed(self, change: Change, after: np.ndarray) -> np.ndarray:
        """Random code moves by itself, and code with a memory moves with the call before. So run
        both versions again, each after each. A leak separates them; noise and memory do not."""
        calm, shaken = [self.base], [after]
        for group in (calm, calm, shaken, shaken, calm, shaken):
            group.append(self.run(None if group is calm else change))
        with np.errstate(invalid="ignore"):
            own = np.nan_to_num(np.ptp(calm, axis=0), posinf=0)
            scatter = np.maximum(own, np.nan_to_num(np.ptp(shaken, axis=0), posinf=0))
        # A signal that flips only now and then has a median scatter of 0.
        self.noise = np.maximum(np.median(own, axis=0), own.max(axis=0) / CLEAR_OF_NOISE)
        cells = self._must_stay(change) & np.full(self.base.shape, True)
        for one, other in ((a, b) for a in calm for b in shaken):
            cells &= self.moved(one, other, scatter)
        return cells

    def evidence(
        self,
        row: int,
        column: int,
        change: Change,
        after: np.ndarray,
        among: np.ndarray | None = None,
    ) -> Leak:
        """`among` are the rows to draw from, oldest first: in a panel, those of one ticker."""
        rows = np.arange(len(self.base)) if among is None else among
        here, cut = np.flatnonzero(rows == row)[0], np.searchsorted(self.ends[rows], change.cut + 1)
        distance = np.abs(np.arange(len(rows))[:, None] - [here, cut]).min(axis=1)
        drawn = rows[np.sort(np.argsort(distance, kind="stable")[:DAYS_DRAWN])]
        days, positions = self.days[drawn], self.ends[drawn] - 1
        depends = np.zeros((len(drawn), len(drawn)), dtype=bool)
        for i, position in enumerate(positions):
            try:
                nudged = self.run(Change(position, change.size or SHOCK, every=0))
            except CallFailed:
                continue
            depends[:, i] = self.moved(nudged, self.base)[drawn, column]
        causes = positions[depends[drawn == row][0] & (positions >= change.cut) & bool(change.size)]
        return Leak(
            knows=self.knows,
            day=self.days[row],
            cause=self.times[causes[0] if causes.size else change.cut],
            one_day=bool(causes.size),
            cut=self.times[change.cut],
            before=pd.Series(self.base[drawn, column], days),
            after=pd.Series(after[drawn, column], days),
            depends=pd.DataFrame(depends, days, days),
            origins=tuple(np.searchsorted(positions, self.origins[drawn]).tolist()),
            column=self.columns[column] * (len(self.columns) > 1),
            unit=unit_of(self.times),
            several_steps=bool(self.origins[row] < self.ends[row] - 1),
            removed=change.removes,
        )
