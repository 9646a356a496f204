from collections.abc import Iterator

import numpy as np

from stepahead.checking.exercise import Case
from stepahead.exercises.autoregression import strong_ar, train_and_test
from stepahead.exercises.dynamic_predict.static_predictions import between


def static_predictions(rng: np.random.Generator) -> Iterator[Case]:
    series = strong_ar(rng, 4, int(rng.integers(90, 140)), unit=100)
    yield Case("another order in large units", between(series, 4, 15, 1), cuts=2)


def dynamic_predictions(rng: np.random.Generator) -> Iterator[Case]:
    split = train_and_test(strong_ar(rng, 4, int(rng.integers(90, 140)), unit=100), 20)
    yield Case("only two days left", {**split, "lags": 4, "seen": 18}, cuts=2)


def compare_rmse(rng: np.random.Generator) -> Iterator[Case]:
    split = train_and_test(strong_ar(rng, 4, int(rng.integers(150, 200)), unit=100), 90)
    yield Case("another order in large units", {**split, "lags": 4})


def rmse_by_horizon(rng: np.random.Generator) -> Iterator[Case]:
    split = train_and_test(strong_ar(rng, 4, int(rng.integers(90, 140)), unit=100), 15)
    yield Case("fewer steps than lags", {**split, "lags": 4, "steps": 2})
