"""shortfall_test(returns, value_at_risk, shortfall, level, scenarios): a simulated backtest."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise
from stepahead.guard import reference
from stepahead.simulate import market_days
from stepahead_grader.exercises.by_hand import dated

Arguments = tuple[pd.Series, pd.Series, pd.Series, float, pd.DataFrame]
Result = tuple[float, float]


def drawn(rng: np.random.Generator, days: int, level: float, paths: int, misses: int) -> dict:
    """Exactly `misses` misses and one large gain. The first scenario never misses, and the second
    always does."""
    limit = pd.Series(rng.uniform(1.5, 3, days), market_days(days))
    real = rng.uniform(-0.9, 0.9, days)
    real[:misses], real[-1] = -rng.uniform(1.1, 1.6, misses), 1.4
    missed = rng.random((days, paths)) < 1 - level
    missed[:, :2] = [False, True]
    sizes = np.where(missed, rng.uniform(1.1, 1.6, missed.shape), rng.uniform(-1, 1, missed.shape))
    names = [f"scenario_{number + 1}" for number in range(paths)]
    return {
        "returns": limit * rng.permutation(real),
        "value_at_risk": limit,
        "shortfall": limit * rng.uniform(1.15, 1.5, days),
        "level": level,
        "scenarios": pd.DataFrame(-sizes, limit.index, names).mul(limit, axis=0),
    }


def in_round_numbers(*returns: float) -> dict:
    scenarios = {"calm": dated(1, 0, -1, 1), "bad": dated(-6, 0, -9, 1), "mild": dated(-3, 1, 0, 0)}
    return {
        "returns": dated(*returns),
        "value_at_risk": dated(2, 2, 4, 2),
        "shortfall": dated(4, 4, 5, 4),
        "level": 0.75,
        "scenarios": pd.DataFrame(scenarios),
    }


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("sixty days with too many misses", drawn(rng, 60, 0.95, 19, 5))
    yield Case("a month with no misses", drawn(rng, 21, 0.975, 9, 0))
    yield Case("a loss that equals its value at risk", in_round_numbers(-2, 3, -8, 1))


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("as many scenarios as days", drawn(rng, 30, 0.9, 30, 2))


def telling_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("a record like its scenarios", drawn(rng, 40, 0.8, 60, 8))


def _ratios(args: Arguments, missed: Callable[..., np.ndarray] = np.greater) -> np.ndarray:
    """The ratio of the real returns, and then that of each scenario."""
    returns, value_at_risk, shortfall, level, scenarios = args
    losses = -np.column_stack([returns, scenarios]).T
    counted = losses * missed(losses, value_at_risk.to_numpy()) / shortfall.to_numpy()
    return counted.mean(axis=1) / (1 - level)


def _result(ratios: np.ndarray) -> Result:
    return ratios[0], np.mean(ratios >= ratios[0])


@reference
def oracle(
    returns: pd.Series,
    value_at_risk: pd.Series,
    shortfall: pd.Series,
    level: float,
    scenarios: pd.DataFrame,
) -> Result:
    return _result(_ratios((returns, value_at_risk, shortfall, level, scenarios)))


def returns_for_losses(*args: *Arguments) -> Result:
    """The ratio is negative, because returns are added up. A loss is minus the return."""
    return _result(-_ratios(args))


def gains_taken_for_losses(*args: *Arguments) -> Result:
    """Large gains count as the misses, and large losses do not. A loss is minus the return."""
    returns, value_at_risk, shortfall, level, scenarios = args
    return oracle(-returns, value_at_risk, shortfall, level, -scenarios)


def misses_judged_by_the_shortfall(*args: *Arguments) -> Result:
    """Only a loss beyond the expected shortfall counts. A miss is one beyond the value at risk."""
    returns, _, shortfall, level, scenarios = args
    return oracle(returns, shortfall, shortfall, level, scenarios)


def divided_by_the_value_at_risk(*args: *Arguments) -> Result:
    """Each loss is divided by its value at risk. It is the expected shortfall that is on trial."""
    returns, value_at_risk, _, level, scenarios = args
    return oracle(returns, value_at_risk, value_at_risk, level, scenarios)


def _depths(args: Arguments) -> np.ndarray:
    """Each record's mean loss over shortfall on the days that missed, or NaN if none did."""
    returns, value_at_risk, _, level, scenarios = args
    counts = (value_at_risk.to_numpy() < -np.column_stack([returns, scenarios]).T).sum(axis=1)
    return _ratios(args) * len(returns) * (1 - level) / np.where(counts, counts, np.nan)


def divided_by_the_misses_seen(*args: *Arguments) -> Result:
    """The total is divided by the number of misses that happened, not the number promised."""
    return _result(_depths(args))


def depth_for_ratio(*args: *Arguments) -> Result:
    """This is the depth, the mean over the misses that happened, with 0 if there are none. The
    ratio divides by the number of misses that was promised."""
    return _result(np.nan_to_num(_depths(args)))


def level_for_miss_rate(*args: *Arguments) -> Result:
    """The promised misses are worked out from the level, the share of days that do not miss."""
    returns, value_at_risk, shortfall, level, scenarios = args
    return oracle(returns, value_at_risk, shortfall, 1 - level, scenarios)


def ties_counted(*args: *Arguments) -> Result:
    """A loss that equals the value at risk counts as a miss. Only a larger one is."""
    return _result(_ratios(args, np.greater_equal))


def real_record_not_counted(*args: *Arguments) -> Result:
    """The p-value is a share of the scenarios alone, and so could be 0. The real record counts as
    one more, both above and below the line."""
    ratios = _ratios(args)
    return ratios[0], np.mean(ratios[1:] >= ratios[0])


def equal_scenarios_left_out(*args: *Arguments) -> Result:
    """A scenario whose ratio equals the real one is not counted. With no misses, many do."""
    ratios = _ratios(args)
    return ratios[0], (1 + np.sum(ratios > ratios[0])) / len(ratios)


def days_counted_as_scenarios(*args: *Arguments) -> Result:
    """The p-value takes the number of days for the number of scenarios. The length of a DataFrame
    counts its rows, and each scenario is a column."""
    returns, *_ = args
    ratios = _ratios(args)
    return ratios[0], np.sum(ratios >= ratios[0]) / (len(returns) + 1)


def p_value_from_the_wrong_tail(*args: *Arguments) -> Result:
    """The p-value counts the scenarios with a smaller ratio. Too much risk makes a large one."""
    ratios = _ratios(args)
    return ratios[0], np.mean(ratios <= ratios[0])


EXERCISE = Exercise(
    name="shortfall_test",
    section="Backtesting the shortfall",
    cases=cases,
    hidden_cases=hidden_cases,
    by_hand=Case("four days in round numbers", in_round_numbers(-5, 3, -3, -2)),
    telling_cases=telling_cases,
    oracle=oracle,
    mistakes=[
        returns_for_losses,
        gains_taken_for_losses,
        misses_judged_by_the_shortfall,
        divided_by_the_value_at_risk,
        divided_by_the_misses_seen,
        depth_for_ratio,
        level_for_miss_rate,
        ties_counted,
        real_record_not_counted,
        equal_scenarios_left_out,
        days_counted_as_scenarios,
        p_value_from_the_wrong_tail,
    ],
    hints=[
        "Write a small function that gives the ratio of one Series of returns. The real record and "
        "every scenario go through it.",
        "The divisor is the number of misses that was promised, so it is the same for every record "
        "and is never 0.",
    ],
)
