"""Student-style answers to diebold_mariano(actual, first, second, horizon). Model-written from the student notebook alone."""

import numpy as np
import statsmodels.api as sm
from scipy import stats


def wrong_no_root_n(actual, first, second, horizon):
    """Divides by n rather than its root."""
    g = ((actual - first) ** 2 - (actual - second) ** 2).dropna()
    t = (
        sm.OLS(g.values, np.ones(len(g)))
        .fit(cov_type="HAC", cov_kwds={"maxlags": horizon - 1})
        .tvalues[0]
        / len(g) ** 0.5
    )
    return {"statistic": t, "p_value": 2 * stats.norm.sf(abs(t))}
