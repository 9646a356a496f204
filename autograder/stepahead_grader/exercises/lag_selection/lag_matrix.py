"""lag_matrix(series, lags, hold_back): an AR's regressors and targets, on chosen rows."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from statsmodels.tsa.tsatools import lagmat

from stepahead.checking.exercise import Case, Exercise
from stepahead.guard import reference
from stepahead_grader.exercises.autoregression import price_like, strong_ar


class Regression(NamedTuple):
    X: np.ndarray
    y: np.ndarray


def cases(rng: np.random.Generator) -> Iterator[Case]:
    for label, n, lags, hold_back in [
        ("a few days", 8, 2, 2),
        ("more rows held back than there are lags", 40, 3, 7),
        ("a single lag", 30, 1, 4),
    ]:
        series = strong_ar(rng, lags, n).round(2)
        yield Case(label, {"series": series, "lags": lags, "hold_back": hold_back})


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    lags = int(rng.integers(5, 12))
    yield Case(
        "many lags of a price", {"series": price_like(rng, 90), "lags": lags, "hold_back": 20}
    )


@reference
def oracle(series: pd.Series, lags: int, hold_back: int) -> Regression:
    values = series.to_numpy()
    regressors = np.column_stack([np.ones(len(values)), lagmat(values, lags)])
    return Regression(regressors[hold_back:], values[hold_back:])


def _columns(series: pd.Series, lags: int, hold_back: int, order: list[int]) -> Regression:
    X, y = oracle(series, lags, hold_back)
    return Regression(X[:, order], y)


def ones_left_out(series: pd.Series, lags: int, hold_back: int) -> Regression:
    """X has no column of ones, so a fit to it would have no intercept."""
    return _columns(series, lags, hold_back, [*range(1, lags + 1)])


def ones_last(series: pd.Series, lags: int, hold_back: int) -> Regression:
    """The ones are the last column. They go first, where AutoReg has its intercept."""
    return _columns(series, lags, hold_back, [*range(1, lags + 1), 0])


def oldest_lag_first(series: pd.Series, lags: int, hold_back: int) -> Regression:
    """The lags run from oldest to newest, as a slice of the series does. Lag 1 comes first."""
    return _columns(series, lags, hold_back, [0, *range(lags, 0, -1)])


def last_lag_left_out(series: pd.Series, lags: int, hold_back: int) -> Regression:
    """The last lag has no column. A range does not include its end."""
    return _columns(series, lags, hold_back, [*range(lags)])


def target_among_the_lags(series: pd.Series, lags: int, hold_back: int) -> Regression:
    """The lags start at 0, so X holds y itself. A fit would be perfect, and useless."""
    X, y = oracle(series, lags, hold_back)
    return Regression(np.insert(X[:, :-1], 1, y, axis=1), y)


def hold_back_ignored(series: pd.Series, lags: int, hold_back: int) -> Regression:
    """Only the rows with a missing lag are dropped, so the rows change with the number of lags."""
    return oracle(series, lags, lags)


def held_back_twice(series: pd.Series, lags: int, hold_back: int) -> Regression:
    """Too many rows are gone. The days held back are no targets, but they still serve as lags."""
    return oracle(series, lags, hold_back + lags)


def targets_from_the_start(series: pd.Series, lags: int, hold_back: int) -> Regression:
    """y is cut short at its end and X at its start, so their rows are for different days."""
    return Regression(oracle(series, lags, hold_back).X, series.to_numpy()[:-hold_back])


EXERCISE = Exercise(
    name="lag_matrix",
    section="The lag matrix",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    mistakes=[
        ones_left_out,
        ones_last,
        oldest_lag_first,
        last_lag_left_out,
        target_among_the_lags,
        hold_back_ignored,
        held_back_twice,
        targets_from_the_start,
    ],
    hints=[
        "Write out the example by hand. Which position of the series is in each cell of X?",
        "Build the columns from the whole series first, and remove rows afterwards.",
        "X and y lose the same first rows, and their number does not depend on lags.",
    ],
)
