"""Model-written from the student notebook alone."""

import numpy as np


def wrong_n_from_lags(actual, fitted, lags):
    """Takes n as the length less lags, though more fitted values may be missing."""
    n = len(actual) - lags
    variance = ((actual - fitted) ** 2).sum() / n
    return n * (np.log(2 * np.pi * variance) + 1) + (lags + 2) * np.log(n)


def wrong_demeaned_residuals(actual, fitted, lags):
    """Uses np.var, which removes the residuals' mean, instead of their mean square."""
    e = (actual - fitted).dropna().to_numpy()
    n = len(e)
    return n * (np.log(2 * np.pi * np.var(e)) + 1) + (lags + 2) * np.log(n)
