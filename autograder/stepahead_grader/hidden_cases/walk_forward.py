from collections.abc import Iterator

import numpy as np

from stepahead.checking.exercise import Case
from stepahead.exercises.autoregression import strong_ar, train_and_test


def walk_forward(rng: np.random.Generator) -> Iterator[Case]:
    split = train_and_test(strong_ar(rng, 4, int(rng.integers(90, 140))), 11)
    yield Case("another order and length", {**split, "lags": 4}, cuts=1)
