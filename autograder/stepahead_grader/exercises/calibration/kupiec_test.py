"""kupiec_test(returns, value_at_risk, level): are there as many misses as promised?"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import xlogy
from scipy.stats import chi2

from stepahead.checking.exercise import Case, Exercise
from stepahead.guard import reference
from stepahead.simulate import market_days
from stepahead_grader.exercises.band_statistics import count_test
from stepahead_grader.exercises.by_hand import dated

Result = tuple[float, float]


def risk_case(rng: np.random.Generator, label: str, days: int, misses: int, level: float) -> Case:
    """Exactly `misses` losses beyond the value at risk, and some gains that are as large."""
    limit = pd.Series(rng.uniform(1.5, 3, days), market_days(days))
    ratio = rng.uniform(-0.95, 0.95, days)
    ratio[-(days // 10) :] = 1.3
    ratio[:misses] = -rng.uniform(1.05, 2, misses)
    returns = limit * rng.permutation(ratio)
    return Case(label, {"returns": returns, "value_at_risk": limit, "level": level})


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield risk_case(rng, "a year with a few misses", 250, int(rng.integers(4, 9)), 0.99)
    yield risk_case(rng, "a year with no misses", int(rng.integers(240, 260)), 0, 0.99)
    yield risk_case(rng, "twenty years", 5000, int(rng.integers(260, 290)), 0.95)
    yield risk_case(rng, "three days that all miss", 3, 3, 0.9)
    tie = {"returns": dated(-3, 1, -2, 0, 4), "value_at_risk": dated(2, 2, 2, 2, 2), "level": 0.9}
    yield Case("a loss that equals its value at risk", tie)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield risk_case(rng, "too few misses", int(rng.integers(700, 900)), 11, 0.975)


def _misses(returns: pd.Series, value_at_risk: pd.Series) -> pd.Series:
    return returns < -value_at_risk


@reference
def oracle(returns: pd.Series, value_at_risk: pd.Series, level: float) -> Result:
    return count_test(_misses(returns, value_at_risk), level)


def _with_p_value(statistic: float) -> Result:
    return statistic, chi2.sf(statistic, 1)


def _has_an_empty_count(returns: pd.Series, value_at_risk: pd.Series) -> bool:
    return _misses(returns, value_at_risk).sum() in (0, len(returns))


def breaks_with_no_misses(returns: pd.Series, value_at_risk: pd.Series, level: float) -> Result:
    """With no misses the statistic is NaN, since 0 times log(0) is. That term should count as 0."""
    broken = _has_an_empty_count(returns, value_at_risk)
    return (np.nan, np.nan) if broken else oracle(returns, value_at_risk, level)


def no_misses_taken_as_perfect(returns: pd.Series, value_at_risk: pd.Series, level: float) -> Any:
    """With no misses the statistic is set to 0. Too few misses is evidence against a model too."""
    excused = _has_an_empty_count(returns, value_at_risk)
    return (0.0, 1.0) if excused else oracle(returns, value_at_risk, level)


def breaks_when_every_day_misses(returns: pd.Series, value_at_risk: pd.Series, level: float) -> Any:
    """When every day misses the statistic is NaN. The count of covered days can be 0 as well."""
    broken = _misses(returns, value_at_risk).all()
    return (np.nan, np.nan) if broken else oracle(returns, value_at_risk, level)


def likelihood_underflows(returns: pd.Series, value_at_risk: pd.Series, level: float) -> Result:
    """Over thousands of days a product of probabilities rounds to 0. Add their logarithms."""
    days, count = len(returns), _misses(returns, value_at_risk).sum()
    rates = np.array([count / days, 1 - level])
    seen, promised = rates**count * (1 - rates) ** (days - count)
    return _with_p_value(2 * np.log(seen / promised))


def loss_read_as_a_return(returns: pd.Series, value_at_risk: pd.Series, level: float) -> Result:
    """Nearly every day counts as a miss. The value at risk is a loss, written with a plus sign."""
    return count_test(returns < value_at_risk, level)


def gains_counted(returns: pd.Series, value_at_risk: pd.Series, level: float) -> Result:
    """Large gains count as misses too. A value at risk has one tail."""
    return count_test(returns.abs() > value_at_risk, level)


def wrong_tail_counted(returns: pd.Series, value_at_risk: pd.Series, level: float) -> Result:
    """Large gains are counted, and losses are not. A loss is minus the return."""
    return count_test(returns > value_at_risk, level)


def miss_rate_halved(returns: pd.Series, value_at_risk: pd.Series, level: float) -> Result:
    """The promised rate is split between two tails. A value at risk puts all of it in one."""
    return oracle(returns, value_at_risk, (1 + level) / 2)


def level_for_miss_rate(returns: pd.Series, value_at_risk: pd.Series, level: float) -> Result:
    """Misses and covered days have changed places. Either the misses are tested against the level,
    which is the share of days that should not miss, or the covered days are counted as misses."""
    return oracle(returns, value_at_risk, 1 - level)


def factor_of_two_missing(*args: Any) -> Result:
    """The statistic is half its size. It is twice the gap between the log-likelihoods."""
    return _with_p_value(oracle(*args)[0] / 2)


def covered_days_left_out(returns: pd.Series, value_at_risk: pd.Series, level: float) -> Result:
    """Only the misses are in the likelihood. The days that did not miss have a term too."""
    count = _misses(returns, value_at_risk).sum()
    return _with_p_value(2 * xlogy(count, count / len(returns) / (1 - level)))


def p_value_from_the_wrong_tail(*args: Any) -> Result:
    """The p-value is the chance of a smaller statistic. It should be that of a larger one."""
    statistic, p_value = oracle(*args)
    return statistic, 1 - p_value


def ties_counted(returns: pd.Series, value_at_risk: pd.Series, level: float) -> Result:
    """A loss that equals the value at risk counts as a miss. Only a larger one is."""
    return count_test(returns <= -value_at_risk, level)


EXERCISE = Exercise(
    name="kupiec_test",
    section="Is the miss rate right?",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    mistakes=[
        breaks_with_no_misses,
        no_misses_taken_as_perfect,
        breaks_when_every_day_misses,
        likelihood_underflows,
        loss_read_as_a_return,
        gains_counted,
        ties_counted,
        wrong_tail_counted,
        miss_rate_halved,
        level_for_miss_rate,
        factor_of_two_missing,
        covered_days_left_out,
        p_value_from_the_wrong_tail,
    ],
    hints=[
        "Start with the misses. If the value at risk is 2.5, which returns break it?",
        "You need one log-likelihood twice: at the observed miss rate, and at the promised one.",
        "scipy.special.xlogy(count, p) is count times log(p), and 0 whenever count is 0.",
    ],
)
