"""qlike(shocks, volatilities): score rival volatility forecasts on the days that they share."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import stats

from stepahead.checking.exercise import Case, Exercise
from stepahead.guard import reference
from stepahead.simulate import simulate_garch

Scores = dict[str, float]


def drawn(rng: np.random.Generator, n: int, late: dict[str, int], unit: float = 1.0) -> dict:
    """Shocks, one of them zero, and noisy forecasts that start `late` by so many days."""
    truth = simulate_garch(n, omega=0.1, seed=rng)
    truth.loc[truth.index[-2], "shock"] = 0.0
    volatilities = pd.DataFrame(
        {
            name: (truth["variance"] ** 0.5 * rng.uniform(0.7, 1.4, n)).iloc[days:]
            for name, days in late.items()
        },
        truth.index,
    )
    return {"shocks": unit * truth["shock"].round(2), "volatilities": unit * volatilities.round(2)}


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("six days, with a late starter", drawn(rng, 6, {"garch": 0, "rolling": 2}))
    year = drawn(rng, 250, {"month": 21, "gjr": 0, "quarter": 63}, unit=0.01)
    year["volatilities"].iloc[100:103, 1] = np.nan
    yield Case("a year in decimals, with a gap", year)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    late = {"week": 5, "constant": 0, "fortnight": 10, "garch": 1}
    yield Case("four rivals in basis points", drawn(rng, int(rng.integers(40, 80)), late, 100))


@reference
def oracle(shocks: pd.Series, volatilities: pd.DataFrame) -> Scores:
    shared = volatilities.dropna()
    log_density = stats.norm.logpdf(shocks[shared.index].to_frame(), scale=shared)
    return dict(zip(shared, -2 * log_density.mean(axis=0) - np.log(2 * np.pi)))


def each_on_its_own_days(shocks: pd.Series, volatilities: pd.DataFrame) -> Scores:
    """Each forecast is scored on the days that it has, so they do not all sit the same test."""
    return {name: oracle(shocks, volatilities[[name]])[name] for name in volatilities}


def volatility_for_variance(shocks: pd.Series, volatilities: pd.DataFrame) -> Scores:
    """The forecasts go in as if they were variances. They are standard deviations."""
    return oracle(shocks, volatilities**0.5)


def logarithm_of_the_volatility(shocks: pd.Series, volatilities: pd.DataFrame) -> pd.Series:
    """The logarithm is of the standard deviation. The loss takes that of the variance."""
    return pd.Series(oracle(shocks, volatilities)) - np.log(volatilities.dropna()).mean()


def shock_not_squared(shocks: pd.Series, volatilities: pd.DataFrame) -> pd.Series:
    """The shock is divided by the variance without being squared first."""
    variances = volatilities.dropna() ** 2
    return (np.log(variances) + variances.rdiv(shocks, axis=0)).mean()


def summed(shocks: pd.Series, volatilities: pd.DataFrame) -> pd.Series:
    """This is the sum of the daily losses, not their mean."""
    return pd.Series(oracle(shocks, volatilities)) * len(volatilities.dropna())


def shifted_again(shocks: pd.Series, volatilities: pd.DataFrame) -> Scores:
    """The forecasts were moved down a day. Each already stands on the day that it is for."""
    return oracle(shocks, volatilities.shift(1))


EXERCISE = Exercise(
    name="qlike",
    section="Scoring a volatility forecast",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    mistakes=[
        each_on_its_own_days,
        volatility_for_variance,
        logarithm_of_the_volatility,
        shock_not_squared,
        summed,
        shifted_again,
    ],
    hints=[
        "First find the days on which no forecast is missing. A pandas mean skips NaN column by "
        "column, which is not the same.",
        "The loss is written in variances, and the columns hold standard deviations.",
    ],
)
