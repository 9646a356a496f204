"""Model-written from the student notebook alone."""

import numpy as np
import pandas as pd
from scipy import stats


def wrong_scale_without_root(mean, variance, nu, level):
    """Multiplies by (nu - 2) / nu instead of its square root."""
    half = stats.t.ppf((1 + level) / 2, nu) * np.sqrt(variance) * (nu - 2) / nu
    return pd.DataFrame({"lower": mean - half, "upper": mean + half})


def wrong_degrees_less_one(mean, variance, nu, level):
    """Takes the quantile with nu - 1 degrees of freedom, as in a t-test."""
    lower, upper = stats.t.interval(
        level, nu - 1, loc=mean, scale=np.sqrt(variance * (nu - 2) / nu)
    )
    return pd.DataFrame({"lower": lower, "upper": upper}, index=mean.index)
