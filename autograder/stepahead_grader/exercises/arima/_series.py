"""What the ARIMA exercises share: series to draw, and the reference fit."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.signal import lfilter
from statsmodels.tsa.arima.model import ARIMA

from stepahead.guard import reference
from stepahead.simulate import simulate_ar

Order = tuple[int, int, int]


def simulate_arima(
    rng: np.random.Generator,
    n: int,
    phi: Sequence[float] = (),
    d: int = 1,
    theta: Sequence[float] = (),
    sigma: float = 1.0,
) -> pd.Series:
    """`n` days of an ARIMA process without drift, at a level far from zero."""
    series = simulate_ar(phi or [0.0], n, sigma=sigma, seed=rng)
    series[:] = lfilter([1.0, *theta], [1.0], series)
    for _ in range(d):
        series = series.cumsum()
    return series + sigma * rng.uniform(40, 60)


def order_of(process: dict[str, Any]) -> Order:
    """The true order of what `simulate_arima` draws with these keyword arguments."""
    return len(process.get("phi", ())), process["d"], len(process.get("theta", ()))


@reference
def fit_arima(values: pd.Series | np.ndarray, order: Sequence[int]) -> Any:
    """statsmodels' fit, without the standard errors that no check reads."""
    return ARIMA(np.asarray(values), order=order).fit(cov_type="none")
