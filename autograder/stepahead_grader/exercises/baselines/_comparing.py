"""What the two tests of forecasts share: rival forecasts, and the t statistic of a mean."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.stats import norm
from statsmodels.regression.linear_model import OLS

from stepahead.checking.exercise import same
from stepahead.guard import reference
from stepahead.simulate import simulate_ar

Result = dict[str, float]
Rivals = tuple[pd.Series, pd.Series, pd.Series]

PARTS = {"statistic": same("statistic"), "p_value": same("p_value")}


def rivals(
    rng: np.random.Generator, n: int, unit: float, statistic: Callable[..., float], sign: int
) -> Rivals:
    """Actual values and two forecasts, whose `statistic` has this `sign` and a moderate size.

    Far out in a tail every p-value is 0 or 1, and a wrong one would look right.
    """
    while True:
        actual, one, other = (simulate_ar([0.6], n, sigma=unit, seed=rng) for _ in range(3))
        drawn = actual, (0.4 * one).rename("forecast"), (0.4 * other).rename("forecast")
        if 0.5 < sign * statistic(*drawn) < 3:
            return drawn


@reference
def t_of_mean(gains: pd.Series, lags: int, corrected: bool = False) -> float:
    """The mean over its Newey-West standard error. `corrected` divides by n - 1, not by n."""
    options = {"maxlags": lags, "use_correction": corrected}
    fit = OLS(gains.to_numpy(), np.ones(len(gains))).fit(cov_type="HAC", cov_kwds=options)
    return float(fit.tvalues[0])


def two_sided(statistic: float) -> Result:
    return {"statistic": statistic, "p_value": 2 * norm.sf(abs(statistic))}


def one_sided(statistic: float) -> Result:
    return {"statistic": statistic, "p_value": norm.sf(statistic)}
