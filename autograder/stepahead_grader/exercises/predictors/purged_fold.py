"""purged_fold(starts, ends, first, last, embargo): the rows that one fold may be fitted on."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from stepahead.checking.exercise import Case, Exercise
from stepahead.guard import reference

Days = np.ndarray
Mask = np.ndarray  # True or False for each row


def fold(starts: Any, ends: Any, first: int, last: int, embargo: int) -> dict[str, Any]:
    days = {"starts": np.array(starts), "ends": np.array(ends)}
    return {**days, "first": first, "last": last, "embargo": embargo}


def uneven(rng: np.random.Generator, embargo: int, longest: int) -> dict[str, Any]:
    """Rows start two days apart, but daily after the block. The scored row at `longest` ends last.
    One earlier label ends on the block's first day, one the day before, and one outlasts it."""
    first = int(rng.integers(8, 12))
    last = first + int(rng.integers(3, 6))
    starts = rng.integers(20, 90) + np.cumsum([2] * (last + 1) + [1] * (embargo + 14))
    ends = starts + rng.integers(0, 4, len(starts))
    ends[np.arange(first, last + 1)[longest]] = starts[last] + 8
    ends[[first - 6, first - 3]] = starts[first], starts[last] + 11
    ends[[first - 2, first - 1]] = starts[first] - 1
    return fold(starts, ends, first, last, embargo)


def cases(rng: np.random.Generator) -> Iterator[Case]:
    days = rng.integers(1, 9) + np.arange(14)
    yield Case("labels of three days", fold(days, days + 2, 5, 7, 0))
    yield Case("labels of many lengths", uneven(rng, 3, longest=1))
    yield Case("a block whose first label ends last", uneven(rng, 0, longest=0))
    days = rng.integers(1, 9) + 5 * np.arange(12)
    yield Case("weekly rows, with the first ones scored", fold(days, days + 6, 0, 2, 9))


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    days = np.cumsum(rng.integers(1, 4, 30))
    yield Case("the last rows scored", fold(days, days + rng.integers(0, 12, 30), 24, 29, 4))
    yield Case("one scored row, and labels of one day", fold(days, days, 11, 11, 5))
    yield Case("a long embargo", uneven(rng, 10, longest=-1))


def _clear(starts: Days, ends: Days, opens: int, closes: int) -> Mask:
    """The rows whose labels share no day with the stretch from `opens` to `closes`."""
    return (ends < opens) | (starts > closes)


def _block_end(ends: Days, first: int, last: int) -> int:
    return ends[first : last + 1].max()


@reference
def oracle(starts: Days, ends: Days, first: int, last: int, embargo: int) -> Mask:
    barred = set(range(starts[first], _block_end(ends, first, last) + embargo + 1))
    return np.array([barred.isdisjoint(range(a, b + 1)) for a, b in zip(starts, ends)])


def nothing_purged(starts: Days, ends: Days, first: int, last: int, embargo: int) -> Mask:
    """Only the scored rows are left out. Their neighbours' labels share days with them."""
    return ~np.isin(np.arange(len(starts)), range(first, last + 1))


def only_earlier_rows_purged(starts: Days, ends: Days, first: int, last: int, embargo: int) -> Mask:
    """The later side is measured from the day on which the last scored label starts. The scored
    labels run on after that day."""
    return _clear(starts, ends, starts[first], starts[last] + embargo)


def only_later_rows_purged(starts: Days, ends: Days, first: int, last: int, embargo: int) -> Mask:
    """Every row that starts before the block is kept, though some of their labels reach into it."""
    return _clear(starts, starts, starts[first], _block_end(ends, first, last) + embargo)


def all_later_rows_dropped(starts: Days, ends: Days, first: int, last: int, embargo: int) -> Mask:
    """No row after the block is kept. Those that start after the embargo may be fitted."""
    return ends < starts[first]


def last_label_taken_to_end_last(
    starts: Days, ends: Days, first: int, last: int, embargo: int
) -> Mask:
    """The block is taken to end when its last row's label does. An earlier scored label can last
    longer."""
    return _clear(starts, ends, starts[first], ends[last] + embargo)


def last_row_not_scored(starts: Days, ends: Days, first: int, last: int, embargo: int) -> Mask:
    """The label of row last is left out when the block's end is found. A slice stops before its
    upper bound."""
    return _clear(starts, ends, starts[first], ends[first : max(last, first + 1)].max() + embargo)


def one_shared_day_allowed(starts: Days, ends: Days, first: int, last: int, embargo: int) -> Mask:
    """A row is kept when it only touches the first or last barred day. Both ends of a label belong
    to it."""
    return _clear(starts, ends, starts[first] + 1, _block_end(ends, first, last) + embargo - 1)


def embargo_left_out(starts: Days, ends: Days, first: int, last: int, embargo: int) -> Mask:
    """The overlapping rows are purged, but those that start during the embargo are kept."""
    return oracle(starts, ends, first, last, 0)


def embargo_on_both_sides(starts: Days, ends: Days, first: int, last: int, embargo: int) -> Mask:
    """The embargo is applied before the block too. It belongs only after it."""
    return _clear(starts, ends, starts[first] - embargo, _block_end(ends, first, last) + embargo)


def embargo_counted_in_rows(starts: Days, ends: Days, first: int, last: int, embargo: int) -> Mask:
    """The embargo drops that many rows. It is a number of days, and rows need not be daily."""
    kept = oracle(starts, ends, first, last, 0)
    kept[np.flatnonzero(starts > _block_end(ends, first, last))[:embargo]] = False
    return kept


def true_for_dropped_rows(starts: Days, ends: Days, first: int, last: int, embargo: int) -> Mask:
    """True and False have changed places. True should mark the rows that may be fitted."""
    return ~oracle(starts, ends, first, last, embargo)


EXERCISE = Exercise(
    name="purged_fold",
    section="Labels that overlap",
    cases=cases,
    hidden_cases=hidden_cases,
    by_hand=Case("eight rows", fold(range(1, 9), [2, 3, 6, 5, 6, 7, 8, 9], 2, 3, 1)),
    oracle=oracle,
    mistakes=[
        nothing_purged,
        only_earlier_rows_purged,
        only_later_rows_purged,
        all_later_rows_dropped,
        last_label_taken_to_end_last,
        last_row_not_scored,
        one_shared_day_allowed,
        embargo_left_out,
        embargo_on_both_sides,
        embargo_counted_in_rows,
        true_for_dropped_rows,
    ],
    hints=[
        "Draw each label as a bar from its first day to its last. Which stretch of days do the "
        "scored bars cover between them?",
        "Find the first barred day and the last, with the embargo. A label stays clear of that "
        "stretch in one of two ways.",
    ],
)
