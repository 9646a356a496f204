import pytest

from stepahead import lag_table

with pytest.raises(KeyError):
    fit.params[0]
assert fit.model._lags == fit.model.ar_lags == [1, 2]

# The simulated AR(2): equal on the first day, then only the walk-forward reaches the shocks' size.
assert np.isclose(walked.iloc[0], recursive.iloc[0])
assert abs(rmse(sim_test, walked) - 1) < 0.06
assert rmse(sim_test, recursive) > 1.5

# Real returns.
assert lag_table(train, 50)["bic"].idxmin() == 2
assert np.allclose(by_hand, applied.fittedvalues[-len(test) :])
assert all(-0.1 < phi < 0 for phi in applied.params[1:])
assert by_hand.corr(test.shift(1)) < -0.5
assert by_hand[test.idxmin()] > test.min() / 20

# The coefficient that flips.
assert min(after_a_change, key=after_a_change.get) == 100
assert max(after_a_change, key=after_a_change.get) == "never"
assert np.isclose(fitted_phi(100)[900], AutoReg(changing.to_numpy()[800:900], 1).fit().params[1])
assert np.isclose(frozen_phi.iloc[0], AutoReg(early, 1).fit().params.iloc[1])
assert fitted_phi(100)[900] < -0.45 and expanding_phi.iloc[-1] > -0.2

# Window lengths on returns.
assert 1.08 < rolling_rmse[20] / zero_rmse < 1.12
near_ties = [*rolling_rmse.loc[250:], frozen_rmse, expanding_rmse, zero_rmse]
assert max(near_ties) / min(near_ties) < 1.01

# The cost of refits, as a ratio so that it holds on any machine.
assert cost["same forecasts"].all()
assert seconds["AutoReg every day"] > 20 * max(
    seconds["running sums"], seconds["one_step_forecasts"]
)

assert rmse(price_test, swapped) < rmse(price_test, honest) / 10
