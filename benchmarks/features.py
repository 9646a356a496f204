"""Feature code whose honesty is known, and the slow, plain test that the probe is set against."""

import inspect
import warnings
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import ta
from arch.data import sp500
from scipy.signal import filtfilt, lfilter

Feature = Callable[[pd.DataFrame], Any]


def bars(rows: int) -> pd.DataFrame:
    return sp500.load().iloc[-rows:].drop(columns="Adj Close")


def _month(d: pd.DataFrame) -> Any:
    return d.Close.groupby(pd.DatetimeIndex(d.index).to_period("M"))


def _on_one_day(d: pd.DataFrame, honest: pd.Series, other: pd.Series) -> pd.Series:
    return honest.where(d.index != "2018-03-14", other)


# Model-written and model-labelled. Each may know its own day.
HONEST: dict[str, Feature] = {
    "rolling mean": lambda d: d.Close.rolling(20).mean(),
    "exponential mean": lambda d: d.Close.ewm(span=200).mean(),
    "expanding z-score": lambda d: (
        (d.Close - d.Close.expanding().mean()) / d.Close.expanding().std()
    ),
    "drawdown": lambda d: d.Close / d.Close.cummax(),
    "rolling rank": lambda d: d.Volume.rolling(60).rank(),
    "month to date": lambda d: _month(d).cummax(),
    "log range": lambda d: np.log(d.High - d.Low),
    "crossover": lambda d: np.sign(d.Close.ewm(span=12).mean() - d.Close.ewm(span=26).mean()),
    "one-way filter": lambda d: lfilter([0.1], [1, -0.9], d.Close),
    "a mean that cancels": lambda d: (d.Close - d.Close.mean()).diff(),
    "a scale that cancels": lambda d: (d.Close / d.Close.max()).pct_change(),
    "warm-up dropped": lambda d: d.Close.rolling(50).std().dropna(),
    "lag of 31 days": lambda d: d.Close.shift(31),
    "yesterday, on one day": lambda d: _on_one_day(d, d.Close, d.Close.shift(1)),
}
LEAKING: dict[str, Feature] = {
    "tomorrow": lambda d: d.Close.shift(-1),
    "centred window": lambda d: d.Close.rolling(11, center=True).mean(),
    "z-score": lambda d: (d.Close - d.Close.mean()) / d.Close.std(),
    "share of the highest": lambda d: d.Close / d.High.max(),
    "share of the lowest": lambda d: d.Close / d.Low.min(),
    "rank": lambda d: d.Volume.rank(),
    "quartile": lambda d: pd.qcut(d.Close, 4, labels=False),
    "winsorised": lambda d: d.Close.diff().clip(upper=d.Close.diff().quantile(0.99)),
    "month's mean": lambda d: _month(d).transform("mean"),
    "month's size": lambda d: _month(d).transform("size"),
    "divided by the length": lambda d: d.Close.cumsum() / len(d),
    "warm-up filled backwards": lambda d: d.Close.rolling(20).mean().bfill(),
    "wraps around": lambda d: np.roll(d.Close, 1),
    "two-way filter": lambda d: filtfilt([0.1], [1, -0.9], d.Close),
    "tomorrow's direction": lambda d: (d.Close.shift(-1) > d.Close).astype(float),
    "swing high": lambda d: (d.High == d.High.rolling(41, center=True).max()).astype(float),
    "in June only": lambda d: d.Close.where(d.index.month != 6, d.Close.shift(-1)),
    "after a crash only": lambda d: d.Close.where(d.Close.pct_change() > -0.04, d.Close.shift(-1)),
    "on one day only": lambda d: _on_one_day(d, d.Close.ewm(span=50).mean(), d.Close.shift(-3)),
    "one part in a million": lambda d: d.Close + 1e-6 * d.Open.shift(-1),
}


def _indicator(function: Callable[..., Any], fillna: bool, d: pd.DataFrame) -> Any:
    wanted = inspect.signature(function).parameters
    return function(**{n: d[n.title()] for n in wanted if n.title() in d}, fillna=fillna)


def ta_indicators(fillna: bool) -> dict[str, Feature]:
    return {
        name: partial(_indicator, function, fillna)
        for module in (ta.momentum, ta.volume, ta.volatility, ta.trend, ta.others)
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__ and not name.startswith("_")
    }


def any_prefix_differs(code: Feature, data: pd.DataFrame, lengths: Iterable[int]) -> bool:
    """Tries them all, as it must to clear honest code. A prefix that is refused is passed over."""
    with warnings.catch_warnings(action="ignore"):
        whole, found = np.asarray(code(data), dtype=float), False
        rounding = 1e-9 * np.abs(whole[np.isfinite(whole)]).max(initial=0)
        for length in lengths:
            try:
                part = np.asarray(code(data.iloc[:length]), dtype=float)
            except (IndexError, ValueError):
                continue
            found |= not np.allclose(part, whole[: len(part)], 0, rounding, equal_nan=True)
    return found
