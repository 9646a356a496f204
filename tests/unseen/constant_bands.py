"""Model-written from the student notebook alone."""

import pandas as pd
from scipy.stats import norm


def wrong_aligned_to_dates(forecast, residuals, days, level):
    """Passes row-numbered Series to a frame with a date index, so alignment makes every value NaN."""
    half = norm.ppf((1 + level) / 2) * residuals.std()
    return pd.DataFrame(
        {"forecast": forecast, "lower": forecast - half, "upper": forecast + half}, index=days
    )


def wrong_variance_as_scale(forecast, residuals, days, level):
    """Gives norm.interval the variance as its scale."""
    centre = forecast.to_numpy()
    lower, upper = norm.interval(level, loc=centre, scale=residuals.var())
    return pd.DataFrame({"forecast": centre, "lower": lower, "upper": upper}, index=days)
