assert np.allclose(estimates["by hand"], estimates["AutoReg"])
assert np.allclose(estimates["by hand"], estimates["truth"], atol=0.06)
assert np.isclose(partial[2], coefficients[-1])
limit = 1.96 / np.sqrt(len(y))
assert np.flatnonzero(np.abs(partial) > limit).tolist() == [0, 1, 2]
assert (np.abs(acf(y, nlags=5)[3:]) > limit).all()
assert np.allclose(criteria["by hand"], criteria["AutoReg"])

assert chosen["recipe"].tolist() == [1, 2, 50, 35, 30, 50]
assert chosen["common sample"].tolist() == [2, 2, 2, 3, 9, 2]
in_fractions, in_basis_points = np.log(2 * np.pi * return_fit.sigma2 * np.array([1e-4, 1e4])) + 1
assert in_fractions < 0 < np.log(len(train)) < in_basis_points
assert np.allclose(rescaled(2), recipe["Basis points"], rtol=1e-9)
assert np.allclose(scores["bic"], fair["Percent"], rtol=1e-9)
assert selected == [1, 2]
assert ar_select_order(simulate_ar([0], 500).to_numpy(), 5).ar_lags is None

assert (winners["bic"] == 2).mean() > 0.95
assert 0.65 < (winners["aic"] == 2).mean() < 0.75
assert winners["aic"].min() == 2
assert scores["aic"].idxmin() > 30

too_few, enough, of_returns = (acf(values, nlags=20)[1:] for values in residuals.values())
assert 5 + too_few[4:].argmax() in (10, 11)
assert np.abs(enough).max() < 0.15
assert np.abs(of_returns).max() < 0.06
assert np.allclose(acf(np.abs(return_fit.resid), nlags=20), acf(train.abs(), nlags=20), atol=0.03)
assert (checks["Ljung-Box p-value"] < 0.05).tolist() == [True, False, True]
assert checks.loc["Sunspots, AR(9)", "R squared"] > 0.8
assert 0.004 < checks.loc["Returns, AR(2)", "R squared"] < 0.006

# Stata's figures for this model, as statsmodels' own tests record them.
nine = fits["Sunspots, AR(9)"]
assert np.allclose(nine.params[:3], [6.743054, 1.164942, -0.405357], rtol=0, atol=1e-6)
assert abs(nine.llf + 1235.559128) < 1e-6
