"""Fast AR tools that agree with statsmodels: the lag table and one-step forecasts."""

from numbers import Integral

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from stepahead.errors import StepAheadError
from stepahead.guard import reference

CELLS_AT_ONCE = 2**17  # daily refits work in pieces that fit the processor's cache
DAYS_A_BLOCK = 256


@reference
def lag_table(series: pd.Series, max_lag: int) -> pd.DataFrame:
    """AIC and BIC of AR(1) to AR(max_lag), with an intercept, all fitted on the same rows.

    The values are those of `AutoReg(series, lag, hold_back=max_lag).fit()`.
    """
    values = _numbers(series, "series")
    _require_rows(len(values), max_lag, "max_lag", "series")
    recent_first = sliding_window_view(values - values.mean(), max_lag + 1)[:, ::-1]
    n = len(recent_first)
    table = np.empty((n, max_lag + 2), order="F")
    table[:, 0], table[:, 1:-1], table[:, -1] = 1.0, recent_first[:, 1:], recent_first[:, 0]
    # R's last column holds what each further regressor explains, so one QR scores every order.
    explained = np.asarray(np.linalg.qr(table, mode="r"))[:, -1] ** 2
    unexplained = np.cumsum(explained[::-1])[::-1][2:]
    if unexplained[-1] <= 1e-24 * explained.sum():
        raise StepAheadError("The series is constant or exactly predictable, so it has no BIC.")
    lags = np.arange(1, max_lag + 1)
    deviance = n * (np.log(2 * np.pi * unexplained / n) + 1)
    parameters = lags + 2  # the intercept and the variance count too
    return pd.DataFrame(
        {"aic": deviance + 2 * parameters, "bic": deviance + np.log(n) * parameters},
        index=pd.Index(lags, name="lag"),
    )


@reference
def one_step_forecasts(
    train: pd.Series, test: pd.Series, lags: int, refit: str | int = "never"
) -> pd.Series:
    """For each day of `test`, an AR(lags) forecast from the days before it.

    `refit` is "never" (one fit on `train`), "expanding" (refit daily on all earlier days) or a
    number of days (refit daily on that many latest days).
    """
    past, future = _numbers(train, "train"), _numbers(test, "test")
    _require_rows(len(past), lags, "lags", "train")
    dates = test.index if isinstance(test, pd.Series) else None
    if isinstance(dates, pd.DatetimeIndex) and isinstance(train, pd.Series) and len(dates):
        if isinstance(train.index, pd.DatetimeIndex) and dates[0] <= train.index[-1]:
            raise StepAheadError("test must start after the last day of train.")
    values = np.r_[past, future]
    rows, first = _regression_rows(values, lags), len(past) - lags
    if refit == "never":
        rows[:, 1] -= past.mean()
        fitted = np.linalg.lstsq(rows[:first, :-1], rows[:first, -1], rcond=None)[0]
        changes = rows[first:, :-1] @ fitted
    else:
        window = None if refit == "expanding" else _window_rows(refit, lags, len(past))
        changes = _refit_daily(rows, first, window)
    return pd.Series(values[len(past) - 1 : -1] + changes, index=dates, name="forecast")


def _numbers(series: pd.Series, name: str) -> np.ndarray:
    values = np.asarray(series, dtype=float)
    if values.ndim != 1:
        raise StepAheadError(f"{name} must be one column of numbers; its shape is {values.shape}.")
    if not np.isfinite(values).all():
        raise StepAheadError(f"{name} has missing or infinite values. Drop them with dropna().")
    if isinstance(series, pd.Series) and isinstance(series.index, pd.DatetimeIndex):
        if not series.index.is_monotonic_increasing:
            raise StepAheadError(f"{name} must run oldest first. Sort it with sort_index().")
    return values


def _require_rows(n: int, lags: int, lags_name: str, name: str) -> None:
    if not isinstance(lags, Integral) or lags < 1:
        raise StepAheadError(f"{lags_name} must be a whole number, 1 or more; it is {lags!r}.")
    if n < 2 * lags + 2:
        raise StepAheadError(f"{lags} lags need {2 * lags + 2} values or more; {name} has {n}.")


