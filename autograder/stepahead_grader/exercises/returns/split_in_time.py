"""split_in_time(series, cutoff): train up to and including a date, and test after it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise
from stepahead.guard import reference
from stepahead.simulate import simulate_ar
from stepahead_grader.exercises.autoregression import price_like


class Split(NamedTuple):
    train: pd.Series
    test: pd.Series


def cases(rng: np.random.Generator) -> Iterator[Case]:
    short, long = simulate_ar([0], 8, seed=rng).round(2), simulate_ar([0], 120, seed=rng)
    open_day = short.index[rng.integers(2, 5)]
    saturday = long.index[rng.integers(20, 70)] + pd.offsets.Week(weekday=5)
    yield Case("a cutoff on a trading day", {"series": short, "cutoff": open_day})
    yield Case("a cutoff on a Saturday", {"series": long, "cutoff": saturday})
    # The trading day nearest to a Saturday is before it. For a Sunday it is after it.
    weeks = simulate_ar([0], 20, seed=rng).round(2)
    monday = next(day for day in weeks.index[3:] if day.weekday() == 0)
    yield Case("a cutoff on a Sunday", {"series": weeks, "cutoff": monday - pd.Timedelta(days=1)})


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    days = pd.date_range("2015-03-01", periods=400)
    series = price_like(rng, len(days)).set_axis(days)
    cutoff = days[rng.integers(330, 390)]
    yield Case("a market that never shuts", {"series": series, "cutoff": cutoff})


def _at(series: pd.Series, rows: int) -> Split:
    return Split(series.iloc[:rows], series.iloc[rows:])


@reference
def oracle(series: pd.Series, cutoff: pd.Timestamp) -> Split:
    return _at(series, series.index.searchsorted(cutoff, side="right"))


def cutoff_in_both(series: pd.Series, cutoff: pd.Timestamp) -> Split:
    """The cutoff day is in train and in test. A slice by dates includes both of its ends."""
    return Split(series.loc[:cutoff], series.loc[cutoff:])


def cutoff_in_test(series: pd.Series, cutoff: pd.Timestamp) -> Split:
    """The cutoff day opens test. It should be the last day of train."""
    return _at(series, series.index.searchsorted(cutoff))


def cutoff_in_neither(series: pd.Series, cutoff: pd.Timestamp) -> Split:
    """The cutoff day is lost: it is neither before the cutoff nor after it."""
    return Split(series[series.index < cutoff], series[series.index > cutoff])


def first_test_day_skipped(series: pd.Series, cutoff: pd.Timestamp) -> Split:
    """A row is always dropped from test. When the market was shut on the cutoff, that row is a
    real test day."""
    return Split(series.loc[:cutoff], series.loc[cutoff:].iloc[1:])


def nearest_trading_day(series: pd.Series, cutoff: pd.Timestamp) -> Split:
    """Train ends on the trading day nearest to the cutoff. For a Sunday that is the Monday, which
    lies after the cutoff."""
    return _at(series, series.index.get_indexer([cutoff], method="nearest")[0] + 1)


def parts_swapped(series: pd.Series, cutoff: pd.Timestamp) -> Split:
    """The later days come first. Train is the earlier part, and the first thing returned."""
    return Split(*reversed(oracle(series, cutoff)))


def split_at_80_percent(series: pd.Series, cutoff: pd.Timestamp) -> Split:
    """This is the lesson's split, after 80% of the rows. Here the cutoff decides."""
    return _at(series, int(0.8 * len(series)))


EXERCISE = Exercise(
    name="split_in_time",
    section="A split in time",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    needs_dates=True,
    mistakes=[
        cutoff_in_both,
        cutoff_in_test,
        cutoff_in_neither,
        first_test_day_skipped,
        nearest_trading_day,
        parts_swapped,
        split_at_80_percent,
    ],
    hints=[
        "Every row belongs to exactly one part, whether or not the cutoff is in the index.",
        "Comparing the index with a date gives True or False for each row.",
    ],
)
