"""Model-written from the student notebook alone."""

import numpy as np
import pandas as pd
from scipy.stats import norm
from statsmodels.tsa.arima_process import arma2ma


def wrong_theta_every_step(last_price, changes, phi, theta, sigma, level):
    """Adds theta to every psi weight instead of only the first after the shock."""
    psi = [1.0]
    for j in range(1, len(changes)):
        psi.append(phi * psi[-1] + theta)
    half = norm.ppf((1 + level) / 2) * sigma * np.sqrt(np.cumsum(np.cumsum(psi) ** 2))
    centre = last_price * np.exp(np.cumsum(changes) / 100)
    return pd.DataFrame(
        {
            "forecast": centre,
            "lower": centre * np.exp(-half / 100),
            "upper": centre * np.exp(half / 100),
        }
    )


def wrong_return_errors_independent(last_price, changes, phi, theta, sigma, level):
    """Adds up the variances of the daily return errors as if they were independent."""
    psi = arma2ma([1, -phi], [1, theta], lags=len(changes))
    variance = sigma**2 * np.cumsum(np.cumsum(psi**2))
    y = 100 * np.log(last_price) + np.cumsum(changes)
    lower, upper = norm.interval(level, y, np.sqrt(variance))
    return np.exp(pd.DataFrame({"forecast": y, "lower": lower, "upper": upper}) / 100)
