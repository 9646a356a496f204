"""Put a name to a wrong answer, by finding the known mistakes that give the same results."""

import inspect
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Function
from stepahead.checking.tables import Misshapen, Table, differs, pieces
from stepahead.checking.trials import Trial

NEARLY = 0.05

Results = Sequence[tuple[Trial, Any]]
"""Each trial with the value that the answer returned for it."""


def recognise(known: Sequence[Function], results: Results, parts: Sequence[str]) -> dict[str, str]:
    """The names and explanations of every known mistake that the results fit.

    A mistake that accounts for the whole result comes before one that fits only a failed part.
    """
    everything = list(results[0][0].exercise.parts)
    found = (
        [mistake for mistake in known if _fits(mistake, results, everything)]
        or [mistake for mistake in known if any(_fits(mistake, results, [part]) for part in parts)]
        or [mistake for mistake in known if _nearly_fits(mistake, results)][:2]
    )
    return {m.__name__: " ".join((inspect.getdoc(m) or "").split()) for m in found}


def _fits(mistake: Function, results: Results, parts: Sequence[str]) -> bool:
    if sign := results[0][0].exercise.signs.get(mistake):
        tables = [(trial.read(value), trial.case) for trial, value in results]
        return all(not isinstance(got, Misshapen) and sign(got, case) for got, case in tables)
    shows = False
    for trial, value in results:
        theirs = trial.result_of(mistake)
        got, want = trial.read(value), trial.read(theirs)
        if isinstance(got, Misshapen) or isinstance(want, Misshapen):
            if not isinstance(got, Misshapen) or got != want or not _same_numbers(value, theirs):
                return False
            shows = True
        elif _disagree(trial, got, want, parts):
            return False
        else:
            shows = shows or any(trial.objection(want, part) for part in parts)
    return shows


def _nearly_fits(mistake: Function, results: Results) -> bool:
    """Far nearer to the mistake than to the truth, as when a slip comes with another divisor."""
    for trial, value in results:
        got, theirs = trial.read(value), trial.read(trial.result_of(mistake))
        if isinstance(got, Misshapen) or isinstance(theirs, Misshapen):
            return False
        for label, right in trial.want.items():
            if differs(got[label], theirs[label], 1e-6).any():
                if right.dtype.kind != "f" or trial.exercise.open_ended:
                    return False
                with np.errstate(all="ignore"):
                    off, gap = (
                        np.abs(got[label] - other).max() for other in (theirs[label], right)
                    )
                if not (np.isfinite(gap) and off <= NEARLY * gap):
                    return False
    return True


def _disagree(trial: Trial, got: Table, want: Table, parts: Sequence[str]) -> bool:
    if not any(differs(got[label], want[label], 1e-9).any() for label in want):
        return False
    if trial.exercise.open_ended:  # its judges set a standard; they do not compare
        return True
    with np.errstate(all="ignore"):
        return any(trial.exercise.parts[part](got, want, trial.case) for part in parts)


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
