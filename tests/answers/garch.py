import math

import numpy as np
import pandas as pd
from arch import arch_model
from scipy import signal, stats


def variances_by_position(shocks, first, omega, alpha, gamma, beta):
    out = np.full(len(shocks), first)
    for t in range(1, len(shocks)):
        e = shocks.iloc[t - 1]
        out[t] = omega + alpha * e**2 + gamma * min(e, 0) ** 2 + beta * out[t - 1]
    return out


def variances_by_filter(shocks, first, omega, alpha, gamma, beta):
    news = omega + (alpha + gamma * (shocks < 0)) * shocks**2
    return list(signal.lfilter([1], [1, -beta], news.shift(1).fillna(first)))


def qlike_in_a_loop(shocks, volatilities):
    keep = volatilities.notna().all(axis=1)
    scores = {}
    for name in sorted(volatilities.columns):
        pairs = zip(shocks[keep], volatilities.loc[keep, name])
        scores[name] = np.mean([2 * math.log(s) + (e / s) ** 2 for e, s in pairs])
    return scores


def qlike_from_all_losses(shocks, volatilities):
    return volatilities.apply(lambda s: np.log(s**2) + shocks**2 / s**2).dropna().mean()


def band_from_interval(mean, variance, nu, level):
    lower, upper = stats.t.interval(level, nu, loc=mean, scale=np.sqrt(variance * (nu - 2) / nu))
    return pd.DataFrame({"lower": lower, "upper": upper})


def band_from_left_tail(mean, variance, nu, level):
    t = stats.t(df=nu)
    below = t.ppf((1 - level) / 2) / t.std() * variance.pow(0.5)
    return pd.DataFrame({"mean": mean, "upper": mean - below, "lower": mean + below})


def ahead_in_closed_form(shock, variance, omega, alpha, beta, steps):
    tomorrow, h = omega + alpha * shock**2 + beta * variance, np.arange(steps)
    if alpha + beta == 1:
        path = tomorrow + omega * h
    else:
        long_run = omega / (1 - alpha - beta)
        path = long_run + (alpha + beta) ** h * (tomorrow - long_run)
    return pd.DataFrame({"daily": np.sqrt(path), "total": np.sqrt(np.cumsum(path))})


def ahead_row_by_row(shock, variance, omega, alpha, beta, steps):
    rows, square, total = [], shock * shock, 0
    for _ in range(steps):
        variance = square = omega + alpha * square + beta * variance
        total += variance
        rows.append({"daily": math.sqrt(variance), "total": math.sqrt(total)})
    return pd.DataFrame(rows)


def aligned_by_target(train, test, lags):
    model = arch_model(pd.concat([train, test]), mean="AR", lags=lags, rescale=True)
    res = model.fit(last_obs=train.index[-1])
    f = res.forecast(horizon=1, start=train.index[-1], align="target")
    out = pd.DataFrame(index=test.index)
    out["mean"] = f.mean["h.1"] / res.scale
    out["volatility"] = np.sqrt(f.residual_variance["h.1"] / res.scale**2)
    return out


def aligned_by_hand(train, test, lags):
    size = train.std()
    res = arch_model(train.to_numpy() / size, mean="AR", lags=lags).fit(disp="off")
    c, *phi, omega, alpha, beta = res.params
    history, rows = list(train / size), []
    shock, variance = res.resid[-1], res.conditional_volatility[-1] ** 2
    for actual in test / size:
        mean = c + np.dot(phi, history[::-1][:lags])
        variance = omega + alpha * shock**2 + beta * variance
        rows.append((mean * size, variance**0.5 * size))
        shock = actual - mean
        history.append(actual)
    return pd.DataFrame(rows, columns=["mean", "volatility"])


RIGHT = {
    "garch_variances": [variances_by_position, variances_by_filter],
    "qlike": [qlike_in_a_loop, qlike_from_all_losses],
    "student_t_band": [band_from_interval, band_from_left_tail],
    "volatility_ahead": [ahead_in_closed_form, ahead_row_by_row],
    "aligned_forecasts": [aligned_by_target, aligned_by_hand],
}
