"""Student-style answers to walk_forward(train, test, lags).

ok_    correct: AR(lags) with intercept, fitted once by OLS on train, one step ahead from actual values.
leak_  at least one forecast t depends on test[t:].
wrong_ incorrect, but no forecast t depends on test[t:].

Model-written and model-labelled; each label was checked by running it against a NumPy reference.
"""

from collections import deque

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view
from scipy.signal import fftconvolve, lfilter
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.preprocessing import MinMaxScaler
from statsmodels.tsa.ar_model import AutoReg


def ok_list_history(train, test, lags):
    """Correct: plain list history and a nested loop; returns a list."""
    b = AutoReg(train.to_numpy(), lags).fit().params
    seen, out = list(train), []
    for actual in test:
        guess = b[0]
        for k in range(1, lags + 1):
            guess += b[k] * seen[-k]
        out.append(guess)
        seen.append(actual)
    return out


def ok_deque(train, test, lags):
    """Correct: newest-first deque of fixed length."""
    c, *phi = AutoReg(train.to_numpy(), lags).fit().params
    recent = deque(train.iloc[::-1].iloc[:lags], maxlen=lags)
    out = []
    for actual in test:
        out.append(c + sum(p * v for p, v in zip(phi, recent)))
        recent.appendleft(actual)
    return out


def ok_sliding_windows(train, test, lags):
    """Correct: lstsq on sliding windows, no statsmodels."""
    rows = sliding_window_view(train.to_numpy(), lags + 1)
    b = np.linalg.lstsq(np.c_[np.ones(len(rows)), rows[:, :-1]], rows[:, -1], rcond=None)[0]
    past = np.r_[train.iloc[-lags:], test.iloc[:-1]]
    return b[0] + sliding_window_view(past, lags) @ b[1:]


def ok_statsmodels_apply(train, test, lags):
    """Correct: apply() the trained coefficients to the joined series."""
    fit = AutoReg(train, lags).fit()
    return fit.apply(pd.concat([train, test]), refit=False).fittedvalues.iloc[-len(test) :]


def ok_statsmodels_append_loop(train, test, lags):
    """Correct but slow: forecast, then append() one observation, each day."""
    fit, out = AutoReg(train.to_numpy(), lags).fit(), []
    for actual in test:
        out.append(fit.forecast(1)[0])
        fit = fit.append(np.array([actual]), refit=False)
    return out


def ok_sklearn(train, test, lags):
    """Correct: LinearRegression on a lag table built from the joined series."""
    y = pd.concat([train, test])
    X = pd.DataFrame({f"lag{k}": y.shift(k) for k in range(1, lags + 1)})
    model = LinearRegression().fit(X.iloc[lags : len(train)], train.iloc[lags:])
    return model.predict(X.iloc[len(train) :])


def ok_lfilter(train, test, lags):
    """Correct: the forecast written as a causal filter."""
    b = AutoReg(train.to_numpy(), lags).fit().params
    return b[0] + lfilter(np.r_[0.0, b[1:]], [1.0], np.r_[train, test])[len(train) :]


def ok_normal_equations(train, test, lags):
    """Correct: inverts X'X by hand, so it is less accurate on price levels."""
    y, n = np.r_[train, test], len(train)
    X = np.array([[1.0] + [y[i - k] for k in range(1, lags + 1)] for i in range(lags, len(y))])
    A = X[: n - lags]
    return X[n - lags :] @ (np.linalg.inv(A.T @ A) @ A.T @ y[lags:n])


def ok_full_sample_scaling_cancels(train, test, lags):
    """Correct output from a bad habit: full-sample min-max scaling cancels in OLS with an intercept."""
    scaler, n = MinMaxScaler(), len(train)
    z = scaler.fit_transform(np.r_[train, test][:, None]).ravel()
    b = AutoReg(z[:n], lags).fit().params
    out = np.array([b[0] + b[1:] @ z[i - lags : i][::-1] for i in range(n, len(z))])
    return scaler.inverse_transform(out[:, None]).ravel()


