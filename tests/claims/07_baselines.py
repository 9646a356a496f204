r2 = scores["R²"]
assert 0.007 < r2["AR(2)"] < 0.014
assert -0.003 < r2["zero"] < 0
assert r2["yesterday"] < -1

assert 0.35 < unfair["one origin, 21 days"] / unfair["one step, whole test"] < 0.55
assert abs(unfair["zero, the same 21 days"] / unfair["one origin, 21 days"] - 1) < 0.03

assert 0.9 < gains["2020-02-20":"2020-04-30"].sum() / gains.sum() < 1.15
assert np.allclose([dm, 2 * norm.sf(abs(dm))], [library.statistic, library.pvalue])
assert 0.8 < dm < 1.3

crossing = (null > norm.ppf(0.95)).mean()
assert -1.3 < null["Diebold-Mariano"].mean() < -0.8
assert crossing["Diebold-Mariano"] < 0.01
assert abs(null["Clark-West"].mean()) < 0.4
assert 0.015 < crossing["Clark-West"] < 0.07
assert 0.04 < norm.sf(cw) < 0.06

assert np.allclose(by_hand, pipeline["ridge"].coef_)
assert 0.07 < cv_r2["shuffled"] < 0.14
assert cv_r2["in order"] < 0
assert 1000 < in_folds.idxmin() < on_test.idxmin()
assert ridge_r2["chosen in the folds"] < -0.003
assert ridge_r2["chosen on the test"] >= 0

assert 2.6 < luck["when chosen"].mean() < 3
assert abs(luck["afterwards"].mean()) < 0.25

assert timing["same day (a leak)"].min() >= 0
assert timing["next day"].sum() < 0
assert test.sum() < net[0].sum() < 1.2 * test.sum()
assert net[10].sum() < 0 < net[2].sum() < test.sum()
assert 2.5 < luck.loc[typical, "when chosen"] < 3
