from collections.abc import Iterator

import numpy as np

from stepahead.checking.exercise import Case
from stepahead.exercises.autoregression import strong_ar


def forecast_bands(rng: np.random.Generator) -> Iterator[Case]:
    train = strong_ar(rng, 5, int(rng.integers(500, 700)), unit=100)
    yield Case("fewer steps than lags", {"train": train, "lags": 5, "steps": 3, "level": 0.9})
