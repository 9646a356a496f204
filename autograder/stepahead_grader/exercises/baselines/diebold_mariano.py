"""diebold_mariano(actual, first, second, horizon): are two forecasts equally accurate?

The task asks for equal weights, Harvey, Leybourne and Newbold's factor and the t distribution.
Some classes hold a master that asks for Newey-West weights and the normal distribution, which
reject a true null about twice as often as they should beyond one step. Those classes are graded
by this file too, so that version passes, its slips are named, and every message is true of both.
"""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.tsa.stattools import acovf

from stepahead.checking.exercise import Case, Exercise, Function
from stepahead.guard import reference
from stepahead_grader.exercises.baselines._comparing import (
    PARTS,
    Result,
    rivals,
    t_of_mean,
    two_sided,
)

Test = Callable[[pd.Series, int, int], Result]
"""A version of the test, given the gains, the number of lags and the horizon."""

CLEAR_OF_ZERO = 0.1  # as a share of the gains' variance, so that rounding never decides V's sign


def contest(
    rng: np.random.Generator,
    n: int,
    horizon: int,
    sign: int,
    late: int = 0,
    unit: float = 1.0,
    sign_of_v: int = 1,
) -> dict[str, object]:
    """The first forecast starts `late` days late, and the second ends as many days early.

    With a negative `late` they change places. `sign` is that of the statistic.
    """
    days = [slice(abs(late), None), slice(n - abs(late))]
    of_first, of_second = days if late >= 0 else days[::-1]

    def statistic(actual: pd.Series, first: pd.Series, second: pd.Series) -> float:
        gains = _gains(actual, first.iloc[of_first], second.iloc[of_second])
        if sign_of_v * _v(gains, horizon - 1) < CLEAR_OF_ZERO * _v(gains, 0):
            return 0.0  # which is drawn again
        return _equal_weights(gains, horizon - 1, horizon)["statistic"]

    actual, first, second = rivals(rng, n, unit, statistic, sign)
    forecasts = {"first": first.iloc[of_first], "second": second.iloc[of_second]}
    return {"actual": actual, **forecasts, "horizon": horizon}


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("eight one-step forecasts", contest(rng, 8, horizon=1, sign=1))
    yield Case("five-day forecasts", contest(rng, 150, horizon=5, sign=-1, unit=0.2))
    yield Case("forecasts for different days", contest(rng, 120, horizon=3, sign=1, late=15))
    yield Case(
        "a second forecast that starts later", contest(rng, 130, horizon=2, sign=-1, late=-9)
    )
    yield Case(
        "gains with negative autocovariances",
        contest(rng, 12, horizon=4, sign=1, unit=0.2, sign_of_v=-1),
    )


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("a long horizon", contest(rng, 300, horizon=21, sign=-1, late=4, unit=0.01))


def _gains(actual: pd.Series, first: pd.Series, second: pd.Series, power: int = 2) -> pd.Series:
    return ((actual - first).abs() ** power - (actual - second).abs() ** power).dropna()


def _v(gains: pd.Series, lags: int) -> float:
    """The task's V: the gains' variance, plus twice each autocovariance up to `lags`."""
    covariances = acovf(gains.to_numpy(), nlag=lags, fft=False)
    return float(covariances[0] + 2 * covariances[1:].sum())


def _factor(n: int, horizon: int) -> float:
    """Harvey, Leybourne and Newbold's correction for small samples."""
    return float(np.sqrt((n + 1 - 2 * horizon + horizon * (horizon - 1) / n) / n))


def _by_t(statistic: float, n: int) -> Result:
    return {"statistic": statistic, "p_value": 2 * stats.t.sf(abs(statistic), n - 1)}


def _equal_weights(gains: pd.Series, lags: int, horizon: int) -> Result:
    n, v = len(gains), _v(gains, lags)
    standard_error = np.sqrt((v if v > 0 else _v(gains, 0)) / n)
    return _by_t(_factor(n, horizon) * gains.mean() / standard_error, n)


def _fading_weights(gains: pd.Series, lags: int, horizon: int) -> Result:
    return two_sided(t_of_mean(gains, lags))


@reference
def oracle(actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int) -> Result:
    return _equal_weights(_gains(actual, first, second), horizon - 1, horizon)


@reference
def newey_west(actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int) -> Result:
    return _fading_weights(_gains(actual, first, second), horizon - 1, horizon)


@reference
def newey_west_corrected(
    actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int
) -> Result:
    return two_sided(t_of_mean(_gains(actual, first, second), horizon - 1, corrected=True))


