"""Model-written from the student notebook alone."""

import numpy as np
import pandas as pd
from arch import arch_model


def leak_origin_rows(train, test, lags):
    """Uses each origin's row as the forecast of that same day, so the row knows the day's return."""
    full = 100 * pd.concat([train, test])
    fit = arch_model(full, mean="AR", lags=lags, rescale=False).fit(last_obs=len(train), disp="off")
    f = fit.forecast(horizon=1, start=len(train) - 1)
    out = pd.DataFrame(
        {"mean": f.mean["h.1"] / 100, "volatility": np.sqrt(f.variance["h.1"]) / 100}
    )
    return out.loc[test.index]


def wrong_variance_scaled_by_100(train, test, lags):
    """Divides the variance by 100 instead of 100 squared when going back to decimals."""
    full = 100 * np.concatenate([train, test])
    fit = arch_model(full, mean="AR", lags=lags, rescale=False).fit(last_obs=len(train), disp="off")
    f = fit.forecast(horizon=1, start=len(train) - 1, reindex=False)
    mean = f.mean.to_numpy()[:-1, 0] / 100
    variance = f.variance.to_numpy()[:-1, 0] / 100
    return pd.DataFrame({"mean": mean, "volatility": np.sqrt(variance)}, index=test.index)
