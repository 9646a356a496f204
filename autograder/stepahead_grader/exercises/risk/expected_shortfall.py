"""expected_shortfall(returns, volatility, window, level): risk from the latest worst errors."""

import math
from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise, Probe, same
from stepahead.guard import reference
from stepahead.simulate import market_days
from stepahead_grader.exercises.by_hand import dated

Arguments = tuple[pd.Series, pd.Series, int, float]
COLUMNS = ["value_at_risk", "shortfall"]


def drawn(rng: np.random.Generator, n: int, window: int, level: float, unit: float = 1.0) -> dict:
    """The first day and the last but one have the worst errors, so a window's ends both show."""
    volatility = pd.Series(unit * rng.uniform(0.5, 2.5, n), market_days(n))
    errors = rng.normal(size=n)
    errors[[0, -2]] = -rng.uniform([5, 7], [6, 8])
    returns = volatility * errors
    return {"returns": returns, "volatility": volatility, "window": window, "level": level}


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("the worst 2 of 8 days", drawn(rng, 12, 8, 0.75))
    # In floating point, 30 * (1 - 0.9) is just below 3, and 80 * (1 - 0.95) is just above 4.
    yield Case("the worst 3 of 30 days, in decimals", drawn(rng, 45, 30, 0.9, unit=0.01), cuts=2)
    yield Case("the worst 4 of 80 days", drawn(rng, 90, 80, 0.95), cuts=2)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    args = drawn(rng, int(rng.integers(45, 60)), 40, 0.975, unit=100)
    yield Case("a tail of one day", args, cuts=1)


def _table(
    losses: pd.Series, window: int, measure: Callable[[np.ndarray], list], ahead: int = 0
) -> pd.DataFrame:
    """`measure` gets each day's window of losses, worst first. With `ahead` at 1, the window
    ends on the day itself."""
    rows, values = np.full((len(losses), 2), np.nan), losses.to_numpy()
    for day in range(window - ahead, len(losses)):
        rows[day] = measure(-np.sort(-values[day + ahead - window : day + ahead]))
    return pd.DataFrame(rows, losses.index, COLUMNS)


def _scaled(args: Arguments, measure: Callable[[np.ndarray], list], ahead: int = 0) -> pd.DataFrame:
    returns, volatility, window, _ = args
    return _table(-returns / volatility, window, measure, ahead).mul(volatility, axis=0)


def _tail_days(args: Arguments, rounding: Callable[[float], int] = round) -> int:
    _, _, window, level = args
    return rounding(window * (1 - level))


def _worst(count: int) -> Callable[[np.ndarray], list]:
    return lambda losses: [losses[count - 1], losses[:count].mean()]


@reference
def oracle(returns: pd.Series, volatility: pd.Series, window: int, level: float) -> pd.DataFrame:
    args = returns, volatility, window, level
    return _scaled(args, _worst(_tail_days(args)))


def losses_written_as_returns(*args: *Arguments) -> pd.DataFrame:
    """Both figures have the sign of a return. They are losses, so a fall counts as positive."""
    return -oracle(*args)


def tail_of_gains(*args: *Arguments) -> pd.DataFrame:
    """These come from the largest gains. The worst days are those with the lowest returns."""
    returns, volatility, window, level = args
    return oracle(-returns, volatility, window, level)


def returns_not_standardised(*args: *Arguments) -> pd.DataFrame:
    """The past returns are not divided by their own volatilities, so volatility counts twice."""
    returns, volatility, window, level = args
    return oracle(returns * volatility, volatility, window, level)


def not_scaled_back(*args: *Arguments) -> pd.DataFrame:
    """The figures are still in standard deviations. The day's own volatility is missing."""
    _, volatility, _, _ = args
    return oracle(*args).div(volatility, axis=0)


def volatility_a_day_old(*args: *Arguments) -> pd.DataFrame:
    """The tail is multiplied by the day before's volatility. Each is already on its own day."""
    _, volatility, _, _ = args
    return not_scaled_back(*args).mul(volatility.shift(), axis=0)


def count_rounded_down(*args: *Arguments) -> pd.DataFrame:
    """The tail is sometimes a day short. In floating point 30 * (1 - 0.9) is 2.999..., and
    cutting off the decimals makes that 2."""
    return _scaled(args, _worst(_tail_days(args, math.floor)))


def count_rounded_up(*args: *Arguments) -> pd.DataFrame:
    """The tail is sometimes a day too long. In floating point 80 * (1 - 0.95) is a shade above 4,
    and rounding up makes that 5."""
    return _scaled(args, _worst(_tail_days(args, math.ceil)))


def value_at_risk_one_rank_on(*args: *Arguments) -> pd.DataFrame:
    """The value at risk is the first loss outside the tail. Here it is the last one inside."""
    count = _tail_days(args)
    return _scaled(args, lambda losses: [losses[count], losses[:count].mean()])


def quantile_interpolated(*args: *Arguments) -> pd.DataFrame:
    """The value at risk lies between two losses, as a library's quantile does. Here it is one of
    the losses themselves."""
    _, _, _, level = args
    count = _tail_days(args)
    return _scaled(args, lambda losses: [np.quantile(losses, level), losses[:count].mean()])


def tail_leaves_out_its_edge(*args: *Arguments) -> pd.DataFrame:
    """The shortfall averages only the losses beyond the value at risk. Here the loss that sets the
    value at risk is in the tail too."""
    last = _tail_days(args) - 1
    return _scaled(args, lambda losses: [losses[last], losses[:last].mean() if last else np.nan])


def window_includes_the_day(*args: *Arguments) -> pd.DataFrame:
    """The window ends on the day itself, so a crash raises the very figure that it is judged by."""
    return _scaled(args, _worst(_tail_days(args)), ahead=1)


EXERCISE = Exercise(
    name="expected_shortfall",
    section="Expected shortfall",
    cases=cases,
    hidden_cases=hidden_cases,
    by_hand=Case(
        "the worst 2 of 4 days",
        {
            "returns": dated(-6, 1, -1, 4, -8, 1),
            "volatility": dated(2, 1, 1, 2, 2, 3),
            "window": 4,
            "level": 0.5,
        },
    ),
    oracle=oracle,
    probe=Probe("past", vary=["returns"]),
    parts={column: same(column) for column in COLUMNS},
    mistakes=[
        losses_written_as_returns,
        tail_of_gains,
        returns_not_standardised,
        not_scaled_back,
        volatility_a_day_old,
        count_rounded_down,
        count_rounded_up,
        value_at_risk_one_rank_on,
        quantile_interpolated,
        tail_leaves_out_its_edge,
    ],
    leaks=[window_includes_the_day],
    hints=[
        "Turn every return into a standardised loss first. Then each day needs only a slice.",
        "Sort the window that ends the day before, and keep its k largest losses. Both figures "
        "come from those.",
        "Print k. A product that should be a whole number may be a shade above or below it.",
    ],
)
