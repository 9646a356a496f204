"""The sandbox's shortcut through statsmodels changes no number."""

import pandas as pd
import pytest
from statsmodels.tsa.ar_model import AutoReg
from statsmodels.tsa.deterministic import DeterministicProcess

from stepahead import simulate_ar
from stepahead_grader.sandbox.shortcuts import make_constant_columns_directly


@pytest.fixture
def with_and_without(monkeypatch):
    usual = DeterministicProcess.in_sample
    monkeypatch.setattr(DeterministicProcess, "in_sample", usual)  # put back afterwards

    def both(work):
        DeterministicProcess.in_sample = usual
        plain = work()
        make_constant_columns_directly()
        assert DeterministicProcess.in_sample is not usual
        return plain, work()

    return both


@pytest.mark.parametrize("dated", [False, True])
@pytest.mark.parametrize("seasonal", [False, True])
@pytest.mark.parametrize("trend", ["n", "c", "t", "ct"])
def test_every_kind_of_fit_is_the_same_to_the_bit(trend, seasonal, dated, with_and_without):
    series = simulate_ar([0.5, -0.3], 80, mean=2, seed=1)
    values = (
        series.set_axis(pd.period_range("2001", periods=80, freq="M"))
        if dated
        else series.to_numpy()
    )

    def fitted():
        fit = AutoReg(values, 2, trend, seasonal, period=5).fit()
        return [
            *fit.model.exog_names,
            *fit.params,
            fit.bic,
            *fit.forecast(7),
            *fit.apply(values[:40]).fittedvalues,
        ]

    plain, short = with_and_without(fitted)
    assert plain == short


@pytest.mark.parametrize("drop", [False, True])
@pytest.mark.parametrize(
    "index",
    [
        pd.RangeIndex(1),
        pd.RangeIndex(5, 12),
        pd.bdate_range("2001-01-01", periods=9, name="Date"),
        pd.period_range("2001-01", periods=4, freq="M"),
    ],
)
def test_the_column_has_the_same_labels_and_type(index, drop, with_and_without):
    def terms():
        process = DeterministicProcess(index, constant=True, drop=drop)
        return pd.concat([process.in_sample(), process.out_of_sample(3)])

    pd.testing.assert_frame_equal(*with_and_without(terms), check_exact=True)
