"""Right answers to assignment 3, written as students might."""

from collections import deque
from statistics import NormalDist

import numpy as np
import pandas as pd
from scipy import stats
from scipy.signal import lfilter


def forecast_with_a_double_loop(params, history, steps):
    values = history.tolist()
    for _ in range(steps):
        total = params[0]
        for lag in range(1, len(params)):
            total += params[lag] * values[-lag]
        values.append(total)
    return values[-steps:]


def forecast_on_business_days(params, history, steps):
    lags = len(params) - 1
    recent, path = deque(history.iloc[::-1].iloc[:lags], maxlen=lags), []
    while len(path) < steps:
        path.append(params[0] + np.dot(params[1:], recent))
        recent.appendleft(path[-1])
    return pd.Series(path, pd.bdate_range(history.index[-1], periods=steps + 1)[1:])


def mean_by_iterating(params):
    c, *phi = params
    if sum(phi) >= 1:
        return float("nan")
    values = [0.0] * len(phi)
    for _ in range(2000):
        values = [c + sum(a * b for a, b in zip(phi, values)), *values[:-1]]
    return values[0]


def mean_with_where(params):
    gap = 1 - np.sum(params[1:])
    return np.where(gap > 0, params[0] / gap, np.nan)


def band_with_interval(forecast, residuals, days, level):
    lower, upper = stats.norm.interval(level, forecast, np.sqrt(np.mean(residuals**2)))
    return pd.DataFrame({"lower": lower, "upper": upper, "forecast": list(forecast)}, index=days)


def band_relabelled_last(forecast, residuals, days, level):
    frame = forecast.to_frame("forecast")
    frame["half"] = -NormalDist().inv_cdf((1 - level) / 2) * np.std(residuals, ddof=1)
    frame["lower"], frame["upper"] = frame.forecast - frame.half, frame.forecast + frame.half
    return frame.set_axis(days)


def psi_with_a_double_loop(phi, steps):
    psi = [1]
    for j in range(1, steps):
        psi.append(sum(phi[i - 1] * psi[j - i] for i in range(1, min(j, len(phi)) + 1)))
    return psi


def psi_with_a_filter(phi, steps):
    return pd.Series(lfilter([1], [1, *-phi], np.eye(steps)[0]))


RIGHT = {
    "recursive_forecast": [forecast_with_a_double_loop, forecast_on_business_days],
    "long_run_mean": [mean_by_iterating, mean_with_where],
    "constant_bands": [band_with_interval, band_relabelled_last],
    "psi_weights": [psi_with_a_double_loop, psi_with_a_filter],
}
