import numpy as np

# The recursion and the band by hand are the library's.
assert np.allclose(forecast, model.forecast(steps))
assert np.allclose(widening[["lower_95", "upper_95"]], ahead.conf_int(alpha=0.05))
assert (round(z[95], 2), round(z[99], 3)) == (1.96, 2.576)

# The series ends well above its mean, and the forecast glides down to it.
assert y.iloc[-1] > mean + 2 * y.std() and abs(mean - 10) < 0.3
assert (np.diff(forecast) < 0).all() and abs(forecast[-1] - mean) < 0.3

# The shock grows for a day and fades; the width levels off at the spread of the series.
assert np.argmax(psi) == 1 and psi[-1] < 0.1
assert 2.6 < growth[-1] < 3 and abs(sigma * growth[-1] / y.std() - 1) < 0.02

# When the model is true, widening bands cover what they promise at every horizon.
assert (coverage(widening, 95) - 0.95).abs().max() < 0.01
assert (coverage(widening, 99) - 0.99).abs().max() < 0.005
assert abs(covered["constant"][1] - 0.95) < 0.01 and 0.45 < covered["constant"][21] < 0.56
outside = (futures < widening["lower_95"].to_numpy()) | (futures > widening["upper_95"].to_numpy())
assert 0.3 < outside.any(axis=1).mean() < 0.37

# Trading days draw a warning and an error; calendar days lose every value.
assert len(complaints) == 2 and "no associated frequency" in complaints[0]
assert "No supported index is available" in complaints[1]
assert numbered.notna().all() and recipe["forecast"].isna().all()
assert recipe.index[0] == train.index[-1] and (recipe.index.day_of_week > 4).any()
assert list(return_widening.index) == list(returns.index[split : split + steps])
assert (return_widening.index[0] - train.index[-1]).days > 1

# The flat line.
flat = return_widening["forecast"]
assert (flat.iloc[2:] - train.mean()).abs().max() < 0.005 and 0.02 < flat.iloc[-1] < 0.05
assert return_widening["lower_95"].max() < -2 and return_widening["upper_95"].min() > 2

# Where the width matters.
assert 1 < ratios["returns"][21] < 1.01
assert 3.8 < ratios["prices"][21] < np.sqrt(21)
assert ratios["sunspots"][21] > 2 and spot_bands[1]["lower_95"].min() < 0
