"""Model-written from the student notebook alone."""

import numpy as np


def wrong_oldest_lag_first(series, lags, hold_back):
    """Puts the lag columns oldest first."""
    v = series.to_numpy()
    X = [[1.0, *v[t - lags : t]] for t in range(hold_back, len(v))]
    return np.array(X), v[hold_back:]


def wrong_lags_counted_from_start(series, lags, hold_back):
    """Starts the lag slices from lags instead of hold_back, so X is out of step with y when the two differ."""
    v = series.to_numpy()
    y = v[hold_back:]
    X = np.ones((len(y), lags + 1))
    for k in range(1, lags + 1):
        start = lags - k
        X[:, k] = v[start : start + len(y)]
    return X, y
