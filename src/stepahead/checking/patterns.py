"""The ways in which wrong numbers can be related to the right ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from stepahead.checking.tables import differs

EXACT = 1e-6
ROUGH = 5e-3  # for results that come from an optimiser, or another divisor


@dataclass
class Pair:
    """One piece of one case's result, beside what it should be."""

    got: np.ndarray
    want: np.ndarray
    tolerance: float = EXACT

    @property
    def wrong(self) -> np.ndarray:
        return differs(self.got, self.want, EXACT)

    def is_like(self, values: np.ndarray, where: slice = slice(None)) -> bool:
        """Whether `values` are what it gave, and explain nearly all of how that is wrong."""
        got, gap = (
            self.got[where],
            np.nan_to_num(np.abs(self.got - self.want)[where]).max(initial=0),
        )
        scale = np.nan_to_num(np.abs(got)).max(initial=0) or 1
        allowed = min(self.tolerance, max(EXACT, 4 * self.tolerance * gap / scale))
        return not differs(np.asarray(values, dtype=float), got, allowed).any()

    @property
    def variety(self) -> int:
        return len(np.unique(self.want[np.isfinite(self.want)]))


def factor_of(pair: Pair) -> float | None:
    factor = np.nansum(pair.got * pair.want) / np.nansum(pair.want**2)
    return float(factor) if factor and pair.is_like(factor * pair.want) else None


def offset_of(pair: Pair) -> float | None:
    gaps = (pair.got - pair.want)[np.isfinite(pair.got - pair.want)]
    return float(gaps.mean()) if gaps.size and pair.is_like(pair.want + gaps.mean()) else None


def are_rounded(pairs: Sequence[Pair]) -> bool:
    """In one way on every case. A result of zeros would fit any small value."""
    ways: list[Callable[..., Any]]
    ways = [np.trunc, *(partial(np.round, decimals=digits) for digits in range(9))]
    return any(pair.got.any() for pair in pairs) and any(
        not any(differs(pair.got, rounded(pair.want), 1e-12).any() for pair in pairs)
        for rounded in ways
    )


def _is_constant(pair: Pair) -> bool:
    known = pair.got[np.isfinite(pair.got)]
    return len(known) > 1 and pair.variety > 1 and np.ptp(known) <= EXACT * np.abs(known).max()


def _is_shifted(pair: Pair, days: int) -> bool:
    later, earlier = (slice(1, None), slice(-1))[::days]
    known = np.isfinite(pair.want[earlier])
    # Next to a gap at the start, a shifted result may hold anything.
    moved = np.where(known, pair.want[earlier], pair.got[later])
    return known.sum() >= 2 and pair.want.ndim == 1 and pair.is_like(moved, later)


def _is_right_at(pair: Pair, start: bool) -> bool:
    wrong = pair.wrong[:: 1 if start else -1]
    right = int(wrong.argmax())
    has_numbers = np.isfinite(pair.want[:: 1 if start else -1][:right]).any()
    return wrong.ndim == 1 and bool(has_numbers) and bool(wrong[right:].all())


def _leading_gap(values: np.ndarray) -> int:
    return int(np.isfinite(values).argmax())


def _only(pair: Pair, wrong: np.ndarray) -> bool:
    return bool((wrong >= pair.wrong).all() and not pair.wrong.all())


def _at(pair: Pair, position: int) -> bool:
    return (
        pair.want.ndim == 1
        and len(pair.want) > 2
        and _only(pair, np.arange(len(pair.want)) == position % len(pair.want))
    )


Pattern = tuple[str, str, Callable[[Pair], object]]

# Each is (name, what is so, the test). The first that holds is told, so the most specific lead.
CERTAIN: list[Pattern] = [  # even of a single number
    ("all_missing", "is NaN, and should not be", lambda p: np.isnan(p.got).all()),
    ("should_be_missing", "should be NaN, and is not", lambda p: np.isnan(p.want).all()),
    ("infinite", "is infinite", lambda p: np.isinf(p.got[p.wrong]).all()),
]
RELATIONS: list[Pattern] = [
    (
        "missing_on_some_days",
        "is NaN in places that should have a value, and right elsewhere",
        lambda p: _only(p, np.isnan(p.got)),
    ),
    (
        "filled_in",
        "has values in places that should be NaN, and is right elsewhere",
        lambda p: _only(p, np.isnan(p.want)),
    ),
    ("opposite_sign", "has the right size and the opposite sign", lambda p: p.is_like(-p.want)),
    ("sign_lost", "has the right size, but is never negative", lambda p: p.is_like(np.abs(p.want))),
    ("reversed", "has the right values in reverse order", lambda p: p.is_like(p.want[::-1])),
    ("a_day_late", "has the right values, each one place too late", lambda p: _is_shifted(p, 1)),
    ("a_day_early", "has the right values, each one place too early", lambda p: _is_shifted(p, -1)),
    ("squared", "is the square of the right value", lambda p: p.is_like(p.want**2)),
    ("square_root", "is the square root of the right value", lambda p: p.is_like(p.want**0.5)),
    ("upside_down", "is 1 over the right value", lambda p: p.is_like(1 / p.want)),
    ("complement", "is 1 minus the right value", lambda p: p.is_like(1 - p.want)),
    (
        "running_total",
        "is the running total of the right values",
        lambda p: p.is_like(p.want.cumsum(axis=0)),
    ),
]
PLACES: list[Pattern] = [
    (
        "constant",
        "is the same in every place, and should vary",
        _is_constant,
    ),
    (
        "starts_too_late",
        "has more NaN at its start than it should, and its later values are wrong too",
        lambda p: _leading_gap(p.got) > _leading_gap(p.want) and p.wrong[-1].any(),
    ),
    (
        "starts_too_early",
        "has fewer NaN at its start than it should, and its later values are wrong too",
        lambda p: _leading_gap(p.got) < _leading_gap(p.want) and p.wrong[-1].any(),
    ),
    ("first_value_wrong", "is right but for its first value", lambda p: _at(p, 0)),
    ("last_value_wrong", "is right but for its last value", lambda p: _at(p, -1)),
    (
        "right_only_at_the_start",
        "is right at the start, and wrong from some place on",
        lambda p: _is_right_at(p, True),
    ),
    (
        "right_only_at_the_end",
        "is wrong at the start, and right from some place on",
        lambda p: _is_right_at(p, False),
    ),
    (
        "right_in_places",
        "is right in some places and wrong in others",
        lambda p: (~p.wrong & np.isfinite(p.want) & (p.want != 0)).any(),
    ),
]
SIDES: list[Pattern] = [
    ("too_high", "errs only on the high side", lambda p: (p.got > p.want)[p.wrong].all()),
    ("too_low", "errs only on the low side", lambda p: (p.got < p.want)[p.wrong].all()),
]
FLAGS: list[Pattern] = [
    ("true_too_often", "is True where it should be False", lambda p: (p.got >= p.want).all()),
    ("false_too_often", "is False where it should be True", lambda p: (p.got <= p.want).all()),
]
SIZES: list[Pattern] = [
    (
        "too_far_from_zero",
        "has the right sign, but is too far from zero",
        lambda p: (p.got / p.want > 1)[p.wrong].all(),
    ),
    (
        "too_near_zero",
        "has the right sign, but is too near zero",
        lambda p: (np.abs(p.got / p.want - 0.5) < 0.5)[p.wrong].all(),
    ),
]
NEAR: list[Pattern] = [
    (
        "close_but_not_equal",
        "is close to the right one, but further off than rounding error",
        lambda p: not differs(p.got, p.want, 0.1).any(),
    ),
]
