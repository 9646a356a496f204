import math

import numpy as np
import pandas as pd


def split_by_slices(series, cutoff):
    return series.loc[:cutoff], series.loc[cutoff + pd.Timedelta(days=1) :]


def split_by_dropping(series, cutoff):
    train = series.truncate(after=cutoff)
    return [train, series.drop(train.index)]


def log_returns_in_a_loop(prices):
    result, latest = [], math.nan
    for price in prices:
        result.append(100 * math.log(price / latest))
        if not math.isnan(price):
            latest = price
    return pd.Series(result, prices.index)


def log_returns_from_simple(prices):
    return (100 * np.log1p(prices.ffill().pct_change())).where(prices.notna())


def compound_in_a_loop(returns, window):
    result = np.full(len(returns), np.nan)
    for end in range(window, len(returns) + 1):
        result[end - 1] = 100 * (1 + returns.iloc[end - window : end] / 100).prod() - 100
    return pd.Series(result, returns.index)


def compound_from_wealth(returns, window):
    wealth = (1 + returns / 100).cumprod()
    start = wealth.shift(window)
    start.iloc[window - 1] = 1
    return (wealth / start - 1) * 100


def open_days_in_a_loop(origin, steps, holidays):
    days, day = [], origin
    while len(days) < steps:
        day += pd.Timedelta(days=1)
        if day.weekday() < 5 and day not in holidays:
            days.append(day.date())
    return days


def open_days_by_offset(origin, steps, holidays):
    open_day = pd.offsets.CustomBusinessDay(holidays=list(holidays))
    return pd.date_range(origin + open_day, periods=steps, freq=open_day)


def acf_by_correlate(series, max_lag):
    x = series.to_numpy() - series.mean()
    sums = np.correlate(x, x, "full")[len(x) - 1 :]
    values = sums[1 : max_lag + 1] / sums[0]
    return {"acf": values, "outside": abs(values) > 1.96 / len(x) ** 0.5}


def acf_row_by_row(series, max_lag):
    z, n, rows = ((series - series.mean()) / series.std(ddof=0)).tolist(), len(series), []
    for lag in range(1, max_lag + 1):
        value = sum(z[t] * z[t - lag] for t in range(lag, n)) / n
        rows.append({"lag": lag, "acf": value, "outside": abs(value) * math.sqrt(n) > 1.96})
    return pd.DataFrame(rows)


RIGHT = {
    "split_in_time": [split_by_slices, split_by_dropping],
    "log_returns": [log_returns_in_a_loop, log_returns_from_simple],
    "compound_returns": [compound_in_a_loop, compound_from_wealth],
    "next_open_days": [open_days_in_a_loop, open_days_by_offset],
    "autocorrelation": [acf_by_correlate, acf_row_by_row],
}
