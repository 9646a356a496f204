"""rolling_forecasts(train, test, lags, window): refit daily on the latest days."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise, Probe
from stepahead.guard import reference
from stepahead_grader.exercises.autoregression import fit_ar, price_like, strong_ar, train_and_test
from stepahead_grader.exercises.by_hand import split
from stepahead_grader.exercises.walk_forward._history import latest, refitted


def cases(rng: np.random.Generator) -> Iterator[Case]:
    # An answer pays for every fit in every call, so tests are short and only the first is probed.
    # The others are probed as soon as their values differ from the oracle's.
    first = train_and_test(strong_ar(rng, 2, 45), 3)
    yield Case("three days and a short window", {**first, "lags": 2, "window": 20})
    walk = train_and_test(price_like(rng, 70), 3)
    yield Case("a near random walk", {**walk, "lags": 1, "window": 30}, cuts=0)
    # Only here must a test day leave the window.
    days = train_and_test(strong_ar(rng, 1, 20), 8)
    yield Case("a test longer than the window", {**days, "lags": 1, "window": 6}, cuts=0)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    window = int(rng.integers(40, 60))
    days = train_and_test(strong_ar(rng, 4, window + 3, unit=0.01), 3)
    yield Case("a window as long as train", {**days, "lags": 4, "window": window}, cuts=0)


def _window(size: int, ahead: int = 0) -> Callable[[int], slice]:
    """For day t, the `size` days before it; `ahead` days later if set."""
    return lambda t: slice(t - size + ahead, t + ahead)


@reference
def oracle(train: pd.Series, test: pd.Series, lags: int, window: int) -> pd.Series:
    return refitted(train, test, lags, _window(window))


def window_ignored(train: pd.Series, test: pd.Series, lags: int, window: int) -> pd.Series:
    """Each fit uses all the earlier days. That is an expanding fit, not a rolling one."""
    return refitted(train, test, lags, lambda t: slice(t))


def window_only_grows(train: pd.Series, test: pd.Series, lags: int, window: int) -> pd.Series:
    """The first window is right. After it new days enter, but no old day leaves."""
    return refitted(train, test, lags, lambda t: slice(len(train) - window, t))


def window_never_moves(train: pd.Series, test: pd.Series, lags: int, window: int) -> pd.Series:
    """Every fit is on the last days of train. The window should move on with the history."""
    return refitted(train, test, lags, lambda t: slice(len(train) - window, len(train)))


def window_one_too_long(train: pd.Series, test: pd.Series, lags: int, window: int) -> pd.Series:
    """Each window holds one value too many. A slice by label includes both of its ends."""
    return refitted(train, test, lags, lambda t: slice(max(t - window - 1, 0), t))


def window_one_too_short(train: pd.Series, test: pd.Series, lags: int, window: int) -> pd.Series:
    """Each window starts a day late, and so holds one value too few."""
    return oracle(train, test, lags, window - 1)


def window_counts_rows(train: pd.Series, test: pd.Series, lags: int, window: int) -> pd.Series:
    """Each regression has window rows, so its lags reach back before the window starts."""
    return refitted(train, test, lags, lambda t: slice(max(t - window - lags, 0), t))


def appends_forecast(train: pd.Series, test: pd.Series, lags: int, window: int) -> list[float]:
    """The history grows by the forecast, not by the actual value, so no test day is ever seen."""
    history = list(train)
    for _ in test:
        history.extend(fit_ar(np.array(history[-window:]), lags).forecast(1))
    return history[len(train) :]


def returns_last_fitted(train: pd.Series, test: pd.Series, lags: int, window: int) -> pd.Series:
    """Each value is the fit for the window's own last day, not a forecast of the day after it."""
    recent = latest(train, test, lags, ahead=-1)
    return refitted(train, test, lags, _window(window), recent)


def reversed_coefficients(train: pd.Series, test: pd.Series, lags: int, window: int) -> pd.Series:
    """The first lag's coefficient meets the oldest value. It belongs to the newest."""
    recent = latest(train, test, lags)[:, ::-1]
    return refitted(train, test, lags, _window(window), recent)


def fit_includes_the_day(train: pd.Series, test: pd.Series, lags: int, window: int) -> pd.Series:
    """The lags are honest, but the window ends on the day being forecast, not on the day before."""
    return refitted(train, test, lags, _window(window, ahead=1))


def appends_before_forecast(train: pd.Series, test: pd.Series, lags: int, window: int) -> pd.Series:
    """The day's actual value is in the history before that day is fitted and forecast."""
    recent = latest(train, test, lags, ahead=1)
    return refitted(train, test, lags, _window(window, ahead=1), recent)


EXERCISE = Exercise(
    name="rolling_forecasts",
    section="Frozen, expanding and rolling",
    cases=cases,
    hidden_cases=hidden_cases,
    by_hand=Case("a few round numbers", {**split(0, 4, 10), "lags": 1, "window": 5}),
    oracle=oracle,
    probe=Probe("past", vary=["test"]),
    mistakes=[
        window_ignored,
        window_only_grows,
        window_never_moves,
        window_one_too_long,
        window_one_too_short,
        window_counts_rows,
        appends_forecast,
        returns_last_fitted,
        reversed_coefficients,
    ],
    leaks=[fit_includes_the_day, appends_before_forecast],
    hints=[
        "Keep the whole history, and hand only its end to each fit.",
        "For the first test day the window lies wholly in train. Print its length and last value.",
        "The day after the window is the day to forecast, so one step past each fit is enough.",
    ],
)