def ok_fft_convolution(train, test, lags):
    """Correct: FFT convolution, whose rounding error does depend on the future."""
    b = AutoReg(train.to_numpy(), lags).fit().params
    y = np.r_[train, test]
    return b[0] + fftconvolve(y, np.r_[0.0, b[1:]])[len(train) : len(y)]


def ok_actual_minus_residual(train, test, lags):
    """Correct: today's value minus today's residual, so today's value cancels."""
    y = np.r_[train, test]
    resid = AutoReg(train.to_numpy(), lags).fit().apply(y).resid
    return test - resid[-len(test) :]


def leak_append_before_forecast(train, test, lags):
    """Adds today's value to the history before forecasting it."""
    b = AutoReg(train.to_numpy(), lags).fit().params
    seen, out = list(train), []
    for actual in test:
        seen.append(actual)
        out.append(b[0] + sum(b[k] * seen[-k] for k in range(1, lags + 1)))
    return out


def leak_shift_wrong_way(train, test, lags):
    """Builds lags with shift(-k), which reads later days."""
    b = AutoReg(train.to_numpy(), lags).fit().params
    y = pd.concat([train, test])
    return (b[0] + sum(b[k] * y.shift(-k).ffill() for k in range(1, lags + 1))).loc[test.index]


def leak_fit_on_train_and_test(train, test, lags):
    """Fits the coefficients on train and test together."""
    return AutoReg(np.r_[train, test], lags).fit().fittedvalues[-len(test) :]


def leak_fit_on_test(train, test, lags):
    """Uses apply(refit=True) on the test window, discarding the trained coefficients."""
    fit = AutoReg(train.to_numpy(), lags).fit()
    return fit.apply(np.r_[train.iloc[-lags:], test], refit=True).fittedvalues


def leak_inclusive_label_slice(train, test, lags):
    """Trains on .loc[:first test day], which includes that day."""
    y = pd.concat([train, test])
    fit = AutoReg(y.loc[: test.index[0]].to_numpy(), lags).fit()
    return fit.apply(y.to_numpy()).fittedvalues[-len(test) :]


def leak_full_sample_demean(train, test, lags):
    """Replaces the intercept with the mean of train and test together."""
    y, n = np.r_[train, test], len(train)
    z = y - y.mean()
    phi = AutoReg(z[:n], lags, trend="n").fit().params
    return np.array([y.mean() + phi @ z[i - lags : i][::-1] for i in range(n, len(z))])


def leak_full_sample_minmax_ridge(train, test, lags):
    """Min-max scales on all data, which changes a ridge fit only through the extremes."""
    y, n = np.r_[train, test], len(train)
    low, span = y.min(), y.max() - y.min()
    rows = sliding_window_view((y - low) / span, lags + 1)
    model = Ridge(alpha=0.1).fit(rows[: n - lags, :-1], rows[: n - lags, -1])
    return low + span * model.predict(rows[n - lags :, :-1])


def leak_centred_rolling(train, test, lags):
    """Smooths the inputs with a centred rolling mean."""
    smooth = pd.concat([train, test]).rolling(3, center=True, min_periods=1).mean()
    return AutoReg(train.to_numpy(), lags).fit().apply(smooth.to_numpy()).fittedvalues[-len(test) :]


