"""Model-written from the student notebook alone."""

import numpy as np
import pandas as pd
from statsmodels.tsa.ar_model import AutoReg


def wrong_window_counts_rows(train, test, lags, window):
    """Takes window + lags values, so that the regression has window rows."""
    history = list(train)
    out = []
    for value in test:
        recent = np.array(history[-(window + lags) :])
        out.append(AutoReg(recent, lags).fit().forecast(1)[0])
        history.append(value)
    return out


def wrong_window_never_drops(train, test, lags, window):
    """Starts with the latest window values but never drops the oldest, so the window expands."""
    recent = train.to_numpy()[-window:]
    out = pd.Series(np.nan, index=test.index)
    for day, value in test.items():
        out[day] = AutoReg(recent, lags).fit().forecast(1)[0]
        recent = np.append(recent, value)
    return out
