"""price_band(last_price, changes, phi, theta, sigma, level): from log returns to a price band."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.stats import norm
from statsmodels.tsa.arima_process import arma2ma

from stepahead.checking.exercise import Case, Exercise, same
from stepahead.guard import reference


def outlook(rng: np.random.Generator, steps: int, phi: float, theta: float, level: float) -> dict:
    return {
        "last_price": round(rng.uniform(50, 5000), 2),
        "changes": (0.2 + rng.uniform(1, 2) * phi ** np.arange(steps)).round(3),
        "phi": phi,
        "theta": theta,
        "sigma": round(rng.uniform(1.5, 3), 2),
        "level": level,
    }


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("four days", outlook(rng, 4, phi=0.5, theta=0.3, level=0.95))
    yield Case("a month of reversals", outlook(rng, 21, phi=-0.4, theta=-0.2, level=0.8))


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    phi, theta = rng.uniform(0.1, 0.3), rng.uniform(-0.8, -0.6)
    yield Case("terms of opposite signs", outlook(rng, 10, phi, theta, level=0.99))


def _root_sum(weights: np.ndarray) -> np.ndarray:
    return np.sqrt(np.cumsum(weights**2))


def _daily_spread(phi: float, theta: float, sigma: float, steps: int) -> np.ndarray:
    """The standard deviation of the error in each day's own return."""
    return sigma * _root_sum(arma2ma([1, -phi], [1, theta], steps))


def _band(last_price: float, changes: np.ndarray, spread: np.ndarray, level: float) -> pd.DataFrame:
    """Prices, given the standard deviation of each day's total log return."""
    total, half = np.cumsum(changes), norm.ppf(0.5 + level / 2) * spread
    logs = pd.DataFrame({"forecast": total, "lower": total - half, "upper": total + half})
    return last_price * np.exp(logs / 100)


@reference
def oracle(
    last_price: float, changes: np.ndarray, phi: float, theta: float, sigma: float, level: float
) -> pd.DataFrame:
    # The log price is itself an ARMA, whose AR polynomial has a unit root.
    weights = arma2ma(np.convolve([1, -phi], [1, -1]), [1, theta], len(changes))
    return _band(last_price, changes, sigma * _root_sum(weights), level)


def bounds_added_up(
    last_price: float, changes: np.ndarray, phi: float, theta: float, sigma: float, level: float
) -> pd.DataFrame:
    """The differencing is undone on the daily bounds. That is the path on which every day is
    extreme in the same direction, so the band is far too wide."""
    daily = _daily_spread(phi, theta, sigma, len(changes))
    return _band(last_price, changes, np.cumsum(daily), level)


def daily_variances_added(
    last_price: float, changes: np.ndarray, phi: float, theta: float, sigma: float, level: float
) -> pd.DataFrame:
    """The variances of the daily errors are added as if independent. The days share shocks."""
    daily = _daily_spread(phi, theta, sigma, len(changes))
    return _band(last_price, changes, _root_sum(daily), level)


def band_of_one_return(
    last_price: float, changes: np.ndarray, phi: float, theta: float, sigma: float, level: float
) -> pd.DataFrame:
    """The width is that of one day's return. A price keeps a shock's effect on every return."""
    return _band(last_price, changes, _daily_spread(phi, theta, sigma, len(changes)), level)


def random_walk_width(
    last_price: float, changes: np.ndarray, phi: float, theta: float, sigma: float, level: float
) -> pd.DataFrame:
    """The width grows with the root of the horizon, which is right only if phi + theta is 0."""
    return oracle(last_price, changes, 0.0, 0.0, sigma, level)


def theta_sign_reversed(
    last_price: float, changes: np.ndarray, phi: float, theta: float, sigma: float, level: float
) -> pd.DataFrame:
    """The MA term has the wrong sign. Some books subtract it; here and in statsmodels it adds."""
    return oracle(last_price, changes, phi, -theta, sigma, level)


def theta_left_out(
    last_price: float, changes: np.ndarray, phi: float, theta: float, sigma: float, level: float
) -> pd.DataFrame:
    """The psi weights are those of an AR(1). The MA term changes every one after the first."""
    return oracle(last_price, changes, phi, 0.0, sigma, level)


def one_tail_only(
    last_price: float, changes: np.ndarray, phi: float, theta: float, sigma: float, level: float
) -> pd.DataFrame:
    """The band is too narrow: each side gets the whole miss rate, where it should get half."""
    return oracle(last_price, changes, phi, theta, sigma, 2 * level - 1)


def logs_as_simple_returns(
    last_price: float, changes: np.ndarray, phi: float, theta: float, sigma: float, level: float
) -> pd.DataFrame:
    """The total log return is applied as a simple return. The logarithm is never undone."""
    return last_price * (1 + np.log(oracle(1.0, changes, phi, theta, sigma, level)))


def percent_not_undone(
    last_price: float, changes: np.ndarray, phi: float, theta: float, sigma: float, level: float
) -> pd.DataFrame:
    """The log returns go into the exponential in percent, so 1% multiplies the price by 2.7."""
    return oracle(last_price, 100 * changes, phi, theta, 100 * sigma, level)


EXERCISE = Exercise(
    name="price_band",
    section="A band for the price",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    parts={"forecast": same("forecast"), "band": same("lower", "upper", tolerance=1e-5)},
    mistakes=[
        bounds_added_up,
        daily_variances_added,
        band_of_one_return,
        random_walk_width,
        theta_sign_reversed,
        theta_left_out,
        one_tail_only,
        logs_as_simple_returns,
        percent_not_undone,
    ],
    hints=[
        "Work with the total log return since the origin, and turn it into prices last.",
        "Find the psi weights of the returns. A shock's effect on the log price is their running "
        "total.",
        "The variance at horizon h is sigma squared times the sum of the first h squared totals.",
    ],
)
