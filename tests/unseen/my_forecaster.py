"""Model-written from the student notebook alone."""

import numpy as np
import pandas as pd
from arch import arch_model
from scipy import stats
from statsmodels.tsa.ar_model import AutoReg


def leak_quantiles_from_all_days(train, test, level):
    """Takes the quantiles of the standardised errors over train and test together."""
    c, phi = AutoReg(train.to_numpy(), 1).fit().params
    full = pd.concat([train, test])
    forecast = c + phi * full.shift(1)
    errors = full - forecast
    sigma = np.sqrt((errors**2).ewm(alpha=0.08, min_periods=20).mean().shift(1))
    low, high = (errors / sigma).quantile([(1 - level) / 2, (1 + level) / 2])
    return pd.DataFrame(
        {"forecast": forecast, "lower": forecast + low * sigma, "upper": forecast + high * sigma}
    ).loc[test.index]


def wrong_one_sided_quantile(train, test, level):
    """Uses the quantile at level instead of (1 + level) / 2, so the band misses twice as often as promised."""
    full = pd.concat([train, test])
    fit = arch_model(full, mean="AR", lags=1, dist="t", rescale=False).fit(
        last_obs=len(train), disp="off"
    )
    f = fit.forecast(horizon=1, start=len(train) - 1, reindex=False)
    forecast = f.mean.to_numpy()[:-1, 0]
    nu = fit.params["nu"]
    half = stats.t.ppf(level, nu) * np.sqrt(f.variance.to_numpy()[:-1, 0] * (nu - 2) / nu)
    return pd.DataFrame(
        {"forecast": forecast, "lower": forecast - half, "upper": forecast + half}, index=test.index
    )
