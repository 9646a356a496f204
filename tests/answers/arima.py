"""Right answers to 08_arima, as students might write them."""

import math
from itertools import product
from statistics import NormalDist

import numpy as np
import pandas as pd
from statsmodels.tsa.arima.model import ARIMA
from statsmodels.tsa.statespace.sarimax import SARIMAX
from statsmodels.tsa.stattools import adfuller


def undo_recursively(history, changes, d):
    if d == 0:
        return changes
    return undo_recursively(history.diff(), changes, d - 1).cumsum() + history.iloc[-1]


def undo_by_formula(history, changes, d):
    values = list(history)
    for change in changes:
        values.append(change + [0, values[-1], 2 * values[-1] - values[-2]][d])
    return values[len(history) :]


def band_loop(last_price, changes, phi, theta, sigma, level):
    z = round(NormalDist().inv_cdf((1 + level) / 2), 5)
    rows, price, psi, total, variance = [], last_price, 1, 0, 0
    for h, change in enumerate(changes):
        total += psi
        variance += (sigma * total) ** 2
        psi = phi * psi + (theta if h == 0 else 0)
        price *= math.exp(change / 100)
        factor = math.exp(z * math.sqrt(variance) / 100)
        rows.append({"forecast": price, "lower": price / factor, "upper": price * factor})
    return pd.DataFrame(rows, index=range(1, len(rows) + 1))


def band_library(last_price, changes, phi, theta, sigma, level):
    model = ARIMA(np.zeros(200), order=(1, 1, 1)).filter([phi, theta, sigma**2])
    lower, upper = model.get_forecast(len(changes)).conf_int(alpha=1 - level).T
    centre = 100 * np.log(last_price) + np.cumsum(changes)
    logs = {"lower": centre + lower, "upper": centre + upper, "forecast": centre}
    return np.exp(pd.DataFrame(logs) / 100)


def order_of_the_differences(series, max_p, max_q):
    d = 0
    while d < 2 and adfuller(series, result_object=True).pvalue > 0.05:
        series, d = series.diff().dropna(), d + 1
    bics = {
        (p, d, q): ARIMA(series.to_numpy(), order=(p, 0, q)).fit().bic
        for p in range(max_p + 1)
        for q in range(max_q + 1)
    }
    return list(pd.Series(bics).idxmin())


def order_by_sarimax(series, max_p, max_q):
    y = (series.to_numpy() - series.mean()) / series.diff().std()
    stationary = [adfuller(np.diff(y, d), result_object=True).pvalue < 0.05 for d in (0, 1)]
    d = [*stationary, True].index(True)
    orders = product(range(max_p + 1), [d], range(max_q + 1))
    return min(orders, key=lambda order: SARIMAX(y, order=order).fit(disp=False).bic)


def checked_loop(train, test, forecaster):
    history, forecasts = train.copy(), []
    for day, actual in test.items():
        reply = forecaster(history)
        failed = not reply["converged"] or math.isinf(reply["forecast"])
        forecasts.append(None if failed else reply["forecast"])
        history.loc[day] = actual
    return forecasts


def checked_frame(train, test, forecaster):
    table = pd.DataFrame(forecaster(np.r_[train, test[:i]]) for i in range(len(test)))
    return np.where(table.converged & (table.forecast.abs() < np.inf), table.forecast, np.nan)


def walk_by_apply(train, test, order, every):
    fit = ARIMA(train.values, order=order).fit(method_kwargs={"method": "powell"})
    blocks = [fit.apply(np.r_[train, test[:i]]).forecast(every) for i in range(0, len(test), every)]
    return np.concatenate(blocks)[: len(test)]


def walk_by_extend(train, test, order, every):
    fit, forecasts = ARIMA(list(train), order=order).fit(method="innovations_mle"), []
    for _, block in test.groupby(np.arange(len(test)) // every):
        forecasts += list(fit.forecast(len(block)))
        fit = fit.extend(list(block))
    return forecasts


RIGHT = {
    "undo_difference": [undo_recursively, undo_by_formula],
    "price_band": [band_loop, band_library],
    "choose_order": [order_of_the_differences, order_by_sarimax],
    "checked_forecasts": [checked_loop, checked_frame],
    "arima_walk_forward": [walk_by_apply, walk_by_extend],
}
