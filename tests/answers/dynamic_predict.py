"""Right answers to assignment 4, written as students might."""

import numpy as np
import pandas as pd
from sklearn.metrics import mean_squared_error
from statsmodels.tsa.ar_model import AutoReg


def path_by_hand(params, known, steps):
    values = list(known)
    for _ in range(steps):
        values.append(params[0] + sum(params[i] * values[-i] for i in range(1, len(params))))
    return np.array(values[len(known) :])


def static_with_shifts(series, lags, first_day, last_day):
    params = AutoReg(series[series.index < first_day].values, lags=lags).fit().params
    forecasts = params[0] + sum(params[i] * series.shift(i) for i in range(1, lags + 1))
    return forecasts[first_day:last_day]


def static_with_append(series, lags, first_day, last_day):
    train, test = series.loc[:first_day].iloc[:-1], series.loc[first_day:last_day]
    results = AutoReg(train.values, lags).fit().append(test.values)
    return pd.Series(results.fittedvalues[-len(test) :], index=test.index)


def dynamic_by_hand(train, test, lags, seen):
    params = AutoReg(train.values, lags).fit().params
    return list(path_by_hand(params, [*train, *test.iloc[:seen]], len(test) - seen))


def dynamic_past_the_known_days(train, test, lags, seen):
    known = pd.concat([train, test.head(seen)], ignore_index=True)
    fit = AutoReg(train.reset_index(drop=True), lags).fit()
    return fit.apply(known).forecast(len(test) - seen)


def scores_from_residuals(train, test, lags):
    fit = AutoReg(train.values, lags).fit()
    one_step = fit.apply(np.concatenate([train, test])).resid[-len(test) :]
    return {
        "dynamic": np.sqrt(mean_squared_error(test, fit.forecast(len(test)))),
        "static": np.sqrt(np.mean(one_step**2)),
        "in_sample": fit.sigma2**0.5,
    }


def scores_as_a_series(train, test, lags):
    params, both = AutoReg(train.values, lags).fit().params, pd.concat([train, test])
    errors = both - params[0] - sum(params[i] * both.shift(i) for i in range(1, lags + 1))
    squares = {
        "in_sample": errors[train.index] ** 2,
        "static": errors[test.index] ** 2,
        "dynamic": (test - path_by_hand(params, train, len(test))) ** 2,
    }
    return pd.DataFrame(squares).mean() ** 0.5


def horizons_one_at_a_time(train, test, lags, steps):
    params, scores = AutoReg(train.values, lags).fit().params, []
    for h in range(1, steps + 1):
        origins = range(len(test) - h + 1)
        mine = [path_by_hand(params, [*train, *test.iloc[:i]], h)[-1] for i in origins]
        scores.append(mean_squared_error(test.iloc[h - 1 :], mine) ** 0.5)
    return scores


def horizons_with_apply_at_each_origin(train, test, lags, steps):
    fit, rows = AutoReg(train.values, lags).fit(), []
    for i in range(len(test)):
        path = fit.apply(np.r_[train, test.iloc[:i]]).forecast(steps)
        rows.append({h: a - f for h, (a, f) in enumerate(zip(test.iloc[i:], path), 1)})
    return pd.DataFrame(rows).pow(2).mean().pow(0.5)


RIGHT = {
    "static_predictions": [static_with_shifts, static_with_append],
    "dynamic_predictions": [dynamic_by_hand, dynamic_past_the_known_days],
    "compare_rmse": [scores_from_residuals, scores_as_a_series],
    "rmse_by_horizon": [horizons_one_at_a_time, horizons_with_apply_at_each_origin],
}
