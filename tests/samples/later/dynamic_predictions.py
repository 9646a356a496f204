"""Student-style answers to dynamic_predictions(train, test, lags, seen). Model-written from the student notebook alone."""

import numpy as np
import pandas as pd
from statsmodels.tsa.ar_model import AutoReg


def leak_static(train, test, lags, seen):
    """One-step forecasts after the origin."""
    full = np.r_[train, test]
    return AutoReg(train.values, lags).fit().apply(full).predict(len(train) + seen, len(full) - 1)


def wrong_dated_series_to_autoreg(train, test, lags, seen):
    """Passes dated Series to AutoReg and apply, which gives NaN (lesson 4 shows it)."""
    full = pd.concat([train, test])
    return (
        AutoReg(train, lags)
        .fit()
        .apply(full)
        .predict(len(train) + seen, len(full) - 1, dynamic=True)
    )
