assert prices.iloc[-1000:].min() > 3 * prices.iloc[:1000].max()
direct, added, compounded, logged = whole.values()
assert np.allclose([compounded, logged], direct)
assert not np.isclose(added, direct, rtol=0.1)
assert (returns - log_changes).abs().median() < 0.01

naive_error, line_error = errors.abs().mean()
assert 0.2 < 1 - line_error / naive_error < 0.3

assert 0.35 < (of_levels.abs() > 0.5).mean() < 0.45
assert of_changes.abs().max() < 0.2
assert np.abs(simulate(1)).max() < 60  # the limits of the figure's axis

assert np.isclose(by_hand, by_library)
assert by_hand < round(result.critical_values["5%"], 2) == -2.86
assert adf.loc["returns", "p-value"] < 0.001
assert adf.loc["prices", "p-value"] > 0.5

assert np.isclose(lag_one, acf(train, nlags=1)[1], rtol=1e-9)
assert 1e-9 < abs(train.autocorr(1) - lag_one) < 1e-3
of_prices, of_returns, of_sizes = (values[1:] for values in memory)
limit = 1.96 / np.sqrt(len(train))
assert of_prices.min() > 0.95
assert (np.abs(of_returns) > limit).sum() >= 4
assert np.abs(of_returns).max() < 0.1
assert of_sizes.min() > 5 * limit

assert recipe["forecast"].isna().all()
assert (recipe.index[:4].day_of_week >= 5).any()
assert (labels["trading days"][-1] - calendar_days[-1]).days > 7
first_holiday = labels["weekdays"].difference(test.index)[0]
assert right.tolist() == [0, labels["weekdays"].get_loc(first_holiday), 21]
assert dated.index.equals(test.index[:21])
