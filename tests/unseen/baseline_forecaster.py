"""Model-written from the student notebook alone."""

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.tsa.ar_model import AutoReg


def leak_first_day_backfilled(train, test, level):
    """Back-fills the first missing lag, so the first forecast knows its own day."""
    fit = AutoReg(train.to_numpy(), 1).fit()
    forecast = fit.params[0] + fit.params[1] * test.shift(1).bfill()
    half = stats.norm.ppf((1 + level) / 2) * np.sqrt(fit.sigma2)
    return pd.DataFrame({"forecast": forecast, "lower": forecast - half, "upper": forecast + half})


def wrong_spread_of_train(train, test, level):
    """Uses the standard deviation of train instead of that of the residuals."""
    v = train.to_numpy()
    phi, c = np.polyfit(v[:-1], v[1:], 1)
    forecast = c + phi * np.r_[v[-1], test.to_numpy()[:-1]]
    lower, upper = stats.norm.interval(level, forecast, np.std(v))
    return pd.DataFrame({"forecast": forecast, "lower": lower, "upper": upper}, index=test.index)
