"""Put a name to a wrong answer, by finding the known mistakes that give the same results."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Function
from stepahead.checking.tables import Misshapen, Table, differs, pieces
from stepahead.checking.trials import Trial

Results = Sequence[tuple[Trial, Any]]
"""Each trial with the value that the answer returned for it."""


def recognise(
    known: Sequence[Function], results: Results, more: Callable[[], Results | None]
) -> dict[str, str]:
    """The names and explanations of the known mistakes that give the whole of every result.

    A name that is not true is worse than none, so a part of a result, or a near miss, is not
    enough. `more` gives the results on the exercise's telling cases, which it must fit too.
    """
    found = [mistake for mistake in known if _fits(mistake, results)]
    if found:
        telling = more()
        found = [mistake for mistake in found if telling is not None and _fits(mistake, telling)]
    # Equal results say more than a sign does, and signs are listed with the most specific first.
    exact = [mistake for mistake in found if mistake not in results[0][0].exercise.signs]
    return {m.__name__: " ".join((inspect.getdoc(m) or "").split()) for m in exact or found[:1]}


def _fits(mistake: Function, results: Results) -> bool:
    for trial, value in results:
        got = trial.read(value)
        if sign := trial.exercise.signs.get(mistake):
            if isinstance(got, Misshapen) or not sign(got, trial.case):
                return False
            continue
        theirs = trial.result_of(mistake)
        want = trial.read(theirs)
        if isinstance(got, Misshapen) or isinstance(want, Misshapen):
            if not isinstance(got, Misshapen) or got != want or not _same_numbers(value, theirs):
                return False
        elif _disagree(trial, got, want):
            return False
    return True


def _disagree(trial: Trial, got: Table, want: Table) -> bool:
    if not any(differs(got[label], want[label], 1e-9).any() for label in want):
        return False
    if trial.exercise.open_ended:  # its judges set a standard; they do not compare
        return True
    with np.errstate(all="ignore"):
        if any(judge(got, want, trial.case) for judge in trial.exercise.parts.values()):
            return True
    # Within the judges' tolerance of the mistake, but no nearer to it than to the truth.
    return _distance(got, want) > _distance(got, trial.want) / 2 and any(
        trial.objection(got, part) for part in trial.exercise.parts
    )


def _distance(one: Table, other: Table) -> float:
    numbers = [label for label in one if one[label].dtype.kind == "f"]
    with np.errstate(all="ignore"):
        gaps = [
            np.where(differs(one[n], other[n], 0), np.abs(one[n] - other[n]), 0) for n in numbers
        ]
    return sum(float(np.nan_to_num(gap, nan=np.inf).max(initial=0)) for gap in gaps)


def _same_numbers(one: Any, other: Any) -> bool:
    try:
        if isinstance(other, pd.DatetimeIndex):
            return list(pd.DatetimeIndex(one)) == list(other)
        left, right = (
            np.concatenate([np.asarray(piece, dtype=float).ravel() for piece in pieces(v).values()])
            for v in (one, other)
        )
    except (TypeError, ValueError, OverflowError):
        return False
    return left.shape == right.shape and not differs(left, right, 1e-6).any()
