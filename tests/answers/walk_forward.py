"""Right answers to assignment 5. Those to walk_forward itself are in tests/samples."""

import numpy as np
import pandas as pd
from statsmodels.tsa.ar_model import AutoReg


def one_step_by_loop(params, history):
    total = params["const"]
    for lag in range(1, len(params)):
        total += params.iloc[lag] * history.iloc[-lag]
    return total


def one_step_by_zip(params, history):
    c, *phi = params
    return c + sum(p * y for p, y in zip(phi, reversed(history.tolist())))


def expanding_by_blocks(train, test, lags, every):
    series, blocks = pd.concat([train, test]), []
    for start in range(len(train), len(series), every):
        fit = AutoReg(series.iloc[:start], lags).fit()
        blocks.append(fit.apply(series.iloc[: start + every]).fittedvalues.iloc[start - lags :])
    return pd.concat(blocks)


def expanding_by_least_squares(train, test, lags, every):
    y = np.r_[train, test]
    X = np.array([[1, *y[t - lags : t]] for t in range(lags, len(y))])
    out = []
    for day in range(len(test)):
        known = len(train) + day // every * every
        b = np.linalg.lstsq(X[: known - lags], y[lags:known], rcond=None)[0]
        out.append(X[len(train) + day - lags] @ b)
    return np.array(out)


def rolling_by_forecast(train, test, lags, window):
    y = np.concatenate([train, test])
    return [AutoReg(y[t - window : t], lags).fit().forecast(1) for t in range(len(train), len(y))]


def rolling_by_pandas(train, test, lags, window):
    def next_value(values):
        return AutoReg(values, lags).fit().forecast(1)[0]

    series = pd.concat([train.tail(window), test])
    return series.rolling(window).apply(next_value, raw=True).shift(1).loc[test.index]


RIGHT = {
    "one_step": [one_step_by_loop, one_step_by_zip],
    "expanding_forecasts": [expanding_by_blocks, expanding_by_least_squares],
    "rolling_forecasts": [rolling_by_forecast, rolling_by_pandas],
}
