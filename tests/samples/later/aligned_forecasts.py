"""Student-style answers to aligned_forecasts(train, test, lags). Model-written from the student notebook alone."""

import numpy as np
import pandas as pd
from arch import arch_model


def wrong_lesson_model(train, test, lags):
    """Keeps the lesson's o=1, dist='t'."""
    fit = arch_model(100 * pd.concat([train, test]), mean="AR", lags=lags, o=1, dist="t").fit(
        last_obs=len(train), disp="off"
    )
    f = fit.forecast(start=len(train) - 1)
    return (
        pd.DataFrame({"mean": f.mean["h.1"], "volatility": np.sqrt(f.variance["h.1"])})
        .shift()
        .iloc[1:]
        / 100
    )


def ok_rescale_true(train, test, lags):
    """rescale=True and align='target'."""
    fit = arch_model(pd.concat([train, test]), mean="AR", lags=lags, rescale=True).fit(
        last_obs=test.index[0], disp="off"
    )
    f = fit.forecast(start=train.index[-1], align="target")
    return (
        pd.DataFrame({"mean": f.mean["h.1"], "volatility": np.sqrt(f.variance["h.1"])}).loc[
            test.index
        ]
        / fit.scale
    )


def ok_times_1000(train, test, lags):
    """Scales by 1000."""
    fit = arch_model(1000 * pd.concat([train, test]), mean="AR", lags=lags).fit(
        last_obs=len(train), disp="off"
    )
    f = fit.forecast(start=len(train) - 1)
    return (
        pd.DataFrame({"mean": f.mean["h.1"], "volatility": np.sqrt(f.variance["h.1"])})
        .shift()
        .iloc[1:]
        / 1000
    )


def ok_lesson_cell(train, test, lags):
    """Lesson 9's ar_garch with o and dist deleted, times 100 and over 100."""
    model = arch_model(100 * pd.concat([train, test]), mean="AR", lags=lags)
    fit = model.fit(last_obs=len(train), disp="off")
    made = fit.forecast(horizon=1, start=len(train) - 1)
    mean, volatility = made.mean["h.1"], np.sqrt(made.variance["h.1"])
    rows = pd.DataFrame({"mean": mean, "volatility": volatility})
    return rows.shift(1).iloc[1:] / 100
