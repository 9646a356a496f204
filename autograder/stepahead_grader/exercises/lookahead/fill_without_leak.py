"""fill_without_leak(series, limit): fill gaps from the days before them."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise, Probe
from stepahead.guard import reference
from stepahead_grader.exercises.autoregression import price_like, strong_ar, with_gaps


def cases(rng: np.random.Generator) -> Iterator[Case]:
    short = with_gaps(strong_ar(rng, 1, 8).round(3), range(2, 3), range(4, 7))
    yield Case("a short gap and a long one", {"series": short, "limit": 1})
    gaps = range(2), range(10, 13), range(25, 32), range(55, 60)
    ragged = with_gaps(price_like(rng, 60), *gaps)
    yield Case("a price with gaps at both ends", {"series": ragged, "limit": 3}, cuts=4)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    start = int(rng.integers(5, 15))
    gaps = range(start, start + 6), range(start + 7, start + 12), range(35, 37)
    series = with_gaps(strong_ar(rng, 2, 45, unit=0.01), *gaps)
    yield Case("two long gaps a day apart", {"series": series, "limit": 2}, cuts=2)


def telling_cases(rng: np.random.Generator) -> Iterator[Case]:
    # A count of missing days that is never reset runs out in the second of these.
    series = with_gaps(strong_ar(rng, 1, 14), range(2, 4), range(6, 8), range(11, 12))
    yield Case("several short gaps", {"series": series, "limit": 2})


@reference
def oracle(series: pd.Series, limit: int) -> pd.Series:
    return series.ffill(limit=limit).fillna(_mean_so_far(series))


def _mean_so_far(series: pd.Series) -> pd.Series:
    return series.expanding().mean()


def limit_ignored(series: pd.Series, limit: int) -> pd.Series:
    """The last value is carried through the whole gap. After limit days the mean takes over."""
    return series.ffill()


def long_gaps_left_open(series: pd.Series, limit: int) -> pd.Series:
    """The days more than limit into a gap are still NaN."""
    return series.ffill(limit=limit)


def mean_counts_filled_days(series: pd.Series, limit: int) -> pd.Series:
    """The mean counts the values that were carried forward. Only observed values belong in it."""
    carried = series.ffill(limit=limit)
    return carried.fillna(_mean_so_far(carried))


def mean_for_every_gap(series: pd.Series, limit: int) -> pd.Series:
    """Every missing day gets the mean. The first days of a gap should get the last value seen."""
    return series.fillna(_mean_so_far(series))


def start_filled_with_zero(series: pd.Series, limit: int) -> pd.Series:
    """The days before the first observation are 0. Nothing is known yet, so they stay NaN."""
    return oracle(series, limit).fillna(0)


def length_of_gap_decides(series: pd.Series, limit: int) -> pd.Series:
    """A long gap gets the mean from its first day, when nobody yet knows how long it will last."""
    length = series.isna().groupby(series.notna().cumsum()).transform("sum")
    return series.ffill().where(length <= limit, mean_for_every_gap(series, limit))


def interpolates(series: pd.Series, limit: int) -> pd.Series:
    """Gaps are still filled along a line, which heads for the first value after the gap."""
    return series.interpolate(limit=limit).fillna(_mean_so_far(series))


def mean_of_all_days(series: pd.Series, limit: int) -> pd.Series:
    """The mean is still that of the whole series, future included."""
    return series.ffill(limit=limit).fillna(series.mean())


def fills_backwards(series: pd.Series, limit: int) -> pd.Series:
    """Gaps are filled from the value after them, not from the value before."""
    return series.bfill(limit=limit).fillna(_mean_so_far(series))


def start_filled_backwards(series: pd.Series, limit: int) -> pd.Series:
    """The days before the first observation are filled from it. They should stay NaN."""
    return oracle(series, limit).bfill()


EXERCISE = Exercise(
    name="fill_without_leak",
    section="Leaks through filling",
    cases=cases,
    hidden_cases=hidden_cases,
    telling_cases=telling_cases,
    oracle=oracle,
    probe=Probe("today", vary=["series"]),
    mistakes=[
        limit_ignored,
        long_gaps_left_open,
        mean_counts_filled_days,
        mean_for_every_gap,
        start_filled_with_zero,
        length_of_gap_decides,
    ],
    leaks=[interpolates, mean_of_all_days, fills_backwards, start_filled_backwards],
    hints=[
        "Both steps leak. Ask of each which later value it reads.",
        "A forward fill takes a limit too, and fillna accepts a Series with a value for each day.",
        "An expanding mean skips NaN. Take it before you fill anything.",
    ],
)
