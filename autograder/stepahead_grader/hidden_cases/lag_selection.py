from collections.abc import Iterator

import numpy as np

from stepahead.checking.exercise import Case
from stepahead.exercises.autoregression import price_like, strong_ar
from stepahead.exercises.lag_selection.bic import fitted_case
from stepahead.exercises.lag_selection.select_lag import is_clear
from stepahead.simulate import simulate_ar


def lag_matrix(rng: np.random.Generator) -> Iterator[Case]:
    lags = int(rng.integers(5, 12))
    yield Case(
        "many lags of a price", {"series": price_like(rng, 90), "lags": lags, "hold_back": 20}
    )


def fit_ar_by_least_squares(rng: np.random.Generator) -> Iterator[Case]:
    lags = [2, 3, int(rng.integers(6, 10)), 21]
    yield Case(
        "distant lags, in small units", {"series": strong_ar(rng, 3, 400, 0.01), "lags": lags}
    )


def bic(rng: np.random.Generator) -> Iterator[Case]:
    yield fitted_case("many lags of a price", price_like(rng, 400), int(rng.integers(5, 12)), 30)


def select_lag(rng: np.random.Generator) -> Iterator[Case]:
    # Two orders drawn afresh, so that no list of remembered choices passes.
    for _ in range(2):
        coefficients = np.r_[0.3, np.zeros(rng.integers(0, 10)), -0.5]
        while not is_clear(train := simulate_ar(coefficients, 300, seed=rng), 12):
            pass
        yield Case("a series with a long memory", {"train": train, "max_lag": 12})
