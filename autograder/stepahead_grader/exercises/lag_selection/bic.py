"""bic(actual, fitted, lags): an AR's BIC, from fitted values that skip the first days."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise
from stepahead.guard import reference
from stepahead_grader.exercises.autoregression import fit_ar, price_like, strong_ar


def fitted_case(label: str, actual: pd.Series, lags: int, hold_back: int) -> Case:
    """The arguments for an AR(lags) that was fitted without the first `hold_back` days."""
    values = fit_ar(actual, lags, hold_back=hold_back).fittedvalues
    fitted = pd.Series(values, actual.index[hold_back:]).reindex(actual.index)
    return Case(label, {"actual": actual, "fitted": fitted, "lags": lags})


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield fitted_case("a few days", strong_ar(rng, 1, 8), 1, 1)
    yield fitted_case("a fit that holds back ten days", strong_ar(rng, 3, 150, 0.01), 3, 10)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield fitted_case("many lags of a price", price_like(rng, 400), int(rng.integers(5, 12)), 30)


@reference
def oracle(actual: pd.Series, fitted: pd.Series, lags: int) -> float:
    return fit_ar(actual, lags, hold_back=len(actual) - fitted.count()).bic


def _score(variance: float, n: int, lags: int) -> float:
    return n * (np.log(2 * np.pi * variance) + 1) + (lags + 2) * np.log(n)


def _variance(actual: pd.Series, fitted: pd.Series) -> float:
    return ((actual - fitted) ** 2).mean()


def aic_for_bic(actual: pd.Series, fitted: pd.Series, lags: int) -> float:
    """This is AIC, which charges 2 for each parameter. BIC's charge grows with the rows."""
    return oracle(actual, fitted, lags) + (lags + 2) * (2 - np.log(fitted.count()))


def only_lags_counted(actual: pd.Series, fitted: pd.Series, lags: int) -> float:
    """Only the lags are charged for. The intercept and the variance are estimated too."""
    return _score(_variance(actual, fitted), fitted.count(), lags - 2)


def one_parameter_short(actual: pd.Series, fitted: pd.Series, lags: int) -> float:
    """One parameter is not charged for. Lags would rank the same, but AutoReg counts both the
    intercept and the variance."""
    return _score(_variance(actual, fitted), fitted.count(), lags - 1)


def unfitted_days_counted(actual: pd.Series, fitted: pd.Series, lags: int) -> float:
    """n counts every day, also those with no fitted value. len counts NaN like any other value."""
    return _score(_variance(actual, fitted), len(actual), lags)


def rows_guessed_from_lags(actual: pd.Series, fitted: pd.Series, lags: int) -> float:
    """n is taken to be the days less the lags. A fit can hold back more days than it has lags."""
    return _score(_variance(actual, fitted), len(actual) - lags, lags)


def sample_variance(actual: pd.Series, fitted: pd.Series, lags: int) -> float:
    """The squares are divided by n - 1, as pandas' var does. The formula divides by n."""
    return _score((actual - fitted).var(), fitted.count(), lags)


def standard_deviation(actual: pd.Series, fitted: pd.Series, lags: int) -> float:
    """The residuals' standard deviation stands where their variance should."""
    return _score(np.sqrt(_variance(actual, fitted)), fitted.count(), lags)


def constants_left_out(actual: pd.Series, fitted: pd.Series, lags: int) -> float:
    """This is the short form in many textbooks. It ranks fits to the same rows as BIC does, but
    lacks the constants in AutoReg's number."""
    return oracle(actual, fitted, lags) - fitted.count() * (np.log(2 * np.pi) + 1)


def missing_values_spread(actual: pd.Series, fitted: pd.Series, lags: int) -> float:
    """The result is NaN. Have the days with no fitted value got into a sum?"""
    return np.nan


EXERCISE = Exercise(
    name="bic",
    section="A charge for each lag",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    mistakes=[
        aic_for_bic,
        only_lags_counted,
        one_parameter_short,
        unfitted_days_counted,
        rows_guessed_from_lags,
        sample_variance,
        standard_deviation,
        constants_left_out,
        missing_values_spread,
    ],
    hints=[
        "Start from the residuals, and keep only the days that have one.",
        "Both n and the variance come from those residuals. lags enters only the charge.",
    ],
)
