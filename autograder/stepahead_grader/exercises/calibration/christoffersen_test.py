"""christoffersen_test(misses, level): do misses cluster, and is the band right on both counts?"""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from scipy.special import xlogy
from scipy.stats import chi2

from stepahead.checking.exercise import Case, Exercise, same
from stepahead.guard import reference
from stepahead.simulate import market_days
from stepahead_grader.exercises.band_statistics import (
    count_test,
    independence_statistic,
    pair_counts,
)
from stepahead_grader.exercises.by_hand import dated

Result = dict[str, float]


def misses_in_runs(rng: np.random.Generator, days: int, runs: Sequence[int]) -> pd.Series:
    """Separate runs of misses of the given lengths. The first and last days are covered."""
    covered = days - sum(runs)
    places = rng.choice(np.arange(1, covered), len(runs), replace=False)
    flags = np.insert(np.zeros(covered, dtype=bool), np.repeat(places, list(runs)), True)
    return pd.Series(flags, market_days(days), name="miss")


def cases(rng: np.random.Generator) -> Iterator[Case]:
    days = int(rng.integers(190, 230))
    clustered = misses_in_runs(rng, days, [4, 3, 2, 1, 1, 1])
    clustered.iloc[0] = True  # so that the two kinds of change are not equally many
    never = misses_in_runs(rng, days // 3, [1]) & False
    last_only = never.copy()
    last_only.iloc[-1] = True
    for label, misses, level in [
        ("misses in clusters", clustered, 0.95),
        ("no two misses in a row", misses_in_runs(rng, days, [1] * 15), 0.9),
        ("no misses", never, 0.95),
        ("one miss, on the last day", last_only, 0.99),
    ]:
        yield Case(label, {"misses": misses, "level": level})


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    misses = misses_in_runs(rng, int(rng.integers(4500, 5500)), [1] * 800 + [2] * 100)
    misses.iloc[-2:] = True
    yield Case("twenty years that end on misses", {"misses": misses, "level": 0.8})


def _table(misses: pd.Series) -> np.ndarray:
    return pair_counts(misses.iloc[:-1], misses.iloc[1:])


def _result(independence: float, counted: pd.Series, level: float) -> Result:
    joint = independence + count_test(counted, level).statistic
    return {
        "independence": independence,
        "independence_p": chi2.sf(independence, 1),
        "joint": joint,
        "joint_p": chi2.sf(joint, 2),
    }


@reference
def oracle(misses: pd.Series, level: float) -> Result:
    return _result(independence_statistic(_table(misses)), misses, level)


@reference
def counted_from_the_second_day(misses: pd.Series, level: float) -> Result:
    return _result(independence_statistic(_table(misses)), misses.iloc[1:], level)


def only_counts_misses(misses: pd.Series, level: float) -> Result:
    """The joint statistic is Kupiec's alone, which passes the right number of misses in one
    cluster. It needs the independence statistic too."""
    kupiec = _result(0, misses, level)
    return oracle(misses, level) | {"joint": kupiec["joint"], "joint_p": kupiec["joint_p"]}


def breaks_on_an_empty_count(misses: pd.Series, level: float) -> Result:
    """The statistic is NaN when one of the four counts is 0. Such a term should count as 0."""
    return oracle(misses, level) if _table(misses).all() else _result(np.nan, misses, level)


def breaks_with_no_day_after_a_miss(misses: pd.Series, level: float) -> Result:
    """When no day follows a miss, the rate after a miss is 0 / 0 and the statistic is NaN. A
    group with no days should add nothing."""
    return oracle(misses, level) if _table(misses)[1].any() else _result(np.nan, misses, level)


def gives_up_on_an_empty_count(misses: pd.Series, level: float) -> Result:
    """The statistic is set to 0 when no two misses are neighbours. The other counts still say
    something: misses can be too far apart."""
    return oracle(misses, level) if _table(misses).all() else _result(0, misses, level)


def first_day_given_a_yesterday(misses: pd.Series, level: float) -> Result:
    """The first day is counted as following a covered day. It follows nothing: n days make
    n - 1 pairs."""
    return _result(
        independence_statistic(pair_counts(misses.shift(fill_value=False), misses)), misses, level
    )


def pooled_over_all_days(misses: pd.Series, level: float) -> Result:
    """The single rate is fitted on all n days, and the two groups on n - 1. Both sides of the
    comparison must use the same days."""

    def best_fit(counts: np.ndarray) -> float:
        return xlogy(counts, counts / max(counts.sum(), 1)).sum()

    apart = sum(best_fit(row) for row in _table(misses))
    return _result(2 * (apart - best_fit(np.bincount(misses, minlength=2))), misses, level)


def continuity_corrected(misses: pd.Series, level: float) -> Result:
    """The counts were adjusted first. chi2_contingency does that unless it is told not to."""
    return _result(independence_statistic(_table(misses), correction=True), misses, level)


def pearson_statistic(misses: pd.Series, level: float) -> Result:
    """This is Pearson's statistic for the table. The task asks for the likelihood ratio."""
    return _result(independence_statistic(_table(misses), lambda_="pearson"), misses, level)


def joint_with_one_degree_of_freedom(misses: pd.Series, level: float) -> Result:
    """The joint p-value uses one degree of freedom. The joint test checks two things."""
    right = oracle(misses, level)
    return right | {"joint_p": chi2.sf(right["joint"], 1)}


def level_for_miss_rate(misses: pd.Series, level: float) -> Result:
    """The misses are tested against the level. That is the share of days that should not miss."""
    return oracle(misses, 1 - level)


EXERCISE = Exercise(
    name="christoffersen_test",
    section="Do the misses cluster?",
    cases=cases,
    hidden_cases=hidden_cases,
    by_hand=Case(
        "a few round numbers", {"misses": dated(0, 0, 1, 1, 0, 0, 0, 1) > 0, "level": 0.8}
    ),
    oracle=oracle,
    also_right=[counted_from_the_second_day],
    parts={
        "independence": same("independence", "independence_p"),
        "joint": same("joint", "joint_p"),
    },
    mistakes=[
        only_counts_misses,
        breaks_on_an_empty_count,
        breaks_with_no_day_after_a_miss,
        gives_up_on_an_empty_count,
        first_day_given_a_yesterday,
        pooled_over_all_days,
        continuity_corrected,
        pearson_statistic,
        joint_with_one_degree_of_freedom,
        level_for_miss_rate,
    ],
    hints=[
        "Split the days after the first into two groups: yesterday missed, and yesterday did not. "
        "Slice the values for that: shift turns True and False into objects, which ~ garbles.",
        "Compare the log-likelihood with each group at its own miss rate to the one with a single "
        "rate for both.",
        "A group can be empty. It then has no miss rate, and its log-likelihood is 0.",
    ],
)
