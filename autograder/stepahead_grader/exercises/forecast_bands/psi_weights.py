"""psi_weights(phi, steps): how much of a shock is left on each later day."""

from collections.abc import Iterator

import numpy as np
from statsmodels.tsa.arima_process import arma2ma

from stepahead.checking.exercise import Case, Exercise
from stepahead.guard import reference
from stepahead_grader.exercises.autoregression import strong_coefficients


def cases(rng: np.random.Generator) -> Iterator[Case]:
    for label, lags, steps in [
        ("an AR(3)", 3, 6),
        ("a month of an AR(1)", 1, 21),
        ("fewer steps than lags", 5, 3),
        ("a single step", 2, 1),
    ]:
        phi = strong_coefficients(rng, lags).round(2)
        yield Case(label, {"phi": phi, "steps": steps})


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    phi = rng.uniform(-0.3, 0.3, 9)
    yield Case("nine lags", {"phi": phi, "steps": int(rng.integers(25, 40))})


@reference
def oracle(phi: np.ndarray, steps: int) -> np.ndarray:
    return arma2ma(np.r_[1, -phi], [1], lags=steps)


def first_weight_missing(phi: np.ndarray, steps: int) -> np.ndarray:
    """The weights start at psi_1. They should start with the shock's own day."""
    return oracle(phi, steps + 1)[1:]


def one_weight_too_many(phi: np.ndarray, steps: int) -> np.ndarray:
    """There is one weight more than steps. psi_0 counts as one of them."""
    return oracle(phi, steps + 1)


def weights_of_an_ar1(phi: np.ndarray, steps: int) -> np.ndarray:
    """The weights are powers of the first coefficient, which holds only with one lag."""
    return oracle(phi[:1], steps)


def two_lags_only(phi: np.ndarray, steps: int) -> np.ndarray:
    """Only the first two coefficients are used, however many there are."""
    return oracle(phi[:2], steps)


def coefficients_for_weights(phi: np.ndarray, steps: int) -> np.ndarray:
    """These are the AR coefficients. A shock also echoes through the days in between."""
    return np.r_[1, phi, np.zeros(steps)][:steps]


def reversed_coefficients(phi: np.ndarray, steps: int) -> np.ndarray:
    """The first lag's coefficient meets the oldest weight. It belongs to the newest."""
    return oracle(phi[::-1], steps)


def polynomial_sign(phi: np.ndarray, steps: int) -> np.ndarray:
    """The coefficients have the wrong sign. arma2ma takes 1, -phi_1, -phi_2, ..."""
    return oracle(-phi, steps)


EXERCISE = Exercise(
    name="psi_weights",
    section="Bands that widen",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    mistakes=[
        first_weight_missing,
        one_weight_too_many,
        weights_of_an_ar1,
        two_lags_only,
        coefficients_for_weights,
        reversed_coefficients,
        polynomial_sign,
    ],
    hints=[
        "Picture a series with no intercept that has always been 0, and gets one shock of size 1.",
        "From then on, each weight comes from the weights before it, as a forecast comes from "
        "its lags.",
        "The first few weights reach back before the shock. What were the values there?",
    ],
)
