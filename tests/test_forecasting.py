"""The fast AR tools against statsmodels and published figures."""

import numpy as np
import pandas as pd
import pytest
from arch.data import sp500
from statsmodels.datasets import sunspots
from statsmodels.tsa.ar_model import AutoReg, ar_select_order

from stepahead import StepAheadError, forecasting, lag_table, load_prices, one_step_forecasts
from stepahead.simulate import simulate_ar, simulate_garch

PRICES = load_prices()
SUNSPOTS = sunspots.load_pandas().data["SUNACTIVITY"]


def daily_refits(train, test, lags, window=None):
    values, n = np.r_[train, test], len(train)
    return [
        AutoReg(values[t - window if window else 0 : t], lags).fit().forecast(1)[0]
        for t in range(n, len(values))
    ]


def test_bundled_prices_equal_the_sample_in_arch():
    theirs = sp500.load()["Adj Close"]
    assert len(PRICES) == 8313
    assert len(theirs) == 5031
    np.testing.assert_allclose(PRICES[theirs.index], theirs, atol=0.006)


def test_sunspots_ar9_matches_stata():
    fit = AutoReg(SUNSPOTS, 9).fit()
    np.testing.assert_allclose(fit.params[:3], [6.743054, 1.164942, -0.405357], atol=1e-6)
    log_likelihood = -(lag_table(SUNSPOTS, 9).loc[9, "aic"] - 2 * 11) / 2
    assert log_likelihood == pytest.approx(-1235.559128, abs=1e-5)
    assert lag_table(SUNSPOTS, 30)["bic"].idxmin() == 9


@pytest.mark.parametrize("seed", range(8))
def test_lag_table_equals_autoreg_in_any_units(seed):
    rng = np.random.default_rng(seed)
    unit, max_lag = 10.0 ** rng.integers(-3, 4), int(rng.integers(1, 9))
    series = simulate_ar([0.5, -0.3], 150, mean=40 * unit, sigma=unit, seed=rng)
    table = lag_table(series, max_lag)
    assert list(table.index) == list(range(1, max_lag + 1))
    for lag, row in table.iterrows():
        fit = AutoReg(series.to_numpy(), lag, hold_back=max_lag).fit()
        np.testing.assert_allclose(row, [fit.aic, fit.bic], rtol=1e-9)


@pytest.mark.parametrize("series", [PRICES[:3000], PRICES.pct_change()[1:3000]])
def test_lag_table_chooses_as_ar_select_order_does(series):
    scores = ar_select_order(series.to_numpy(), 20).bic
    theirs = len(min((lags for lags in scores if lags), key=scores.get))
    assert lag_table(series, 20)["bic"].idxmin() == theirs


@pytest.mark.parametrize(
    "series", [PRICES, 100 * PRICES.pct_change()[1:]], ids=["prices", "returns"]
)
@pytest.mark.parametrize("window", [None, 20, 300])
def test_refits_equal_daily_autoreg(series, window):
    train, test = series["2012":"2020-01"], series["2020-02":"2020-07"]
    ours = one_step_forecasts(train, test, 3, refit=window or "expanding")
    assert ours.index.equals(test.index)
    np.testing.assert_allclose(ours, daily_refits(train, test, 3, window), rtol=0, atol=1e-8)


@pytest.mark.parametrize("seed", range(10))
def test_refits_hold_across_block_edges(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    monkeypatch.setattr(forecasting, "CELLS_AT_ONCE", int(rng.integers(30, 900)))
    monkeypatch.setattr(forecasting, "DAYS_A_BLOCK", int(rng.integers(1, 20)))
    lags, window = int(rng.integers(1, 5)), [None, int(rng.integers(15, 50))][seed % 2]
    series = simulate_ar([0.7], 50 + int(rng.integers(1, 45)), mean=100, seed=rng)
    ours = one_step_forecasts(series[:50], series[50:], lags, refit=window or "expanding")
    np.testing.assert_allclose(
        ours, daily_refits(series[:50], series[50:], lags, window), rtol=1e-10
    )


def test_frozen_fit_equals_apply():
    train, test = PRICES[:6000], PRICES[6000:]
    theirs = AutoReg(train.to_numpy(), 5).fit().apply(PRICES.to_numpy()).fittedvalues
    np.testing.assert_allclose(one_step_forecasts(train, test, 5), theirs[-len(test) :], atol=1e-8)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: lag_table(PRICES.pct_change(), 3), "missing"),
        (lambda: lag_table(PRICES[:10], 5), "need 12 values"),
        (lambda: lag_table(PRICES, 0), "whole number"),
        (lambda: lag_table(PRICES[::-1], 2), "oldest first"),
        (lambda: lag_table(pd.Series(np.ones(50)), 2), "constant"),
        (lambda: one_step_forecasts(PRICES[:99], PRICES[98:], 2), "start after"),
        (lambda: one_step_forecasts(PRICES[:99], PRICES[99:], 2, refit="daily"), "refit must"),
        (lambda: one_step_forecasts(PRICES[:99], PRICES[99:], 2, refit=100), "only 99"),
        (lambda: one_step_forecasts(np.ones(50), np.ones(5), 2, refit=20), "stands still"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(StepAheadError, match=cause):
        call()


def test_simulated_garch_shocks_have_their_stated_variance():
    days = simulate_garch(40_000, gamma=0.1, alpha=0.04, nu=8, seed=1)
    assert (days["shock"] ** 2 / days["variance"]).mean() == pytest.approx(1, abs=0.03)


@pytest.mark.parametrize("options", [{"beta": 0.9}, {"beta": 0.95}, {"gamma": 0.1}, {"nu": 2}])
def test_a_garch_with_no_variance_is_refused(options):
    with pytest.raises(StepAheadError, match="variance"):
        simulate_garch(10, **options)
