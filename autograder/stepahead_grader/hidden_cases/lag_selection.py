from collections.abc import Iterator

import numpy as np

from stepahead.checking.exercise import Case
from stepahead.exercises.lag_selection.select_lag import is_clear
from stepahead.simulate import simulate_ar


def select_lag(rng: np.random.Generator) -> Iterator[Case]:
    # Two orders drawn afresh, so that no list of remembered choices passes.
    for _ in range(2):
        coefficients = np.r_[0.3, np.zeros(rng.integers(0, 10)), -0.5]
        while not is_clear(train := simulate_ar(coefficients, 300, seed=rng), 12):
            pass
        yield Case("a series with a long memory", {"train": train, "max_lag": 12})
