"""Model-written from the student notebook alone."""

import numpy as np
import statsmodels.api as sm
from scipy.stats import norm


def wrong_absolute_statistic(actual, small, large, lags):
    """Takes the one-sided p-value of the absolute statistic, so it is small when large is worse too."""
    d = ((actual - small) ** 2 - (actual - large) ** 2 + (small - large) ** 2).to_numpy()
    statistic = (
        sm.OLS(d, np.ones(len(d))).fit(cov_type="HAC", cov_kwds={"maxlags": lags}).tvalues[0]
    )
    return {"statistic": statistic, "p_value": norm.sf(abs(statistic))}


def wrong_autocovariances_not_doubled(actual, small, large, lags):
    """Leaves out the factor 2 on the Newey-West autocovariances."""
    d = ((actual - small) ** 2 - ((actual - large) ** 2 - (small - large) ** 2)).to_numpy()
    e, n = d - d.mean(), len(d)
    v = e @ e / n
    for k in range(1, lags + 1):
        v += (1 - k / (lags + 1)) * (e[k:] @ e[:-k]) / n
    statistic = d.mean() / np.sqrt(v / n)
    return {"statistic": statistic, "p_value": norm.sf(statistic)}
