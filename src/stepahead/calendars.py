"""The days on which a market will next be open."""

import exchange_calendars
import pandas as pd

from stepahead.guard import reference


@reference
def next_trading_days(series: pd.Series, steps: int) -> pd.DatetimeIndex:
    """The `steps` trading days after the last date of `series`."""
    start = series.index[-1] + pd.Timedelta(days=1)
    end = start + pd.Timedelta(days=2 * steps + 30)
    return exchange_calendars.get_calendar("XNYS", start=start, end=end).sessions[:steps]
