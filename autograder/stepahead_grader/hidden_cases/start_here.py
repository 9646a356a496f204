from collections.abc import Iterator

import numpy as np

from stepahead.checking.exercise import Case
from stepahead.exercises.autoregression import price_like


def naive_forecast(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("a year of a penny share", {"prices": price_like(rng, 250) / 1e4}, cuts=2)
