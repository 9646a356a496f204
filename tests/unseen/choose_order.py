"""Model-written from the student notebook alone."""

from itertools import product

import numpy as np
from statsmodels.tsa.arima.model import ARIMA
from statsmodels.tsa.stattools import adfuller


def wrong_differenced_twice(series, max_p, max_q):
    """Fits the already differenced series with d in the order as well."""
    values, d = series.to_numpy(), 0
    while d < 2 and adfuller(values)[1] >= 0.05:
        values = np.diff(values)
        d += 1
    orders = [(p, d, q) for p in range(max_p + 1) for q in range(max_q + 1)]
    return min(orders, key=lambda order: ARIMA(values, order=order).fit().bic)


def wrong_no_terms_skipped(series, max_p, max_q):
    """Skips the candidate with p = q = 0 whenever there is another."""
    values = series.to_numpy()
    d = next((k for k in (0, 1) if adfuller(np.diff(values, n=k))[1] < 0.05), 2)
    best, lowest = (0, d, 0), np.inf
    for p, q in product(range(max_p + 1), range(max_q + 1)):
        if p == 0 and q == 0:
            continue
        score = ARIMA(values, order=(p, d, q)).fit().bic
        if score < lowest:
            best, lowest = (p, d, q), score
    return best
