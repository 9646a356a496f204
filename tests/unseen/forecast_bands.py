"""Model-written from the student notebook alone."""

import numpy as np
import pandas as pd
from scipy.stats import norm
from statsmodels.tsa.ar_model import AutoReg
from statsmodels.tsa.arima_process import arma2ma


def wrong_level_as_alpha(train, lags, steps, level):
    """Passes level as conf_int's alpha."""
    fit = AutoReg(train.to_numpy(), lags).fit()
    prediction = fit.get_prediction(len(train), len(train) + steps - 1)
    bounds = np.asarray(prediction.conf_int(alpha=level))
    return pd.DataFrame(
        {"forecast": prediction.predicted_mean, "lower": bounds[:, 0], "upper": bounds[:, 1]}
    )


def wrong_square_after_sum(train, lags, steps, level):
    """Squares the running sum of the psi weights instead of summing their squares."""
    fit = AutoReg(train.to_numpy(), lags).fit()
    centre = fit.forecast(steps)
    psi = arma2ma(np.r_[1, -fit.params[1:]], [1], lags=steps)
    half = norm.ppf(0.5 + level / 2) * np.sqrt(fit.sigma2 * np.cumsum(psi) ** 2)
    return pd.DataFrame({"forecast": centre, "lower": centre - half, "upper": centre + half})
