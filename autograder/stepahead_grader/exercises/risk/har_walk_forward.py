"""har_walk_forward(train, test, windows, rows): refit HAR daily, and clip its forecasts."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise, Probe
from stepahead.guard import reference
from stepahead_grader.exercises.autoregression import train_and_test
from stepahead_grader.exercises.by_hand import split
from stepahead_grader.exercises.risk._har import Span, lag_means, spans, volatilities

Arguments = tuple[pd.Series, pd.Series, list[int], int]


def divided(values: pd.Series, days: int, windows: list[int], rows: int) -> dict:
    return {**train_and_test(values, days), "windows": windows, "rows": rows}


def trending(rng: np.random.Generator, growth: float, old_extreme: bool = False) -> dict:
    """So steady a trend that each unclipped forecast lies beyond all the days of its fit."""
    values = volatilities(rng, 18) ** 0.03 * growth ** np.arange(18)
    if old_extreme:  # a lag of the first fit, and a target of none
        values.iloc[2] = growth**22
    return divided(values, 3, [1, 3], 10)


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("five test days", divided(volatilities(rng, 40), 5, [1, 4], 20))
    usual = divided(volatilities(rng, 66, unit=0.01), 4, [1, 5, 22], 40)
    yield Case("a day, a week and a month, with no day to spare", usual, cuts=0)
    yield Case("a storm that keeps growing", trending(rng, 1.2), cuts=0)
    yield Case("a calm that keeps deepening", trending(rng, 0.8), cuts=0)
    storm = trending(rng, 1.2, old_extreme=True)
    yield Case("a growing storm, long after a worse day", storm, cuts=0)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    values = volatilities(rng, int(rng.integers(55, 70)), unit=100)
    yield Case("four windows, none of one day", divided(values, 4, [2, 3, 6, 10], 30), cuts=0)
    calm = trending(rng, 0.8, old_extreme=True)
    yield Case("a deepening calm, long after a calmer day", calm, cuts=0)


def _walk(
    args: Arguments,
    *,
    groups: list[Span] | None = None,
    fitted: Literal["rolling", "expanding", "frozen"] = "rolling",
    late: int = 0,
    intercept: bool = True,
    stale: int = 0,
    limits: tuple[bool, bool] = (True, True),
) -> pd.Series:
    """The fit ends `late` days after it should, and forecasts from features `stale` days old.

    `limits` says whether a forecast is clipped from below, and from above.
    """
    train, test, windows, rows = args
    values = pd.concat([train, test])
    design, targets = lag_means(values, groups or spans(windows)), values.to_numpy()
    if intercept:
        design = np.column_stack([np.ones(len(values)), design])
    forecasts = []
    for day in range(len(train), len(values)):
        end = (len(train) if fitted == "frozen" else day) + late
        used = slice(windows[-1] if fitted == "expanding" else max(end - rows, windows[-1]), end)
        forecast = design[day - stale] @ np.linalg.pinv(design[used]) @ targets[used]
        bounds = np.where(limits, [targets[used].min(), targets[used].max()], [-np.inf, np.inf])
        forecasts.append(np.clip(forecast, *bounds))
    return pd.Series(forecasts, test.index)


@reference
def oracle(train: pd.Series, test: pd.Series, windows: list[int], rows: int) -> pd.Series:
    return _walk((train, test, windows, rows))


def never_refits(*args: *Arguments) -> pd.Series:
    """The fit at the end of train serves for every test day. Each day needs its own."""
    return _walk(args, fitted="frozen")


def fits_on_all_earlier_days(*args: *Arguments) -> pd.Series:
    """Each fit uses all the earlier days. It should use only the latest, as many as rows says."""
    return _walk(args, fitted="expanding")


def lags_cut_from_the_rows(*args: *Arguments) -> pd.Series:
    """Each fit has too few rows: the days were cut out first, and the oldest then served only as
    lags. A row's features may reach back beyond the days that are fitted."""
    train, test, windows, rows = args
    return oracle(train, test, windows, rows - windows[-1])


def fit_misses_newest_day(*args: *Arguments) -> pd.Series:
    """Each fit ends two days before the day that it forecasts. The day before belongs in it."""
    return _walk(args, late=-1)


def no_intercept(*args: *Arguments) -> pd.Series:
    """The regression has no intercept. Neither lstsq nor statsmodels' OLS adds one for you."""
    return _walk(args, intercept=False)


def forecasts_from_the_last_fitted_row(*args: *Arguments) -> pd.Series:
    """The forecast uses the features of the day before, so it is that day's fitted value. A day's
    own row of features holds only earlier days, and is safe to use."""
    return _walk(args, stale=1)


def not_clipped(*args: *Arguments) -> pd.Series:
    """A forecast beyond the smallest or largest target of its fit is left as it is."""
    return _walk(args, limits=(False, False))


def clipped_only_from_below(*args: *Arguments) -> pd.Series:
    """A forecast above the largest target of its fit is left as it is. Both ends have a limit."""
    return _walk(args, limits=(True, False))


def clipped_by_all_earlier_days(*args: *Arguments) -> pd.Series:
    """The limits come from all the earlier days. They should come from that fit's own targets."""
    train, test, _, _ = args
    before = pd.concat([train, test]).shift()
    return not_clipped(*args).clip(before.cummin()[test.index], before.cummax()[test.index])


def clipped_by_train(*args: *Arguments) -> pd.Series:
    """The limits come from train, and never move. They should come from each fit's own targets."""
    train, *_ = args
    return not_clipped(*args).clip(train.min(), train.max())


def fit_includes_the_day(*args: *Arguments) -> pd.Series:
    """The features are honest, but each fit has the day that it forecasts among its targets."""
    return _walk(args, late=1)


def features_include_the_day(*args: *Arguments) -> pd.Series:
    """The means end on the day that is forecast, whose value is known only at its close."""
    _, _, windows, _ = args
    return _walk(args, groups=[(0, window - 1) for window in windows])


def clipped_by_all_days(*args: *Arguments) -> pd.Series:
    """The limits are the smallest and largest of all the days, later test days included."""
    train, test, _, _ = args
    values = pd.concat([train, test])
    return not_clipped(*args).clip(values.min(), values.max())


EXERCISE = Exercise(
    name="har_walk_forward",
    section="Forecasting the test days",
    cases=cases,
    hidden_cases=hidden_cases,
    by_hand=Case(
        "a few round numbers",
        {**split(9, 3, 5, train=[3, 1, 1, 5, 5]), "windows": [1], "rows": 3},
    ),
    oracle=oracle,
    probe=Probe("past", vary=["test"]),
    mistakes=[
        never_refits,
        fits_on_all_earlier_days,
        lags_cut_from_the_rows,
        fit_misses_newest_day,
        no_intercept,
        forecasts_from_the_last_fitted_row,
        not_clipped,
        clipped_only_from_below,
        clipped_by_all_earlier_days,
        clipped_by_train,
    ],
    leaks=[fit_includes_the_day, features_include_the_day, clipped_by_all_days],
    hints=[
        "Build the features once, on train and test joined. Each row knows only earlier days, so "
        "that leaks nothing.",
        "For the day at position t, fit on the rows just before t, and forecast from row t itself.",
        "The two limits come from the same targets as the fit, so they change from day to day.",
    ],
)
