"""smooth_without_leak(series, window): forecast each day by the median of the days before it."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise, Probe
from stepahead.guard import reference
from stepahead_grader.exercises.autoregression import price_like, strong_ar


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("eight days", {"series": strong_ar(rng, 1, 8).round(2), "window": 3})
    yield Case("a price and an even window", {"series": price_like(rng, 120), "window": 10}, cuts=4)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    series = strong_ar(rng, 2, int(rng.integers(50, 70)), unit=0.01)
    yield Case("a long window in small units", {"series": series, "window": 25}, cuts=2)


@reference
def oracle(series: pd.Series, window: int) -> pd.Series:
    return series.rolling(window, min_periods=1, closed="left").median()


def mean_for_median(series: pd.Series, window: int) -> pd.Series:
    """This is the mean of the window. The task keeps the median."""
    return series.rolling(window, min_periods=1).mean().shift()


def waits_for_a_full_window(series: pd.Series, window: int) -> pd.Series:
    """The early forecasts are NaN. Until the window is full, use the days that there are."""
    return series.rolling(window).median().shift()


def shifted_twice(series: pd.Series, window: int) -> pd.Series:
    """Each window ends two days back. Yesterday is known, and belongs in it."""
    return oracle(series, window).shift()


def window_one_too_short(series: pd.Series, window: int) -> pd.Series:
    """Each window holds one day too few. When today leaves it, an older day should enter."""
    return oracle(series, window - 1)


def window_ignored(series: pd.Series, window: int) -> pd.Series:
    """This is the median of all the earlier days, not of the latest few."""
    return oracle(series, len(series))


def first_day_zero(series: pd.Series, window: int) -> pd.Series:
    """The first forecast is 0. With no earlier day to use, it should be NaN."""
    return oracle(series, window).fillna(0)


def centred_window(series: pd.Series, window: int) -> pd.Series:
    """The window is still centred, so it holds the day itself and the days after it."""
    return series.rolling(window, center=True, min_periods=1).median()


def centred_then_shifted(series: pd.Series, window: int) -> pd.Series:
    """The window is still centred. A shift of one day does not move all of it into the past."""
    return centred_window(series, window).shift()


def window_includes_the_day(series: pd.Series, window: int) -> pd.Series:
    """The window no longer reaches later days, but it ends on the day being forecast."""
    return series.rolling(window, min_periods=1).median()


def first_day_filled_backwards(series: pd.Series, window: int) -> pd.Series:
    """The first forecast is copied from the second, which is made of the first day's value."""
    return oracle(series, window).bfill()


EXERCISE = Exercise(
    name="smooth_without_leak",
    section="Leaks through smoothing",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    probe=Probe("past", vary=["series"]),
    mistakes=[
        mean_for_median,
        waits_for_a_full_window,
        shifted_twice,
        window_one_too_short,
        window_ignored,
        first_day_zero,
    ],
    leaks=[
        centred_window,
        centred_then_shifted,
        window_includes_the_day,
        first_day_filled_backwards,
    ],
    hints=[
        "There are two leaks. Write down which days the window for one day covers.",
        "A window that is not centred still ends on its own day. A forecast must end a day sooner.",
    ],
)
