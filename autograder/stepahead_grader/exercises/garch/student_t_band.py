"""student_t_band(mean, variance, nu, level): a band for fat-tailed shocks."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from arch.univariate import StudentsT
from scipy import stats

from stepahead.checking.exercise import Case, Exercise
from stepahead.guard import reference
from stepahead.simulate import market_days


def drawn(rng: np.random.Generator, n: int, nu: float, level: float, unit: float = 1.0) -> dict:
    """Forecasts whose variances are far from 1, where a variance equals its root."""
    days = market_days(n)
    return {
        "mean": unit * pd.Series(rng.uniform(0.1, 0.5, n).round(2), days),
        "variance": unit**2 * pd.Series(rng.uniform(2, 9, n).round(1), days),
        "nu": round(nu + rng.uniform(0.2, 0.8), 1),
        "level": level,
    }


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("three days at 95%", drawn(rng, 3, 4, 0.95))
    yield Case("a month in decimals at 99%", drawn(rng, 21, 7, 0.99, unit=0.01))
    yield Case("very fat tails at 80%", drawn(rng, 5, 2, 0.8))


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    args = drawn(rng, int(rng.integers(30, 60)), 25, 0.9, unit=100)
    yield Case("mild tails and falling means", {**args, "mean": -args["mean"]})


def _around(mean: pd.Series, half_width: pd.Series) -> pd.DataFrame:
    return pd.DataFrame({"lower": mean - half_width, "upper": mean + half_width})


def _raw_quantile(nu: float, level: float) -> float:
    return stats.t.ppf((1 + level) / 2, nu)


@reference
def oracle(mean: pd.Series, variance: pd.Series, nu: float, level: float) -> pd.DataFrame:
    return _around(mean, StudentsT().ppf((1 + level) / 2, np.array([nu])) * variance**0.5)


def quantile_not_scaled(
    mean: pd.Series, variance: pd.Series, nu: float, level: float
) -> pd.DataFrame:
    """The band is too wide: the quantile is that of SciPy's t, whose variance is more than 1."""
    return _around(mean, _raw_quantile(nu, level) * variance**0.5)


def scaling_upside_down(
    mean: pd.Series, variance: pd.Series, nu: float, level: float
) -> pd.DataFrame:
    """The quantile is stretched by the t's standard deviation, where it should shrink by it."""
    return quantile_not_scaled(mean, variance * stats.t.var(nu), nu, level)


def scaled_by_the_variance(
    mean: pd.Series, variance: pd.Series, nu: float, level: float
) -> pd.DataFrame:
    """The quantile is shrunk by the t's variance. Quantiles scale with the standard deviation."""
    return oracle(mean, variance / stats.t.var(nu), nu, level)


def variance_for_volatility(
    mean: pd.Series, variance: pd.Series, nu: float, level: float
) -> pd.DataFrame:
    """The quantile multiplies the day's variance. A width needs the standard deviation."""
    return oracle(mean, variance**2, nu, level)


def gaussian_quantile(
    mean: pd.Series, variance: pd.Series, nu: float, level: float
) -> pd.DataFrame:
    """This is the normal band. It takes no account of the fat tails."""
    return _around(mean, stats.norm.ppf((1 + level) / 2) * variance**0.5)


def all_misses_on_each_side(
    mean: pd.Series, variance: pd.Series, nu: float, level: float
) -> pd.DataFrame:
    """Each tail holds the whole miss rate, so the band misses twice as often as it should."""
    return oracle(mean, variance, nu, 2 * level - 1)


def bounds_swapped(mean: pd.Series, variance: pd.Series, nu: float, level: float) -> pd.DataFrame:
    """The lower bound lies above the upper. A quantile of the left tail is already negative."""
    return oracle(mean, variance, nu, level).set_axis(["upper", "lower"], axis=1)


def centred_on_zero(mean: pd.Series, variance: pd.Series, nu: float, level: float) -> pd.DataFrame:
    """The width is right, but the band is centred on zero and not on the mean forecast."""
    return oracle(0 * mean, variance, nu, level)


EXERCISE = Exercise(
    name="student_t_band",
    section="Falls and fat tails",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    mistakes=[
        quantile_not_scaled,
        scaling_upside_down,
        scaled_by_the_variance,
        variance_for_volatility,
        gaussian_quantile,
        all_misses_on_each_side,
        bounds_swapped,
        centred_on_zero,
    ],
    hints=[
        "A band is the mean, plus and minus a quantile times a standard deviation. The misses "
        "are shared between the two tails.",
        "stats.t.ppf gives quantiles of a distribution with variance nu / (nu - 2). What must "
        "you divide a variable by to give it variance 1?",
    ],
)
