"""Right answers to assignment 10, as students might write them."""

import math

import numpy as np
import pandas as pd
from scipy import stats


def score_in_a_loop(actual, band, level):
    width = below = above = 0
    for day, lower, upper in zip(band.index, band["lower"], band["upper"]):
        width += upper - lower
        below += max(lower - actual[day], 0) * 2 / (1 - level)
        above += max(actual[day] - upper, 0) * 2 / (1 - level)
    totals = {"score": width + below + above, "width": width, "below": below, "above": above}
    return {name: total / len(band) for name, total in totals.items()}


def score_as_a_series(actual, band, level):
    table = band.assign(y=actual)
    outside = (table.y - table.y.clip(table.lower, table.upper)) * 2 / (1 - level)
    parts = pd.Series(
        {
            "width": table.eval("upper - lower").mean(),
            "below": -outside[outside < 0].sum() / len(table),
            "above": outside[outside > 0].sum() / len(table),
        }
    )
    parts["score"] = parts.sum()
    return parts


def kupiec_from_the_binomial(returns, value_at_risk, level):
    n, x = len(returns), int((-returns > value_at_risk).sum())
    statistic = 2 * (stats.binom.logpmf(x, n, x / n) - stats.binom.logpmf(x, n, 1 - level))
    return statistic, 1 - stats.chi2.cdf(statistic, df=1)


def kupiec_with_branches(returns, value_at_risk, level):
    n = len(returns)
    x = sum(r + v < 0 for r, v in zip(returns, value_at_risk))
    total = 0
    if x > 0:
        total += x * math.log(x / (n * (1 - level)))
    if x < n:
        total += (n - x) * math.log((n - x) / (n * level))
    return [2 * total, math.erfc(math.sqrt(total))]


def _g(observed, expected):
    return 2 * sum(o * math.log(o / e) for o, e in zip(observed, expected) if o)


def christoffersen_from_a_table(misses, level):
    table = np.zeros((2, 2))
    for before, after in zip(misses.iloc[:-1], misses.iloc[1:]):
        table[int(before), int(after)] += 1
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    independence = _g(table.flat, expected.flat)
    joint = _g(table.flat, np.outer(table.sum(axis=1), [level, 1 - level]).flat)
    return {
        "independence": independence,
        "independence_p": stats.chi2.sf(independence, 1),
        "joint": joint,
        "joint_p": math.exp(-joint / 2),
    }


def christoffersen_by_group(misses, level):
    flags = misses.astype(int)
    today, yesterday = flags.iloc[1:], flags.shift().iloc[1:]

    def fit(days, rate):
        return stats.bernoulli.logpmf(days, rate).sum()

    own_rate = today.groupby(yesterday).transform("mean")
    independence = 2 * (fit(today, own_rate) - fit(today, today.mean()))
    joint = independence + 2 * (fit(flags, flags.mean()) - fit(flags, 1 - level))
    return pd.Series(
        [independence, 1 - stats.chi2(1).cdf(independence), joint, 1 - stats.chi2(2).cdf(joint)],
        ["independence", "independence_p", "joint", "joint_p"],
    )


def bootstrap_in_a_loop(returns, forecast, sigma, window, level):
    z = ((returns - forecast) / sigma).to_numpy()
    bounds = np.full((len(z), 2), np.nan)
    for t in range(window, len(z)):
        quantiles = np.percentile(z[t - window : t], [50 - 50 * level, 50 + 50 * level])
        bounds[t] = forecast.iloc[t] + sigma.iloc[t] * quantiles
    return pd.DataFrame(bounds, columns=["lower", "upper"])


def bootstrap_closed_on_the_left(returns, forecast, sigma, window, level):
    recent = returns.sub(forecast).div(sigma).rolling(window, closed="left")
    band = forecast.to_frame("forecast")
    band["upper"] = forecast + recent.quantile(0.5 + level / 2) * sigma
    band["lower"] = forecast + recent.quantile(0.5 - level / 2) * sigma
    return band


def levels_from_counts(train, test, level, step):
    tail, below, above, rows = (1 - level) / 2, 0, 0, []
    for t, error in enumerate(test):
        low, high = tail + step * (t * tail - below), 1 - tail - step * (t * tail - above)
        rows.append({"lower": low, "upper": high})
        below += low >= 0 and error < np.quantile(train, low)
        above += high <= 1 and error > np.quantile(train, high)
    return pd.DataFrame(rows)


def levels_one_tail_at_a_time(train, test, level, step):
    def lower_tail(past, future):
        rates = [(1 - level) / 2]
        for error in future.iloc[:-1]:
            bound = past.quantile(rates[-1]) if rates[-1] >= 0 else -np.inf
            rates.append(rates[-1] + step * (rates[0] - (error < bound)))
        return pd.Series(rates, future.index)

    return pd.DataFrame({"lower": lower_tail(train, test), "upper": 1 - lower_tail(-train, -test)})


RIGHT = {
    "interval_score": [score_in_a_loop, score_as_a_series],
    "kupiec_test": [kupiec_from_the_binomial, kupiec_with_branches],
    "christoffersen_test": [christoffersen_from_a_table, christoffersen_by_group],
    "bootstrap_band": [bootstrap_in_a_loop, bootstrap_closed_on_the_left],
    "adaptive_levels": [levels_from_counts, levels_one_tail_at_a_time],
}
