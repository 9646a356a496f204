"""Model-written from the student notebook alone."""

import numpy as np
from sklearn.metrics import root_mean_squared_error
from statsmodels.tsa.ar_model import AutoReg


def wrong_static_skips_first_days(train, test, lags):
    """Shifts test on its own, so its first lags days silently drop out of the static RMSE."""
    fit = AutoReg(train.to_numpy(), lags).fit()
    b = fit.params
    static = b[0] + sum(b[k] * test.shift(k) for k in range(1, lags + 1))
    dynamic = fit.forecast(len(test))
    return {
        "in_sample": np.sqrt(np.mean(fit.resid**2)),
        "static": np.sqrt(((test - static) ** 2).mean()),
        "dynamic": np.sqrt(((test - dynamic) ** 2).mean()),
    }


def wrong_in_sample_divisor(train, test, lags):
    """Divides the in-sample squared errors by all days of train, not the scored ones."""
    fit = AutoReg(train.to_numpy(), lags).fit()
    full = np.concatenate([train, test])
    static = [
        fit.params[0] + fit.params[1:] @ full[t - lags : t][::-1]
        for t in range(len(train), len(full))
    ]
    in_sample = np.sqrt(np.sum(fit.resid**2) / len(train))
    return {
        "in_sample": in_sample,
        "static": root_mean_squared_error(test, static),
        "dynamic": root_mean_squared_error(test, fit.forecast(len(test))),
    }
