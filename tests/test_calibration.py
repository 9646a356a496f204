"""Published coverage-test figures, and the coverage of the bands that lesson 10 teaches."""

import ast

import numpy as np
import pandas as pd
import pytest

from course import lesson
from stepahead.simulate import simulate_ar, simulate_garch
from stepahead_grader.exercises.calibration import christoffersen_test, kupiec_test

LEVEL, RUNS, DAYS = 0.95, 20, 1500


def test_mathworks_varbacktest_figures():
    rng = np.random.default_rng(0)
    misses = christoffersen_test.misses_in_runs(rng, 1043, [2] * 4 + [1] * 49)
    assert misses.sum() == 57
    assert pd.crosstab(misses.shift(), misses).to_numpy().tolist() == [[932, 53], [53, 4]]
    rate, _ = kupiec_test.oracle(-2.0 * misses, pd.Series(1.0, misses.index), LEVEL)
    found = christoffersen_test.oracle(misses, LEVEL)
    figures = [rate, found["independence"], found["joint"]]
    assert figures == pytest.approx([0.46147, 0.25866, 0.72013], abs=5e-6)


@pytest.fixture(scope="module")
def taught():
    """The lesson's own functions, without running the rest of it."""
    code = "\n".join(c.source for c in lesson("10_calibration").cells if c.cell_type == "code")
    kinds, names = ast.Import | ast.ImportFrom | ast.FunctionDef, {}
    kept = [statement for statement in ast.parse(code).body if isinstance(statement, kinds)]
    exec(compile(ast.Module(kept, []), "10_calibration", "exec"), names)
    return names


def independent(rng):
    return simulate_ar([0.0], 2 * DAYS, mean=0.5, sigma=2, seed=rng)


def gjr(rng, nu=None):
    truth = simulate_garch(2 * DAYS, alpha=0.03, gamma=0.12, beta=0.88, nu=nu, seed=rng)
    return 0.05 + truth["shock"]


def heavy_tailed_gjr(rng):
    return gjr(rng, nu=5)


def constant(taught, train, test):
    return taught["flat_band"](train, test, LEVEL)


def conformal(taught, train, test):
    return taught["conformal_band"](train, test, LEVEL, step=0)


def adaptive(taught, train, test):
    return taught["conformal_band"](train, test, LEVEL, step=0.01)


def normal(taught, train, test):
    return taught["normal_band"](*taught["fit_gjr"](train, test)[:2], LEVEL)


def bootstrap(taught, train, test):
    return taught["resampled_band"](*taught["fit_gjr"](train, test), LEVEL)


def scaled_adaptive(taught, train, test):
    return taught["scaled_conformal_band"](*taught["fit_gjr"](train, test), test, LEVEL, 0.005)


@pytest.mark.parametrize(
    ("band", "truth"),
    [
        (constant, independent),
        (conformal, independent),
        (adaptive, heavy_tailed_gjr),
        (normal, gjr),
        (bootstrap, heavy_tailed_gjr),
        (scaled_adaptive, heavy_tailed_gjr),
    ],
)
def test_a_95_percent_band_covers_95_percent_when_its_model_is_true(taught, band, truth):
    rng, covered = np.random.default_rng(10), []
    for _ in range(RUNS):
        series = truth(rng)
        train, test = series.iloc[:DAYS], series.iloc[DAYS:]
        bounds = band(taught, train, test)
        covered.append(test.between(bounds["lower"], bounds["upper"]).mean())
    # Counting error and fitting error give the mean a standard error of about 0.002.
    assert np.mean(covered) == pytest.approx(LEVEL, abs=0.005)
