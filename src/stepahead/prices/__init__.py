"""Closing prices: the bundled S&P 500, a file of your own, or a ticker fetched earlier."""

import os
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from stepahead.errors import StepAheadError
from stepahead.resources import DATA, LESSON_PRICES

BUNDLED = DATA / "sp500.csv"
JUMP = 20  # no market moves this many times over in a day; a change of unit does


def load_prices(
    path: str | os.PathLike[str] | None = None,
    *,
    ticker: str | None = None,
    column: str | int | None = None,
    dayfirst: bool | None = None,
    decimal: Literal[".", ","] | None = None,
    encoding: str | None = None,
    keep: Literal["first", "last"] | None = None,
    drop_nonpositive: bool = False,
) -> pd.Series:
    """Daily closes as floats, oldest first, on the exchange's own dates.

    With no argument, the bundled S&P 500, or the series that a class's lessons came with. With
    `ticker`, the copy that `fetch_prices` saved. With `path`, a CSV or Excel file; if it can be
    read in two ways, the error says which of the other arguments settles it.
    """
    if path is None and ticker is None:
        return lesson_prices(Path())
    from stepahead.prices.reader import read_closes  # the bundled series needs none of this
    from stepahead.prices.yahoo import saved_copy

    if path is not None and ticker is not None:
        raise StepAheadError("Give a path or a ticker, not both.")
    if keep not in (None, "first", "last") or decimal not in (None, ".", ","):
        raise StepAheadError('keep is "first" or "last", and decimal is "." or ",".')
    file = Path(path).expanduser() if path is not None else saved_copy(str(ticker))
    if not file.exists() and ticker is not None:
        raise StepAheadError(f'{ticker} has not been fetched. Run: stepahead fetch "{ticker}"')
    if not file.exists() and file.suffix.lower() not in (".csv", ".xlsx", ".txt", ".tsv"):
        raise StepAheadError(f'There is no file at {file}. For a ticker, pass ticker="{path}".')
    notices: list[str] = []
    try:
        prices = read_closes(file, column, dayfirst, decimal, encoding, notices)
        prices = _one_a_day(_positive(prices, drop_nonpositive), keep)
    except StepAheadError as error:
        raise StepAheadError(f"{file.name}: {error}" if file.exists() else str(error)) from None
    for notice in notices + _oddities(prices):
        print(f"{file.name}: {notice}")
    return prices.rename(ticker.strip().upper() if ticker else file.stem)


def _bundled() -> pd.Series:
    table = pd.read_csv(BUNDLED, index_col="Date", parse_dates=True)
    return table["Close"].rename("S&P 500")


def lesson_prices(lessons: Path) -> pd.Series:
    """The one price file that the lessons in this folder all load."""
    found = (lessons / LESSON_PRICES).glob("[!.~]*")
    files = sorted(path for path in found if path.is_file() and path.suffix != ".md")
    if len(files) > 1:
        raise StepAheadError(
            f"{LESSON_PRICES}/ must hold one price file, and has "
            f"{' and '.join(f.name for f in files)}."
        )
    if not files or files[0].read_bytes() == BUNDLED.read_bytes():
        return _bundled()
    return load_prices(files[0])


def _positive(prices: pd.Series, drop: bool) -> pd.Series:
    bad = prices[prices <= 0]
    if len(bad) == len(prices):
        raise StepAheadError("No price is above zero. If that is the wrong column, pass column=.")
    if len(bad) and not drop:
        raise StepAheadError(
            f"The price on {bad.index[0].date()} is {bad.iloc[0]:g}, and returns need prices "
            f"above zero. To leave out such rows ({len(bad)} here), pass drop_nonpositive=True."
        )
    return prices[prices > 0]


def _one_a_day(prices: pd.Series, keep: str | None) -> pd.Series:
    if not prices.index.is_unique:
        if keep is None:
            clashes = prices[prices != prices.groupby(level=0).transform("first")]
            if len(clashes):
                day = clashes.index[0]
                raise StepAheadError(
                    f"{day.date()} is a duplicate date, with prices {prices[day].iloc[0]:g} and "
                    f'{clashes.iloc[0]:g}. Pass keep="first" or keep="last" to take the row that '
                    "comes first or last in the file. If it holds several tickers, save one."
                )
        prices = prices[~prices.index.duplicated(keep or "first")]
    return prices.sort_index()


def _oddities(prices: pd.Series) -> list[str]:
    if len(prices) < 3:
        return []
    found, gaps = [], np.diff(prices.index.to_numpy()) / np.timedelta64(1, "D")
    if (usual := np.median(gaps)) > 4:
        spacing = "weekly" if usual < 9 else "monthly" if 27 < usual < 32 else "not daily"
        found.append(f"The rows are {spacing}, {usual:g} days apart. The lessons call a row a day.")
    elif (wide := gaps > 14).any():
        last = prices.index[1:][wide][-1].date()
        found.append(f"There are gaps of over two weeks ({wide.sum()}); the last ends on {last}.")
    ratios = prices / prices.shift()
    if len(jumps := ratios[(ratios > JUMP) | (ratios < 1 / JUMP)]):
        size = max(jumps.iloc[0], 1 / jumps.iloc[0])
        found.append(
            f"The price jumps {size:.0f}-fold on {jumps.index[0].date()}. That is usually a change "
            "of unit, such as pence for pounds, and it will swamp any model."
        )
    return found


def describe_prices(prices: pd.Series, min_rows: int) -> None:
    """Open a lesson: say which prices it runs on, and stop if they are too few."""
    if len(prices) < min_rows:
        raise StepAheadError(
            f"This lesson needs {min_rows:,} prices or more; {prices.name} has {len(prices):,}."
        )
    first, last = prices.index[[0, -1]]
    print(f"{prices.name}: {len(prices):,} closes, {first.date()} to {last.date()}")
    if not prices.equals(_bundled()):
        print(
            "The prose and the figure titles of this lesson describe the S&P 500 from 1990 to "
            "2022. The numbers and lines are your series' own, and may tell another story."
        )
