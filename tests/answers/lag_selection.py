import math

import numpy as np
import pandas as pd
from scipy.stats import norm


def matrix_row_by_row(series, lags, hold_back):
    values = series.tolist()
    X = [[1] + values[t - lags : t][::-1] for t in range(hold_back, len(values))]
    return X, values[hold_back:]


def matrix_from_slices(series, lags, hold_back):
    values = series.to_numpy()
    X = np.ones((len(values) - hold_back, lags + 1))
    for lag in range(1, lags + 1):
        X[:, lag] = values[hold_back - lag : -lag]
    return X, values[hold_back:, None]


def fit_by_normal_equations(series, lags):
    values = series.to_numpy()
    X = np.array([[1, *(values[t - k] for k in lags)] for t in range(max(lags), len(values))])
    y = values[max(lags) :]
    beta = np.linalg.inv(X.T @ X) @ X.T @ y
    return {"coefficients": list(beta), "variance": sum((y - X @ beta) ** 2) / (len(y) - len(beta))}


def fit_on_centred_columns(series, lags):
    X = pd.concat({lag: series.shift(lag) for lag in lags}, axis=1).dropna()
    y = series.loc[X.index]
    slopes = np.linalg.pinv(X - X.mean()) @ (y - y.mean()).to_numpy()
    return {"variance": (y - X @ slopes).var(), "coefficients": [(y - X @ slopes).mean(), *slopes]}


def bic_from_the_likelihood(actual, fitted, lags):
    errors = (actual - fitted).dropna().to_numpy()
    return -2 * norm.logpdf(errors, scale=errors.std()).sum() + (lags + 2) * np.log(errors.size)


def bic_in_plain_python(actual, fitted, lags):
    squares = [(a - f) ** 2 for a, f in zip(actual, fitted) if not math.isnan(f)]
    n = len(squares)
    return n * math.log(2 * math.pi * math.e * sum(squares) / n) + math.log(n) * (lags + 2)


RIGHT = {
    "lag_matrix": [matrix_row_by_row, matrix_from_slices],
    "fit_ar_by_least_squares": [fit_by_normal_equations, fit_on_centred_columns],
    "bic": [bic_from_the_likelihood, bic_in_plain_python],
}
