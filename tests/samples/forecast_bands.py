"""Student-style answers to forecast_bands(train, lags, steps, level).

ok_    forecast +/- z * sigma * sqrt(cumulative sum of squared psi weights).
wrong_ anything else.

With n = len(train) - lags residuals, correct answers divide the residual sum of squares by
n (statsmodels sigma2, np.var), n - 1 (pandas .std()) or n - lags - 1 (OLS mse_resid).
That rescales every half-width by one constant between 1 and sqrt(n / (n - lags - 1)).

Model-written and model-labelled; each label was checked by running it against a NumPy reference.
"""

import numpy as np
import pandas as pd
from scipy import stats
from scipy.signal import lfilter
from statsmodels.tsa.ar_model import AutoReg
from statsmodels.tsa.arima_process import arma2ma


def ok_get_prediction(train, lags, steps, level):
    """Correct: statsmodels' own interval (divisor n); index starts at len(train)."""
    fit = AutoReg(train.reset_index(drop=True), lags).fit()
    pred = fit.get_prediction(start=len(train), end=len(train) + steps - 1)
    band = pred.conf_int(alpha=1 - level)
    return pd.DataFrame(
        {"forecast": pred.predicted_mean, "lower": band.iloc[:, 0], "upper": band.iloc[:, 1]}
    )


def ok_arma2ma_pandas_std(train, lags, steps, level):
    """Correct: arma2ma and pandas .std() (divisor n - 1); index is future business days."""
    fit = AutoReg(train.to_numpy(), lags).fit()
    psi = arma2ma(np.r_[1, -fit.params[1:]], [1], lags=steps)
    half = stats.norm.ppf(0.5 + level / 2) * pd.Series(fit.resid).std() * np.sqrt(np.cumsum(psi**2))
    f = fit.forecast(steps)
    days = pd.bdate_range(train.index[-1], periods=steps + 1)[1:]
    return pd.DataFrame({"forecast": f, "lower": f - half, "upper": f + half}, index=days)


def ok_impulse_response(train, lags, steps, level):
    """Correct: psi weights as an impulse response (divisor n); columns in a different order."""
    fit = AutoReg(train.to_numpy(), lags).fit()
    psi = lfilter([1.0], np.r_[1, -fit.params[1:]], np.eye(steps)[0])
    half = stats.norm.isf((1 - level) / 2) * np.std(fit.resid) * np.sqrt(np.cumsum(psi**2))
    f = fit.forecast(steps)
    return pd.DataFrame({"lower": f - half, "forecast": f, "upper": f + half})


def ok_summary_frame(train, lags, steps, level):
    """Correct: renames summary_frame (divisor n) and leaves an extra mean_se column."""
    fit = AutoReg(train.to_numpy(), lags).fit()
    frame = fit.get_prediction(len(train), len(train) + steps - 1).summary_frame(alpha=1 - level)
    return frame.rename(
        columns={"mean": "forecast", "mean_ci_lower": "lower", "mean_ci_upper": "upper"}
    )


def wrong_constant_width(train, lags, steps, level):
    """Uses the one-step width at every horizon."""
    fit = AutoReg(train.to_numpy(), lags).fit()
    f, half = fit.forecast(steps), stats.norm.ppf(0.5 + level / 2) * np.sqrt(fit.sigma2)
    return pd.DataFrame({"forecast": f, "lower": f - half, "upper": f + half})


def wrong_sqrt_h(train, lags, steps, level):
    """Grows the width with sqrt(h), which is right only for a random walk."""
    fit = AutoReg(train.to_numpy(), lags).fit()
    f = fit.forecast(steps)
    half = stats.norm.ppf(0.5 + level / 2) * np.sqrt(fit.sigma2 * np.arange(1, steps + 1))
    return pd.DataFrame({"forecast": f, "lower": f - half, "upper": f + half})


def wrong_variance_for_std(train, lags, steps, level):
    """Multiplies z by the variance instead of its square root."""
    pred = AutoReg(train.to_numpy(), lags).fit().get_prediction(len(train), len(train) + steps - 1)
    f, half = pred.predicted_mean, stats.norm.ppf(0.5 + level / 2) * pred.se_mean**2
    return pd.DataFrame({"forecast": f, "lower": f - half, "upper": f + half})


def wrong_level_passed_as_alpha(train, lags, steps, level):
    """Passes level where alpha is expected, so 95% becomes 5%."""
    pred = AutoReg(train.to_numpy(), lags).fit().get_prediction(len(train), len(train) + steps - 1)
    band = np.asarray(pred.conf_int(alpha=level))
    return pd.DataFrame({"forecast": pred.predicted_mean, "lower": band[:, 0], "upper": band[:, 1]})


def wrong_psi_not_squared(train, lags, steps, level):
    """Adds the sizes of the psi weights instead of their squares."""
    fit = AutoReg(train.to_numpy(), lags).fit()
    psi, f = arma2ma(np.r_[1, -fit.params[1:]], [1], lags=steps), fit.forecast(steps)
    half = stats.norm.ppf(0.5 + level / 2) * np.sqrt(fit.sigma2) * np.cumsum(np.abs(psi))
    return pd.DataFrame({"forecast": f, "lower": f - half, "upper": f + half})


def wrong_first_coefficient_powers(train, lags, steps, level):
    """Uses the AR(1) weights phi1**j for every order (invisible at lags=1)."""
    fit = AutoReg(train.to_numpy(), lags).fit()
    psi, f = fit.params[1] ** np.arange(steps), fit.forecast(steps)
    half = stats.norm.ppf(0.5 + level / 2) * np.sqrt(fit.sigma2 * np.cumsum(psi**2))
    return pd.DataFrame({"forecast": f, "lower": f - half, "upper": f + half})


def wrong_series_std(train, lags, steps, level):
    """Uses the spread of the series instead of the spread of the residuals."""
    fit = AutoReg(train.to_numpy(), lags).fit()
    psi, f = arma2ma(np.r_[1, -fit.params[1:]], [1], lags=steps), fit.forecast(steps)
    half = stats.norm.ppf(0.5 + level / 2) * train.std() * np.sqrt(np.cumsum(psi**2))
    return pd.DataFrame({"forecast": f, "lower": f - half, "upper": f + half})


def wrong_starts_in_sample(train, lags, steps, level):
    """Starts at the last training day instead of the day after."""
    pred = (
        AutoReg(train.to_numpy(), lags).fit().get_prediction(len(train) - 1, len(train) + steps - 2)
    )
    band = np.asarray(pred.conf_int(alpha=1 - level))
    return pd.DataFrame({"forecast": pred.predicted_mean, "lower": band[:, 0], "upper": band[:, 1]})
