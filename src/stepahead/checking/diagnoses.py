"""How a wrong result is related to the right one, for mistakes that no exercise lists.

A diagnosis says what is so of the numbers on every case where they are wrong. It claims no cause.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from stepahead.checking.patterns import (
    CERTAIN,
    EXACT,
    FLAGS,
    NEAR,
    PLACES,
    RELATIONS,
    ROUGH,
    SIDES,
    SIZES,
    Pair,
    Pattern,
    are_rounded,
    factor_of,
    offset_of,
)
from stepahead.checking.tables import Table, differs

FEWEST = 3  # different values, for a pattern not to be chance
WIDTH, CENTRE = "the band's width", "the band's centre"


@dataclass
class Diagnosis:
    name: str
    words: str
    numbers: str = ""  # kept apart, since on a hidden case an answer could choose them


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
        # An exact relation in any piece comes first. Else the earliest piece: later ones follow it.
        found = [
            (*ranked, position)
            for position, label in enumerate(usable)
            if (ranked := next(_patterns(results, label), None))
        ]
    return min(found, key=lambda entry: (min(entry[0], 2), entry[2]))[1] if found else None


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

    is_derived = label in (WIDTH, CENTRE)  # the student made bounds, so only a clear link helps
    if not is_derived:
        yield from ((0, found) for found in holding(CERTAIN, pairs))
    if "flags" in (results[0][1][label].dtype.metadata or ()):
        yield from ((2, found) for found in holding(FLAGS, pairs))
        return
    if are_rounded(everywhere):
        yield 0, Diagnosis("rounded", f"{subject} is the right value, rounded.")
    if variety < 2 and not (values % 1).any():
        return
    # Small whole numbers, such as lags, fall into patterns by chance.
    is_count = not (values % 1).any() and np.abs(values).max() < 100
    for rank, tolerance in enumerate([EXACT] if is_count else [EXACT, ROUGH]):
        among = [Pair(p.got, p.want, tolerance) for p in (everywhere if is_count else pairs)]
        for found in (*holding(RELATIONS, among), *_constants(among, subject, tolerance)):
            found.words = found.words[:-1] + (", very nearly." if rank else ".")
            yield rank, found
    if label == CENTRE:
        return
    yield from ((2, found) for found in holding(PLACES * (not is_derived), pairs))
    if sum(pair.wrong.sum() for pair in pairs) >= 2:
        has_negatives = (values < 0).any() and not label.startswith(("lower", "upper"))
        yield from ((3, found) for found in holding(SIDES + SIZES * bool(has_negatives), pairs))
    if not is_count:
        yield from ((4, found) for found in holding(NEAR, pairs))


def _constants(pairs: list[Pair], subject: str, tolerance: float) -> Iterator[Diagnosis]:
    for name, measure, what, sign in [
        ("off_by_a_factor", factor_of, "is the right value times a number", ""),
        ("off_by_a_constant", offset_of, "is the right value plus a number", "+"),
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
