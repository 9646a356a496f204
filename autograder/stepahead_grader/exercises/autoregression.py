"""What the AR exercises share: series to draw, the reference fit, and parts of their judges."""

from collections.abc import Sequence
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd

from stepahead.checking.tables import Table
from stepahead.guard import reference
from stepahead.simulate import simulate_ar

STRONG = {  # AR coefficients, by the number of lags
    1: [0.7],
    2: [0.9, -0.5],
    3: [0.6, -0.5, 0.35],
    4: [0.5, -0.4, 0.1, 0.4],
    5: [0.5, -0.3, 0.2, 0.1, -0.4],
}


def strong_coefficients(rng: np.random.Generator, lags: int) -> np.ndarray:
    return np.array(STRONG[lags]) * rng.uniform(0.9, 1.05)


def strong_ar(rng: np.random.Generator, lags: int, n: int, unit: float = 1.0) -> pd.Series:
    """An AR series in which every term matters: the intercept, each lag, and their order."""
    coefficients = strong_coefficients(rng, lags)
    mean, sigma = unit * rng.uniform(1.5, 2.5), unit * rng.uniform(1.3, 1.8)
    return simulate_ar(coefficients, n, mean=mean, sigma=sigma, seed=rng)


def price_like(rng: np.random.Generator, n: int) -> pd.Series:
    """A near random walk at the level of an index."""
    return simulate_ar([0.985], n, mean=rng.uniform(900, 1500), sigma=10, seed=rng)


def with_gaps(series: pd.Series, *gaps: Sequence[int]) -> pd.Series:
    """`series` with NaN at the positions in `gaps`."""
    return series.mask(np.isin(np.arange(len(series)), np.concatenate(gaps)))


def train_and_test(series: pd.Series, test_days: int) -> dict[str, pd.Series]:
    """The first two arguments of a walk-forward. A test of 12 days or more gets awkward days."""
    if test_days >= 12:
        series = _with_awkward_days(series, test_days)
    return {"train": series.iloc[:-test_days], "test": series.iloc[-test_days:]}


@reference
def fit_ar(values: pd.Series | np.ndarray, lags: int | list[int], **options: Any) -> Any:
    """statsmodels' least-squares AR fit."""
    from statsmodels.tsa.ar_model import AutoReg  # it takes a second, and not every check needs it

    return AutoReg(np.asarray(values), lags, **options).fit()


def half_widths(band: Table) -> Table:
    """Each bound's distance from the forecast, under the label that a verdict gives it."""
    return {
        "upper - forecast": band["upper"] - band["forecast"],
        "forecast - lower": band["forecast"] - band["lower"],
    }


def z_rounding(level: float) -> float:
    """By what share a normal quantile changes when it is rounded to two decimals, as in a table."""
    z = NormalDist().inv_cdf((1 + level) / 2)
    return max(abs(round(z, digits) / z - 1) for digits in (2, 3))


def _with_awkward_days(series: pd.Series, test_days: int) -> pd.Series:
    """`series` with a midweek holiday and two spikes in its last `test_days` days (12 or more).

    Code that fills gaps or tames outliers looks ahead only on such days.
    """
    midweek = np.flatnonzero(series.index[-test_days + 3 : -3].day_of_week.isin([1, 2, 3]))
    holiday = series.index[-test_days + 3 + (midweek[len(midweek) // 2] if midweek.size else 0)]
    awkward, jump = series.drop(holiday), 8 * series.diff().std()
    awkward.iloc[-test_days + 2] += jump
    awkward.iloc[-4] -= min(jump, awkward.iloc[-4] / 2) if series.min() > 0 else jump
    return awkward
