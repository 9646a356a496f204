"""Right answers to assignment 6."""

import statistics

import numpy as np
import pandas as pd


def scale_by_loop(series, min_days):
    out = [np.nan] * (min_days - 1)
    for t in range(min_days, len(series) + 1):
        seen = series.iloc[:t]
        out.append((seen.iloc[-1] - seen.min()) / (seen.max() - seen.min()))
    return out


def scale_by_accumulate(series, min_days):
    y = series.to_numpy()
    low, high = np.minimum.accumulate(y), np.maximum.accumulate(y)
    scaled = (y - low) / (high - low)
    scaled[: min_days - 1] = np.nan
    return scaled


def smooth_by_loop(series, window):
    y = list(series)
    return [None] + [statistics.median(y[max(t - window, 0) : t]) for t in range(1, len(y))]


def smooth_by_lag_columns(series, window):
    return pd.concat([series.shift(lag) for lag in range(1, window + 1)], axis=1).median(axis=1)


def fill_by_loop(series, limit):
    seen, missing, out = [], 0, []
    for value in series:
        missing = missing + 1 if np.isnan(value) else 0
        if not missing:
            seen.append(value)
        if not seen:
            out.append(np.nan)
        else:
            out.append(seen[-1] if missing <= limit else np.mean(seen))
    return pd.Series(out, index=series.index)


def fill_by_counting(series, limit):
    days_missing = series.groupby(series.notna().cumsum()).cumcount()
    mean = series.fillna(0).cumsum() / series.notna().cumsum()
    return series.ffill().where(days_missing <= limit, mean)


def select_by_loop(candidates, actual, window):
    out = pd.Series(np.nan, index=actual.index)
    for t in range(window, len(actual)):
        errors = candidates.iloc[t - window : t].sub(actual.iloc[t - window : t], axis=0)
        out.iloc[t] = candidates[(errors**2).mean().idxmin()].iloc[t]
    return out


def select_by_mask(candidates, actual, window):
    scores = (candidates.sub(actual, axis=0) ** 2).shift().rolling(window).sum()
    return candidates[scores.eq(scores.min(axis=1), axis=0)].sum(axis=1, min_count=1)


def detect_by_replacing(forecaster, train, test):
    before = forecaster(train, test)
    for t, day in enumerate(test.index):
        for value in (1e6, -1e6):
            after = forecaster(train, test.where(test.index < day, value))
            if not np.allclose(after.iloc[: t + 1], before.iloc[: t + 1]):
                return t
    return -1


def detect_by_dependence_map(forecaster, train, test):
    before, leaking = forecaster(train, test), set()
    for source in range(len(test)):
        for push in (-20 * train.std(), 20 * train.std()):
            other = test.copy()
            other.iloc[source] += push
            moved = np.flatnonzero((forecaster(train, other) - before).abs() > 1e-9)
            leaking.update(moved[moved <= source])
    return min(leaking, default=-1)


RIGHT = {
    "scale_without_leak": [scale_by_loop, scale_by_accumulate],
    "smooth_without_leak": [smooth_by_loop, smooth_by_lag_columns],
    "fill_without_leak": [fill_by_loop, fill_by_counting],
    "select_without_leak": [select_by_loop, select_by_mask],
    "first_leaking_day": [detect_by_replacing, detect_by_dependence_map],
}
