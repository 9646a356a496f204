assert np.allclose(rebuilt, test)
assert abs(by_hand - ma_fit.params[0]) < 0.005
assert abs(by_hand + 0.6) < 0.05

assert list(outcomes["converged"]) == [False, True]
assert np.ptp(outcomes["forecast"]) < 0.5

assert set(across_d.idxmin(axis=1)) == {"d = 0", "d = 1"}
assert adf[1] < 0.05 < adf[0]
assert (p, q) == (1, 1)
assert (bic - bic.min()).between(2, 8).sum() >= 3
assert coefficients["ar.L1"] > 0.5
assert abs(coefficients["ar.L1"] + coefficients["ma.L1"]) < 0.1

assert max(abs(pd.Series(residuals).autocorr(k)) for k in range(1, 21)) < 0.05
assert min(pd.Series(residuals**2).autocorr(k) for k in range(1, 21)) > 0.1
assert ljung_box["lb_pvalue"].item() < 0.01

assert abs(coverage["psi weights"] - 0.95) < 0.01
assert coverage["bounds added up"] == 1
assert 9 < added_up[-1] / half_width[-1] < 13
assert np.allclose((upper - lower) / 2, half_width)

below, above = bands[0.95][-1] / median.iloc[-1] - 1
assert 0.08 < -below < above < 0.1
assert abs(median.iloc[-1] / prices.iloc[split - 1] - 1) < 0.01

assert walked_rmse["apply"] > 1.1 * walked_rmse["append"]
assert np.allclose(walked["apply"][1:], future[:-1], atol=0.01)
assert np.allclose(walked["append"], ma_fit.append(future).predict(start=len(past)))
assert (verdict["R² against the test's mean"] > 0.99).all()
assert 0 < verdict["R² against yesterday"].iloc[0] < 0.01
assert np.log(len(train)) < 9
assert all(11 < bic[order] - bic.min() < 13 for order in [(1, 2), (2, 1)])
