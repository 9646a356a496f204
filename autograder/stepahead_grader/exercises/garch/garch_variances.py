"""garch_variances(shocks, first, omega, alpha, gamma, beta): the GJR recursion."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from arch.univariate import GARCH

from stepahead.checking.exercise import Case, Exercise, Probe
from stepahead.guard import reference
from stepahead.simulate import simulate_garch

Arguments = tuple[pd.Series, float, float, float, float, float]


def drawn(rng: np.random.Generator, n: int, unit: float = 1.0, symmetric: bool = False) -> dict:
    """Arguments in round numbers, whose shocks open with a fall and a rise."""
    omega, alpha, gamma, beta = rng.uniform([0.1, 0.04, 0.1, 0.6], [0.3, 0.09, 0.2, 0.8]).round(2)
    shocks = simulate_garch(n, seed=rng)["shock"].round(1)
    shocks.iloc[:2] = rng.uniform([-3, 1.5], [-2, 2.5]).round(1)
    return {
        "shocks": unit * shocks,
        "first": unit**2 * round(rng.uniform(2, 3), 1),
        "omega": unit**2 * float(omega),
        "alpha": float(alpha),
        "gamma": 0.0 if symmetric else float(gamma),
        "beta": float(beta),
    }


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("six days", drawn(rng, 6))
    yield Case("a year in decimals", drawn(rng, 250, unit=0.01), cuts=3)
    yield Case("a symmetric model", drawn(rng, 30, symmetric=True), cuts=2)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    args = drawn(rng, int(rng.integers(40, 80)), unit=100)
    yield Case("basis points, where only falls count", {**args, "alpha": 0.0}, cuts=1)


@reference
def oracle(
    shocks: pd.Series, first: float, omega: float, alpha: float, gamma: float, beta: float
) -> pd.Series:
    # arch starts from a "backcast" for the day before; this one makes the first day `first`.
    backcast = (first - omega) / (alpha + gamma / 2 + beta)
    unbounded = np.tile([-np.inf, np.inf], (len(shocks), 1))
    variances, params = np.empty(len(shocks)), np.array([omega, alpha, gamma, beta])
    GARCH(1, 1, 1).compute_variance(params, np.array(shocks), variances, backcast, unbounded)
    return pd.Series(variances, shocks.index)


def volatility_returned(*args: *Arguments) -> pd.Series:
    """These are standard deviations. The task asks for their squares, the variances."""
    return oracle(*args) ** 0.5


def gamma_left_out(*args: *Arguments) -> pd.Series:
    """A fall counts no more than a rise: this is the plain GARCH, without gamma."""
    shocks, first, omega, alpha, _, beta = args
    return oracle(shocks, first, omega, alpha, 0.0, beta)


def gamma_on_rises(*args: *Arguments) -> pd.Series:
    """The extra weight gamma goes to positive shocks. It belongs to the negative ones."""
    shocks, *rest = args
    return oracle(-shocks, *rest)


def gamma_every_day(*args: *Arguments) -> pd.Series:
    """Every shock gets the extra weight gamma, whatever its sign."""
    shocks, *rest = args
    return oracle(-shocks.abs(), *rest)


def gamma_replaces_alpha(*args: *Arguments) -> pd.Series:
    """After a fall the weight is gamma alone. Gamma comes on top of alpha."""
    shocks, first, omega, alpha, gamma, beta = args
    return oracle(shocks, first, omega, alpha, gamma - alpha, beta)


def alpha_and_beta_swapped(*args: *Arguments) -> pd.Series:
    """Beta weighs the squared shock and alpha the variance. It is the other way round."""
    shocks, first, omega, alpha, gamma, beta = args
    return oracle(shocks, first, omega, beta, gamma, alpha)


def starts_at_long_run_variance(*args: *Arguments) -> pd.Series:
    """The recursion starts at the long-run variance. Here the first day's variance is given."""
    shocks, _, omega, alpha, gamma, beta = args
    return oracle(shocks, omega / (1 - alpha - gamma / 2 - beta), omega, alpha, gamma, beta)


def one_value_too_many(*args: *Arguments) -> np.ndarray:
    """The last value is for the day after the shocks end, which the task does not ask for."""
    shocks, *rest = args
    return oracle(pd.Series([*shocks, 0.0]), *rest).to_numpy()


def updates_before_recording(*args: *Arguments) -> np.ndarray:
    """Each day holds the next day's variance: its own shock went in before it was recorded."""
    return one_value_too_many(*args)[1:]


def uses_todays_shock(*args: *Arguments) -> pd.Series:
    """A day's variance is built from that day's shock. Only the day before's is known."""
    shocks, *rest = args
    return oracle(shocks.shift(-1, fill_value=0.0), *rest)


def starts_at_sample_variance(*args: *Arguments) -> pd.Series:
    """The recursion starts at the variance of all the shocks, which the first day cannot know."""
    shocks, _, *parameters = args
    return oracle(shocks, shocks.var(), *parameters)


EXERCISE = Exercise(
    name="garch_variances",
    section="The GARCH recursion",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    probe=Probe("past", vary=["shocks"]),
    mistakes=[
        volatility_returned,
        gamma_left_out,
        gamma_on_rises,
        gamma_every_day,
        gamma_replaces_alpha,
        alpha_and_beta_swapped,
        starts_at_long_run_variance,
        one_value_too_many,
    ],
    leaks=[updates_before_recording, uses_todays_shock, starts_at_sample_variance],
    hints=[
        "Carry one number from day to day, the variance. It starts as first.",
        "The weight on a squared shock has two possible values. The sign of that same shock "
        "decides between them.",
        "Record a day's variance before you look at its shock. The last shock is never needed.",
    ],
)
