"""Closing prices."""

import pandas as pd

from stepahead.errors import StepAheadError
from stepahead.resources import DATA


def load_prices() -> pd.Series:
    """The bundled S&P 500 closes, oldest first."""
    table = pd.read_csv(DATA / "sp500.csv", index_col="Date", parse_dates=True)
    return table["Close"].rename("S&P 500")


def describe_prices(prices: pd.Series, min_rows: int) -> None:
    """Open a lesson: say which prices it runs on, and stop if they are too few."""
    if len(prices) < min_rows:
        raise StepAheadError(f"This lesson needs {min_rows:,} prices; there are {len(prices):,}.")
    first, last = prices.index[[0, -1]]
    print(f"{prices.name}: {len(prices):,} closes, {first:%Y-%m-%d} to {last:%Y-%m-%d}")
