"""net_returns(positions, returns, cost_bp): what a strategy earns each day, after costs."""

from collections.abc import Iterator
from functools import wraps

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise, Function, Probe
from stepahead.guard import reference
from stepahead.simulate import simulate_ar


def strategy(rng: np.random.Generator, n: int, cost_bp: float) -> dict[str, object]:
    """Positions that open at once, are held, reverse and shrink, and then change at random."""
    returns = simulate_ar([0.1], n, seed=rng).round(2).rename("return")
    held = np.r_[1.0, 1.0, -1.0, -0.5, rng.choice([-1, -0.5, 0, 0.25, 1], n - 4)]
    positions = pd.Series(held, returns.index, name="position")
    return {"positions": positions, "returns": returns, "cost_bp": cost_bp}


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("a week of trades", strategy(rng, 7, cost_bp=10.0))
    yield Case("a quarter of trades", strategy(rng, 63, cost_bp=2.5), cuts=4)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("a year at another cost", strategy(rng, 250, cost_bp=rng.uniform(20, 40)), cuts=2)


def _held(positions: pd.Series) -> pd.Series:
    return positions.shift(fill_value=0.0)


def _trades(held: pd.Series) -> pd.Series:
    return held - held.shift(fill_value=0.0)


def _net(held: pd.Series, returns: pd.Series, traded: pd.Series, cost_bp: float) -> pd.Series:
    return held * returns - traded * cost_bp / 100


@reference
def oracle(positions: pd.Series, returns: pd.Series, cost_bp: float) -> pd.Series:
    held = _held(positions)
    return _net(held, returns, _trades(held).abs(), cost_bp)


@reference
def charged_at_the_close(positions: pd.Series, returns: pd.Series, cost_bp: float) -> pd.Series:
    return _net(_held(positions), returns, _trades(positions).abs(), cost_bp)


def cost_read_as_percent(positions: pd.Series, returns: pd.Series, cost_bp: float) -> pd.Series:
    """The cost is 100 times too large. It is in basis points, and the returns are in percent."""
    return oracle(positions, returns, cost_bp * 100)


def cost_as_a_fraction(positions: pd.Series, returns: pd.Series, cost_bp: float) -> pd.Series:
    """The cost is 100 times too small. It became a fraction, but the returns are in percent."""
    return oracle(positions, returns, cost_bp / 100)


def no_cost_charged(positions: pd.Series, returns: pd.Series, cost_bp: float) -> pd.Series:
    """These are the returns before costs. Nothing of cost_bp reaches the result."""
    return oracle(positions, returns, 0)


def selling_earns_the_cost(positions: pd.Series, returns: pd.Series, cost_bp: float) -> pd.Series:
    """A sale has a negative cost here. Selling costs as much as buying."""
    return _net(_held(positions), returns, _trades(_held(positions)), cost_bp)


def cost_on_holding(positions: pd.Series, returns: pd.Series, cost_bp: float) -> pd.Series:
    """The cost is charged on the position held. Only a change of position costs anything."""
    return _net(_held(positions), returns, _held(positions).abs(), cost_bp)


def flat_fee(positions: pd.Series, returns: pd.Series, cost_bp: float) -> pd.Series:
    """Every trade costs the same. Going from long to short trades twice as much as opening."""
    return _net(_held(positions), returns, _trades(_held(positions)).ne(0), cost_bp)


def first_trade_free(positions: pd.Series, returns: pd.Series, cost_bp: float) -> pd.Series:
    """Opening the first position costs nothing here. It is a trade too, from holding nothing."""
    return _net(_held(positions), returns, _held(positions.diff().fillna(0.0)).abs(), cost_bp)


def first_trade_free_at_the_close(
    positions: pd.Series, returns: pd.Series, cost_bp: float
) -> pd.Series:
    """The opening trade is free here, because the first change is NaN. It starts from 0."""
    return _net(_held(positions), returns, positions.diff().abs().fillna(0.0), cost_bp)


def first_day_empty(positions: pd.Series, returns: pd.Series, cost_bp: float) -> pd.Series:
    """The first day is NaN. Nothing was held or traded before it, so its result is known."""
    return oracle(positions, returns, cost_bp).iloc[1:].reindex(returns.index)


def first_two_days_empty(positions: pd.Series, returns: pd.Series, cost_bp: float) -> pd.Series:
    """The first two days are NaN. Before the first close the position is 0, not unknown."""
    return oracle(positions, returns, cost_bp).iloc[2:].reindex(returns.index)


def same_day_position(positions: pd.Series, returns: pd.Series, cost_bp: float) -> pd.Series:
    """A position earns the return of the day on which it was chosen. That day was already over."""
    return _net(positions, returns, _trades(positions).abs(), cost_bp)


def tomorrows_return(positions: pd.Series, returns: pd.Series, cost_bp: float) -> pd.Series:
    """Each day is credited with the next day's return. Date a gain by the day it is earned."""
    return _net(positions, returns.shift(-1), _trades(positions).abs(), cost_bp)


def _charged_a_day_earlier(mistake: Function) -> Function:
    """The same mistake, in an answer that takes the other timing that the statement allows."""

    @wraps(mistake)
    def answer(positions: pd.Series, returns: pd.Series, cost_bp: float) -> pd.Series:
        longer = pd.Series(np.r_[positions, 0])
        costs = mistake(longer, 0 * longer, cost_bp).to_numpy()[1:]
        return _held(positions) * returns + costs

    return answer


COST_MISTAKES = [cost_read_as_percent, cost_as_a_fraction, selling_earns_the_cost, flat_fee]

EXERCISE = Exercise(
    name="net_returns",
    section="From forecasts to money",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    also_right=[charged_at_the_close],
    probe=Probe("today", vary=["positions", "returns"]),
    mistakes=[
        same_day_position,
        *COST_MISTAKES,
        *map(_charged_a_day_earlier, COST_MISTAKES),
        no_cost_charged,
        cost_on_holding,
        first_trade_free,
        first_trade_free_at_the_close,
        first_day_empty,
        first_two_days_empty,
    ],
    leaks=[tomorrows_return],
    hints=[
        "First work out what is held during each day. When was that position chosen?",
        "The amount traded is the size of the change in what is held, starting from 0.",
        "shift takes a fill_value, and 100 basis points make one percent.",
    ],
)
