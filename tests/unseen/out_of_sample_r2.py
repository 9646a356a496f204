"""Model-written from the student notebook alone."""

import numpy as np
import pandas as pd
from sklearn.metrics import root_mean_squared_error


def leak_baseline_includes_day(train, test, forecasts):
    """The running mean includes the day that it forecasts."""
    baseline = pd.concat([train, test]).expanding().mean().loc[test.index]
    return 1 - ((test - forecasts) ** 2).sum() / ((test - baseline) ** 2).sum()


def wrong_ratio_of_rmse(train, test, forecasts):
    """Uses the ratio of the RMSEs instead of the ratio of the squared errors."""
    full = np.concatenate([train, test])
    baseline = [full[:t].mean() for t in range(len(train), len(full))]
    return 1 - (root_mean_squared_error(test, forecasts) / root_mean_squared_error(test, baseline))
