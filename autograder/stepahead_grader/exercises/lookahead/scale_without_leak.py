"""scale_without_leak(series, min_days): where each day stands in the range seen so far."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise, Probe
from stepahead.guard import reference
from stepahead_grader.exercises.autoregression import price_like, strong_ar


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("eight days", {"series": strong_ar(rng, 1, 8).round(4), "min_days": 3})
    rising = price_like(rng, 250) + 3 * np.arange(250)
    yield Case("a rising price", {"series": rising, "min_days": 21}, cuts=4)
    below = -price_like(rng, 12)
    yield Case("values that are all negative", {"series": below, "min_days": 2}, cuts=0)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    series = -strong_ar(rng, 2, int(rng.integers(60, 90)), unit=0.01)
    yield Case("small, mostly negative values", {"series": series, "min_days": 2}, cuts=2)


@reference
def oracle(series: pd.Series, min_days: int) -> pd.Series:
    return _scaled(series, series.cummin(), series.cummax(), min_days)


def _scaled(
    series: pd.Series, low: pd.Series | float, high: pd.Series | float, min_days: int
) -> pd.Series:
    return ((series - low) / (high - low)).iloc[min_days - 1 :].reindex(series.index)


def range_ends_yesterday(series: pd.Series, min_days: int) -> pd.Series:
    """The range leaves out the day itself, so a new high exceeds 1. This feature may know today."""
    known = series.shift().expanding(min_days)
    return _scaled(series, known.min(), known.max(), min_days)


def shifted_like_a_forecast(series: pd.Series, min_days: int) -> pd.Series:
    """Each value is the one for the day before. This feature may know its own day."""
    return oracle(series, min_days).shift()


def rolling_range(series: pd.Series, min_days: int) -> pd.Series:
    """The range covers only the latest min_days days. It should reach back to the first day."""
    known = series.rolling(min_days)
    return _scaled(series, known.min(), known.max(), min_days)


def range_never_grows(series: pd.Series, min_days: int) -> pd.Series:
    """The range is that of the first min_days days. Later highs and lows should widen it."""
    known = series.iloc[:min_days]
    return _scaled(series, known.min(), known.max(), min_days)


def starts_too_soon(series: pd.Series, min_days: int) -> pd.Series:
    """There are values before min_days days have been seen. Those days should be NaN."""
    return oracle(series, 1)


def starts_a_day_late(series: pd.Series, min_days: int) -> pd.Series:
    """There is one NaN too many. The day itself counts towards min_days."""
    return oracle(series, min_days + 1)


def z_score(series: pd.Series, min_days: int) -> pd.Series:
    """This scales by the mean and standard deviation. The task scales by the low and the high."""
    known = series.expanding(min_days)
    return (series - known.mean()) / known.std()


def range_of_all_days(series: pd.Series, min_days: int) -> pd.Series:
    """The low and the high are still those of the whole series, future included."""
    return _scaled(series, series.min(), series.max(), min_days)


def high_of_all_days(series: pd.Series, min_days: int) -> pd.Series:
    """The low is repaired, but the high is still that of the whole series."""
    return _scaled(series, series.cummin(), series.max(), min_days)


def start_filled_backwards(series: pd.Series, min_days: int) -> pd.Series:
    """The first days are filled from a later one. They should stay NaN."""
    return oracle(series, min_days).bfill()


EXERCISE = Exercise(
    name="scale_without_leak",
    section="Leaks through scaling",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    probe=Probe("today", vary=["series"]),
    mistakes=[
        range_ends_yesterday,
        shifted_like_a_forecast,
        rolling_range,
        range_never_grows,
        starts_too_soon,
        starts_a_day_late,
        z_score,
    ],
    leaks=[range_of_all_days, high_of_all_days, start_filled_backwards],
    hints=[
        "Which days does series.max() read? The low and the high should each be a Series, with "
        "a value for every day.",
        "An expanding window has a min and a max, and takes the fewest values that it needs.",
    ],
)
