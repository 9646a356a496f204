"""Series with a known truth, for lessons and checks."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from stepahead.errors import StepAheadError

BURN_IN = 200
DAYS_BETWEEN_HOLIDAYS = 29


def market_days(n: int) -> pd.DatetimeIndex:
    """`n` weekdays with a holiday now and then. Like real trading days, they have no `freq`."""
    open_days = np.arange(n) + np.arange(n) // DAYS_BETWEEN_HOLIDAYS
    return pd.DatetimeIndex(
        np.busday_offset(np.datetime64("2001-01-02"), open_days), name="Date"
    ).as_unit("us")


def simulate_ar(
    coefficients: Sequence[float] | np.ndarray,
    n: int,
    *,
    mean: float = 0.0,
    sigma: float = 1.0,
    seed: int | np.random.Generator = 0,
) -> pd.Series:
    """`n` days of a stationary AR process around `mean`, with Gaussian shocks of size `sigma`."""
    from scipy.linalg.blas import dtbsv  # scipy.signal has this too, but takes a second to import

    shocks = np.random.default_rng(seed).normal(0, sigma, n + BURN_IN)
    # Each value, less its coefficients times its lags, is its shock: a banded triangular system.
    diagonals = np.r_[1.0, -np.asarray(coefficients, dtype=float)]
    values = dtbsv(len(diagonals) - 1, np.outer(diagonals, np.ones(len(shocks))), shocks, lower=1)
    return pd.Series(mean + values[BURN_IN:], index=market_days(n), name="simulated")


def simulate_garch(
    n: int,
    *,
    omega: float = 0.02,
    alpha: float = 0.1,
    beta: float = 0.88,
    gamma: float = 0.0,
    nu: float | None = None,
    seed: int | np.random.Generator = 0,
) -> pd.DataFrame:
    """`n` days of zero-mean GJR-GARCH(1,1): each day's `shock` and its true `variance`.

    Shocks are Gaussian, or Student-t with `nu` degrees of freedom, scaled to unit variance.
    """
    if (decay := 1 - alpha - gamma / 2 - beta) < 1e-12:
        raise StepAheadError("alpha + gamma / 2 + beta must be below 1 for a long-run variance.")
    if nu is not None and nu <= 2:
        raise StepAheadError("nu must be above 2, or the shocks have no variance.")
    rng, total = np.random.default_rng(seed), n + BURN_IN
    noise = (
        rng.normal(size=total) if nu is None else rng.standard_t(nu, total) * (1 - 2 / nu) ** 0.5
    )
    variance, rows = omega / decay, []
    for draw in noise.tolist():
        shock = draw * variance**0.5
        rows.append((shock, variance))
        variance = omega + (alpha + gamma * (shock < 0)) * shock**2 + beta * variance
    return pd.DataFrame(rows[BURN_IN:], index=market_days(n), columns=["shock", "variance"])
