"""rmse_by_horizon(train, test, lags, steps): one score for each horizon, from many origins."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise
from stepahead.guard import reference
from stepahead_grader.exercises.autoregression import price_like, strong_ar, train_and_test
from stepahead_grader.exercises.by_hand import split
from stepahead_grader.exercises.dynamic_predict._frozen import frozen, refitted


def cases(rng: np.random.Generator) -> Iterator[Case]:
    for label, series, days, lags, steps in [
        ("eight test days", strong_ar(rng, 2, 120), 8, 2, 3),
        ("a longer test in small units", strong_ar(rng, 5, 250, unit=0.01), 30, 5, 10),
        ("as many steps as test days", price_like(rng, 200), 6, 1, 6),
    ]:
        yield Case(label, {**train_and_test(series, days), "lags": lags, "steps": steps})


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    large = train_and_test(strong_ar(rng, 4, int(rng.integers(90, 140)), unit=100), 15)
    yield Case("fewer steps than lags", {**large, "lags": 4, "steps": 2})


def _errors(
    train: pd.Series,
    test: pd.Series,
    lags: int,
    steps: int,
    model: Any = frozen,
    dynamic: bool = True,
) -> np.ndarray:
    """One row an origin and one column a horizon. NaN where the day lies past the end of test."""
    results, errors = model(train, test, lags), np.full((len(test), steps), np.nan)
    for seen in range(len(test)):
        actual, start = test.to_numpy()[seen : seen + steps], len(train) + seen
        path = results.predict(start, start + len(actual) - 1, dynamic=dynamic)
        errors[seen, : len(actual)] = actual - path
    return errors


def _rmse(errors: np.ndarray) -> np.ndarray:
    return np.sqrt(np.nanmean(errors**2, axis=0))


@reference
def oracle(*args: Any) -> np.ndarray:
    return _rmse(_errors(*args))


def last_origins_dropped(train: pd.Series, test: pd.Series, lags: int, steps: int) -> np.ndarray:
    """Only origins with all the steps still to come are used. Later ones serve short horizons."""
    return _rmse(_errors(train, test, lags, steps)[: len(test) - steps + 1])


def first_origin_dropped(*args: Any) -> np.ndarray:
    """The first origin is the first day of test. It should be the last day of train."""
    return _rmse(_errors(*args)[1:])


def one_origin_only(*args: Any) -> np.ndarray:
    """Each score is the size of one error, from the end of train. The origin never moves."""
    return _rmse(_errors(*args)[:1])


def dynamic_switched_off(train: pd.Series, test: pd.Series, lags: int, steps: int) -> np.ndarray:
    """Every horizon scores one-step forecasts, made from actual values after the origin."""
    return _rmse(_errors(train, test, lags, steps, dynamic=False))


def horizons_pooled(*args: Any) -> np.ndarray:
    """Horizon h mixes in the errors of all the shorter horizons."""
    errors = _errors(*args)
    return np.array([_rmse(errors[:, : h + 1].ravel()) for h in range(errors.shape[1])])


def missing_errors_counted(*args: Any) -> np.ndarray:
    """Every horizon is averaged over all the origins, though longer ones have fewer errors."""
    return _rmse(np.nan_to_num(_errors(*args)))


def square_root_missing(*args: Any) -> np.ndarray:
    """These are mean squared errors, in the square of the series' units."""
    return oracle(*args) ** 2


def fits_on_train_and_test(train: pd.Series, test: pd.Series, lags: int, steps: int) -> np.ndarray:
    """The coefficients are fitted on the test days too, so they carry the future."""
    return _rmse(_errors(train, test, lags, steps, model=refitted))


EXERCISE = Exercise(
    name="rmse_by_horizon",
    section="Error by horizon",
    cases=cases,
    hidden_cases=hidden_cases,
    by_hand=Case("a few round numbers", {**split(8, 2, 6), "lags": 1, "steps": 2}),
    oracle=oracle,
    mistakes=[
        last_origins_dropped,
        first_origin_dropped,
        one_origin_only,
        dynamic_switched_off,
        horizons_pooled,
        missing_errors_counted,
        square_root_missing,
        fits_on_train_and_test,
    ],
    hints=[
        "Picture a table with one row an origin and one column a horizon. Each score comes from "
        "one column.",
        "There are as many origins as test days. From the last few, the path runs off the end of "
        "test, so one corner of the table is empty.",
        "Keep a list of errors for each horizon, or fill the empty corner with NaN and use a mean "
        "that skips it.",
    ],
)
