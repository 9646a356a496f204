"""Student-style answers to bic(actual, fitted, lags). Model-written from the student notebook alone."""

import numpy as np


def ok_np_var(actual, fitted, lags):
    """Uses np.var of the residuals, which is the same for a least-squares fit with an intercept."""
    e = (actual - fitted).dropna()
    return len(e) * (np.log(2 * np.pi * np.var(e)) + 1) + (lags + 2) * np.log(len(e))


def wrong_rounded(actual, fitted, lags):
    """Rounds to two decimals."""
    e = (actual - fitted).dropna()
    return round(len(e) * (np.log(2 * np.pi * np.mean(e**2)) + 1) + (lags + 2) * np.log(len(e)), 2)
