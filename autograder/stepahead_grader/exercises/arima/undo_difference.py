"""undo_difference(history, changes, d): from forecasts of d-th differences back to levels."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from statsmodels.tsa.tsatools import unintegrate, unintegrate_levels

from stepahead.checking.exercise import Case, Exercise
from stepahead.guard import reference
from stepahead_grader.exercises.arima._series import simulate_arima


def continued(rng: np.random.Generator, n: int, steps: int, d: int, unit: float = 1.0) -> dict:
    series = simulate_arima(rng, n + steps, d=d, sigma=10 * unit).round(2)
    changes = pd.Series(
        np.diff(series.to_numpy(), d)[-steps:], series.index[-steps:], name="forecast"
    )
    return {"history": series.iloc[:n], "changes": changes, "d": d}


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("first differences", continued(rng, 4, 3, d=1))
    yield Case("second differences", continued(rng, 5, 4, d=2))
    yield Case("a series that was not differenced", continued(rng, 20, 6, d=0))


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("the shortest history", continued(rng, 2, 30, d=2, unit=100))


@reference
def oracle(history: pd.Series, changes: pd.Series, d: int) -> pd.Series:
    if d == 0:
        return changes
    levels = unintegrate(changes.to_numpy(), unintegrate_levels(history.to_numpy()[-d:], d))
    return pd.Series(levels[d:], changes.index)


def starts_from_zero(history: pd.Series, changes: pd.Series, d: int) -> pd.Series:
    """The changes are added up from zero. They should continue from where history ends."""
    return oracle(0 * history, changes, d)


def starts_from_first_day(history: pd.Series, changes: pd.Series, d: int) -> pd.Series:
    """The path continues from the start of history, not from its end."""
    return oracle(history.iloc[:d], changes, d)


def changes_not_accumulated(history: pd.Series, changes: pd.Series, d: int) -> pd.Series:
    """Each change is added to the end of history alone. It should build on the one before."""
    return changes + sum(np.diff(history.to_numpy(), k)[-1] for k in range(d))


def undone_once(history: pd.Series, changes: pd.Series, d: int) -> pd.Series:
    """Only one round of differencing is undone. Second differences add up to changes first."""
    return oracle(history, changes, min(d, 1))


def d_ignored(history: pd.Series, changes: pd.Series, d: int) -> pd.Series:
    """The values are added up exactly once, whatever d is."""
    return oracle(history, changes, 1)


def last_change_forgotten(history: pd.Series, changes: pd.Series, d: int) -> pd.Series:
    """With d = 2 the rebuilt changes start from zero. They continue from history's last change."""
    return oracle(history.iloc[[-1, -1]], changes, d)


def level_starts_every_round(history: pd.Series, changes: pd.Series, d: int) -> pd.Series:
    """Both rounds start from the last level. The round that rebuilds changes needs a change."""
    for _ in range(d):
        changes = history.iloc[-1] + changes.cumsum()
    return changes


def history_included(history: pd.Series, changes: pd.Series, d: int) -> np.ndarray:
    """The result begins with the known values that it started from. Return only the new days."""
    return np.r_[history.iloc[len(history) - d :], oracle(history, changes, d)]


EXERCISE = Exercise(
    name="undo_difference",
    section="Differencing and its inverse",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    mistakes=[
        starts_from_zero,
        starts_from_first_day,
        changes_not_accumulated,
        undone_once,
        d_ignored,
        last_change_forgotten,
        level_starts_every_round,
        history_included,
    ],
    hints=[
        "One round is a cumulative sum plus a starting value.",
        "With d = 2 the first round gives first differences. What is the last known one?",
    ],
)
