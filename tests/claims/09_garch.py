import numpy as np

# Misses come in bursts, with calm years between; only the squares have a long memory.
yearly = (~returns.between(*constant_band)).groupby(returns.index.year).mean()
assert yearly.max() > 0.2 and (yearly < 0.005).sum() >= 3
assert np.abs(of_returns[1:]).max() < 0.08
assert of_squares[1:].min() > 3 / split**0.5

assert np.allclose(variances, truth["variance"])
assert abs(missed["constant band"].mean() - 0.05) < 0.005
assert 0.13 < miss_rates.loc["wildest", "constant band"] < 0.17
assert miss_rates.loc["calmest", "constant band"] < 0.005
assert miss_rates["GARCH band"].between(0.035, 0.065).all()
assert 0.6 < by_target.median() < 1.2

assert by_hand.success
assert np.allclose(by_hand.x, simulated_fit.params, atol=0.003)
assert np.allclose(simulated_fit.params, [0.02, 0.1, 0.88], atol=0.015)

# The formula for later horizons is arch's, and the storm is still there after two months.
path = ahead.variance.loc[origins[0]].to_numpy()
assert np.allclose(path[1:], omega + (alpha + beta) * path[:-1])
assert path[42] ** 0.5 > 1.5 * long_run
assert (ahead.mean == 0).all(axis=None)
assert list(quarter["shortcut"] > quarter["volatility of the 63-day sum"]) == [True, False]

assert "DataScaleWarning" in [warning.category.__name__ for warning in caught]
assert in_decimals.loglikelihood - split * np.log(100) < in_percent.loglikelihood - 1
assert np.allclose(in_decimals.params.iloc[2:], [0.1, 0.88], atol=0.005)
assert rescaled.scale == 100 and np.allclose(rescaled.params, in_percent.params, atol=1e-5)

assert np.allclose(frozen.params, in_percent.params)
assert by_origin[surprise_day] > 1.5 * by_target[surprise_day]
assert by_target.index.equals(test.index)
targeted = frozen.forecast(start=split - 1, align="target").variance["h.1"]
assert np.allclose(targeted.iloc[1:], by_target**2)
assert frozen.conditional_volatility.iloc[split:].isna().all()

assert gjr_t.params["alpha[1]"] < 0.01 and gjr_t.params["gamma[1]"] > 0.1
assert gjr_t.bic < gjr.bic < in_percent.bic
beyond = (gjr_t.std_resid.abs() > 3.5).mean()
assert beyond > 3 * 2 * stats.norm.sf(3.5)
assert 0.5 < beyond / (2 * stats.t.sf(3.5 * stats.t.std(nu), nu)) < 2
assert np.allclose(quantiles["t, scaled"], quantiles["arch"])
assert (quantiles["t, not scaled"] / quantiles["arch"]).between(1.13, 1.17).all()
widening = quantiles["arch"] / quantiles["normal"]
assert widening["95% band"] < 1.03 and widening["99% band"] > 1.1

assert arch_model(train, lags=2).fit(disp="off").params.index.equals(in_percent.params.index)
assert forecasts.index.equals(test.index) and forecasts.notna().all(axis=None)
peak = test.index.get_loc(wildest_day)
building, after = slice(peak - 20, peak + 1), slice(peak + 1, peak + 71)
outside = ~test.between(forecasts["lower"], forecasts["upper"])
assert outside.iloc[building].sum() >= 3 and outside.iloc[after].mean() < 0.05
assert (~test.iloc[after].between(*constant_band)).mean() > 0.25
assert forecasts["volatility"].iloc[peak] > 3 * train.std()
assert not probe

constant, window, plain, refined, leak = scores
assert leak < refined < plain < window < constant - 0.4
assert plain - leak > 5 * (plain - refined)

# When the model is true, the lesson's 95% band holds about 95% of the days.
true_model = 0.05 + simulate_garch(30_000, alpha=0.03, gamma=0.12, nu=5, seed=1)["shock"]
band = ar_garch(true_model.iloc[:10_000], true_model.iloc[10_000:])
assert abs(true_model.iloc[10_000:].between(band["lower"], band["upper"]).mean() - 0.95) < 0.006
