"""Model-written from the student notebook alone."""

import numpy as np
import pandas as pd


def wrong_whole_band_shifted(returns, forecast, sigma, window, level):
    """Shifts the finished band instead of the quantiles, so it uses yesterday's forecast and sigma."""
    z = ((returns - forecast) / sigma).rolling(window)
    tail = (1 - level) / 2
    band = pd.DataFrame(
        {
            "lower": forecast + sigma * z.quantile(tail),
            "upper": forecast + sigma * z.quantile(1 - tail),
        }
    )
    return band.shift(1)


def wrong_tails_mirrored(returns, forecast, sigma, window, level):
    """Subtracts the opposite quantile, as in a basic bootstrap interval, which mirrors the skew."""
    z = ((returns - forecast) / sigma).to_numpy()
    out = np.full((len(z), 2), np.nan)
    for t in range(window, len(z)):
        low, high = np.quantile(z[t - window : t], [(1 - level) / 2, (1 + level) / 2])
        out[t] = forecast.iloc[t] - sigma.iloc[t] * np.array([high, low])
    return pd.DataFrame(out, index=returns.index, columns=["lower", "upper"])
