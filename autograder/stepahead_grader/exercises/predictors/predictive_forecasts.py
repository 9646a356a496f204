"""predictive_forecasts(returns, figures, min_rows): an expanding regression on a late figure."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise, Probe
from stepahead.guard import reference
from stepahead_grader.exercises.predictors._figures import figures_of, in_days, newest


def market(
    rng: np.random.Generator, months: int, head_start: int, min_rows: int, unit: float = 1
) -> dict[str, Any]:
    """Most figures come out within a month. Some come the day before a forecast, on its day, or a
    few days after it. The figures begin `head_start` months before the returns."""
    count = months + head_start
    starts = pd.date_range("2001-01-01", periods=count + 2, freq="BMS")
    offsets = -rng.integers(4, 22, count)
    offsets[1::7], offsets[3::7], offsets[5::7] = -1, 0, rng.integers(1, 4)
    periods = pd.date_range("2001-01-01", periods=count, freq="ME")
    values = unit * (3 + (-1) ** np.arange(count) * rng.uniform(0.5, 2.5, count))
    figures = figures_of(periods, values, starts[2:] + in_days(offsets))
    days = pd.DatetimeIndex(starts[head_start:count], freq=None)
    returns = 4 * unit - 0.8 * _predictor(days, figures).fillna(0) + rng.normal(0, unit, months)
    return {"returns": returns, "figures": figures, "min_rows": min_rows}


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("a year of returns", market(rng, 12, 0, 3))
    yield Case("figures that start before the returns", market(rng, 24, 5, 10), cuts=3)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("returns as fractions", market(rng, 30, 1, 18, unit=0.01), cuts=2)


def telling_cases(rng: np.random.Generator) -> Iterator[Case]:
    args = market(rng, 16, 0, 4)
    figures = args["figures"]
    figures.loc["2001-06-30", "published"] = pd.Timestamp("2001-08-02")
    figures.loc["2001-09-30", "published"] = pd.Timestamp("2001-11-12")
    yield Case("figures that miss a forecast by one day and by many", args)


def _predictor(days: pd.Index, figures: pd.DataFrame) -> pd.Series:
    return newest(figures, days, figures["published"])


def _line(x: np.ndarray, y: np.ndarray, at: float) -> float:
    slope, intercept = np.polyfit(x, y, 1)
    return intercept + slope * at


def _walk(
    returns: pd.Series,
    predictor: pd.Series,
    min_rows: int,
    line: Callable[[np.ndarray, np.ndarray, float], Any] = _line,
    rows: Callable[[int], slice] = slice,
) -> pd.Series:
    """`rows` says which of the months that have a predictor are fitted, for the t-th of them."""
    has = predictor.notna()
    x, y = predictor[has].to_numpy(), returns[has].to_numpy()
    made = [line(x[rows(t)], y[rows(t)], x[t]) for t in range(min_rows, len(x))]
    return pd.Series(made, returns.index[has][min_rows:], dtype=float).reindex(returns.index)


@reference
def oracle(returns: pd.Series, figures: pd.DataFrame, min_rows: int) -> pd.Series:
    def line(x: np.ndarray, y: np.ndarray, at: float) -> float:
        return np.linalg.pinv(np.c_[np.ones(len(x)), x]) @ y @ [1, at]

    return _walk(returns, _predictor(returns.index, figures), min_rows, line)


def no_intercept(returns: pd.Series, figures: pd.DataFrame, min_rows: int) -> pd.Series:
    """The line is forced through zero. It needs an intercept."""
    predictor = _predictor(returns.index, figures)
    return _walk(returns, predictor, min_rows, lambda x, y, at: at * float(x @ y / (x @ x)))


def slope_and_intercept_swapped(
    returns: pd.Series, figures: pd.DataFrame, min_rows: int
) -> pd.Series:
    """The slope and the intercept have changed places. np.polyfit gives the slope first, and
    statsmodels the intercept."""
    predictor = _predictor(returns.index, figures)
    return _walk(returns, predictor, min_rows, lambda x, y, at: np.polyfit(x, y, 1) @ [1, at])


def last_fitted_value(returns: pd.Series, figures: pd.DataFrame, min_rows: int) -> pd.Series:
    """The line is read at the previous month's predictor. This month's is already known."""
    predictor = _predictor(returns.index, figures)
    return _walk(returns, predictor, min_rows, lambda x, y, at: _line(x, y, x[-1]))


def predictor_shifted_again(returns: pd.Series, figures: pd.DataFrame, min_rows: int) -> pd.Series:
    """Each return is paired with the previous month's predictor. A figure that was out before the
    month began needs no further shift."""
    return _walk(returns, _predictor(returns.index, figures).shift(), min_rows)


def line_never_refitted(returns: pd.Series, figures: pd.DataFrame, min_rows: int) -> pd.Series:
    """The first line is kept throughout. Each month should be added to the fit once it is over."""
    predictor = _predictor(returns.index, figures)
    return _walk(returns, predictor, min_rows, rows=lambda t: slice(min_rows))


def old_months_dropped(returns: pd.Series, figures: pd.DataFrame, min_rows: int) -> pd.Series:
    """Only the latest min_rows months are fitted. That number is the least, not a window."""
    predictor = _predictor(returns.index, figures)
    return _walk(returns, predictor, min_rows, rows=lambda t: slice(t - min_rows, t))


def starts_a_month_late(returns: pd.Series, figures: pd.DataFrame, min_rows: int) -> pd.Series:
    """The first forecast is missing. Exactly min_rows earlier months are enough."""
    return _walk(returns, _predictor(returns.index, figures), min_rows + 1)


def missing_predictor_as_zero(
    returns: pd.Series, figures: pd.DataFrame, min_rows: int
) -> pd.Series:
    """Months before the first release are fitted with a predictor of 0. Leave them out."""
    return _walk(returns, _predictor(returns.index, figures).fillna(0), min_rows)


def fit_includes_the_month(returns: pd.Series, figures: pd.DataFrame, min_rows: int) -> pd.Series:
    """The line is fitted on the very month that it forecasts, as well as the earlier ones."""
    predictor = _predictor(returns.index, figures)
    return _walk(returns, predictor, min_rows, rows=lambda t: slice(t + 1))


def month_counted_as_earlier(returns: pd.Series, figures: pd.DataFrame, min_rows: int) -> pd.Series:
    """The month that is forecast is taken for one of the earlier months. Its return is in the fit,
    and the forecasts start a month too soon."""
    predictor = _predictor(returns.index, figures)
    return _walk(returns, predictor, min_rows - 1, rows=lambda t: slice(t + 1))


def one_line_for_all_months(returns: pd.Series, figures: pd.DataFrame, min_rows: int) -> pd.Series:
    """One line is fitted on all the months, so every forecast knows the later ones."""
    predictor = _predictor(returns.index, figures)
    return _walk(returns, predictor, min_rows, rows=lambda t: slice(None))


def joined_by_period(returns: pd.Series, figures: pd.DataFrame, min_rows: int) -> pd.Series:
    """Each month gets the figure for the month before, which is not out when the month begins."""
    return _walk(returns, newest(figures, returns.index, figures.index), min_rows)


def used_on_its_release_day(returns: pd.Series, figures: pd.DataFrame, min_rows: int) -> pd.Series:
    """A figure is used on the day of its release. The forecast is made before it comes out."""
    predictor = newest(figures, returns.index, figures["published"], same_day=True)
    return _walk(returns, predictor, min_rows)


def always_two_months(returns: pd.Series, figures: pd.DataFrame, min_rows: int) -> pd.Series:
    """Each month gets the figure for two months earlier. Most are out by then, but not all."""
    due = figures.index + pd.offsets.MonthEnd()
    return _walk(returns, newest(figures, returns.index, due), min_rows)


EXERCISE = Exercise(
    name="predictive_forecasts",
    section="Predictive regressions",
    cases=cases,
    hidden_cases=hidden_cases,
    telling_cases=telling_cases,
    by_hand=Case(
        "months whose predictors are NaN, 0, 2, 4 and 6",
        {
            "returns": pd.Series(
                [9.0, 1, 3, 2, 5], pd.date_range("2001-02-01", periods=5, freq="BMS")
            ),
            "figures": figures_of(
                pd.date_range("2001-01-31", periods=4, freq="ME"),
                [0, 2, 4, 6],
                ["2001-02-15", "2001-03-16", "2001-04-17", "2001-05-16"],
            ),
            "min_rows": 2,
        },
    ),
    oracle=oracle,
    probe=Probe("past", vary=["returns", "figures"], published="published"),
    mistakes=[
        no_intercept,
        slope_and_intercept_swapped,
        last_fitted_value,
        predictor_shifted_again,
        line_never_refitted,
        old_months_dropped,
        starts_a_month_late,
        missing_predictor_as_zero,
    ],
    leaks=[
        fit_includes_the_month,
        month_counted_as_earlier,
        one_line_for_all_months,
        joined_by_period,
        used_on_its_release_day,
        always_two_months,
    ],
    hints=[
        "First give every month its predictor, as in exercise 1. After that, the release dates "
        "have done their work.",
        "Put predictor and return side by side, and drop the months with no predictor. For row t "
        "of that table, fit on the rows before t, and read the line at row t's predictor.",
    ],
)
