"""The probe on every column of a result: which leak, from which input, and how far ahead."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from stepahead.checking.exercise import Knows
from stepahead.lookahead.changes import SHOCK, Change
from stepahead.lookahead.leak import Leak
from stepahead.lookahead.probe import CallFailed, Search
from stepahead.lookahead.subject import Subject

WARM_UP = 250  # honest code may give nothing, or refuse, on fewer rows than this
SINGLE_PRECISION = 1e-5  # of the largest value: the rounding allowed in float32
LAST_DIGITS = [sign * size for size in (1e-9, 7e-9, 3e-8, 1e-7) for sign in (1, -1)]
FEW = 8  # columns: few enough to try one by one
FAR = 60  # days ahead
CALLS_TO_EXPLAIN = 80  # for the inputs, and again for the distances


@dataclass
class Sighting:
    row: int
    change: Change
    ahead: int  # 0 for the row's own day


class Survey:
    def __init__(self, subject: Subject, knows: Knows, skip: Iterable[str] = ()) -> None:
        """Columns named in `skip` are already known to leak."""
        self.subject, origins = subject, subject.starts if knows == "past" else subject.ends
        times, days = subject.timeline.times, subject.days
        self.search = search = Search(
            subject.run, subject.base, subject.columns, knows, times, days, origins, subject.ends
        )
        is_rough = subject.is_low_precision
        search.rounding[is_rough] = SINGLE_PRECISION * search.largest[is_rough]
        self.seen: dict[int, Sighting] = {}  # by column, the one that reaches furthest
        self._pushes: dict[int, Sighting] = {}  # the same, of those that changed values
        self._near: dict[int, Sighting] = {}  # the first, at the row next to its cut
        self._skipped = np.isin(subject.columns, list(skip))
        self.warm_up = min(len(times) // 3, WARM_UP)
        self.tried: list[Change] = []
        self.failed: list[tuple[Change, CallFailed]] = []

    @property
    def unsettled(self) -> np.ndarray:
        """The columns that may yet turn out worse. Feature code may well use its own day."""
        least = 0 if self.subject.split else 1
        found = [at for at, seen in self.seen.items() if seen.ahead >= least]
        return ~np.isin(np.arange(len(self._skipped)), found) & ~self._skipped

    @property
    def _attempts(self) -> int:
        return len(self.tried) + len(self.failed)

    def try_all(self, changes: Iterable[Change]) -> None:
        for change in changes:
            if not self.unsettled.any():
                return
            self._try(change)

    def _try(self, wanted: Change) -> np.ndarray | None:
        """Returns the values that moved too soon."""
        search = self.search
        try:
            change, after = search.attempt(wanted)
            cells = search.too_soon(change, after) & ~self._skipped
            if change.removes and change.cut < self.warm_up:
                cells &= ~np.isnan(after[search.ends <= change.cut]).all(axis=0)
            later = (search.ends <= change.cut)[:, None]
            is_known = np.isin(np.arange(cells.shape[1]), list(self.seen))
            is_new = np.where(
                is_known, (cells & later).any(axis=0) & self.unsettled, cells.any(axis=0)
            )
            if cells[:, is_new | (search.noise > 0)].any():
                cells &= search.confirmed(change, after)
            if cells.any():
                cells &= ~self._is_rounding(cells, change, after)
        except CallFailed as failed:
            if not wanted.removes or wanted.cut >= self.warm_up:
                self.failed.append((wanted, failed))
            return None
        self.tried.append(change)
        for column in np.flatnonzero(cells.any(axis=0)).tolist():
            rows = np.flatnonzero(cells[:, column])
            row = int(rows[search.ends[rows].argmin()])
            seen = Sighting(row, change, change.cut + 1 - int(search.ends[row]))
            for best in [self.seen] if change.removes else [self.seen, self._pushes]:
                if column not in best or seen.ahead > best[column].ahead:
                    best[column] = seen
            if not change.removes and seen.ahead:
                rows = rows[search.ends[rows] <= change.cut]
                nearest = int(rows[search.ends[rows].argmax()])
                self._near.setdefault(column, replace(seen, row=nearest))
        return cells

    @cached_property
    def _fragile(self) -> tuple[np.ndarray, np.ndarray]:
        """The values that move when the last day changes in its last digits, and by how much."""
        search, last = self.search, len(self.search.times) - 1
        cells, sizes = np.full(search.base.shape, False), np.zeros(search.base.shape[1])
        is_early = (search.ends < last)[:, None]
        for size in LAST_DIGITS:
            with suppress(CallFailed):
                after = search.run(Change(last, size))
                cells |= search.moved(after, search.base) & is_early
                sizes = np.maximum(sizes, self.gaps(after)[is_early[:, 0]].max(axis=0, initial=0))
        return cells, sizes

    def gaps(self, after: np.ndarray) -> np.ndarray:
        """How far each value has moved. Turning into NaN, or out of it, counts as far."""
        search = self.search
        with np.errstate(invalid="ignore"):
            gaps = np.abs(after - search.base)
        far = np.where(search.moved(after, search.base), search.largest + 1, 0)
        return np.where(np.isfinite(gaps), gaps, far)

    def _is_rounding(self, cells: np.ndarray, change: Change, after: np.ndarray) -> np.ndarray:
        """A signal can flip on a tie, when an honest sum is rounded another way. Such a flip comes
        and goes as the change varies, and a leak stays."""
        search, (fragile, sizes), gaps = self.search, self._fragile, self.gaps(after)
        in_doubt = cells & fragile.any(axis=0) & (gaps <= 1000 * sizes)
        stays = in_doubt & ~fragile & (gaps > SINGLE_PRECISION * search.largest)
        for step in range(1, len(LAST_DIGITS)):
            if stays.any():
                cut = change.cut + step if change.removes else change.cut
                other = replace(change, cut=cut, size=change.size * (1 + step / 30))
                stays &= search.moved(search.run(other), search.base)
        return in_doubt & ~stays

    def measure(self) -> None:
        """Move the cut away from each leaking value, to find how far ahead it reads."""
        last, limit = len(self.search.times) - 1, self._attempts + CALLS_TO_EXPLAIN
        try_once = cache(self._try)  # columns often share their cuts
        for column in list(self.seen):
            seen = self.seen[column]
            if seen.ahead == 0 and not self.subject.split:
                continue
            if column not in self._pushes:
                for size in (SHOCK, -SHOCK):
                    try_once(Change(seen.change.cut, size))
            low, high, cut = seen.change.cut, last + 1, seen.change.cut + 1
            while low < cut < high and self._attempts < limit:
                cells = try_once(replace(seen.change, cut=cut))
                if cells is not None and cells[seen.row, column]:
                    low = cut
                else:
                    high = cut
                # First the very end; then twice as far each time, or half way if that is nearer.
                cut = last if high > last else min((low + high) // 2, 2 * low - seen.change.cut + 1)

    def inputs(self) -> dict[int, list[int]]:
        """By column of the result, the columns of the data that leak into it."""
        everything = tuple(sorted(self.subject.timeline.pusher.values))
        if len(everything) < 2:
            return dict.fromkeys(self._pushes, list(everything))
        found: dict[int, list[int]] = defaultdict(list)
        by_cut = Counter(seen.change.cut for seen in self._pushes.values())
        queue = deque((cut, part) for cut, _ in by_cut.most_common() for part in _parts(everything))
        for _ in range(CALLS_TO_EXPLAIN):
            if not queue:
                break
            cut, part = queue.popleft()
            moved = self._moved_by(cut, part)
            if len(part) == 1:
                for column in moved:
                    found[column].append(part[0])
            elif moved:
                queue.extendleft((cut, smaller) for smaller in reversed(_parts(part)))
        for column in [column for column in self._pushes if column not in found][:FEW]:
            found[column] = self._dragging_input(column)
        return found

    def _dragging_input(self, column: int) -> list[int]:
        """A close that must stay between its low and high may have too little room to show."""
        change, pusher = self._pushes[column].change, self.subject.timeline.pusher
        groups = {at: pusher.dragged_by(at, change.size) for at in pusher.values}
        for at in sorted((at for at in groups if groups[at]), key=lambda at: len(groups[at]))[:FEW]:
            if column in self._moved_by(change.cut, (at, *groups[at]), [change.size]):
                return [at]
        return []

    def _moved_by(
        self, cut: int, inputs: tuple[int, ...], sizes: Iterable[float] = (SHOCK, -SHOCK)
    ) -> set[int]:
        search, moved = self.search, set[int]()
        wanted = {at: seen for at, seen in self._pushes.items() if seen.change.cut == cut}
        for size in sizes:
            with suppress(CallFailed):
                cells = search.too_soon(*search.attempt(Change(cut, size, inputs=inputs)))
                for column, seen in wanted.items():
                    rows = search.ends <= cut if seen.ahead else slice(None)
                    if cells[rows, column].any():
                        moved.add(column)
            if len(moved) == len(wanted):
                break
        return moved

    def forget(self, columns: Iterable[int]) -> None:
        for column in list(columns):
            del self.seen[column]
            self._pushes.pop(column, None)
            self._skipped[column] = True

    def moves_with_values(self, column: int) -> bool:
        return column in self._pushes

    def proof(self, column: int) -> Leak:
        seen = self._pushes.get(column, self.seen[column])
        seen = seen if seen.ahead or not self.seen[column].ahead else self.seen[column]
        if seen.ahead > FAR:  # a far day alone moves the value too little to see
            seen = self._near.get(column, seen)
        after, among = self.search.run(seen.change), self.subject.rows_like(seen.row)
        leak = self.search.evidence(seen.row, column, seen.change, after, among)
        texts = tuple(map(str, self.subject.texts.get(column, ())))
        knows = leak.knows if self.subject.split else "today"  # feature code gives values
        return replace(
            leak, knows=knows, texts=texts, is_late=bool(self.subject.timeline.known_from)
        )


def _parts(inputs: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Few columns are tried one by one, and many in quarters."""
    step = 1 if len(inputs) <= FEW else -(-len(inputs) // 4)
    return [inputs[at : at + step] for at in range(0, len(inputs), step)]
