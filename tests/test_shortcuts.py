"""The sandbox's shortcut through statsmodels changes no number."""

import numpy as np
import pandas as pd
import pytest
from statsmodels.tsa.ar_model import AutoReg
from statsmodels.tsa.deterministic import DeterministicProcess

from stepahead import simulate_ar
from stepahead_grader.sandbox.shortcuts import skip_search_for_second_constant


@pytest.fixture
def with_and_without(monkeypatch):
    search = DeterministicProcess._remove_zeros_ones
    monkeypatch.setattr(DeterministicProcess, "_remove_zeros_ones", search)  # put back afterwards

    def both(work):
        DeterministicProcess._remove_zeros_ones = search
        plain = work()
        skip_search_for_second_constant()
        assert DeterministicProcess._remove_zeros_ones is not search
        return plain, work()

    return both


@pytest.mark.parametrize("seasonal", [False, True])
@pytest.mark.parametrize("trend", ["n", "c", "t", "ct"])
def test_every_kind_of_fit_is_the_same_to_the_bit(trend, seasonal, with_and_without):
    values = simulate_ar([0.5, -0.3], 80, mean=2, seed=1).to_numpy()

    def fitted():
        fit = AutoReg(values, 2, trend, seasonal, period=5).fit()
        return [*fit.model.exog_names, *fit.params, fit.bic, *fit.forecast(7)]

    plain, short = with_and_without(fitted)
    assert plain == short


@pytest.mark.parametrize("seed", range(30))
def test_the_same_columns_are_kept(seed, with_and_without):
    rng = np.random.default_rng(seed)
    kinds = np.array([[0, 0, 0], [1, 1, 1], [0, 1, 2], [np.nan, 0, 0]])
    terms = pd.DataFrame(rng.choice(kinds, rng.integers(1, 4)).T).head(rng.integers(4))
    process = DeterministicProcess(terms.index)
    pd.testing.assert_frame_equal(*with_and_without(lambda: process._remove_zeros_ones(terms)))
