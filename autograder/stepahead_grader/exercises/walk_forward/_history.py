"""What the walk-forward exercises share: each test day's lags, and fits that change by the day."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from stepahead_grader.exercises.autoregression import fit_ar


def latest(train: pd.Series, test: pd.Series, lags: int, ahead: int = 0) -> np.ndarray:
    """For each test day, the `lags` values before it, newest first; `ahead` days later if set."""
    windows = sliding_window_view(np.r_[train, test], lags)[:, ::-1]
    return windows[len(train) - lags + ahead :][: len(test)]


def refitted(
    train: pd.Series,
    test: pd.Series,
    lags: int,
    sample: Callable[[int], slice],
    recent: np.ndarray | None = None,
) -> pd.Series:
    """Forecasts whose coefficients for day t are fitted on `sample(t)` of train and test joined.

    `recent` replaces each day's lags, for mistakes that fit the right days and then misuse the fit.
    """
    values = np.r_[train, test]
    spans = [sample(t).indices(len(values)) for t in range(len(train), len(values))]
    fits = {span: fit_ar(values[slice(*span)], lags).params for span in set(spans)}
    params = np.array([fits[span] for span in spans])
    recent = latest(train, test, lags) if recent is None else recent
    return pd.Series(params[:, 0] + (params[:, 1:] * recent).sum(axis=1), test.index)
