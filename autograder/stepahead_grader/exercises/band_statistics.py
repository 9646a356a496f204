"""Statistics of bands, for the exercises on calibration and the capstone."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import chi2_contingency, power_divergence
from sklearn.metrics import mean_pinball_loss

from stepahead.guard import reference

RECENT_DAYS = 10


class TestResult(NamedTuple):
    statistic: float
    p_value: float


@reference
def mean_score(actual: Any, lower: Any, upper: Any, level: float) -> float:
    """The mean interval score, which is a multiple of the two bounds' pinball losses."""
    tail = (1 - level) / 2
    below = mean_pinball_loss(actual, lower, alpha=tail)
    return (below + mean_pinball_loss(actual, upper, alpha=1 - tail)) / tail


def around(forecast: pd.Series, half_width: pd.Series | np.ndarray | float) -> pd.DataFrame:
    """A symmetric band."""
    lower, upper = forecast - half_width, forecast + half_width
    return pd.DataFrame({"forecast": forecast, "lower": lower, "upper": upper})


@reference
def count_test(misses: pd.Series, level: float) -> TestResult:
    """Kupiec's test is the G-test of the two counts."""
    days, count = len(misses), misses.sum()
    promised = [days * (1 - level), days * level]
    return TestResult(*power_divergence([count, days - count], promised, lambda_="log-likelihood"))


def pair_counts(yesterday: Any, today: Any) -> np.ndarray:
    """Counts of days: the row says whether yesterday missed, the column whether today did."""
    return np.bincount(2 * np.asarray(yesterday) + np.asarray(today), minlength=4).reshape(2, 2)


@reference
def independence_statistic(table: np.ndarray, **options: Any) -> float:
    """Christoffersen's statistic is the G-test of `pair_counts`."""
    if not (table.sum(axis=0).all() and table.sum(axis=1).all()):
        return 0.0  # one rate explains such a table as well as two do
    options = {"correction": False, "lambda_": "log-likelihood"} | options
    return chi2_contingency(table, **options).statistic


def recent_size(errors: pd.Series) -> pd.Series:
    """The mean absolute error of the days just before each day."""
    return errors.abs().rolling(RECENT_DAYS).mean().shift()


def calm_and_stormy(recent: pd.Series) -> tuple[pd.Series, pd.Series]:
    return recent <= recent.median(), recent > recent.median()