def in_both_versions(slip: Function) -> list[Function]:
    """A slip as it comes out in each version of the test, under one name."""

    def made_in(test: Test) -> Function:
        def mistake(actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int) -> Result:
            result: Result = slip(test, actual, first, second, horizon)
            return result

        mistake.__name__, mistake.__doc__ = slip.__name__, slip.__doc__
        return mistake

    return [made_in(_equal_weights), made_in(_fading_weights)]


def sign_reversed(
    test: Test, actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int
) -> Result:
    """The sign is reversed. The statistic should be positive when second has the smaller errors."""
    return test(_gains(actual, second, first), horizon - 1, horizon)


def overlap_ignored(
    test: Test, actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int
) -> Result:
    """The days are treated as independent. Beyond one step, neighbouring errors share shocks."""
    return test(_gains(actual, first, second), 0, 1)


def one_lag_too_many(
    test: Test, actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int
) -> Result:
    """The standard error has as many lags as the horizon. Errors that far apart share no shock."""
    return test(_gains(actual, first, second), horizon, horizon)


def absolute_errors(
    test: Test, actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int
) -> Result:
    """It compares absolute errors. This task compares squared ones."""
    return test(_gains(actual, first, second, power=1), horizon - 1, horizon)


def missing_days_as_ties(
    test: Test, actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int
) -> Result:
    """Days that lack one of the forecasts count as ties. Leave them out of the comparison."""
    gains = _gains(actual, first, second).reindex(actual.index, fill_value=0.0)
    return test(gains, horizon - 1, horizon)


def days_not_matched(
    test: Test, actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int
) -> Result:
    """The result is NaN when the forecasts cover different days. Keep the days that both have."""
    if not first.index.equals(second.index):
        return two_sided(np.nan)
    return test(_gains(actual, first, second), horizon - 1, horizon)


def one_tail_only(
    test: Test, actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int
) -> Result:
    """The p-value counts one tail. Either forecast could be the better, so both tails count."""
    result = test(_gains(actual, first, second), horizon - 1, horizon)
    return {**result, "p_value": result["p_value"] / 2}


def upper_tail_doubled(
    test: Test, actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int
) -> Result:
    """The p-value exceeds 1 when the statistic is negative. Only its size should matter."""
    result = test(_gains(actual, first, second), horizon - 1, horizon)
    return result if result["statistic"] > 0 else {**result, "p_value": 2 - result["p_value"]}


def default_lags(actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int) -> Result:
    """The lags come from the number of days, statsmodels' default, and not from the horizon."""
    gains = _gains(actual, first, second)
    return two_sided(t_of_mean(gains, max(horizon - 1, int(np.ceil(len(gains) ** (1 / 3))))))


def fading_weights_with_factor(
    actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int
) -> Result:
    """Two versions of the test are mixed: Newey-West's fading weights, and the small-sample factor
    that goes with equal weights. Which does the task ask for?"""
    gains = _gains(actual, first, second)
    return _by_t(_factor(len(gains), horizon) * t_of_mean(gains, horizon - 1), len(gains))


def factor_left_out(actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int) -> Result:
    """It uses equal weights and the t distribution, without the small-sample factor that goes
    with them."""
    n = len(_gains(actual, first, second))
    return _by_t(oracle(actual, first, second, horizon)["statistic"] / _factor(n, horizon), n)


def normal_for_t(actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int) -> Result:
    """The p-value is from the normal distribution. A statistic with the small-sample factor is
    compared with the t distribution."""
    return two_sided(oracle(actual, first, second, horizon)["statistic"])


def negative_variance_kept(
    actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int
) -> Result:
    """The result is NaN when V is negative, as it can be with equal weights. A negative number
    has no square root."""
    if _v(_gains(actual, first, second), horizon - 1) < 0:
        return two_sided(np.nan)
    return oracle(actual, first, second, horizon)


SLIPS: list[Function] = [
    sign_reversed,
    overlap_ignored,
    one_lag_too_many,
    absolute_errors,
    missing_days_as_ties,
    days_not_matched,
    one_tail_only,
    upper_tail_doubled,
]

EXERCISE = Exercise(
    name="diebold_mariano",
    section="Is the gain more than luck?",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    also_right=[newey_west, newey_west_corrected],
    parts=PARTS,
    mistakes=[
        *(mistake for slip in SLIPS for mistake in in_both_versions(slip)),
        default_lags,
        fading_weights_with_factor,
        factor_left_out,
        normal_for_t,
        negative_variance_kept,
    ],
    hints=[
        "Start with each day's gain. pandas matches Series by date, and leaves NaN where one of "
        "them has no value.",
        "The statistic is the mean gain over its standard error. For the autocovariance at lag k, "
        "multiply the centred gains by themselves k days earlier, add up, and divide by n.",
        "A distribution's sf(x) is the chance of a value above x. You need both tails, whatever "
        "the sign.",
    ],
)
