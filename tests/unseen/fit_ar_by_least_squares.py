"""Model-written from the student notebook alone."""

import numpy as np
from statsmodels.tsa.ar_model import AutoReg


def wrong_variance_over_all_days(series, lags):
    """Divides the squared residuals by the length of the series instead of their number."""
    fit = AutoReg(series.to_numpy(), lags=lags).fit()
    return {"coefficients": fit.params, "variance": np.sum(fit.resid**2) / len(series)}


def wrong_missing_lags_zero(series, lags):
    """Drops only len(lags) rows, so lags that are still missing enter as zeros."""
    X = np.column_stack([np.ones(len(series))] + [series.shift(k, fill_value=0) for k in lags])
    start = len(lags)
    X, y = X[start:], series.to_numpy()[start:]
    b = np.linalg.lstsq(X, y, rcond=None)[0]
    return {"coefficients": b, "variance": np.mean((y - X @ b) ** 2)}
