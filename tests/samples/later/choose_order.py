"""Student-style answers to choose_order(series, max_p, max_q). Model-written from the student notebook alone."""

import itertools

import numpy as np
from statsmodels.tsa.arima.model import ARIMA
from statsmodels.tsa.stattools import adfuller


def wrong_d_always_zero(series, max_p, max_q):
    """Never differences."""
    return min(
        itertools.product(range(max_p + 1), [0], range(max_q + 1)),
        key=lambda o: ARIMA(series.values, order=o).fit().bic,
    )


def wrong_returns_p_q_d(series, max_p, max_q):
    """Returns (p, q, d)."""
    d = 0 if adfuller(series)[1] < 0.05 else 1 if adfuller(series.diff().dropna())[1] < 0.05 else 2
    p, d, q = min(
        itertools.product(range(max_p + 1), [d], range(max_q + 1)),
        key=lambda o: ARIMA(series.values, order=o).fit().bic,
    )
    return p, q, d


def wrong_diff_d_is_lag(series, max_p, max_q):
    """series.diff(d) is taken for d rounds (diff(0) guarded), else right."""
    d = 0 if adfuller(series)[1] < 0.05 else 1 if adfuller(series.diff(1).dropna())[1] < 0.05 else 2
    v = series.diff(d).dropna().values if d else series.values
    p, _, q = min(
        itertools.product(range(max_p + 1), [0], range(max_q + 1)),
        key=lambda o: ARIMA(v, order=o).fit().bic,
    )
    return p, d, q


def ok_arma_on_differences(series, max_p, max_q):
    """Differences by hand and fits ARMA with the default trend (a constant)."""
    v, d = series.values, 0
    while d < 2 and adfuller(v)[1] >= 0.05:
        v, d = np.diff(v), d + 1
    p, _, q = min(
        itertools.product(range(max_p + 1), [0], range(max_q + 1)),
        key=lambda o: ARIMA(v, order=o).fit().bic,
    )
    return p, d, q


def wrong_best_never_updated(series, max_p, max_q):
    """Never updates the best BIC, so the last candidate wins."""
    d = 0 if adfuller(series)[1] < 0.05 else 1 if adfuller(series.diff().dropna())[1] < 0.05 else 2
    return max_p, d, max_q


def wrong_ranges_from_one(series, max_p, max_q):
    """p and q start from 1 where they can."""
    d = 0 if adfuller(series)[1] < 0.05 else 1 if adfuller(series.diff().dropna())[1] < 0.05 else 2
    return min(
        itertools.product(range(1, max_p + 1), [d], range(min(1, max_q), max_q + 1)),
        key=lambda o: ARIMA(series.values, order=o).fit().bic,
    )


def wrong_best_starts_at_zero(series, max_p, max_q):
    """best_bic starts at 0, so no candidate beats it."""
    d = 0 if adfuller(series)[1] < 0.05 else 1 if adfuller(series.diff().dropna())[1] < 0.05 else 2
    best, order = 0, (0, d, 0)
    for p in range(max_p + 1):
        for q in range(max_q + 1):
            b = ARIMA(series.values, order=(p, d, q)).fit().bic
            if b < best:
                best, order = b, (p, d, q)
    return order
