"""Model-written from the student notebook alone."""

import numpy as np
import pandas as pd


def wrong_integrated_is_flat(shock, variance, omega, alpha, beta, steps):
    """Keeps the variance flat when the persistence is 1, forgetting that omega still adds up."""
    first = omega + alpha * shock**2 + beta * variance
    persistence = alpha + beta
    if np.isclose(persistence, 1):
        v = np.full(steps, first)
    else:
        long_run = omega / (1 - persistence)
        v = long_run + persistence ** np.arange(steps) * (first - long_run)
    return pd.DataFrame({"daily": np.sqrt(v), "total": np.sqrt(v.cumsum())})


def wrong_total_by_root_of_time(shock, variance, omega, alpha, beta, steps):
    """Scales each day's own volatility by the root of h instead of summing the variances."""
    v = omega + alpha * shock**2 + beta * variance
    rows = []
    for h in range(1, steps + 1):
        rows.append({"daily": np.sqrt(v), "total": np.sqrt(h * v)})
        v = omega + (alpha + beta) * v
    return pd.DataFrame(rows)
