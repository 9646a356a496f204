"""recursive_forecast(params, history, steps): an AR forecast that feeds on itself."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from statsmodels.tsa.ar_model import AutoReg

from stepahead.checking.exercise import Case, Exercise
from stepahead.guard import reference
from stepahead_grader.exercises.autoregression import STRONG, price_like, strong_ar


def cases(rng: np.random.Generator) -> Iterator[Case]:
    for label, params, history, steps in [
        ("an AR(3) and six days", [0.5, *STRONG[3]], strong_ar(rng, 3, 6).round(2), 4),
        ("just as many days as lags", [0.004, *STRONG[5]], strong_ar(rng, 5, 5, unit=0.01), 21),
        ("an AR(1) for a price", [12, 0.99], price_like(rng, 250), 10),
    ]:
        yield Case(label, {"params": np.array(params), "history": history, "steps": steps})


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    params = np.r_[rng.uniform(-90, -30), rng.uniform(-0.3, 0.3, 9)]
    history = strong_ar(rng, 2, int(rng.integers(20, 40)), unit=100)
    yield Case("fewer steps than lags", {"params": params, "history": history, "steps": 2})


@reference
def oracle(params: np.ndarray, history: pd.Series, steps: int) -> np.ndarray:
    # AutoReg wants enough rows for a fit even when it is only asked to predict.
    padded = np.r_[np.zeros(2 * len(params)), history]
    return AutoReg(padded, len(params) - 1).predict(params, len(padded), len(padded) + steps - 1)


def reversed_coefficients(params: np.ndarray, history: pd.Series, steps: int) -> np.ndarray:
    """The first lag's coefficient meets the oldest of the lags. It belongs to the newest."""
    return oracle(np.r_[params[0], params[:0:-1]], history, steps)


def intercept_left_out(params: np.ndarray, history: pd.Series, steps: int) -> np.ndarray:
    """The intercept is never added, so the forecast falls to zero and not to the mean."""
    return oracle(np.r_[0, params[1:]], history, steps)


def intercept_used_as_a_lag(params: np.ndarray, history: pd.Series, steps: int) -> np.ndarray:
    """The lags' coefficients are read from position 0, which holds the intercept."""
    return oracle(np.r_[params[0], params[:-1]], history, steps)


def first_lag_only(params: np.ndarray, history: pd.Series, steps: int) -> np.ndarray:
    """Only the first lag is used, however many coefficients there are."""
    return oracle(params[:2], history, steps)


def forecasts_not_fed_back(params: np.ndarray, history: pd.Series, steps: int) -> np.ndarray:
    """Every day has the first day's forecast. Each forecast should become the next one's lag."""
    return oracle(params, history, 1).repeat(steps)


def starts_from_the_oldest_days(params: np.ndarray, history: pd.Series, steps: int) -> np.ndarray:
    """The lags come from the start of history. The origin is at its end."""
    return oracle(params, history.head(len(params) - 1), steps)


def history_returned_too(params: np.ndarray, history: pd.Series, steps: int) -> np.ndarray:
    """The result holds the known values as well as the forecasts."""
    return np.r_[history, oracle(params, history, steps)]


def last_day_only(params: np.ndarray, history: pd.Series, steps: int) -> float:
    """This is the last day's forecast alone. Every day on the way needs one."""
    return oracle(params, history, steps)[-1]


EXERCISE = Exercise(
    name="recursive_forecast",
    section="Forecasts that feed on forecasts",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    mistakes=[
        reversed_coefficients,
        intercept_left_out,
        intercept_used_as_a_lag,
        first_lag_only,
        forecasts_not_fed_back,
        starts_from_the_oldest_days,
        history_returned_too,
        last_day_only,
    ],
    hints=[
        "The number of lags is one less than the length of params.",
        "Keep one list that starts as the values of history and grows by a forecast a day.",
        "The coefficients run from lag 1 to lag p, and your list runs from oldest to newest. "
        "One of the two must be turned round.",
    ],
)
