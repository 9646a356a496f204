"""Model-written from the student notebook alone."""

import numpy as np
import pandas as pd


def wrong_shifts_the_forecast(candidates, actual, window):
    """Shifts the chosen forecast instead of the choice, so each day gets yesterday's forecast."""
    mse = (candidates.sub(actual, axis=0) ** 2).rolling(window).mean().dropna()
    chosen = pd.Series({day: candidates.at[day, name] for day, name in mse.idxmin(axis=1).items()})
    return chosen.reindex(actual.index).shift(1)


def wrong_square_of_mean_error(candidates, actual, window):
    """Squares the mean error instead of averaging the squared errors."""
    values = candidates.to_numpy()
    errors = values - actual.to_numpy()[:, None]
    out = np.full(len(actual), np.nan)
    for t in range(window, len(actual)):
        past = errors[t - window : t]
        out[t] = values[t, np.argmin(past.mean(axis=0) ** 2)]
    return out
