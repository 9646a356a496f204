from collections.abc import Iterator

import numpy as np

from stepahead.checking.exercise import Case
from stepahead.exercises.autoregression import strong_ar, train_and_test
from stepahead.exercises.walk_forward.one_step import labelled


def walk_forward(rng: np.random.Generator) -> Iterator[Case]:
    split = train_and_test(strong_ar(rng, 4, int(rng.integers(90, 140))), 11)
    yield Case("another order and length", {**split, "lags": 4}, cuts=1)


def one_step(rng: np.random.Generator) -> Iterator[Case]:
    history = strong_ar(rng, 2, int(rng.integers(20, 40)), unit=100)
    phi = rng.uniform(-0.5, 0.5, 12).tolist()
    yield Case("twelve lags in large units", labelled(history, rng.uniform(-90, -30), phi))


def expanding_forecasts(rng: np.random.Generator) -> Iterator[Case]:
    split = train_and_test(strong_ar(rng, 4, int(rng.integers(60, 90)), unit=100), 5)
    yield Case("two refits of another order", {**split, "lags": 4, "every": 2}, cuts=0)


def rolling_forecasts(rng: np.random.Generator) -> Iterator[Case]:
    window = int(rng.integers(40, 60))
    split = train_and_test(strong_ar(rng, 4, window + 3, unit=0.01), 3)
    yield Case("a window as long as train", {**split, "lags": 4, "window": window}, cuts=0)
