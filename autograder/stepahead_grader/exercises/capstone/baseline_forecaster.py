"""baseline_forecaster(train, test, level): a frozen AR(1) inside a band of constant width."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri

from stepahead.checking.exercise import Case, Exercise, Probe, same
from stepahead.checking.tables import Table, first_difference
from stepahead.guard import reference
from stepahead_grader.exercises.autoregression import (
    fit_ar,
    half_widths,
    strong_ar,
    train_and_test,
    z_rounding,
)
from stepahead_grader.exercises.band_statistics import around
from stepahead_grader.exercises.by_hand import split

USUAL_DIVISORS = 3e-3  # n, n - 1 or n - 2 on 500 rows or more, and 1.96 for the exact quantile


def cases(rng: np.random.Generator) -> Iterator[Case]:
    short = train_and_test(strong_ar(rng, 1, 520), 12)
    yield Case("a short test", {**short, "level": 0.95}, cuts=6)
    long = train_and_test(strong_ar(rng, 1, 700, unit=0.01), 100)
    yield Case("a long test at another level, in small units", {**long, "level": 0.8}, cuts=2)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    large = train_and_test(strong_ar(rng, 1, int(rng.integers(800, 900)), unit=100), 5)
    yield Case("a 99% band in large units", {**large, "level": 0.99}, cuts=1)


def _built(
    train: pd.Series,
    test: pd.Series,
    level: float,
    *,
    fitted_on: np.ndarray | None = None,
    lagged: pd.Series | None = None,
    forecast: np.ndarray | None = None,
    sigma: float | None = None,
) -> pd.DataFrame:
    """The right band, unless a mistake replaces one of its pieces."""
    fit = fit_ar(train if fitted_on is None else fitted_on, 1)
    yesterday = np.r_[train.iloc[-1], test.iloc[:-1]] if lagged is None else lagged
    forecast = fit.params[0] + fit.params[1] * yesterday if forecast is None else forecast
    sigma = fit.sigma2**0.5 if sigma is None else sigma
    return around(pd.Series(forecast, test.index), ndtri((1 + level) / 2) * sigma)


@reference
def oracle(train: pd.Series, test: pd.Series, level: float) -> pd.DataFrame:
    return _built(train, test, level)


def judge(got: Table, want: Table, case: Case) -> str | None:
    mine, theirs = half_widths(got), half_widths(want)
    rows = len(case.args["train"]) - 1
    # On the few rows of the case by hand, dividing by n - 2 does more than USUAL_DIVISORS.
    divisor_effect = (rows / (rows - 2)) ** 0.5 - 1
    allowed = max(USUAL_DIVISORS, 1.01 * divisor_effect) + z_rounding(case.args["level"])
    wrong_centre = same("forecast")(got, want, case)
    return wrong_centre or first_difference(mine, theirs, list(theirs), allowed)


def spread_of_the_series(train: pd.Series, test: pd.Series, level: float) -> pd.DataFrame:
    """The width uses the spread of the series. It should use the spread of the residuals."""
    return _built(train, test, level, sigma=train.std())


def variance_for_standard_deviation(train: pd.Series, test: pd.Series, level: float) -> Any:
    """The quantile multiplies the residual variance. It needs the standard deviation."""
    return _built(train, test, level, sigma=fit_ar(train, 1).sigma2)


def one_sided_quantile(train: pd.Series, test: pd.Series, level: float) -> pd.DataFrame:
    """The quantile leaves all the misses in one tail. A band has two."""
    return _built(train, test, 2 * level - 1)


def always_95_percent(train: pd.Series, test: pd.Series, level: float) -> pd.DataFrame:
    """The band is a 95% band, whatever level is."""
    return _built(train, test, 0.95)


def forecast_from_one_origin(train: pd.Series, test: pd.Series, level: float) -> pd.DataFrame:
    """All the forecasts are made on the last day of train. Each should use the day before it."""
    return _built(train, test, level, forecast=fit_ar(train, 1).forecast(len(test)))


def first_day_empty(train: pd.Series, test: pd.Series, level: float) -> pd.DataFrame:
    """The first row is NaN. Its lag is the last day of train."""
    return _built(train, test, level, lagged=test.shift())


def lag_not_shifted(train: pd.Series, test: pd.Series, level: float) -> pd.DataFrame:
    """Each forecast is made from its own day's value, not from the day before's."""
    return _built(train, test, level, lagged=test)


def fits_on_train_and_test(train: pd.Series, test: pd.Series, level: float) -> pd.DataFrame:
    """The model is fitted on the test days too, so it carries the future."""
    return _built(train, test, level, fitted_on=np.r_[train, test])


def width_from_the_test_errors(train: pd.Series, test: pd.Series, level: float) -> pd.DataFrame:
    """The width comes from the errors on test, which are not known until test is over."""
    return _built(train, test, level, sigma=(test - _built(train, test, level)["forecast"]).std())


EXERCISE = Exercise(
    name="baseline_forecaster",
    section="Counting misses",
    cases=cases,
    hidden_cases=hidden_cases,
    by_hand=Case("a few round numbers", {**split(8, 2, 6), "level": 0.95}),
    oracle=oracle,
    probe=Probe("past", vary=["test"]),
    parts={"": judge},
    mistakes=[
        spread_of_the_series,
        variance_for_standard_deviation,
        one_sided_quantile,
        always_95_percent,
        forecast_from_one_origin,
        first_day_empty,
    ],
    leaks=[lag_not_shifted, fits_on_train_and_test, width_from_the_test_errors],
    hints=[
        "One fit on train gives all three numbers: the intercept, the coefficient and the residual "
        "variance.",
        "Join train and test before you shift, so that the first test day has a yesterday.",
    ],
)
