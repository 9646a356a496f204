# Counting misses
assert abs(true_misses.mean() - 0.05) < 0.005 and abs(lucky_misses.mean() - 0.05) < 0.005
assert stats.chi2.sf(cluster_statistic(true_misses), 1) > 0.05

# Is the miss rate right?
assert np.isnan(first_term)
assert counts[p_values >= 0.05].tolist() == list(range(7, 20))
assert p_values[0] < 1e-5

# Do the misses cluster?
assert 3.5 < pairs.iloc[1, 1] / pairs.iloc[1].sum() / 0.05 < 4.5
assert np.allclose(statistics["by hand"], statistics["SciPy"])
assert statistics["p-value"]["rate"] > 0.05 and statistics["p-value"]["independence"] < 0.001

# The interval score
assert np.isclose(by_width["score"].idxmin(), 1)
assert np.isclose(mean_score(simulated, true_band, level), pinball / tail)

# Bands through a crisis
assert test.index[0].year == 2006
yearly = pd.DataFrame(misses).rolling(250).mean()
assert 0.37 < yearly["constant"]["2008":"2009"].max() < 0.43
assert 0.17 < yearly["constant"]["2020":"2021"].max() < 0.23
assert yearly["constant"].min() == 0
assert 0.015 < yearly["GJR"].min() < 0.025 and 0.085 < yearly["GJR"].max() < 0.095

# Value at risk and the bootstrap
assert abs(first_var["bootstrap draws"] / first_var["quantile of the errors"] - 1) < 0.01
below, above = rates.iloc[0], rates.iloc[1]
assert below["normal"] > 0.02 and above["normal"] < 0.01
assert 0.015 < below["bootstrap"] < below["normal"]

# Adaptive conformal bands
endless = [np.isinf(conformal_band(train, test, level, s)["upper"]).mean() for s in (0.01, 0.05)]
assert 0 < endless[0] < endless[1]
assert bands["constant, adaptive"]["level"]["2008"].max() > 1
assert leak_rates["updated_first"] < leak_rates["honest"] / 2
slow = adapt(errors.iloc[:split], errors.iloc[split:], level, 0.001)["radius"]
slow_rates = [(errors.iloc[split:].abs() > radius).mean() for radius in (slow, slow.shift(-1))]
assert 0 < slow_rates[0] - slow_rates[1] < 0.005
assert leak and leak.leak.cause == leak.leak.day
assert not find_lookahead(honest, errors)

# The bands side by side
passes, gjr = results[["rate p", "independence p"]] > 0.05, results.filter(like="GJR", axis=0)
assert passes.loc["constant"].tolist() == [False, False]
assert passes.loc["constant, adaptive"].tolist() == [True, False]
assert np.isinf(results["score"]["constant, adaptive"])
assert len(gjr) == 3 and passes.loc[gjr.index].all(axis=None)
assert (gjr["score"] / results["score"]["constant"]).between(0.65, 0.68).all()
