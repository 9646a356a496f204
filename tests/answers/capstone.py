"""Right answers to the capstone, as students might write them, and other designs to compare."""

import numpy as np
import pandas as pd
from arch import arch_model
from scipy import optimize, signal, stats
from statsmodels.tsa.ar_model import AutoReg


def _frame(forecast, half):
    return pd.DataFrame({"forecast": forecast, "lower": forecast - half, "upper": forecast + half})


def baseline_by_polyfit(train, test, level):
    slope, intercept = np.polyfit(train.values[:-1], train.values[1:], 1)
    sigma = np.std(train.values[1:] - intercept - slope * train.values[:-1], ddof=2)
    forecast = intercept + slope * np.append(train.values[-1], test.values[:-1])
    return _frame(forecast, sigma * round(stats.norm.ppf(0.5 + level / 2), 3))


def baseline_by_apply(train, test, level):
    fit = AutoReg(train.to_numpy(), 1).fit()
    forecast = fit.apply(np.concatenate([train, test])).fittedvalues[-len(test) :]
    lower, upper = stats.norm.interval(level, forecast, pd.Series(fit.resid).std())
    return pd.DataFrame({"lower": lower, "upper": upper, "forecast": forecast}, test.index)


def scorecard_on_arrays(test, band, baseline, level):
    y, sizes = test.to_numpy(), np.abs(test - baseline.forecast).to_numpy()
    missed = ~test.between(band.lower, band.upper).to_numpy()
    recent = np.array([sizes[t - 10 : t].mean() for t in range(10, len(y))])
    stormy = recent > np.median(recent)

    def score(b):
        outside = np.abs(y - np.clip(y, b.lower.values, b.upper.values))
        return np.sum(b.upper - b.lower + 2 * outside / (1 - level))

    return {
        "miss_rate": missed.mean(),
        "calm_miss_rate": missed[10:][~stormy].mean(),
        "stormy_miss_rate": missed[10:][stormy].mean(),
        "score_ratio": score(band) / score(baseline),
    }


def scorecard_by_group(test, band, baseline, level):
    missed = (test > band["upper"]) | (test < band["lower"])
    recent = (test - baseline["forecast"]).abs().shift().rolling(10).sum().dropna()
    calm, stormy = missed.iloc[10:].groupby(recent > recent.median()).mean()
    scores = []
    for b in (band, baseline):
        under, over = (
            (b["lower"] - test) * (test < b["lower"]),
            (test - b["upper"]) * (test > b["upper"]),
        )
        scores.append((b["upper"] - b["lower"] + 2 / (1 - level) * (under + over)).mean())
    return pd.Series(
        [missed.mean(), calm, stormy, scores[0] / scores[1]],
        ["miss_rate", "calm_miss_rate", "stormy_miss_rate", "score_ratio"],
    )


def _by_arch(train, test, **options):
    model = arch_model(pd.concat([train, test]), mean="AR", **{"lags": 1, **options})
    fit = model.fit(last_obs=test.index[0], disp="off")
    ahead = fit.forecast(start=train.index[-1], align="target")
    return fit, ahead.mean["h.1"].loc[test.index], ahead.variance["h.1"].loc[test.index] ** 0.5


def garch_normal(train, test, level):
    _, mean, sigma = _by_arch(train, test)
    return _frame(mean, stats.norm.ppf((1 + level) / 2) * sigma)


def garch_t(train, test, level, **options):
    fit, mean, sigma = _by_arch(train, test, dist="t", **options)
    nu = fit.params["nu"]
    return _frame(mean, stats.t.ppf((1 + level) / 2, nu) * np.sqrt((nu - 2) / nu) * sigma)


def gjr_t_with_spare_lags(train, test, level):
    return garch_t(train, test, level, o=1, lags=3)


def gjr_bootstrap(train, test, level):
    fit, mean, sigma = _by_arch(train, test, o=1)
    low, high = fit.std_resid.quantile([(1 - level) / 2, (1 + level) / 2])
    return pd.DataFrame(
        {"forecast": mean, "lower": mean + low * sigma, "upper": mean + high * sigma}
    )


def _ar_errors(train, test):
    values = np.r_[train, test]
    slope, intercept = np.polyfit(train.values[:-1], train.values[1:], 1)
    forecast = intercept + slope * values[:-1]
    return forecast[-len(test) :], values[1:] - forecast


def _variances(errors, start, omega, alpha, beta):
    later, _ = signal.lfilter([1], [1, -beta], omega + alpha * errors[:-1] ** 2, zi=[beta * start])
    return np.r_[start, later]


def garch_by_hand(train, test, level):
    forecast, errors = _ar_errors(train, test)
    known = errors[: -len(test)]

    def loss(params):
        variance = _variances(known, known.var(), *params)
        return np.mean(np.log(variance) + known**2 / variance)

    best = optimize.minimize(loss, [0.05, 0.1, 0.85], bounds=[(1e-4, 10), (0, 0.5), (0.5, 0.99)])
    sigma = _variances(errors, known.var(), *best.x)[-len(test) :] ** 0.5
    return _frame(forecast, stats.norm.ppf((1 + level) / 2) * sigma)


def garch_conformal(train, test, level):
    fit, mean, sigma = _by_arch(train, test)
    sizes, asked, radii = np.sort(fit.std_resid.dropna().abs()), level, []
    for size in ((test - mean) / sigma).abs():
        radii.append(sizes[min(int(asked * len(sizes)), len(sizes) - 1)])
        asked += 0.005 * ((size > radii[-1]) - (1 - level))
    return _frame(mean, sigma * radii)


def ewma(train, test, level, decay=0.94):
    forecast, errors = _ar_errors(train, test)
    sigma = _variances(errors, errors[:100].var(), 0, 1 - decay, decay)[-len(test) :] ** 0.5
    return _frame(forecast, stats.norm.ppf((1 + level) / 2) * sigma)


def rolling_window(train, test, level, days=21):
    forecast, errors = _ar_errors(train, test)
    sigma = pd.Series(errors).rolling(days).std().shift().to_numpy()[-len(test) :]
    return _frame(forecast, stats.norm.ppf((1 + level) / 2) * sigma)


SOUND = [
    garch_normal,
    garch_t,
    gjr_t_with_spare_lags,
    gjr_bootstrap,
    garch_by_hand,
    garch_conformal,
]

RIGHT = {
    "baseline_forecaster": [baseline_by_polyfit, baseline_by_apply],
    "scorecard": [scorecard_on_arrays, scorecard_by_group],
    "my_forecaster": [garch_t, garch_by_hand],
}
