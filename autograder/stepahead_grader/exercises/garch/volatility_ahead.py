"""volatility_ahead(shock, variance, omega, alpha, beta, steps): GARCH beyond tomorrow."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise, same
from stepahead.guard import reference

Arguments = tuple[float, float, float, float, float, int]


def drawn(rng: np.random.Generator, size: float, steps: int, unit: float = 1.0) -> dict:
    """Arguments for an origin whose shock is `size` standard deviations."""
    low, high = [2.0, 0.02, 0.08, 0.75], [3.0, 0.06, 0.14, 0.83]
    variance, omega, alpha, beta = rng.uniform(low, high).round(2).tolist()
    return {
        "shock": unit * round(size * variance**0.5, 1),
        "variance": unit**2 * variance,
        "omega": unit**2 * omega,
        "alpha": alpha,
        "beta": beta,
        "steps": steps,
    }


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("four days after a large fall", drawn(rng, -3, 4))
    yield Case("a quarter after a quiet day, in decimals", drawn(rng, 0.2, 63, unit=0.01))
    yield Case("one day", drawn(rng, 2, 1))
    yield Case("a persistence of 1", {**drawn(rng, 2, 10), "alpha": 0.125, "beta": 0.875})


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    steps = int(rng.integers(200, 260))
    yield Case("a year in basis points", drawn(rng, 4, steps, unit=100))


def _path(tomorrow: float, omega: float, persistence: float, steps: int) -> np.ndarray:
    """The daily variances as a geometric sum, which also holds at a persistence of 1."""
    powers = persistence ** np.arange(steps)
    return tomorrow * powers + omega * (powers.cumsum() - powers)


def _frame(variances: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame({"daily": variances, "total": variances.cumsum()}) ** 0.5


@reference
def oracle(
    shock: float, variance: float, omega: float, alpha: float, beta: float, steps: int
) -> pd.DataFrame:
    return _frame(_path(omega + alpha * shock**2 + beta * variance, omega, alpha + beta, steps))


def variance_for_volatility(*args: *Arguments) -> pd.DataFrame:
    """These are variances. A volatility is a standard deviation, in the units of the returns."""
    return oracle(*args) ** 2


def volatilities_added(*args: *Arguments) -> pd.DataFrame:
    """The total adds up standard deviations. It is the variances of the days that add."""
    right = oracle(*args)
    return right.assign(total=right["daily"].cumsum())


def square_root_of_time(*args: *Arguments) -> pd.DataFrame:
    """The total is tomorrow's volatility times the root of h, as if every day were tomorrow."""
    right = oracle(*args)
    return right.assign(total=right["daily"][0] * np.sqrt(right.index + 1))


def last_day_stands_for_all(*args: *Arguments) -> pd.DataFrame:
    """The total is day h's volatility times the root of h, but the earlier days have their own."""
    right = oracle(*args)
    return right.assign(total=right["daily"] * np.sqrt(right.index + 1))


def future_shocks_set_to_zero(*args: *Arguments) -> pd.DataFrame:
    """Alpha drops out after the first day. A future shock averages zero; its square does not."""
    shock, variance, omega, alpha, beta, steps = args
    return _frame(_path(omega + alpha * shock**2 + beta * variance, omega, beta, steps))


def last_shock_repeated(*args: *Arguments) -> pd.DataFrame:
    """The origin's shock is fed in again on every day. It enters only the first."""
    shock, variance, omega, alpha, beta, steps = args
    constant = omega + alpha * shock**2
    return _frame(_path(constant + beta * variance, constant, beta, steps))


def last_shock_ignored(*args: *Arguments) -> pd.DataFrame:
    """The origin's shock is treated as unknown. It has happened, so tomorrow can use it."""
    _, variance, omega, alpha, beta, steps = args
    return oracle(variance**0.5, variance, omega, alpha, beta, steps)


def starts_at_the_origin(*args: *Arguments) -> pd.DataFrame:
    """The first row is the origin's own volatility. It should be the next day's."""
    _, variance, omega, alpha, beta, steps = args
    return _frame(_path(variance, omega, alpha + beta, steps))


def skips_tomorrow(*args: *Arguments) -> pd.DataFrame:
    """The first row is for two days ahead: the variance took one step too many."""
    shock, variance, omega, alpha, beta, steps = args
    longer = oracle(shock, variance, omega, alpha, beta, steps + 1)
    return _frame(longer["daily"].to_numpy()[1:] ** 2)


EXERCISE = Exercise(
    name="volatility_ahead",
    section="Further ahead",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    parts={"daily": same("daily"), "total": same("total")},
    mistakes=[
        variance_for_volatility,
        volatilities_added,
        square_root_of_time,
        last_day_stands_for_all,
        future_shocks_set_to_zero,
        last_shock_repeated,
        last_shock_ignored,
        starts_at_the_origin,
        skips_tomorrow,
    ],
    hints=[
        "Work in variances throughout, and take square roots last.",
        "The first day is special, because the shock before it is known. For each later day, "
        "what do you expect the unknown squared shock to be?",
        "Shocks on different days are uncorrelated, so the variance of their sum is the sum of "
        "their variances.",
    ],
)
