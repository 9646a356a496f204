"""compare_rmse(train, test, lags): three scores of one model."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import root_mean_squared_error

from stepahead.checking.exercise import Case, Exercise, same
from stepahead.guard import reference
from stepahead_grader.exercises.autoregression import fit_ar, price_like, strong_ar, train_and_test
from stepahead_grader.exercises.by_hand import split
from stepahead_grader.exercises.dynamic_predict._frozen import frozen, predicted, refitted

Scores = dict[str, float]


def cases(rng: np.random.Generator) -> Iterator[Case]:
    for label, series, days, lags in [
        ("a short test", strong_ar(rng, 2, 120), 10, 2),
        ("a long test in small units", strong_ar(rng, 5, 300, unit=0.01), 60, 5),
        ("a near random walk", price_like(rng, 200), 30, 1),
    ]:
        yield Case(label, {**train_and_test(series, days), "lags": lags})


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    large = train_and_test(strong_ar(rng, 4, int(rng.integers(150, 200)), unit=100), 90)
    yield Case("another order in large units", {**large, "lags": 4})


def _scores(
    train: pd.Series,
    test: pd.Series,
    lags: int,
    model: Any = frozen,
    metric: Any = root_mean_squared_error,
) -> Scores:
    results, n = model(train, test, lags), len(train)
    return {
        "in_sample": metric(train.iloc[lags:], predicted(results, lags, train.index[lags:])),
        "static": metric(test, predicted(results, n, test.index)),
        "dynamic": metric(test, predicted(results, n, test.index, dynamic=True)),
    }


@reference
def oracle(train: pd.Series, test: pd.Series, lags: int) -> Scores:
    return _scores(train, test, lags)


def predict_past_the_sample(*args: Any) -> Scores:
    """static equals dynamic. predict feeds on its own forecasts past the days that it holds, and
    also when dynamic is True or 0."""
    scores = oracle(*args)
    return scores | {"static": scores["dynamic"]}


def static_and_dynamic_swapped(*args: Any) -> Scores:
    """static and dynamic have changed places. Static predictions use the actual lags."""
    scores = oracle(*args)
    return scores | {"static": scores["dynamic"], "dynamic": scores["static"]}


def square_root_missing(*args: Any) -> Scores:
    """These are mean squared errors, in the square of the series' units."""
    return {name: score**2 for name, score in oracle(*args).items()}


def mean_absolute_error(train: pd.Series, test: pd.Series, lags: int) -> Scores:
    """These are mean absolute errors. The root is taken after the mean, not before it."""
    return _scores(train, test, lags, metric=lambda actual, mine: (actual - mine).abs().mean())


def spread_of_the_errors(train: pd.Series, test: pd.Series, lags: int) -> Scores:
    """These are the errors' standard deviations, which forgive an error made on every day."""
    return _scores(train, test, lags, metric=lambda actual, mine: (actual - mine).std(ddof=0))


def fits_on_train_and_test(train: pd.Series, test: pd.Series, lags: int) -> Scores:
    """The coefficients are fitted on the test days too, so no score is out of sample."""
    return _scores(train, test, lags, model=refitted)


def first_test_days_unscored(train: pd.Series, test: pd.Series, lags: int) -> Scores:
    """The static score skips the first days of test. Their lags are the last days of train."""
    errors = frozen(train, test, lags).resid[len(train) :]
    return oracle(train, test, lags) | {"static": np.sqrt(np.mean(errors**2))}


def days_without_a_prediction_counted(train: pd.Series, test: pd.Series, lags: int) -> Scores:
    """The in-sample mean counts every day of train. The first days have no prediction."""
    total = np.sum(fit_ar(train, lags).resid ** 2)
    return oracle(train, test, lags) | {"in_sample": np.sqrt(total / len(train))}


EXERCISE = Exercise(
    name="compare_rmse",
    section="Scoring with RMSE",
    cases=cases,
    hidden_cases=hidden_cases,
    by_hand=Case("a few round numbers", {**split(8, 2), "lags": 1}),
    oracle=oracle,
    parts={"train": same("in_sample"), "test": same("static", "dynamic")},
    mistakes=[
        predict_past_the_sample,
        static_and_dynamic_swapped,
        square_root_missing,
        mean_absolute_error,
        spread_of_the_errors,
        fits_on_train_and_test,
        first_test_days_unscored,
        days_without_a_prediction_counted,
    ],
    hints=[
        "One fit gives all three scores. Only one of them needs the model to hold the test days.",
        "If scikit-learn reports a NaN, either statsmodels was given dates, or you asked for days "
        "that have too few days before them.",
        "The first day of train that has all its lags is at position lags.",
    ],
)
