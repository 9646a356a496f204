"""walk_forward(train, test, lags): one-step forecasts from an AR fitted once."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise, Probe
from stepahead.forecasting import one_step_forecasts
from stepahead.guard import reference
from stepahead_grader.exercises.autoregression import fit_ar, price_like, strong_ar, train_and_test
from stepahead_grader.exercises.by_hand import split
from stepahead_grader.exercises.walk_forward._history import latest


def cases(rng: np.random.Generator) -> Iterator[Case]:
    short = train_and_test(strong_ar(rng, 3, 160), 12)
    yield Case("a short test with a holiday and two spikes", {**short, "lags": 3})
    long = train_and_test(strong_ar(rng, 5, 260, unit=0.01), 66)
    yield Case("a long test in small units", {**long, "lags": 5}, cuts=3)
    walk = train_and_test(price_like(rng, 200), 12)
    yield Case("a near random walk", {**walk, "lags": 1}, cuts=4)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    days = train_and_test(strong_ar(rng, 4, int(rng.integers(90, 140))), 11)
    yield Case("another order and length", {**days, "lags": 4}, cuts=1)


@reference
def oracle(train: pd.Series, test: pd.Series, lags: int) -> pd.Series:
    fitted = fit_ar(train, lags).apply(np.r_[train, test]).fittedvalues
    return pd.Series(fitted[-len(test) :], test.index)


def _applied(params: np.ndarray, recent: np.ndarray) -> np.ndarray:
    return params[0] + recent @ params[1:]


def reversed_coefficients(train: pd.Series, test: pd.Series, lags: int) -> np.ndarray:
    """The first lag's coefficient meets the oldest value. It belongs to the newest."""
    return _applied(fit_ar(train, lags).params, latest(train, test, lags)[:, ::-1])


def appends_forecast(train: pd.Series, test: pd.Series, lags: int) -> np.ndarray:
    """The history grows by the forecast, not by the actual value, so no test day is ever seen."""
    return fit_ar(train, lags).forecast(len(test))


def predict_past_the_sample(train: pd.Series, test: pd.Series, lags: int) -> np.ndarray:
    """Past the end of train, predict feeds on its own forecasts, whatever dynamic says."""
    return fit_ar(train, lags).predict(len(train), len(train) + len(test) - 1)


def intercept_left_out(train: pd.Series, test: pd.Series, lags: int) -> np.ndarray:
    """The model has an intercept, but the forecasts do not add it."""
    return latest(train, test, lags) @ fit_ar(train, lags).params[1:]


def fitted_without_intercept(train: pd.Series, test: pd.Series, lags: int) -> np.ndarray:
    """The model is fitted with no intercept, which pulls every forecast towards zero."""
    return latest(train, test, lags) @ fit_ar(train, lags, trend="n").params


def intercept_used_as_a_lag(train: pd.Series, test: pd.Series, lags: int) -> np.ndarray:
    """The lags' coefficients are read from position 0, which holds the intercept."""
    params = fit_ar(train, lags).params
    return params[0] + latest(train, test, lags) @ params[:-1]


def mean_for_intercept(train: pd.Series, test: pd.Series, lags: int) -> np.ndarray:
    """The mean of train stands in for the intercept. They are different numbers."""
    return train.mean() + latest(train, test, lags) @ fit_ar(train, lags).params[1:]


def stale_by_one_day(train: pd.Series, test: pd.Series, lags: int) -> np.ndarray:
    """Each forecast is the one meant for the day before. The lags were shifted once too often."""
    return _applied(fit_ar(train, lags).params, latest(train, test, lags, ahead=-1))


def history_never_grows(train: pd.Series, test: pd.Series, lags: int) -> np.ndarray:
    """Every forecast is the same, because the test days never enter the history."""
    return np.repeat(fit_ar(train, lags).forecast(1), len(test))


def always_one_lag(train: pd.Series, test: pd.Series, lags: int) -> pd.Series:
    """It fits an AR(1), whatever lags is."""
    return oracle(train, test, 1)


def first_lag_only(train: pd.Series, test: pd.Series, lags: int) -> np.ndarray:
    """The model has all its lags, but the forecasts use only the first."""
    return _applied(fit_ar(train, lags).params[:2], latest(train, test, 1))


def last_lag_left_out(train: pd.Series, test: pd.Series, lags: int) -> np.ndarray:
    """The sum over the lags stops one short. A range does not include its end."""
    return _applied(fit_ar(train, lags).params[:-1], latest(train, test, lags)[:, :-1])


def lags_given_as_a_list(train: pd.Series, test: pd.Series, lags: int) -> np.ndarray:
    """Only the last lag is in the model. To AutoReg, [3] means lag 3 alone; 3 means 1 to 3."""
    return _applied(fit_ar(train, [lags]).params, latest(train, test, lags)[:, -1:])


def first_days_missing(train: pd.Series, test: pd.Series, lags: int) -> pd.Series:
    """The first test days have no forecast. Their lags are the last days of train."""
    return oracle(train, test, lags).iloc[lags:]


def first_days_empty(train: pd.Series, test: pd.Series, lags: int) -> pd.Series:
    """The first forecasts are NaN. Their lags are the last days of train."""
    return first_days_missing(train, test, lags).reindex(test.index)


def refits_every_day(train: pd.Series, test: pd.Series, lags: int) -> pd.Series:
    """The model is refitted as the history grows. That is honest, but this task fits once."""
    return one_step_forecasts(train, test, lags, refit="expanding")


def repeats_yesterday(train: pd.Series, test: pd.Series, lags: int) -> np.ndarray:
    """Each forecast is just the day before's value. The model is not used."""
    return latest(train, test, 1)[:, 0]


def appends_before_forecast(train: pd.Series, test: pd.Series, lags: int) -> np.ndarray:
    """The day's actual value is in the history before that day is forecast."""
    return _applied(fit_ar(train, lags).params, latest(train, test, lags, ahead=1))


def fits_on_train_and_test(train: pd.Series, test: pd.Series, lags: int) -> np.ndarray:
    """The coefficients are fitted on the test days too, so they carry the future."""
    return fit_ar(np.r_[train, test], lags).fittedvalues[-len(test) :]


def returns_the_actual_values(train: pd.Series, test: pd.Series, lags: int) -> pd.Series:
    """These are the test values themselves. Is it the history that you return?"""
    return test


EXERCISE = Exercise(
    name="walk_forward",
    section="The loop by hand",
    cases=cases,
    hidden_cases=hidden_cases,
    by_hand=Case("a few round numbers", {**split(8, 2, 6), "lags": 1}),
    oracle=oracle,
    probe=Probe("past", vary=["test"]),
    mistakes=[
        reversed_coefficients,
        appends_forecast,
        predict_past_the_sample,
        intercept_left_out,
        fitted_without_intercept,
        intercept_used_as_a_lag,
        mean_for_intercept,
        stale_by_one_day,
        history_never_grows,
        always_one_lag,
        first_lag_only,
        last_lag_left_out,
        lags_given_as_a_list,
        first_days_missing,
        first_days_empty,
        refits_every_day,
        repeats_yesterday,
    ],
    leaks=[appends_before_forecast, fits_on_train_and_test, returns_the_actual_values],
    hints=[
        "Fit once, on train alone. After that you need only the coefficients and a history.",
        "The history starts as the values of train. The first lag's coefficient goes with its "
        "newest value.",
        "Each day has two steps, and their order matters: which of them can you do before the "
        "day's close is known?",
    ],
)
