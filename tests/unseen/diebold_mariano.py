"""Model-written from the student notebook alone."""

import numpy as np
import statsmodels.api as sm
from scipy.stats import norm


def wrong_n_counts_missing(actual, first, second, horizon):
    """Takes n from the aligned loss difference before dropping the days that only one forecast covers."""
    d = (actual - first) ** 2 - (actual - second) ** 2
    n = len(d)
    e = d.dropna() - d.mean()
    v = (e**2).sum() / n
    for k in range(1, horizon):
        v += 2 * (1 - k / horizon) * (e * e.shift(k)).sum() / n
    statistic = d.mean() / np.sqrt(v / n)
    return {"statistic": statistic, "p_value": 2 * norm.sf(abs(statistic))}


def wrong_one_lag_too_many(actual, first, second, horizon):
    """Uses horizon Newey-West lags instead of horizon - 1."""
    d = ((actual - first) ** 2 - (actual - second) ** 2).dropna().to_numpy()
    fit = sm.OLS(d, np.ones(len(d))).fit(cov_type="HAC", cov_kwds={"maxlags": horizon})
    statistic = fit.tvalues[0]
    return {"statistic": statistic, "p_value": 2 * norm.sf(abs(statistic))}
