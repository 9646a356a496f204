"""The GARCH material against arch's published figures, and against optimiser noise."""

import numpy as np
import pandas as pd
import pytest
from arch import arch_model

from course import CATALOGUE, exercise_named, master
from stepahead import load_prices, simulate_garch
from stepahead_grader.exercises.garch.aligned_forecasts import TOLERANCE

PUBLISHED = {"mu": 0.0564, "omega": 0.0175, "alpha[1]": 0.1022, "beta[1]": 0.8852}


@pytest.fixture(scope="module")
def returns():
    """The bundled prices, on the days of the sample in arch's documentation."""
    return 100 * load_prices().loc["1999":"2018"].pct_change().dropna()


@pytest.fixture(scope="module")
def worked():
    """The master's answers, by name."""
    names = {}
    for cell in master("09_garch").cells:
        if cell.cell_type == "code" and not cell.metadata.nbgrader.grade:
            exec(cell.source, names)
    return names


def test_garch_has_the_published_parameters(returns):
    assert arch_model(returns).fit(disp="off").params.to_dict() == pytest.approx(
        PUBLISHED, abs=1e-4
    )


@pytest.mark.parametrize(("o", "published"), [(0, -6936.72), (1, -6822.88)], ids=["GARCH", "GJR"])
def test_arch_and_the_worked_answers_give_the_published_likelihood(returns, worked, o, published):
    fit = arch_model(returns, o=o).fit(disp="off")
    params = [fit.params.get(name, 0) for name in ("omega", "alpha[1]", "gamma[1]", "beta[1]")]
    first = fit.conditional_volatility.iloc[0] ** 2
    variances = worked["garch_variances"](fit.resid, first, *params)
    loss = worked["qlike"](fit.resid, variances.to_frame("model") ** 0.5)["model"]
    assert fit.loglikelihood == pytest.approx(published, abs=0.01)
    assert -len(returns) / 2 * (loss + np.log(2 * np.pi)) == pytest.approx(published, abs=0.01)


def test_the_oracle_for_later_horizons_agrees_with_arch(returns):
    fit = arch_model(returns).fix(list(PUBLISHED.values()))
    origin = fit.resid.iloc[-1], fit.conditional_volatility.iloc[-1] ** 2
    ahead = exercise_named("volatility_ahead").oracle(*origin, *fit.params.iloc[1:], 21)
    np.testing.assert_allclose(ahead["daily"] ** 2, fit.forecast(horizon=21).variance.iloc[-1])


@pytest.mark.parametrize("level", [0.95, 0.99])
def test_the_student_t_band_holds_its_level_when_the_model_is_true(worked, level):
    days = 50_000
    truth = simulate_garch(days, nu=5)
    band = worked["student_t_band"](0.0, truth["variance"], 5, level)
    held = truth["shock"].between(band["lower"], band["upper"]).mean()
    assert held == pytest.approx(level, abs=3 * (level * (1 - level) / days) ** 0.5)


@pytest.mark.parametrize(
    "seeds",
    [[1], pytest.param(range(2, 102), marks=pytest.mark.long)],
    ids=["quick", "100_seeds"],
)
def test_sound_fits_differ_by_far_less_than_the_tolerance(seeds):
    for seed in seeds:
        for trial in CATALOGUE.hidden("aligned_forecasts", seed):
            train, test, lags = trial.case.args.values()
            for scale in (1 / train.std(), 1000):
                model = arch_model(scale * pd.concat([train, test]), mean="AR", lags=lags)
                fit = model.fit(last_obs=len(train), disp="off")
                made = fit.forecast(start=len(train) - 1)
                got = np.c_[made.mean, made.variance**0.5][:-1] / scale
                apart = (trial.expected - got).abs().max() / trial.expected.abs().max()
                assert apart.max() < TOLERANCE / 5, f"seed {seed}, scale {scale}"
