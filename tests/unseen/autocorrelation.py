"""Model-written from the student notebook alone."""

import numpy as np
import pandas as pd


def wrong_limit_from_pairs(series, max_lag):
    """Uses the number of pairs, n - k, in the noise limit instead of n."""
    y = series.to_numpy() - series.mean()
    rows = []
    for k in range(1, max_lag + 1):
        rho = y[k:] @ y[:-k] / (y @ y)
        rows.append({"acf": rho, "outside": abs(rho) > 1.96 / np.sqrt(len(y) - k)})
    return pd.DataFrame(rows)


def wrong_sample_variance(series, max_lag):
    """Divides by n times pandas' variance, whose divisor is n - 1."""
    n = len(series)
    centred = series - series.mean()
    rho = np.array(
        [(centred * centred.shift(k)).sum() / (n * series.var()) for k in range(1, max_lag + 1)]
    )
    return pd.DataFrame({"acf": rho, "outside": np.abs(rho) > 1.96 / np.sqrt(n)})
