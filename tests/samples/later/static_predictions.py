"""Student-style answers to static_predictions(series, lags, first_day, last_day). Model-written from the student notebook alone."""

from statsmodels.tsa.ar_model import AutoReg


def wrong_dated_series(series, lags, first_day, last_day):
    """Passes dated Series and dates to statsmodels."""
    return (
        AutoReg(series[series.index < first_day], lags)
        .fit()
        .apply(series)
        .predict(first_day, last_day)
    )
