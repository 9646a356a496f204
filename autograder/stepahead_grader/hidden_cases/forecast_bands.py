from collections.abc import Iterator

import numpy as np

from stepahead.checking.exercise import Case
from stepahead.exercises.autoregression import strong_ar
from stepahead.exercises.forecast_bands.constant_bands import ROWS, fitted


def forecast_bands(rng: np.random.Generator) -> Iterator[Case]:
    train = strong_ar(rng, 5, int(rng.integers(500, 700)), unit=100)
    yield Case("fewer steps than lags", {"train": train, "lags": 5, "steps": 3, "level": 0.9})


def recursive_forecast(rng: np.random.Generator) -> Iterator[Case]:
    params = np.r_[rng.uniform(-90, -30), rng.uniform(-0.3, 0.3, 9)]
    history = strong_ar(rng, 2, int(rng.integers(20, 40)), unit=100)
    yield Case("fewer steps than lags", {"params": params, "history": history, "steps": 2})


def long_run_mean(rng: np.random.Generator) -> Iterator[Case]:
    params = np.r_[rng.uniform(-90, -30), rng.uniform(-0.1, 0.1, 9)]
    yield Case("nine lags and a negative intercept", {"params": params})


def constant_bands(rng: np.random.Generator) -> Iterator[Case]:
    args = fitted(strong_ar(rng, 4, 2 * ROWS, unit=100), 4, int(rng.integers(30, 60)))
    yield Case("another level in large units", {**args, "level": rng.uniform(0.6, 0.75)})


def psi_weights(rng: np.random.Generator) -> Iterator[Case]:
    phi = rng.uniform(-0.3, 0.3, 9)
    yield Case("nine lags", {"phi": phi, "steps": int(rng.integers(25, 40))})
