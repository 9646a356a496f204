"""dynamic_predictions(train, test, lags, seen): one forecast path from an origin inside test."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise, Probe
from stepahead.guard import reference
from stepahead_grader.exercises.autoregression import fit_ar, price_like, strong_ar, train_and_test
from stepahead_grader.exercises.by_hand import split
from stepahead_grader.exercises.dynamic_predict._frozen import frozen, predicted, refitted


def cases(rng: np.random.Generator) -> Iterator[Case]:
    for label, series, days, lags, seen, cuts in [
        ("an origin five days into test", strong_ar(rng, 3, 160), 11, 3, 5, 6),
        ("fewer days seen than lags", strong_ar(rng, 5, 260, unit=0.01), 30, 5, 2, 3),
        ("a near random walk with no day seen", price_like(rng, 200), 10, 1, 0, 3),
    ]:
        yield Case(label, {**train_and_test(series, days), "lags": lags, "seen": seen}, cuts)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    large = train_and_test(strong_ar(rng, 4, int(rng.integers(90, 140)), unit=100), 20)
    yield Case("only two days left", {**large, "lags": 4, "seen": 18}, cuts=2)


@reference
def oracle(train: pd.Series, test: pd.Series, lags: int, seen: int) -> pd.Series:
    start = len(train) + seen
    return predicted(frozen(train, test, lags), start, test.index[seen:], dynamic=True)


def dynamic_switched_off(train: pd.Series, test: pd.Series, lags: int, seen: int) -> pd.Series:
    """These are one-step forecasts. They use actual values from after the origin."""
    return predicted(frozen(train, test, lags), len(train) + seen, test.index[seen:])


def dynamic_a_day_late(train: pd.Series, test: pd.Series, lags: int, seen: int) -> pd.Series:
    """The first day after the origin is used as an actual lag. To predict, dynamic=1 is not True:
    it means that the recursion starts one day after start."""
    start = len(train) + seen
    return predicted(frozen(train, test, lags), start, test.index[seen:], dynamic=1)


def seen_days_unused(train: pd.Series, test: pd.Series, lags: int, seen: int) -> pd.Series:
    """The path starts at the end of train, so forecasts stand in for the days already seen."""
    return oracle(train, test, lags, 0).iloc[seen:]


def first_days_relabelled(train: pd.Series, test: pd.Series, lags: int, seen: int) -> pd.Series:
    """These are the forecasts for the first days of test, under later dates."""
    return predicted(fit_ar(train, lags), len(train), test.index[seen:])


def origin_a_day_early(train: pd.Series, test: pd.Series, lags: int, seen: int) -> pd.Series:
    """The path starts on the origin itself. start is the first day to forecast."""
    start = len(train) + seen - 1
    return predicted(frozen(train, test, lags), start, test.index[seen:], dynamic=True)


def refits_on_the_seen_days(train: pd.Series, test: pd.Series, lags: int, seen: int) -> pd.Series:
    """The seen days are in the fit. That is honest, but this task keeps the fit on train."""
    return oracle(pd.concat([train, test.iloc[:seen]]), test.iloc[seen:], lags, 0)


def values_lost_to_the_dates(train: pd.Series, test: pd.Series, lags: int, seen: int) -> pd.Series:
    """Every value is NaN. Either statsmodels was given trading days, or a Series labelled by row
    number was aligned with dates."""
    return test.iloc[seen:] * np.nan


def fits_on_train_and_test(train: pd.Series, test: pd.Series, lags: int, seen: int) -> pd.Series:
    """The coefficients are fitted on all of test too, so they carry the future."""
    start = len(train) + seen
    return predicted(refitted(train, test, lags), start, test.index[seen:], dynamic=True)


def origin_a_day_late(train: pd.Series, test: pd.Series, lags: int, seen: int) -> pd.Series:
    """The path starts one position late, so it has seen the first day that it should forecast."""
    start = len(train) + seen + 1
    return predicted(frozen(train, test, lags), start, test.index[seen:], dynamic=True)


EXERCISE = Exercise(
    name="dynamic_predictions",
    section="Giving the model new days",
    cases=cases,
    hidden_cases=hidden_cases,
    by_hand=Case("a few round numbers", {**split(8, 2, 6, 0), "lags": 1, "seen": 1}),
    oracle=oracle,
    probe=Probe("past", vary=["test"], block="all"),
    mistakes=[
        seen_days_unused,
        first_days_relabelled,
        origin_a_day_early,
        refits_on_the_seen_days,
        values_lost_to_the_dates,
    ],
    leaks=[dynamic_switched_off, dynamic_a_day_late, fits_on_train_and_test, origin_a_day_late],
    hints=[
        "The coefficients come from train alone, but the first lags come from the days up to the "
        "origin.",
        "In train and test joined end to end, at which position is the first day not yet seen?",
        "Either hold all the days and tell predict not to use them, or hold only the days up to "
        "the origin and go past their end.",
    ],
)
