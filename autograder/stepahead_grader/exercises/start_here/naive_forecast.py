"""naive_forecast(prices): the warm-up, in which each day's forecast is the close before it."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise, Probe
from stepahead.guard import reference
from stepahead_grader.exercises.autoregression import price_like


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("a few days", {"prices": price_like(rng, 8).round(2)})
    yield Case("a quarter with holidays", {"prices": price_like(rng, 63)}, cuts=3)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("a year of a penny share", {"prices": price_like(rng, 250) / 1e4}, cuts=2)


@reference
def oracle(prices: pd.Series) -> pd.Series:
    return pd.Series(np.r_[np.nan, prices.to_numpy()[:-1]], prices.index)


def two_days_old(prices: pd.Series) -> pd.Series:
    """Each forecast is the close of two days before. That is honest, but a newer one is known."""
    return prices.shift(2)


def first_day_dropped(prices: pd.Series) -> pd.Series:
    """The first day has no row. It has no forecast, so it should stay and hold NaN."""
    return oracle(prices).dropna()


def first_day_zero(prices: pd.Series) -> pd.Series:
    """The first day's forecast is a price of 0. Nothing is known before it, so it should be NaN."""
    return oracle(prices).fillna(0)


def same_day_close(prices: pd.Series) -> pd.Series:
    """Each forecast is the very close that it is meant to forecast."""
    return prices


def next_day_close(prices: pd.Series) -> pd.Series:
    """The closes moved the wrong way, so each forecast is the next day's close."""
    return prices.shift(-1)


EXERCISE = Exercise(
    name="naive_forecast",
    section="A check",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    probe=Probe("past", vary=["prices"]),
    mistakes=[two_days_old, first_day_dropped, first_day_zero],
    leaks=[same_day_close, next_day_close],
    hints=[
        "The row for Tuesday should hold Monday's close.",
        "A Series has a method that moves its values down the rows and leaves the dates in place.",
    ],
)
