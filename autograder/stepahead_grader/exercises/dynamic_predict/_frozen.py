"""What the predict exercises share: a model fitted on some days and applied to more."""

from typing import Any

import numpy as np
import pandas as pd

from stepahead_grader.exercises.autoregression import fit_ar


def frozen(train: pd.Series, test: pd.Series, lags: int) -> Any:
    """Results that hold train and test, with coefficients from train alone."""
    return fit_ar(train, lags).apply(np.r_[train, test])


def refitted(train: pd.Series, test: pd.Series, lags: int) -> Any:
    """The same with coefficients from both, which is a leak."""
    return fit_ar(np.r_[train, test], lags)


def predicted(results: Any, start: int, days: pd.Index, dynamic: bool | int = False) -> pd.Series:
    """Predictions from position `start` on, one for each of `days` and labelled with them."""
    return pd.Series(results.predict(start, start + len(days) - 1, dynamic=dynamic), days)
