import numpy as np

# In sample: the loop is the library's, and the two kinds agree on the first day only.
assert np.allclose(inside["static"], static) and np.allclose(inside["dynamic"], dynamic)
assert np.isclose(static[0], dynamic[0]) and not np.isclose(static[1], dynamic[1])
assert np.allclose(list(by_hand.values()), score(inside))
assert abs(by_hand["static"] - 1) < 0.05 and 2.6 < by_hand["dynamic"] < 3
assert abs(by_hand["dynamic"] / y.std() - 1) < 0.05

# Past the end of train, off and on are identical. apply changes only the static line.
assert np.allclose(beyond["static"], beyond["dynamic"], rtol=1e-12, atol=0)
assert np.allclose(applied["dynamic"], beyond["dynamic"])
assert np.array_equal(holding_all.params, model.params)
assert abs(table.loc["test, after apply", "static"] - 1) < 0.05

# The slips.
assert np.isnan(model.apply(y[4000:]).predict(0, 2)).tolist() == [True, True, False]
assert np.isclose(holding_all.predict(4000, 4005, dynamic=1)[1], applied["static"].iloc[1])
assert with_dates.isna().all() and with_dates.index.equals(test.index)

# The real series.
assert np.allclose(real.loc["recipe"], real.loc["dynamic"])
assert 0.99 < real["returns"]["static"] / real["returns"]["recipe"] < 1
assert abs(real["returns"]["recipe"] - real["returns"]["mean of train"]) < 0.0005
assert 25 < real["prices"]["dynamic"] / real["prices"]["static"] < 35
assert abs(real["prices"]["static"] / real["prices"]["yesterday"] - 1) < 0.01

# Error by horizon.
assert np.allclose(simulated["rmse"], simulated["promised"], rtol=0.05)
assert np.allclose(simulated["rmse"].iloc[[0, -1]], table.loc["test, after apply"], rtol=0.05)
level, growing = by_horizon["returns"]["rmse"], by_horizon["prices"]["rmse"]
assert level.max() / level.min() < 1.02
assert np.allclose(growing / growing[1], np.sqrt(growing.index), rtol=0.12)
assert (growing / by_horizon["prices"]["promised"]).between(2.7, 3.3).all()
assert prices.loc[test.index].mean() > 2.5 * prices.loc[train.index].mean()
