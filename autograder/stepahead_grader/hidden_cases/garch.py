from collections.abc import Iterator

import numpy as np

from stepahead.checking.exercise import Case
from stepahead.exercises.garch.aligned_forecasts import drawn as train_and_test
from stepahead.exercises.garch.garch_variances import drawn as shocks_and_model
from stepahead.exercises.garch.qlike import drawn as rivals
from stepahead.exercises.garch.student_t_band import drawn as means_and_variances
from stepahead.exercises.garch.volatility_ahead import drawn as origin_and_model


def garch_variances(rng: np.random.Generator) -> Iterator[Case]:
    args = shocks_and_model(rng, int(rng.integers(40, 80)), unit=100)
    yield Case("basis points, where only falls count", {**args, "alpha": 0.0}, cuts=1)


def qlike(rng: np.random.Generator) -> Iterator[Case]:
    late = {"week": 5, "constant": 0, "fortnight": 10, "garch": 1}
    yield Case("four rivals in basis points", rivals(rng, int(rng.integers(40, 80)), late, 100))


def student_t_band(rng: np.random.Generator) -> Iterator[Case]:
    args = means_and_variances(rng, int(rng.integers(30, 60)), 25, 0.9, unit=100)
    yield Case("mild tails and falling means", {**args, "mean": -args["mean"]})


def volatility_ahead(rng: np.random.Generator) -> Iterator[Case]:
    steps = int(rng.integers(200, 260))
    yield Case("a year in basis points", origin_and_model(rng, 4, steps, unit=100))


def aligned_forecasts(rng: np.random.Generator) -> Iterator[Case]:
    args = train_and_test(rng, 2, int(rng.integers(900, 1100)), 25, unit=0.01)
    yield Case("another order and length", args, cuts=1)
