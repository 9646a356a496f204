"""Student-style answers to autocorrelation(series, max_lag). Model-written from the student notebook alone."""

import numpy as np
import pandas as pd
import statsmodels.api as sm


def wrong_calls_acf(series, max_lag):
    """Calls statsmodels though the task says to write the sums."""
    r = sm.tsa.acf(series, nlags=max_lag)[1:]
    return pd.DataFrame({"acf": r, "outside": abs(r) > 1.96 / len(series) ** 0.5})


def wrong_limit_from_n_minus_k(series, max_lag):
    """Limit from n - k."""
    r = sm.tsa.acf(series, nlags=max_lag)[1:]
    return pd.DataFrame(
        {"acf": r, "outside": abs(r) > 1.96 / (len(series) - np.arange(1, max_lag + 1)) ** 0.5}
    )


def wrong_limit_two(series, max_lag):
    """Uses 2 for 1.96."""
    r = sm.tsa.acf(series, nlags=max_lag)[1:]
    return pd.DataFrame({"acf": r, "outside": abs(r) > 2 / len(series) ** 0.5})


def wrong_and_for_or(series, max_lag):
    """Uses & where | is meant, so never outside."""
    r, k = sm.tsa.acf(series, nlags=max_lag)[1:], 1.96 / len(series) ** 0.5
    return pd.DataFrame({"acf": r, "outside": (r > k) & (r < -k)})
