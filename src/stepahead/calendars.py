"""The days on which a series will next have a price."""

from functools import lru_cache

import exchange_calendars
import numpy as np
import pandas as pd
from pandas.tseries.offsets import BaseOffset, BMonthBegin, BMonthEnd, MonthBegin, MonthEnd

from stepahead.errors import StepAheadError
from stepahead.guard import reference

DAYS_COMPARED = 500
LIKELIEST = ["XNYS", "XLON", "XETR", "XPAR", "XTKS", "XHKG", "XTSE", "XASX", "XSWX", "XMAD", "BVMF"]


@reference
def next_trading_days(
    series: pd.Series, steps: int, exchange: str | None = None
) -> pd.DatetimeIndex:
    """The `steps` trading days after the last date of `series`, on its own calendar.

    That is every day for a series with weekends, and otherwise the exchange whose holidays match
    the days that are missing. `exchange` names one instead, by a code such as "XLON".
    """
    if not isinstance(series.index, pd.DatetimeIndex) or len(series) == 0:
        raise StepAheadError("next_trading_days needs a Series that is indexed by date.")
    days = series.index[-DAYS_COMPARED:].tz_localize(None).normalize()
    start, weekdays = days[-1] + pd.Timedelta(days=1), set(days.day_of_week)
    if exchange is None:
        gap = np.median(np.diff(days) / np.timedelta64(1, "D")) if len(days) > 2 else 1
        if gap > 4:  # weekly or monthly rows
            step = _months(days, round(gap / 30)) if gap > 27 else pd.DateOffset(days=int(gap))
            return pd.DatetimeIndex([days[-1] + step * ahead for ahead in range(1, steps + 1)])
        if len(weekdays) == 7 and (days.day_of_week >= 5).mean() > 0.2:
            return pd.DatetimeIndex(pd.date_range(start, periods=steps), freq=None)
    end = start + pd.Timedelta(days=2 * steps + 30)
    if name := exchange or _matching_exchange(tuple(days)):
        try:
            sessions = exchange_calendars.get_calendar(name, start=start, end=end).sessions
            return pd.DatetimeIndex(sessions[:steps], freq=None).as_unit(days.unit)
        except (ValueError, exchange_calendars.errors.CalendarError) as error:
            if exchange:
                raise StepAheadError(str(error)) from None
            print(f"The holidays of {name} are not known that far ahead, so none is skipped.")
    ahead = pd.date_range(start, periods=7 * steps)
    usual = [day for day in range(7) if (days.day_of_week == day).mean() > 0.05]
    return ahead[ahead.day_of_week.isin(usual if len(days) > 10 else range(5))][:steps]


def _months(days: pd.DatetimeIndex, count: int) -> BaseOffset:
    """A step of `count` months. Between month ends, 30 April is followed by 31 May."""
    for edge in (MonthBegin(), MonthEnd(), BMonthBegin(), BMonthEnd()):
        if all(map(edge.is_on_offset, days)):
            return edge * count
    return pd.DateOffset(months=count)


@lru_cache(maxsize=16)
def _matching_exchange(dates: tuple[pd.Timestamp, ...]) -> str | None:
    """The exchange that explains the closed days best, if it does better than no holidays."""
    days = pd.DatetimeIndex(dates)
    first, last = days[0] - pd.Timedelta(days=14), days[-1]
    closed = len(pd.bdate_range(days[0], last).symmetric_difference(days))
    others = sorted(
        set(exchange_calendars.get_calendar_names(include_aliases=False)) - {*LIKELIEST}
    )
    errors: dict[str, int] = {}
    for name in LIKELIEST + others:
        try:
            sessions = exchange_calendars.get_calendar(name, start=first, end=last).sessions
        except (ValueError, exchange_calendars.errors.CalendarError):  # outside its known years
            continue
        errors[name] = len(sessions[sessions >= days[0]].symmetric_difference(days))
        if errors[name] == 0:
            return name
        if closed <= len(days) / 150:  # it hardly ever closes on a weekday, like a currency
            return None
    best = min(errors, key=errors.__getitem__, default=None)
    if best and errors[best] < closed:
        return best
    print("No exchange's holidays match these dates, so none is skipped. exchange= names one.")
    return None
