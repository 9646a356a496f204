"""How a wrong result is related to the right one, for mistakes that no exercise lists.

A diagnosis says what is so of the numbers on every case where they are wrong. It claims no cause.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from stepahead.checking.tables import Table, differs

EXACT = 1e-6
ROUGH = 5e-3  # for results that come from an optimiser, or another divisor
FEWEST = 3  # different values, for a pattern not to be chance
WIDTH, CENTRE = "the band's width", "the band's centre"


@dataclass
class Diagnosis:
    name: str
    words: str
    numbers: str = ""  # kept apart, since on a hidden case an answer could choose them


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


def _factor(pair: Pair) -> float | None:
    factor = np.nansum(pair.got * pair.want) / np.nansum(pair.want**2)
    return float(factor) if factor and pair.is_like(factor * pair.want) else None


def _offset(pair: Pair) -> float | None:
    gaps = (pair.got - pair.want)[np.isfinite(pair.got - pair.want)]
    return float(gaps.mean()) if gaps.size and pair.is_like(pair.want + gaps.mean()) else None


def _is_rounded(pair: Pair) -> bool:
    steps = [pair.want.round(digits) for digits in range(9)] + [np.trunc(pair.want)]
    return any(not differs(pair.got, values, 1e-12).any() for values in steps)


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
    ("rounded", "is the right value, rounded", _is_rounded),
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


def diagnose(results: Sequence[tuple[Table, Table]], labels: Sequence[str]) -> Diagnosis | None:
    """`results` are (got, want) for each case, the one that is shown first. `labels` are the
    pieces that may be at fault."""
    results = [(_with_band(got), _with_band(want)) for got, want in results]
    if {"lower", "upper"} & set(labels) and WIDTH in results[0][1]:
        labels = [
            *(label for label in labels if label not in ("lower", "upper")),
            CENTRE,
            WIDTH,
            "lower",
            "upper",
        ]
    usable = [
        n for n in labels if all(n in want and want[n].dtype.kind == "f" for _, want in results)
    ]
    with np.errstate(all="ignore"):
        if swapped := _swapped(results, [n for n in usable if n not in (WIDTH, CENTRE)]):
            return swapped
        # The strongest pattern in any piece comes before a weaker one in an earlier piece.
        found = [
            (*ranked, position)
            for position, label in enumerate(usable)
            if (ranked := next(_patterns(results, label), None))
        ]
    return min(found, key=lambda entry: (entry[0], entry[2]))[1] if found else None


def _with_band(table: Table) -> Table:
    if not {"lower", "upper"} <= table.keys() or table["lower"].dtype.kind != "f":
        return table
    with np.errstate(all="ignore"):
        lower, upper = table["lower"], table["upper"]
        return table | {WIDTH: upper - lower, CENTRE: (upper + lower) / 2}


def _swapped(results: Sequence[tuple[Table, Table]], labels: Sequence[str]) -> Diagnosis | None:
    def holds(label: str, other: str) -> bool:
        return all(
            got[label].shape == want[other].shape
            and not differs(got[label], want[other], EXACT).any()
            for got, want in results
        )

    for label in labels:
        if not holds(label, label):
            for other in (n for n in results[0][1] if n not in (WIDTH, CENTRE)):
                if all(other in want for _, want in results) and holds(label, other):
                    return Diagnosis(
                        "in_the_wrong_place", f"What it gives as {label} belongs in {other}."
                    )
    return None


def _subject(label: str) -> str:
    return f'the "{label}" of its result' if label else "the result"


def _patterns(
    results: Sequence[tuple[Table, Table]], label: str
) -> Iterator[tuple[int, Diagnosis]]:
    """What is so of one piece, each with its rank: the lower, the more it says."""
    everywhere = [
        Pair(np.atleast_1d(got[label]), np.atleast_1d(want[label])) for got, want in results
    ]
    pairs = [pair for pair in everywhere if pair.wrong.any()]
    values = np.concatenate([pair.want.ravel() for pair in pairs] or [np.empty(0)])
    variety = len(np.unique(values[np.isfinite(values)]))
    if not pairs:
        return
    subject = label if label in (WIDTH, CENTRE) else _subject(label)
    subject = (
        subject[0].upper() + subject[1:]
        if len(pairs) == len(everywhere)
        else f"On the cases that fail, {subject}"
    )

    def holding(patterns: list[Pattern], among: list[Pair]) -> Iterator[Diagnosis]:
        for name, what, test in patterns:
            if all(map(test, among)):
                yield Diagnosis(name, f"{subject} {what}.")

    yield from ((0, found) for found in holding(CERTAIN, pairs))
    if variety < 2 and not (values % 1).any():
        return
    # Small whole numbers, such as lags, fall into patterns by chance.
    is_count = not (values % 1).any() and np.abs(values).max() < 100
    for rank, tolerance in enumerate([EXACT] if is_count else [EXACT, ROUGH]):
        among = [Pair(p.got, p.want, tolerance) for p in (everywhere if is_count else pairs)]
        for found in (*holding(RELATIONS, among), *_constants(among, subject, tolerance)):
            found.words = found.words[:-1] + (", very nearly." if rank else ".")
            yield rank, found
    yield from ((2, found) for found in holding(PLACES, pairs))
    if sum(pair.wrong.sum() for pair in pairs) >= 2:
        has_negatives = (values < 0).any() and not label.startswith(("lower", "upper"))
        yield from ((3, found) for found in holding(SIDES + SIZES * bool(has_negatives), pairs))


def _constants(pairs: list[Pair], subject: str, tolerance: float) -> Iterator[Diagnosis]:
    for name, measure, what, sign in [
        ("off_by_a_factor", _factor, "is the right value times a number", ""),
        ("off_by_a_constant", _offset, "is the right value plus a number", "+"),
    ]:
        numbers = [number for number in map(measure, pairs) if number is not None]
        if len(numbers) == len(pairs):
            first = f"{numbers[0]:{sign}.4g}"
            if len(numbers) > 1 and np.allclose(numbers, numbers[0], rtol=2 * tolerance, atol=0):
                yield Diagnosis(
                    name,
                    f"{subject} {what}, the same on every case.",
                    f"That number is about {first}.",
                )
            elif max(pair.variety for pair in pairs) >= FEWEST:
                yield Diagnosis(
                    name,
                    f"{subject} {what} that is constant within a case.",
                    f"That number is about {first} on the case below.",
                )