def _window_rows(refit: str | int, lags: int, available: int) -> int:
    if isinstance(refit, str | bool) or not isinstance(refit, Integral):
        raise StepAheadError(f'refit must be "never", "expanding" or a length; it is {refit!r}.')
    _require_rows(refit, lags, "lags", "the window")
    if refit > available:
        raise StepAheadError(f"The window has {refit} days, but train has only {available}.")
    return int(refit) - lags


def _regression_rows(values: np.ndarray, lags: int) -> np.ndarray:
    """One row a day: 1, yesterday's level, earlier changes, and today's change as the target.

    This is the AR(lags) regression in other coordinates. Lagged prices are nearly collinear;
    a level and its changes are not, which keeps sums of products accurate.
    """
    rows = np.ones((len(values) - lags, lags + 2))
    rows[:, 1] = values[lags - 1 : -1]
    rows[:, 2:] = sliding_window_view(np.diff(values), lags)
    return rows


def _refit_daily(rows: np.ndarray, first: int, window: int | None) -> np.ndarray:
    """The forecast of each row's target from `first` on, fitted on the rows before it.

    From here on days run along the last axis, so that NumPy works on many days in each step.
    """
    width = rows.shape[1]
    days = max(CELLS_AT_ONCE // width**2, 1)
    if window is None:
        rows[:, 1] -= rows[:first, 1].mean()
        so_far = rows[:first].T @ rows[:first]
    changes = np.empty(len(rows) - first)
    for start in range(first, len(rows), days):
        if window is None:
            today = np.ascontiguousarray(rows[start : start + days].T)
            sums = _sums_before(today, so_far)
            so_far = so_far + today @ today.T
        else:
            today, sums = _rolling_sums(rows[start - window : start + days], window)
        changes[start - first :][:days] = _solve_and_forecast(sums, today)
    return changes


def _solve_and_forecast(sums: np.ndarray, today: np.ndarray) -> np.ndarray:
    """Each day's x'(X'X)^-1 X'y, by Gaussian elimination on all days at once.

    With x in the place of the last row, what is left in the corner is minus the forecast.
    """
    scale = np.einsum("iid->id", sums).copy()
    sums[-1, :-1], sums[-1, -1] = today[:-1], 0
    for i in range(len(sums) - 1):
        if not (sums[i, i] > 1e-13 * scale[i]).all():
            raise StepAheadError(
                "The series stands still for a whole fitting window, so no AR can be fitted there."
            )
        sums[i + 1 :, i + 1 :] -= (sums[i + 1 :, i] / sums[i, i])[:, None] * sums[i, i + 1 :]
    return -sums[-1, -1]


def _sums_before(columns: np.ndarray, start: np.ndarray) -> np.ndarray:
    """For each day, `start` plus the outer products of the days before it."""
    sums = np.empty((len(columns), *columns.shape))
    sums[..., 0] = start
    np.multiply(columns[:, None, ..., :-1], columns[..., :-1], out=sums[..., 1:])
    return np.cumsum(sums, axis=-1, out=sums)


def _rolling_sums(rows: np.ndarray, window: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows after the first `window`, and for each the sum of products over its window.

    Days go in blocks, each measured from its own starting level. A window is the rows still to
    leave, plus those that stay, plus those that entered. Nothing is ever subtracted, so a crash
    that has left the window leaves no rounding error behind.
    """
    days, width = len(rows) - window, rows.shape[1]
    size = min(window, DAYS_A_BLOCK, days)
    padded = np.zeros((width, len(rows) + -days % size))
    padded[:, : len(rows)] = rows.T
    blocks = sliding_window_view(padded, window + size, axis=1)[:, ::size].copy()
    blocks[1] -= blocks[1, :, window, None].copy()
    leaving, entering = blocks[..., :size], blocks[..., window:]
    staying = blocks[..., size:window].transpose(1, 0, 2)
    sums = _sums_before(entering, (staying @ staying.transpose(0, 2, 1)).transpose(1, 2, 0))
    last_first = leaving[:, None, :, ::-1] * leaving[..., ::-1]
    sums += np.cumsum(last_first, axis=-1, out=last_first)[..., ::-1]
    return entering.reshape(width, -1)[:, :days], sums.reshape(width, width, -1)[..., :days]
