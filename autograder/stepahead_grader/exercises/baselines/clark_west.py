"""clark_west(actual, small, large, lags): do a nested model's extra terms carry any signal?"""

from collections.abc import Iterator
from functools import partial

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
    rng: np.random.Generator, n: int, lags: int, sign: int, unit: float = 1.0
) -> dict[str, object]:
    drawn = rivals(rng, n, unit, partial(_statistic, lags=lags), sign)
    return {**dict(zip(["actual", "small", "large"], drawn)), "lags": lags}


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("eight days", contest(rng, 8, lags=0, sign=1))
    yield Case("extra terms that point the wrong way", contest(rng, 150, lags=4, sign=-1))


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("many lags in small units", contest(rng, 300, lags=10, sign=1, unit=0.01))


def _gains(actual: pd.Series, small: pd.Series, large: pd.Series) -> pd.Series:
    return (actual - small) ** 2 - (actual - large) ** 2


def _statistic(
    actual: pd.Series, small: pd.Series, large: pd.Series, lags: int, corrected: bool = False
) -> float:
    # The adjusted gain, multiplied out.
    return t_of_mean(2 * (actual - small) * (large - small), lags, corrected)


@reference
def oracle(actual: pd.Series, small: pd.Series, large: pd.Series, lags: int) -> Result:
    return one_sided(_statistic(actual, small, large, lags))


@reference
def with_correction(actual: pd.Series, small: pd.Series, large: pd.Series, lags: int) -> Result:
    return one_sided(_statistic(actual, small, large, lags, corrected=True))


def diebold_mariano_on_nested(
    actual: pd.Series, small: pd.Series, large: pd.Series, lags: int
) -> Result:
    """This is the Diebold-Mariano statistic. On nested models it holds the noise of estimating
    the extra terms against the large model, and so misses signal that is there."""
    return one_sided(t_of_mean(_gains(actual, small, large), lags))


def adjustment_subtracted(
    actual: pd.Series, small: pd.Series, large: pd.Series, lags: int
) -> Result:
    """The adjustment is taken off the gain, so the large model pays for its noise twice."""
    return one_sided(t_of_mean(_gains(actual, small, large) - (large - small) ** 2, lags))


def adjustment_not_squared(
    actual: pd.Series, small: pd.Series, large: pd.Series, lags: int
) -> Result:
    """The gap between the forecasts is added as it is. The gain is in squared units."""
    return one_sided(t_of_mean(_gains(actual, small, large) + (large - small), lags))


def models_swapped(actual: pd.Series, small: pd.Series, large: pd.Series, lags: int) -> Result:
    """The models have changed places. The gain is what the large model saves over the small."""
    return oracle(actual, large, small, lags)


def lags_ignored(actual: pd.Series, small: pd.Series, large: pd.Series, lags: int) -> Result:
    """The standard error treats the days as independent, whatever lags is."""
    return oracle(actual, small, large, 0)


def both_tails(actual: pd.Series, small: pd.Series, large: pd.Series, lags: int) -> Result:
    """The p-value counts both tails. Only a positive statistic speaks for the large model."""
    return two_sided(_statistic(actual, small, large, lags))


def two_sided_halved(actual: pd.Series, small: pd.Series, large: pd.Series, lags: int) -> Result:
    """The p-value ignores the sign, so extra terms that point the wrong way count as signal."""
    result = both_tails(actual, small, large, lags)
    return {**result, "p_value": result["p_value"] / 2}


def lower_tail(actual: pd.Series, small: pd.Series, large: pd.Series, lags: int) -> Result:
    """The p-value is the chance of a smaller statistic. It should be that of a larger one."""
    result = oracle(actual, small, large, lags)
    return {**result, "p_value": 1 - result["p_value"]}


EXERCISE = Exercise(
    name="clark_west",
    section="Nested models need another test",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    also_right=[with_correction],
    parts=PARTS,
    mistakes=[
        diebold_mariano_on_nested,
        adjustment_subtracted,
        adjustment_not_squared,
        models_swapped,
        lags_ignored,
        both_tails,
        two_sided_halved,
        lower_tail,
    ],
    hints=[
        "If the extra terms are useless, the gap between the two forecasts is pure noise. What "
        "does that noise add to the large model's squared error?",
        "Give that amount back to each day's gain, then test the mean as in Diebold-Mariano.",
        "A negative statistic is no evidence for the large model, so its p-value is above a half.",
    ],
)
