"""expanding_forecasts(train, test, lags, every): refit on all the past, on a schedule."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise, Probe
from stepahead.guard import reference
from stepahead_grader.exercises.autoregression import fit_ar, strong_ar, train_and_test
from stepahead_grader.exercises.by_hand import split
from stepahead_grader.exercises.walk_forward._history import latest, refitted


def cases(rng: np.random.Generator) -> Iterator[Case]:
    # An answer pays for every fit in every call, so tests are short and only the first is probed.
    # The others are probed as soon as their values differ from the oracle's.
    first = train_and_test(strong_ar(rng, 2, 45), 5)
    yield Case("five days with one refit", {**first, "lags": 2, "every": 3})
    daily = train_and_test(strong_ar(rng, 3, 60, unit=0.01), 3)
    yield Case("daily refits in small units", {**daily, "lags": 3, "every": 1}, cuts=0)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    days = train_and_test(strong_ar(rng, 4, int(rng.integers(60, 90)), unit=100), 5)
    yield Case("two refits of another order", {**days, "lags": 4, "every": 2}, cuts=0)


def telling_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case(
        "another schedule", {**train_and_test(strong_ar(rng, 1, 36), 6), "lags": 1, "every": 4}
    )


def _schedule(train: pd.Series, every: int, extra: int = 0) -> Callable[[int], slice]:
    """For day t, everything before the latest refit day, and `extra` days more."""
    return lambda t: slice(t - (t - len(train)) % every + extra)


@reference
def oracle(train: pd.Series, test: pd.Series, lags: int, every: int) -> pd.Series:
    return refitted(train, test, lags, _schedule(train, every))


def never_refits(train: pd.Series, test: pd.Series, lags: int, every: int) -> pd.Series:
    """The coefficients stay those of train. Either no refit happens, or it sees no new day."""
    return oracle(train, test, lags, len(test))


def refits_every_day(train: pd.Series, test: pd.Series, lags: int, every: int) -> pd.Series:
    """It refits daily, whatever every is. Between refits the coefficients should stay put."""
    return oracle(train, test, lags, 1)


def refits_a_day_early(train: pd.Series, test: pd.Series, lags: int, every: int) -> pd.Series:
    """The refits come one day early. The first test day is day 0 of the schedule, not day 1."""
    n = len(train)
    return refitted(train, test, lags, lambda t: slice(max(t - (t - n + 1) % every, n)))


def schedule_counts_train(train: pd.Series, test: pd.Series, lags: int, every: int) -> pd.Series:
    """The schedule counts days from the start of train. It should count from the start of test."""
    return refitted(train, test, lags, lambda t: slice(max(t - t % every, len(train))))


def fit_misses_newest_day(train: pd.Series, test: pd.Series, lags: int, every: int) -> pd.Series:
    """Each fit stops one day short. The day before a refit is known, and belongs in it."""
    return refitted(train, test, lags, _schedule(train, every, extra=-1))


def lags_stand_still(train: pd.Series, test: pd.Series, lags: int, every: int) -> pd.Series:
    """Between refits one forecast is repeated. The coefficients wait, but the lags move daily."""
    return oracle(train, test, lags, every).iloc[::every].reindex(test.index).ffill()


def recursive_between_refits(
    train: pd.Series, test: pd.Series, lags: int, every: int
) -> np.ndarray:
    """Between refits the model feeds on its own forecasts, though the actual values are known."""
    values = np.r_[train, test]
    fits = [fit_ar(values[:t], lags) for t in range(len(train), len(values), every)]
    return np.concatenate([fit.forecast(every) for fit in fits])[: len(test)]


def appends_forecast(train: pd.Series, test: pd.Series, lags: int, every: int) -> np.ndarray:
    """The history grows by the forecast, not by the actual value, so no test day is ever seen."""
    return fit_ar(train, lags).forecast(len(test))  # a row with no miss moves no coefficient


def reversed_coefficients(train: pd.Series, test: pd.Series, lags: int, every: int) -> pd.Series:
    """The first lag's coefficient meets the oldest value. It belongs to the newest."""
    return refitted(train, test, lags, _schedule(train, every), latest(train, test, lags)[:, ::-1])


def fit_includes_the_day(train: pd.Series, test: pd.Series, lags: int, every: int) -> pd.Series:
    """The lags are honest, but a refit already includes the day that it is about to forecast."""
    return refitted(train, test, lags, _schedule(train, every, extra=1))


def fit_includes_the_block(train: pd.Series, test: pd.Series, lags: int, every: int) -> pd.Series:
    """Each fit runs up to the next refit, so it includes the days that it is used to forecast."""
    return refitted(train, test, lags, _schedule(train, every, extra=every))


def appends_before_forecast(train: pd.Series, test: pd.Series, lags: int, every: int) -> pd.Series:
    """The day's actual value is in the history before that day is fitted and forecast."""
    recent = latest(train, test, lags, ahead=1)
    return refitted(train, test, lags, _schedule(train, every, extra=1), recent)


EXERCISE = Exercise(
    name="expanding_forecasts",
    section="Frozen, expanding and rolling",
    cases=cases,
    hidden_cases=hidden_cases,
    by_hand=Case("a few round numbers", {**split(0, 4, 10), "lags": 1, "every": 2}),
    telling_cases=telling_cases,
    oracle=oracle,
    probe=Probe("past", vary=["test"]),
    mistakes=[
        never_refits,
        refits_every_day,
        refits_a_day_early,
        schedule_counts_train,
        fit_misses_newest_day,
        lags_stand_still,
        recursive_between_refits,
        appends_forecast,
        reversed_coefficients,
    ],
    leaks=[fit_includes_the_day, fit_includes_the_block, appends_before_forecast],
    hints=[
        "Start from the frozen loop. Only the coefficients follow a schedule; the history still "
        "grows every day.",
        "Number the test days from 0. A refit is due when that number divides by every.",
        "A day has up to three steps: refit if one is due, forecast, and only then append.",
    ],
)
