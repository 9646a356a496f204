from collections.abc import Iterator

import numpy as np

from stepahead.checking.exercise import Case
from stepahead.exercises.baselines.clark_west import contest as nested_contest
from stepahead.exercises.baselines.diebold_mariano import contest
from stepahead.exercises.baselines.net_returns import trades
from stepahead.exercises.baselines.out_of_sample_r2 import shifted_mean
from stepahead.exercises.baselines.tuned_ridge_forecasts import steady


def out_of_sample_r2(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("a test longer than train", shifted_mean(rng, 15, 90, slope=0.7, unit=100))


def diebold_mariano(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("a long horizon", contest(rng, 300, horizon=21, sign=-1, late=4, unit=0.01))


def clark_west(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("many lags in small units", nested_contest(rng, 300, lags=10, sign=1, unit=0.01))


def net_returns(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("a year at another cost", trades(rng, 250, cost_bp=rng.uniform(20, 40)), cuts=2)


def tuned_ridge_forecasts(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("more lags in small units", steady(rng, 10, [2000.0, 25.0, 0.5], 0.01), cuts=0)
