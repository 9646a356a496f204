"""diebold_mariano(actual, first, second, horizon): are two forecasts equally accurate?"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise
from stepahead.guard import reference
from stepahead_grader.exercises.baselines._comparing import (
    PARTS,
    Result,
    one_sided,
    rivals,
    t_of_mean,
    two_sided,
)


def contest(
    rng: np.random.Generator, n: int, horizon: int, sign: int, late: int = 0, unit: float = 1.0
) -> dict[str, object]:
    """The first forecast starts `late` days late, and the second ends as many days early.

    With a negative `late` they change places.
    """
    days = [slice(abs(late), None), slice(n - abs(late))]
    of_first, of_second = days if late >= 0 else days[::-1]

    def statistic(actual: pd.Series, first: pd.Series, second: pd.Series) -> float:
        return oracle(actual, first.iloc[of_first], second.iloc[of_second], horizon)["statistic"]

    actual, first, second = rivals(rng, n, unit, statistic, sign)
    forecasts = {"first": first.iloc[of_first], "second": second.iloc[of_second]}
    return {"actual": actual, **forecasts, "horizon": horizon}


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("eight one-step forecasts", contest(rng, 8, horizon=1, sign=1))
    yield Case("five-day forecasts", contest(rng, 150, horizon=5, sign=-1))
    yield Case("forecasts for different days", contest(rng, 120, horizon=3, sign=1, late=15))
    yield Case(
        "a second forecast that starts later", contest(rng, 130, horizon=2, sign=-1, late=-9)
    )


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("a long horizon", contest(rng, 300, horizon=21, sign=-1, late=4, unit=0.01))


def _gains(actual: pd.Series, first: pd.Series, second: pd.Series, power: int = 2) -> pd.Series:
    return ((actual - first).abs() ** power - (actual - second).abs() ** power).dropna()


@reference
def oracle(actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int) -> Result:
    return two_sided(t_of_mean(_gains(actual, first, second), horizon - 1))


@reference
def corrected(actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int) -> Result:
    return two_sided(t_of_mean(_gains(actual, first, second), horizon - 1, corrected=True))


def sign_reversed(actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int) -> Result:
    """The sign is reversed. The statistic should be positive when second has the smaller errors."""
    return oracle(actual, second, first, horizon)


def overlap_ignored(actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int) -> Result:
    """The days are treated as independent. Beyond one step, neighbouring errors share shocks."""
    return oracle(actual, first, second, 1)


def one_lag_too_many(
    actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int
) -> Result:
    """The standard error has as many lags as the horizon. Errors that far apart share no shock."""
    return oracle(actual, first, second, horizon + 1)


def default_lags(actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int) -> Result:
    """The lags come from the number of days, statsmodels' default, and not from the horizon."""
    gains = _gains(actual, first, second)
    return two_sided(t_of_mean(gains, max(horizon - 1, int(np.ceil(len(gains) ** (1 / 3))))))


def absolute_errors(actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int) -> Result:
    """It compares absolute errors. This task compares squared ones."""
    return two_sided(t_of_mean(_gains(actual, first, second, power=1), horizon - 1))


def missing_days_as_ties(
    actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int
) -> Result:
    """Days that lack one of the forecasts count as ties. Leave them out of the comparison."""
    gains = _gains(actual, first, second).reindex(actual.index, fill_value=0.0)
    return two_sided(t_of_mean(gains, horizon - 1))


def days_not_matched(
    actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int
) -> Result:
    """The result is NaN when the forecasts cover different days. Keep the days that both have."""
    shared = first.index.equals(second.index)
    return oracle(actual, first, second, horizon) if shared else two_sided(np.nan)


def one_tail_only(actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int) -> Result:
    """The p-value counts one tail. Either forecast could be the better, so both tails count."""
    result = oracle(actual, first, second, horizon)
    return {**result, "p_value": result["p_value"] / 2}


def upper_tail_doubled(
    actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int
) -> Result:
    """The p-value exceeds 1 when the statistic is negative. Only its size should matter."""
    result = one_sided(oracle(actual, first, second, horizon)["statistic"])
    return {**result, "p_value": 2 * result["p_value"]}


EXERCISE = Exercise(
    name="diebold_mariano",
    section="Is the gain more than luck?",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    also_right=[corrected],
    parts=PARTS,
    mistakes=[
        sign_reversed,
        overlap_ignored,
        one_lag_too_many,
        default_lags,
        absolute_errors,
        missing_days_as_ties,
        days_not_matched,
        one_tail_only,
        upper_tail_doubled,
    ],
    hints=[
        "Start with each day's gain. pandas matches Series by date, and leaves NaN where one of "
        "them has no value.",
        "The statistic is the t statistic of the mean gain, with a Newey-West standard error.",
        "norm.sf(x) is the chance of a value above x. You need both tails, whatever the sign.",
    ],
)
