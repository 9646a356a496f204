"""one_step(params, history): tomorrow's forecast from an AR's coefficients."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from statsmodels.tsa.ar_model import AutoReg

from stepahead.checking.exercise import Case, Exercise
from stepahead.guard import reference
from stepahead_grader.exercises.autoregression import STRONG, price_like, strong_ar


def labelled(history: pd.Series, intercept: float, phi: list[float]) -> dict[str, pd.Series]:
    """The two arguments, with the coefficients labelled as statsmodels labels them."""
    names = ["const", *(f"{history.name}.L{lag + 1}" for lag in range(len(phi)))]
    return {"params": pd.Series([intercept, *phi], names), "history": history}


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("an AR(3) and six days", labelled(strong_ar(rng, 3, 6).round(3), 0.5, STRONG[3]))
    small = strong_ar(rng, 5, 5, unit=0.01).rename("y")
    yield Case("just as many days as lags", labelled(small, 0.004, STRONG[5]))
    yield Case("an AR(1) for a price", labelled(price_like(rng, 250).rename("Close"), 12, [0.99]))


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    history = strong_ar(rng, 2, int(rng.integers(20, 40)), unit=100)
    phi = rng.uniform(-0.5, 0.5, 12).tolist()
    yield Case("twelve lags in large units", labelled(history, rng.uniform(-90, -30), phi))


@reference
def oracle(params: pd.Series, history: pd.Series) -> float:
    # AutoReg wants enough rows for a fit even when it is only asked to predict.
    padded = np.r_[np.zeros(2 * len(params)), history]
    model = AutoReg(padded, len(params) - 1)
    return model.predict(params.to_numpy(), len(padded), len(padded))[0]


def _terms(params: pd.Series, values: pd.Series) -> float:
    """The sum of each lag's coefficient times `values`, taken in the order given."""
    return sum(phi * value for phi, value in zip(params.iloc[1:], values))


def reversed_coefficients(params: pd.Series, history: pd.Series) -> float:
    """The first lag's coefficient meets the oldest of the lags. It belongs to the newest."""
    return params.iloc[0] + _terms(params, history.tail(len(params) - 1))


def intercept_left_out(params: pd.Series, history: pd.Series) -> float:
    """The lags are right, but the intercept is never added."""
    return _terms(params, history[::-1])


def intercept_used_as_a_lag(params: pd.Series, history: pd.Series) -> float:
    """The lags' coefficients are read from position 0, which holds the intercept."""
    return params.iloc[0] + _terms(params.shift(), history[::-1])


def reads_the_oldest_days(params: pd.Series, history: pd.Series) -> float:
    """The lags are read from the start of the history. Its newest value is at the end."""
    return params.iloc[0] + _terms(params, history)


def lags_counted_from_zero(params: pd.Series, history: pd.Series) -> float:
    """The count back starts at 0, and position -0 is the oldest value, not the newest."""
    return params.iloc[0] + _terms(params, history.iloc[-np.arange(len(history))])


def first_lag_only(params: pd.Series, history: pd.Series) -> float:
    """Only the first lag is used. The order of the model is however many coefficients it has."""
    return params.iloc[0] + _terms(params.iloc[:2], history[::-1])


def last_lag_left_out(params: pd.Series, history: pd.Series) -> float:
    """The sum over the lags stops one short. A range does not include its end."""
    return params.iloc[0] + _terms(params.iloc[:-1], history[::-1])


def labels_do_not_match(params: pd.Series, history: pd.Series) -> float:
    """Only the intercept is left. Either the sum over the lags has no terms, or two Series are
    multiplied: pandas does that by label, and these share none."""
    return params.iloc[0]


EXERCISE = Exercise(
    name="one_step",
    section="The loop by hand",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    mistakes=[
        reversed_coefficients,
        intercept_left_out,
        intercept_used_as_a_lag,
        reads_the_oldest_days,
        lags_counted_from_zero,
        first_lag_only,
        last_lag_left_out,
        labels_do_not_match,
    ],
    hints=[
        "Both arguments have labels, and you need positions. Use .iloc, or turn them into arrays.",
        "There is one lag fewer than there are params. The coefficient at position k goes with "
        "the k-th value from the end of the history.",
    ],
)
