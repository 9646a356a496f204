"""Model-written from the student notebook alone."""

import pandas as pd
from statsmodels.tsa.ar_model import AutoReg


def leak_first_day_in_fit(series, lags, first_day, last_day):
    """Fits on a label slice that includes first_day."""
    b = AutoReg(series.loc[:first_day].to_numpy(), lags).fit().params
    predictions = b[0] + sum(b[k] * series.shift(k) for k in range(1, lags + 1))
    return predictions.loc[first_day:last_day]


def wrong_refit_daily(series, lags, first_day, last_day):
    """Refits before every day instead of freezing the model."""
    days = series.loc[first_day:last_day].index
    out = []
    for day in days:
        past = series[series.index < day].to_numpy()
        b = AutoReg(past, lags).fit().params
        out.append(b[0] + b[1:] @ past[::-1][:lags])
    return pd.Series(out, index=days)
