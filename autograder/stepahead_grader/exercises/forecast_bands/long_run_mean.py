"""long_run_mean(params): the value at which an AR forecast settles, if there is one."""

from collections.abc import Iterator

import numpy as np
from statsmodels.tsa.arima_process import ArmaProcess

from stepahead.checking.exercise import Case, Exercise
from stepahead.guard import reference
from stepahead_grader.exercises.autoregression import STRONG

DAYS_TO_SETTLE = 5000


def cases(rng: np.random.Generator) -> Iterator[Case]:
    for label, phi in [
        ("an AR(3)", STRONG[3]),
        ("coefficients like those of returns", [-0.06, -0.05]),
        ("a slow AR(1)", [0.98]),
        ("a first coefficient above 1", [1.3, -0.6]),
        ("coefficients that add up to less than -1", [-1.2, -0.3]),
        ("coefficients that add up to exactly 1", [0.75, 0.25]),
        ("coefficients that add up to more than 1", [0.9, 0.12]),
    ]:
        yield Case(label, {"params": np.array([round(rng.uniform(1.5, 3), 2), *phi])})


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    params = np.r_[rng.uniform(-90, -30), rng.uniform(-0.1, 0.1, 9)]
    yield Case("nine lags and a negative intercept", {"params": params})


@reference
def oracle(params: np.ndarray) -> float:
    process = ArmaProcess.from_coeffs(params[1:])
    if params[1:].sum() >= 1:
        return np.nan
    # Each day's intercept echoes through later days as a shock does.
    return params[0] * process.impulse_response(DAYS_TO_SETTLE).sum()


def _formula(intercept: float, total: float, params: np.ndarray) -> float:
    """The formula with a wrong piece, and with the right answer where there is no mean."""
    return intercept / (1 - total) if params[1:].sum() < 1 else np.nan


def intercept_for_mean(params: np.ndarray) -> float:
    """This is the intercept. The lags add their own share of the mean on top of it."""
    return _formula(params[0], 0, params)


def first_lag_only(params: np.ndarray) -> float:
    """Only the first coefficient counts here. Once the forecast settles, every lag is the mean."""
    return _formula(params[0], params[1], params)


def intercept_in_the_sum(params: np.ndarray) -> float:
    """The intercept is added up with the lags' coefficients."""
    return _formula(params[0], params.sum(), params)


def sign_of_the_sum(params: np.ndarray) -> float:
    """The coefficients enter with the wrong sign. They change sides when you solve for the mean."""
    return _formula(params[0], -params[1:].sum(), params)


def mean_where_there_is_none(params: np.ndarray) -> float:
    """The formula is used even when the coefficients add up to 1 or more, and nothing settles."""
    return params[0] / (1 - params[1:].sum())


def size_of_the_sum(params: np.ndarray) -> float:
    """A large negative sum is refused too. Such a forecast swings, but it can still settle."""
    return np.nan if params[1:].sum() <= -1 else oracle(params)


def sum_of_exactly_one(params: np.ndarray) -> float:
    """Coefficients that add up to exactly 1 lead to a division by zero. They have no mean."""
    return np.inf if params[1:].sum() == 1 else oracle(params)


EXERCISE = Exercise(
    name="long_run_mean",
    section="The pull to the mean",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    mistakes=[
        intercept_for_mean,
        first_lag_only,
        intercept_in_the_sum,
        sign_of_the_sum,
        mean_where_there_is_none,
        size_of_the_sum,
        sum_of_exactly_one,
    ],
    hints=[
        "Once the forecast has settled, today's value and every lag are the same number.",
        "Put that number into both sides of the AR equation and solve. Look at the divisor before "
        "you divide by it.",
    ],
)
