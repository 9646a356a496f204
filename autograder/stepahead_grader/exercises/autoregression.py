"""What the AR exercises share: series to draw, and the reference fit."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri
from statsmodels.tsa.ar_model import AutoReg

from stepahead.guard import reference
from stepahead.lookahead.find import with_awkward_days
from stepahead.simulate import simulate_ar

STRONG = {
    1: [0.7],
    2: [0.9, -0.5],
    3: [0.6, -0.5, 0.35],
    4: [0.5, -0.4, 0.1, 0.4],
    5: [0.5, -0.3, 0.2, 0.1, -0.4],
}


def strong_ar(rng: np.random.Generator, lags: int, n: int, unit: float = 1.0) -> pd.Series:
    """An AR series in which every term matters: the intercept, each lag, and their order."""
    coefficients = np.array(STRONG[lags]) * rng.uniform(0.9, 1.05)
    mean, sigma = unit * rng.uniform(1.5, 2.5), unit * rng.uniform(1.3, 1.8)
    return simulate_ar(coefficients, n, mean=mean, sigma=sigma, seed=rng)


def price_like(rng: np.random.Generator, n: int) -> pd.Series:
    """A near random walk at the level of an index."""
    return simulate_ar([0.985], n, mean=rng.uniform(900, 1500), sigma=10, seed=rng)


def train_and_test(series: pd.Series, test_days: int) -> dict[str, pd.Series]:
    """The first two arguments of a walk-forward. A test of 12 days or more gets awkward ones."""
    if test_days >= 12:
        series = with_awkward_days(series, test_days)
    return {"train": series.iloc[:-test_days], "test": series.iloc[-test_days:]}


@reference
def fit_ar(values: pd.Series | np.ndarray, lags: int | list[int], **options: Any) -> Any:
    """statsmodels' least-squares AR fit."""
    return AutoReg(np.asarray(values), lags, **options).fit()


def z_rounding(level: float) -> float:
    """By what share a normal quantile changes when it is rounded to two decimals, as in a table."""
    z = ndtri((1 + level) / 2)
    return max(abs(round(z, digits) / z - 1) for digits in (2, 3))
