"""Model-written from the student notebook alone."""

import numpy as np
import pandas as pd


def wrong_rolls_forward_first(origin, steps, holidays):
    """Rolls a shut origin forward before counting, which skips the first open day."""
    days = np.busday_offset(
        np.datetime64(origin.date()),
        np.arange(1, steps + 1),
        roll="forward",
        holidays=holidays.values.astype("datetime64[D]"),
    )
    return pd.DatetimeIndex(days)


def wrong_holiday_skipped_once(origin, steps, holidays):
    """Steps over a holiday with if instead of while, so the second of two in a row counts as open."""
    days = []
    day = origin
    for _ in range(steps):
        day = day + pd.offsets.BDay()
        if day in holidays:
            day = day + pd.offsets.BDay()
        days.append(day)
    return days
