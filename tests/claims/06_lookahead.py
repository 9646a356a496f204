from stepahead import lag_table

# Prices: spectacular.
assert lag_table(price_train, 50)["bic"].idxmin() == 3
assert AutoReg(price_train.to_numpy(), 3).fit().params[1] > 0.9
assert [round(rmse(price_test, f), 1) for f in on_prices.values()] == [39.4, 2.6]

# Returns: worse, or barely different.
table = on_returns.apply(scores)
assert -0.1 < AutoReg(train.to_numpy(), 2).fit().params[1] < 0
assert table.loc["RMSE", "swapped"] > table.loc["RMSE", "honest"]
assert 30 < table.loc["hit rate (%)", "swapped"] < 36 < 50 < table.loc["hit rate (%)", "honest"]
assert 0.99 < table.loc["RMSE", "fitted on all"] / table.loc["RMSE", "honest"] < 1
assert ratios[-0.1] > 1 > ratios[0.1] and ratios[0.99] < 0.1

# Random walks: each leak beats the coin by three standard errors, and no repair does.
assert (leaky_hits.mean() - 50 > 3 * leaky_hits.sem()).all()
assert ((repaired_hits.mean() - 50).abs() < 3 * repaired_hits.sem()).all()
assert (leaky_hits.median() < repaired_hits.quantile(0.95)).tolist() == [True, False, True, True]

# Changing the future, by hand and by the probe.
for day in range(12):
    assert moves(swapped, pushed(day), day) and not moves(honest, pushed(day), day)
assert moves(honest, pushed(6), day=7) and not moves(swapped, pushed(6), day=5)
assert caught.loc["truncating"].tolist() == [False, True, False]
assert caught.loc["changing"].tolist() == [False, True, True]
leak = find_lookahead(swapped, returns).leak
assert leak.day == leak.cause
assert found.loc["leaky"].all() and not found.loc["repaired"].any()

assert np.allclose(fitted_elsewhere(train, test), on_returns["fitted on all"])
report = find_lookahead(fitted_elsewhere, returns)
assert not report and "all_days" in repr(report)

# A frame of features.
table = find_lookahead(features, bars, knows="today").to_frame().query("leaks")
assert table["reads"].to_dict() == {
    "volume_rank": "Volume",
    "above_month_low": "Low",
    "turning_up": "Close",
}
assert table["to_the_end"].tolist() == [True, False, False]
assert 15 < table.loc["above_month_low", "ahead"] < 23 and table.loc["turning_up", "ahead"] == 2
assert not find_lookahead(repaired, bars, knows="today")
assert (bars.index[0].year, bars.index[-1].year) == (1999, 2018)
