"""compound_returns(returns, window): the simple return over the latest `window` days."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise, Probe
from stepahead.guard import reference
from stepahead.simulate import simulate_ar


def cases(rng: np.random.Generator) -> Iterator[Case]:
    wild = simulate_ar([0], 7, sigma=8, seed=rng).round(1)
    yield Case("a few wild days", {"returns": wild, "window": 2})
    yield Case("half a year", {"returns": simulate_ar([0], 126, seed=rng), "window": 21}, cuts=3)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    returns = simulate_ar([0.2], 300, mean=0.3, sigma=4, seed=rng)
    yield Case("a long window", {"returns": returns, "window": int(rng.integers(40, 70))}, cuts=2)


@reference
def oracle(returns: pd.Series, window: int) -> pd.Series:
    return 100 * ((1 + returns / 100).rolling(window).apply(np.prod, raw=True) - 1)


def returns_added(returns: pd.Series, window: int) -> pd.Series:
    """The returns are added. Only log returns add up; simple ones compound."""
    return returns.rolling(window).sum()


def taken_for_log_returns(returns: pd.Series, window: int) -> pd.Series:
    """The returns are added as if they were log returns, then converted. They are simple ones."""
    return 100 * np.expm1(returns_added(returns, window) / 100)


def left_as_log_return(returns: pd.Series, window: int) -> pd.Series:
    """This is the window's log return. It still has to be turned back into a simple one."""
    return 100 * np.log1p(oracle(returns, window) / 100)


def percent_read_as_fraction(returns: pd.Series, window: int) -> pd.Series:
    """A return of 2 is treated as a gain of 200%. The returns are in percent."""
    return oracle(100 * returns, window) / 100


def percent_added_to_one(returns: pd.Series, window: int) -> pd.Series:
    """A return of 2 is treated as a gain of 200%. Divide by 100 before you add it to 1."""
    return oracle(100 * returns, window)


def not_in_percent(returns: pd.Series, window: int) -> pd.Series:
    """The result is a fraction. It should be in percent, like the daily returns."""
    return oracle(returns, window) / 100


def stake_included(returns: pd.Series, window: int) -> pd.Series:
    """This is what 100 grows to. The return is the gain alone."""
    return oracle(returns, window) + 100


def window_ends_yesterday(returns: pd.Series, window: int) -> pd.Series:
    """The window ends a day early. A return is known at its own close, so that day belongs."""
    return oracle(returns, window).shift(1)


def first_window_missing(returns: pd.Series, window: int) -> pd.Series:
    """The first full window is NaN. It starts from the stake before the first return."""
    return oracle(returns, window).mask(returns.index == returns.index[window - 1])


def since_the_first_day(returns: pd.Series, window: int) -> pd.Series:
    """It compounds from the first day on. Days should also leave the window."""
    return 100 * ((1 + returns / 100).cumprod() - 1)


def window_starts_today(returns: pd.Series, window: int) -> pd.Series:
    """The window starts on the day and runs into the future. It should end on the day."""
    return oracle(returns, window).shift(1 - window)


EXERCISE = Exercise(
    name="compound_returns",
    section="Prices and returns",
    cases=cases,
    hidden_cases=hidden_cases,
    needs_dates=True,
    oracle=oracle,
    probe=Probe("today", vary=["returns"]),
    mistakes=[
        returns_added,
        taken_for_log_returns,
        left_as_log_return,
        percent_read_as_fraction,
        percent_added_to_one,
        not_in_percent,
        stake_included,
        window_ends_yesterday,
        first_window_missing,
        since_the_first_day,
    ],
    leaks=[window_starts_today],
    hints=[
        "A return of 2 multiplies your money by 1.02. What do several days in a row do to it?",
        "Multiply the factors in each window, or use the kind of return that can be summed.",
        "Convert each day to a log return, sum over the window, and convert back.",
    ],
)
