"""Student-style answers to my_forecaster(train, test, level). Model-written from the student notebook alone."""

import numpy as np
import pandas as pd
from arch import arch_model
from scipy import stats
from statsmodels.tsa.ar_model import AutoReg


def ok_lesson_cell(train, test, level):
    """Lesson 9's ar_garch with 0.975 replaced and one column renamed."""
    model = arch_model(pd.concat([train, test]), mean="AR", lags=2, o=1, dist="t")
    fit = model.fit(last_obs=len(train), disp="off")
    made = fit.forecast(horizon=1, start=len(train) - 1)
    mean, volatility = made.mean["h.1"], np.sqrt(made.variance["h.1"])
    half_width = model.distribution.ppf((1 + level) / 2, [fit.params["nu"]]) * volatility
    rows = pd.DataFrame({"forecast": mean, "volatility": volatility})
    rows["lower"], rows["upper"] = mean - half_width, mean + half_width
    return rows.shift(1).iloc[1:]


def ok_egarch(train, test, level):
    """AR-EGARCH with skewed t shocks."""
    model = arch_model(pd.concat([train, test]), mean="AR", lags=1, vol="EGARCH", o=1, dist="skewt")
    fit = model.fit(last_obs=len(train), disp="off")
    made = fit.forecast(horizon=1, start=len(train) - 1)
    m, s = made.mean["h.1"], np.sqrt(made.variance["h.1"])
    lo, hi = model.distribution.ppf([(1 - level) / 2, (1 + level) / 2], fit.params.iloc[-2:].values)
    return pd.DataFrame({"forecast": m, "lower": m + lo * s, "upper": m + hi * s}).shift(1).iloc[1:]


def ok_tarch(train, test, level):
    """AR with a TARCH (power 1) volatility."""
    model = arch_model(pd.concat([train, test]), mean="AR", lags=1, o=1, power=1.0, dist="t")
    fit = model.fit(last_obs=len(train), disp="off")
    made = fit.forecast(horizon=1, start=len(train) - 1)
    m, h = (
        made.mean["h.1"],
        model.distribution.ppf((1 + level) / 2, [fit.params["nu"]]) * np.sqrt(made.variance["h.1"]),
    )
    return pd.DataFrame({"forecast": m, "lower": m - h, "upper": m + h}).shift(1).iloc[1:]


def ok_adaptive_conformal(train, test, level):
    """Lesson 10's adaptive conformal band on AR-GARCH errors."""
    fit = arch_model(pd.concat([train, test]), mean="AR", lags=1).fit(
        last_obs=len(train), disp="off"
    )
    made = fit.forecast(start=len(train) - 1)
    m, s = made.mean["h.1"].shift().iloc[1:], made.variance["h.1"].shift().iloc[1:] ** 0.5
    radii = np.r_[0, np.sort(fit.std_resid.dropna().abs()), np.inf]
    top, working, rows = len(radii) - 1, level, []
    for size in ((test - m) / s).abs():
        radius = radii[min(max(int(np.ceil(working * top)), 0), top)]
        rows.append(radius)
        working += 0.005 * (int(size > radius) - (1 - level))
    return pd.DataFrame({"forecast": m, "lower": m - s * rows, "upper": m + s * rows})


def ok_ewma_094(train, test, level):
    """RiskMetrics EWMA with normal quantiles."""
    b = AutoReg(train.values, 1).fit().params
    s = pd.concat([train, test])
    f = b[0] + b[1] * s.shift()
    h = stats.norm.ppf((1 + level) / 2) * ((s - f) ** 2).ewm(alpha=0.06).mean().shift() ** 0.5
    return pd.DataFrame({"forecast": f, "lower": f - h, "upper": f + h}).loc[test.index]


def wrong_rolling_sd_of_returns(train, test, level):
    """A 250-day sd of the returns rather than of the errors."""
    b = AutoReg(train.values, 1).fit().params
    s = pd.concat([train, test])
    f = b[0] + b[1] * s.shift()
    h = stats.norm.ppf((1 + level) / 2) * s.rolling(250).std().shift()
    return pd.DataFrame({"forecast": f, "lower": f - h, "upper": f + h}).loc[test.index]


def leak_bfill_rolling(train, test, level):
    """A rolling sd on test alone, back-filled."""
    b = AutoReg(train.values, 1).fit().params
    f = (b[0] + b[1] * pd.concat([train, test]).shift()).loc[test.index]
    h = (
        stats.norm.ppf((1 + level) / 2)
        * ((test - f) ** 2).ewm(alpha=0.1).mean().shift().bfill() ** 0.5
    )
    return pd.DataFrame({"forecast": f, "lower": f - h, "upper": f + h})


def leak_refit_block_includes_itself(train, test, level):
    """Refits every 500 days; later refits include the first day of their block."""
    s, out = pd.concat([train, test]), []
    for a in range(len(train), len(s), 500):
        fit = arch_model(s, mean="AR", lags=1).fit(
            last_obs=a + 1 if a > len(train) else a, disp="off"
        )
        made = fit.forecast(start=a - 1)
        m, h = made.mean["h.1"], stats.norm.ppf((1 + level) / 2) * made.variance["h.1"] ** 0.5
        out.append(
            pd.DataFrame({"forecast": m, "lower": m - h, "upper": m + h}).shift().iloc[1:501]
        )
    return pd.concat(out)