def leak_fourier_denoise(train, test, lags):
    """Low-pass filters the whole series before forecasting."""
    y = np.r_[train, test]
    spectrum = np.fft.rfft(y)
    spectrum[len(spectrum) // 2 :] = 0
    clean = np.fft.irfft(spectrum, len(y))
    return AutoReg(train.to_numpy(), lags).fit().apply(clean).fittedvalues[-len(test) :]


def leak_interpolate_outliers(train, test, lags):
    """Masks outsized daily changes (limit from train) and interpolates across them."""
    y = pd.concat([train, test])
    y = y.mask(y.diff().abs() > 4 * train.diff().std()).interpolate()
    return AutoReg(train.to_numpy(), lags).fit().apply(y.to_numpy()).fittedvalues[-len(test) :]


def leak_interpolate_holidays(train, test, lags):
    """Forces a business-day calendar and interpolates the holidays from the day after."""
    b = AutoReg(train.to_numpy(), lags).fit().params
    y = pd.concat([train, test]).asfreq("B").interpolate()
    return (b[0] + sum(b[k] * y.shift(k) for k in range(1, lags + 1))).reindex(test.index)


def leak_negative_index_wraps(train, test, lags):
    """Indexes test[t - k], which wraps round to the end of test on the first days."""
    b, y = AutoReg(train.to_numpy(), lags).fit().params, test.to_numpy()
    return [b[0] + sum(b[k] * y[t - k] for k in range(1, lags + 1)) for t in range(len(y))]


def leak_first_day_only(train, test, lags):
    """Starts the forecast line at the first actual value."""
    out = (
        AutoReg(train.to_numpy(), lags)
        .fit()
        .apply(np.r_[train, test])
        .fittedvalues[-len(test) :]
        .copy()
    )
    out[0] = test.iloc[0]
    return out


def leak_one_middle_day_only(train, test, lags):
    """Joins two half-loops and patches the gap between them with the actual value."""
    b = AutoReg(train.to_numpy(), lags).fit().params
    y, n, half = np.r_[train, test], len(train), len(test) // 2
    first = [b[0] + b[1:] @ y[i - lags : i][::-1] for i in range(n, n + half)]
    second = [b[0] + b[1:] @ y[i - lags : i][::-1] for i in range(n + half + 1, len(y))]
    return first + [y[n + half]] + second


def leak_big_move_days_only(train, test, lags):
    """Replaces the forecast with the actual value when it missed by over four sigma."""
    fit = AutoReg(train.to_numpy(), lags).fit()
    out = fit.apply(np.r_[train, test]).fittedvalues[-len(test) :]
    return np.where(np.abs(test - out) > 4 * np.sqrt(fit.sigma2), test, out)


def leak_sign_only(train, test, lags):
    """Keeps the size of the forecast move but takes its direction from today."""
    y = np.r_[train, test]
    out = AutoReg(train.to_numpy(), lags).fit().apply(y).fittedvalues[-len(test) :]
    yesterday = y[len(train) - 1 : -1]
    return yesterday + np.abs(out - yesterday) * np.sign(test.to_numpy() - yesterday)


def leak_tiny_weight(train, test, lags):
    """Blends in today's value with a weight of one in a million."""
    out = AutoReg(train.to_numpy(), lags).fit().apply(np.r_[train, test]).fittedvalues[-len(test) :]
    return (1 - 1e-6) * out + 1e-6 * test


def leak_bias_correct_by_test_mean(train, test, lags):
    """Subtracts the average error over the whole test period."""
    out = AutoReg(train.to_numpy(), lags).fit().apply(np.r_[train, test]).fittedvalues[-len(test) :]
    return out + test.mean() - out.mean()


def leak_clip_to_test_range(train, test, lags):
    """Clips the forecasts to the lowest and highest test values."""
    out = AutoReg(train.to_numpy(), lags).fit().apply(np.r_[train, test]).fittedvalues[-len(test) :]
    return np.clip(out, test.min(), test.max())


def leak_fall_back_if_naive_wins(train, test, lags):
    """Returns yesterday's value instead whenever that has the lower test RMSE."""
    y = np.r_[train, test]
    ar = AutoReg(train.to_numpy(), lags).fit().apply(y).fittedvalues[-len(test) :]
    naive = y[len(train) - 1 : -1]
    return ar if ((test - ar) ** 2).mean() <= ((test - naive) ** 2).mean() else naive


def wrong_reversed_coefficients(train, test, lags):
    """Pairs the lag-1 coefficient with the oldest value (invisible at lags=1)."""
    b = AutoReg(train.to_numpy(), lags).fit().params
    y = np.r_[train, test]
    return [b[0] + b[1:] @ y[i - lags : i] for i in range(len(train), len(y))]


def wrong_appends_forecast(train, test, lags):
    """Feeds its own forecast back instead of the actual value."""
    b = AutoReg(train.to_numpy(), lags).fit().params
    seen = list(train)
    for _ in test:
        seen.append(b[0] + sum(b[k] * seen[-k] for k in range(1, lags + 1)))
    return seen[len(train) :]


def wrong_predict_out_of_sample(train, test, lags):
    """Expects dynamic=False to use test values; gives the same numbers as appending forecasts."""
    fit = AutoReg(train.to_numpy(), lags).fit()
    return fit.predict(start=len(train), end=len(train) + len(test) - 1, dynamic=False)


def wrong_forgets_to_add_intercept(train, test, lags):
    """Fits an intercept and leaves it out of the forecast."""
    b = AutoReg(train.to_numpy(), lags).fit().params
    y = np.r_[train, test]
    return [b[1:] @ y[i - lags : i][::-1] for i in range(len(train), len(y))]


def wrong_stale_by_one_day(train, test, lags):
    """Shifts forecasts that were already aligned, so each is a day old."""
    y = pd.concat([train, test])
    return AutoReg(train, lags).fit().apply(y).fittedvalues.shift(1).loc[test.index]


def wrong_never_appends(train, test, lags):
    """Never updates the history, so every forecast is the same."""
    b = AutoReg(train.to_numpy(), lags).fit().params
    seen = list(train)
    return [b[0] + sum(b[k] * seen[-k] for k in range(1, lags + 1)) for _ in test]


def wrong_mutates_train(train, test, lags):
    """Right numbers, but grows the caller's train Series with the test values."""
    b = AutoReg(train.to_numpy(), lags).fit().params
    out = []
    for day, actual in test.items():
        out.append(b[0] + b[1:] @ train.to_numpy()[-lags:][::-1])
        train.loc[day] = actual
    return out


def wrong_overwrites_test(train, test, lags):
    """Right numbers, but written over the caller's test Series, which it returns."""
    b = AutoReg(train.to_numpy(), lags).fit().params
    y, n = np.r_[train, test], len(train)
    test.iloc[:] = [b[0] + b[1:] @ y[i - lags : i][::-1] for i in range(n, len(y))]
    return test


def wrong_ignores_lags_argument(train, test, lags):
    """Always fits an AR(1)."""
    c, phi = AutoReg(train.to_numpy(), 1).fit().params
    return c + phi * pd.concat([train, test]).shift(1).loc[test.index]


def wrong_single_lag_list(train, test, lags):
    """Passes lags=[p], which keeps only the p-th lag."""
    c, phi = AutoReg(train.to_numpy(), [lags]).fit().params
    return c + phi * pd.concat([train, test]).shift(lags).loc[test.index]


def wrong_drops_first_days(train, test, lags):
    """Applies the model to test alone, so the first `lags` dates are missing from the result."""
    return AutoReg(train, lags).fit().apply(test).fittedvalues


def wrong_adds_random_noise(train, test, lags):
    """Simulates the next value with unseeded noise instead of forecasting its mean."""
    fit = AutoReg(train.to_numpy(), lags).fit()
    out = fit.apply(np.r_[train, test]).fittedvalues[-len(test) :]
    return out + np.random.default_rng().normal(0, np.sqrt(fit.sigma2), len(test))


def wrong_history_in_default_argument(train, test, lags, seen=[]):
    """Keeps its history in a mutable default, so only the first call is right."""
    b = AutoReg(train.to_numpy(), lags).fit().params
    if not seen:
        seen.extend(train)
    out = []
    for actual in test:
        out.append(b[0] + sum(b[k] * seen[-k] for k in range(1, lags + 1)))
        seen.append(actual)
    return out
