from collections.abc import Iterator

import numpy as np

from stepahead.checking.exercise import Case
from stepahead.exercises.autoregression import strong_ar, train_and_test
from stepahead.exercises.capstone.my_forecaster import fair_case
from stepahead.exercises.capstone.scorecard import bands_case


def baseline_forecaster(rng: np.random.Generator) -> Iterator[Case]:
    split = train_and_test(strong_ar(rng, 1, int(rng.integers(800, 900)), unit=100), 5)
    yield Case("a 99% band in large units", {**split, "level": 0.99}, cuts=1)


def scorecard(rng: np.random.Generator) -> Iterator[Case]:
    yield bands_case(rng, "another length in small units", int(rng.integers(300, 400)), 0.9, 0.01)


def my_forecaster(rng: np.random.Generator) -> Iterator[Case]:
    yield fair_case(rng, "a third market at level 0.9", 0.9, 2.0, cuts=2)
