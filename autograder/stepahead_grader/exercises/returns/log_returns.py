"""log_returns(prices): log returns in percent, from closes of which some may be missing."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise, Probe, same
from stepahead.checking.tables import Table
from stepahead.guard import reference
from stepahead_grader.exercises.autoregression import price_like, with_gaps


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("a few days", {"prices": price_like(rng, 6)})
    yield Case("a few days with a gap", {"prices": with_gaps(price_like(rng, 7), [3])})
    quarter = with_gaps(price_like(rng, 63), [9, 40, 41, 42])
    yield Case("a quarter with a gap of three days", {"prices": quarter}, cuts=3)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    prices = with_gaps(price_like(rng, 200) / 1e4, [1, 50, 52, *range(120, 128)])
    yield Case("a penny share with many gaps", {"prices": prices}, cuts=2)


def _log_changes(prices: pd.Series) -> pd.Series:
    return 100 * np.log(prices).diff()


@reference
def oracle(prices: pd.Series) -> pd.Series:
    return _log_changes(prices.dropna()).reindex(prices.index)


def judge_ordinary(got: Table, want: Table, case: Case) -> str | None:
    """Judges every day but those in a gap or just after one."""
    missing = case.args["prices"].isna()
    excused = missing | missing.shift(fill_value=False)
    return same()({"": np.where(excused, want[""], got[""])}, want, case)


def simple_returns(prices: pd.Series) -> pd.Series:
    """These are simple returns. Log returns are close to them, but always a little lower."""
    return 100 * np.expm1(oracle(prices) / 100)


def not_in_percent(prices: pd.Series) -> pd.Series:
    """These are fractions: a rise of 1% reads about 0.01, and should read about 1."""
    return oracle(prices) / 100


def base_ten(prices: pd.Series) -> pd.Series:
    """The logarithm is to base 10. A log return uses the natural logarithm."""
    return oracle(prices) / np.log(10)


def ratio_upside_down(prices: pd.Series) -> pd.Series:
    """Every sign is wrong: the earlier close is divided by the later one."""
    return -oracle(prices)


def empty_rows_dropped(prices: pd.Series) -> pd.Series:
    """The days with no return are dropped, as in the lesson. Here they stay, and hold NaN."""
    return _log_changes(prices).dropna()


def gap_rows_dropped(prices: pd.Series) -> pd.Series:
    """The returns are right, but the days with no close have lost their rows."""
    return _log_changes(prices.dropna())


def first_day_zero(prices: pd.Series) -> pd.Series:
    """The first day has a return of 0. With no earlier close, its return is unknown."""
    return oracle(prices).mask(prices.index == prices.index[0], 0)


def move_across_gap_lost(prices: pd.Series) -> pd.Series:
    """The day after a gap is NaN, so the move across the gap is lost. It has a close, and so
    does some earlier day."""
    return _log_changes(prices)


def gap_counted_as_flat(prices: pd.Series) -> pd.Series:
    """A day with no close has a return of 0. That invents a calm day; its return is unknown."""
    return _log_changes(prices.ffill())


def dated_a_day_early(prices: pd.Series) -> pd.Series:
    """Each return sits on the day it starts. It is not known until the day it ends."""
    return _log_changes(prices).shift(-1)


def gap_filled_from_later(prices: pd.Series) -> pd.Series:
    """A missing close is filled with the next one, which was not yet known."""
    return _log_changes(prices.bfill())


def gap_interpolated(prices: pd.Series) -> pd.Series:
    """A missing close is read off a line to the next one, which was not yet known."""
    return _log_changes(prices.interpolate())


EXERCISE = Exercise(
    name="log_returns",
    section="Prices and returns",
    cases=cases,
    hidden_cases=hidden_cases,
    needs_dates=True,
    oracle=oracle,
    probe=Probe("today", vary=["prices"]),
    parts={"ordinary": judge_ordinary, "gaps": same()},
    mistakes=[
        simple_returns,
        not_in_percent,
        base_ten,
        ratio_upside_down,
        empty_rows_dropped,
        gap_rows_dropped,
        first_day_zero,
        move_across_gap_lost,
        gap_counted_as_flat,
    ],
    leaks=[dated_a_day_early, gap_filled_from_later, gap_interpolated],
    hints=[
        "The logarithm of a ratio is a difference of logarithms. Start with no gaps in mind.",
        "Among the days that have a close, the latest earlier close is simply the row above.",
        "reindex puts a Series back on a longer list of dates, with NaN on the added ones.",
    ],
)
