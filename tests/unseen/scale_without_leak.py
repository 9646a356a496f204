"""Model-written from the student notebook alone."""

import numpy as np


def wrong_range_excludes_today(series, min_days):
    """Shifts the low and the high, so the day's own value is not in its range."""
    low = series.cummin().shift(1)
    high = series.cummax().shift(1)
    scaled = (series - low) / (high - low)
    scaled.iloc[: min_days - 1] = np.nan
    return scaled


def wrong_high_starts_at_zero(series, min_days):
    """Starts the running high at 0, which is wrong while all values are negative."""
    low, high = np.inf, 0.0
    out = []
    for seen, value in enumerate(series, start=1):
        low, high = min(low, value), max(high, value)
        out.append((value - low) / (high - low) if seen >= min_days else np.nan)
    return out
