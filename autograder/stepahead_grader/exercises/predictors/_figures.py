"""Figures that describe one date and are published on another."""

from typing import Any

import numpy as np
import pandas as pd


def figures_of(periods: Any, values: Any, published: Any) -> pd.DataFrame:
    return pd.DataFrame(
        {"value": np.asarray(values, dtype=float), "published": pd.DatetimeIndex(published)},
        index=pd.DatetimeIndex(periods, freq=None),
    )


def in_days(counts: Any) -> pd.TimedeltaIndex:
    return pd.to_timedelta(counts, unit="D")


def newest(figures: pd.DataFrame, days: pd.Index, dates: Any, same_day: bool = False) -> pd.Series:
    """For each day, the value in the last row whose entry in `dates` comes before it."""
    gaps = days.to_numpy()[:, None] - np.asarray(dates)
    is_out = gaps >= np.timedelta64(0, "D") if same_day else gaps > np.timedelta64(0, "D")
    rows = (is_out * np.arange(1, len(figures) + 1)).max(axis=1)
    return pd.Series(np.r_[np.nan, figures["value"]][rows], days)
