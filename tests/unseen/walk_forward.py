"""Model-written from the student notebook alone."""

import numpy as np
import pandas as pd
from statsmodels.tsa.ar_model import AutoReg


def leak_append_before_forecast(train, test, lags):
    """Appends the day's actual value to the history before forecasting that day."""
    b = AutoReg(train.to_numpy(), lags).fit().params
    history = list(train)
    out = []
    for value in test:
        history.append(value)
        out.append(b[0] + np.dot(b[1:], history[-lags:][::-1]))
    return out


def leak_apply_refits(train, test, lags):
    """Calls apply with refit=True, which estimates the coefficients on train and test together."""
    fit = AutoReg(train.to_numpy(), lags).fit()
    updated = fit.apply(np.concatenate([train, test]), refit=True)
    return pd.Series(updated.fittedvalues[-len(test) :], index=test.index)
