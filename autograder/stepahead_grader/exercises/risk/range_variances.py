"""range_variances(high, low, close, window): each day's variance from its range, and rescaled."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise, Probe, same
from stepahead.guard import reference
from stepahead.simulate import market_days
from stepahead_grader.exercises.by_hand import dated

Arguments = tuple[pd.Series, pd.Series, pd.Series, int]
PARKINSON = 4 * np.log(2)


def drawn(rng: np.random.Generator, n: int, window: int, price: float = 100.0) -> dict:
    """Prices whose second day lies wholly above the close before, and whose fourth lies below."""
    gaps = rng.normal(0, 0.005, n)
    gaps[[1, 3]] = rng.uniform([0.03, -0.04], [0.04, -0.03])
    above, below = rng.uniform(0.004, 0.015, (2, n))
    moves = (above + below) * rng.uniform(0.1, 0.9, n) - below
    opens = np.cumsum(gaps + moves) - moves
    logs = {"high": opens + above, "low": opens - below, "close": opens + moves}
    prices = {name: pd.Series(price * np.exp(x), market_days(n)) for name, x in logs.items()}
    return {**prices, "window": window}


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("eight days, with a jump each way", drawn(rng, 8, 3))
    yield Case("half a year of an index", drawn(rng, 125, 21, price=3000), cuts=3)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("a penny share", drawn(rng, int(rng.integers(30, 50)), 10, price=0.5), cuts=1)


def _squared_log_ratio(top: pd.Series, bottom: pd.Series) -> pd.Series:
    return (100 * np.log(top / bottom)) ** 2


def _raw(high: pd.Series, low: pd.Series, before: pd.Series) -> pd.Series:
    return _squared_log_ratio(np.maximum(high, before), np.minimum(low, before)) / PARKINSON


def _table(raw: pd.Series, squares: pd.Series, window: int) -> pd.DataFrame:
    totals = pd.DataFrame({"squares": squares, "raw": raw}).rolling(window).sum()
    return pd.DataFrame({"raw": raw, "scaled": raw * totals["squares"] / totals["raw"]})


def _from_raw(raw: pd.Series, close: pd.Series, window: int) -> pd.DataFrame:
    return _table(raw, _squared_log_ratio(close, close.shift()), window)


@reference
def oracle(high: pd.Series, low: pd.Series, close: pd.Series, window: int) -> pd.DataFrame:
    return _from_raw(_raw(high, low, close.shift()), close, window)


def overnight_move_left_out(*args: *Arguments) -> pd.DataFrame:
    """The range runs from the day's own low to its own high, so a jump overnight is missed."""
    high, low, close, window = args
    return _from_raw(_raw(high, low, close), close, window)


def first_day_filled(*args: *Arguments) -> pd.DataFrame:
    """The first day has a value, though it has no previous close. pandas' max and min skip NaN."""
    high, low, close, window = args
    return _from_raw(_raw(high, low, close.shift().fillna(close)), close, window)


def divisor_left_out(*args: *Arguments) -> pd.DataFrame:
    """The squared range is not divided by 4 ln 2. A range is wider than a standard deviation."""
    return oracle(*args) * [PARKINSON, 1]


def divisor_misplaced(*args: *Arguments) -> pd.DataFrame:
    """The squared range is divided by 4 and then multiplied by ln 2. Both belong below the line."""
    return oracle(*args) * [np.log(2) ** 2, 1]


def decimals_for_percent(*args: *Arguments) -> pd.DataFrame:
    """The range and the return are in decimals. The task asks for percent."""
    return oracle(*args) / 100**2


def percent_after_squaring(*args: *Arguments) -> pd.DataFrame:
    """The factor of 100 comes after the square. It belongs to the range, and is squared with it."""
    return oracle(*args) / 100


def simple_returns(high: pd.Series, low: pd.Series, close: pd.Series, window: int) -> pd.DataFrame:
    """The scale is built from simple returns. The task asks for log returns, like the range."""
    return _table(_raw(high, low, close.shift()), (100 * (close / close.shift() - 1)) ** 2, window)


def mean_of_daily_ratios(*args: *Arguments) -> pd.DataFrame:
    """The scale is the mean of each day's own ratio. It should be one ratio, of two sums."""
    _, _, close, window = args
    raw = oracle(*args)["raw"]
    ratios = _squared_log_ratio(close, close.shift()) / raw
    return pd.DataFrame({"raw": raw, "scaled": raw * ratios.rolling(window).mean()})


def scale_upside_down(*args: *Arguments) -> pd.DataFrame:
    """The scale is upside down, so a range that runs too low is made lower still."""
    right = oracle(*args)
    return right.assign(scaled=right["raw"] ** 2 / right["scaled"])


def scale_a_day_old(*args: *Arguments) -> pd.DataFrame:
    """The scale's window ends the day before. This is a measurement, so it ends on the day."""
    right = oracle(*args)
    return right.assign(scaled=right["raw"] * (right["scaled"] / right["raw"]).shift())


def stretched_to_the_next_close(*args: *Arguments) -> pd.DataFrame:
    """The range is stretched to the next day's close, which is not yet known."""
    high, low, close, window = args
    return _from_raw(_raw(high, low, close.shift(-1)), close, window)


def scale_from_all_days(*args: *Arguments) -> pd.DataFrame:
    """One scale is worked out from all the days, so early values depend on later prices."""
    _, _, close, _ = args
    raw = oracle(*args)["raw"]
    scale = _squared_log_ratio(close, close.shift()).sum() / raw.sum()
    return pd.DataFrame({"raw": raw, "scaled": raw * scale})


EXERCISE = Exercise(
    name="range_variances",
    section="Check the highs and lows",
    cases=cases,
    hidden_cases=hidden_cases,
    by_hand=Case(
        "four days in round numbers",
        {
            "high": dated(101, 104, 104, 100),
            "low": dated(99, 102, 101, 98),
            "close": dated(100, 103, 102, 99),
            "window": 2,
        },
    ),
    oracle=oracle,
    probe=Probe("today", vary=["high", "low", "close"]),
    parts={"raw": same("raw"), "scaled": same("scaled")},
    mistakes=[
        overnight_move_left_out,
        first_day_filled,
        divisor_left_out,
        divisor_misplaced,
        decimals_for_percent,
        percent_after_squaring,
        simple_returns,
        mean_of_daily_ratios,
        scale_upside_down,
        scale_a_day_old,
    ],
    leaks=[stretched_to_the_next_close, scale_from_all_days],
    hints=[
        "Put each day's previous close beside its high and low. Which two of the three are the "
        "ends of the stretched range?",
        "np.maximum and np.minimum compare two Series day by day, and keep a NaN.",
        "The scale is one rolling sum divided by another. Neither needs a shift.",
    ],
)
