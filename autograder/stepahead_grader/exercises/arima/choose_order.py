"""choose_order(series, max_p, max_q): d by the ADF test, then p and q by BIC."""

from collections.abc import Iterator
from functools import lru_cache
from inspect import signature
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from statsmodels.tsa.stattools import adfuller

from stepahead.checking.exercise import Case, Exercise, same
from stepahead.guard import reference
from stepahead_grader.exercises.arima._series import Order, fit_arima, order_of, simulate_arima

MAX_D = 2
CLEAR_WIN = 2.5  # in BIC; optimisers and treatments of the first day differ by far less
# statsmodels 0.15 warns without this argument, and 0.14 does not have it.
AS_TUPLE = {"result_object": False} if "result_object" in signature(adfuller).parameters else {}


class Chosen(NamedTuple):
    p: int
    d: int
    q: int


@lru_cache(maxsize=256)
def _criteria(values: bytes, order: Order) -> dict[str, float]:
    """Cached, because the redraw, the oracle and each mistake ask for the same fits."""
    try:
        fit = fit_arima(np.frombuffer(values), order)
    except np.linalg.LinAlgError:  # a badly wrong d can put a root on the unit circle
        return {"aic": np.inf, "bic": np.inf}
    return {"aic": fit.aic, "bic": fit.bic}


def _ranked(series: Any, *ranges: Any, by: str = "bic") -> list[tuple[float, Chosen]]:
    """Each order in the `ranges` of p, d and q with its criterion, the lowest first."""
    values = np.asarray(series, dtype=float).tobytes()
    return sorted((_criteria(values, order)[by], Chosen(*order)) for order in product(*ranges))


def _best(series: Any, max_p: int, ds: Any, max_q: int, by: str = "bic") -> Chosen:
    return _ranked(series, range(max_p + 1), ds, range(max_q + 1), by=by)[0][1]


def _adf_p_value(series: pd.Series, d: int) -> float:
    """The ADF test's p-value after `d` rounds of differencing.

    arch's ADF has the same statistic, but is slow to import. Near 0.05 its p-value is within
    0.0001 of this one, and no case comes within 0.0005 of 0.05, so answers may use either.
    """
    return adfuller(np.diff(series, d), **AS_TUPLE)[1]


def _differences(series: pd.Series) -> int:
    return next((d for d in range(MAX_D) if _adf_p_value(series, d) < 0.05), MAX_D)


def _d_is_clear(series: pd.Series, d: int) -> bool:
    return _adf_p_value(series, d) < 0.005 and all(
        _adf_p_value(series, fewer) > 0.2 for fewer in range(d)
    )


def clear_case(rng: np.random.Generator, n: int, max_p: int, max_q: int, **process: Any) -> dict:
    """A series on which the test and the BIC both find the true order, with room to spare."""
    truth = Chosen(*order_of(process))
    while True:
        series = simulate_arima(rng, n, **process)
        if _d_is_clear(series, truth.d):
            ranked = _ranked(series, range(max_p + 1), [truth.d], range(max_q + 1))
            (lowest, winner), (next_lowest, _) = ranked[:2]
            if winner == truth and next_lowest - lowest > CLEAR_WIN:
                return {"series": series, "max_p": max_p, "max_q": max_q}


def in_large_units(rng: np.random.Generator) -> dict:
    """A stationary series whose units hand the lowest BIC to a differenced model."""
    while True:
        case = clear_case(rng, 120, 2, 0, phi=[1.2, -0.4], d=0, sigma=2000.0)
        level, differenced = (_ranked(case["series"], range(3), [d], [0])[0][0] for d in (0, 1))
        if level - differenced > CLEAR_WIN:
            return case


def faint_echo(rng: np.random.Generator, low: float = 3.5, high: float = 4.3) -> dict:
    """A random walk on which one AR term gains between `low` and `high`. AIC's price for it is 2,
    Hannan-Quinn's 3.6 and BIC's 6."""
    while True:
        series = simulate_arima(rng, 400, phi=[0.1])
        changes = np.diff(series)
        gain = len(changes) * (changes[1:] @ changes[:-1] / (changes @ changes)) ** 2
        if low < gain < high and abs(changes.mean()) < 0.04 and _d_is_clear(series, 1):
            return {"series": series, "max_p": 1, "max_q": 0}


def near_the_threshold(rng: np.random.Generator, p_value: float) -> dict:
    """Persistent enough that ADF gives about this p-value, and that any AR or MA term would win."""
    while True:
        seed = int(rng.integers(2**32))
        low, high = 0.5, 1.0
        for _ in range(9):
            phi = (low + high) / 2
            series = simulate_arima(np.random.default_rng(seed), 60, phi=[phi], d=0)
            found = _adf_p_value(series, 0)
            if abs(found - p_value) < 0.002 and _adf_p_value(series, 1) < 0.005:
                return {"series": series, "max_p": 0, "max_q": 0}
            low, high = (phi, high) if found < p_value else (low, phi)


def never_stationary(rng: np.random.Generator) -> dict:
    while True:
        series = simulate_arima(rng, 60, d=3)
        if all(_adf_p_value(series, d) > 0.2 for d in range(MAX_D + 1)):
            return {"series": series, "max_p": 0, "max_q": 0}


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("a wandering series", clear_case(rng, 150, 1, 1, d=1, theta=[0.7]))
    yield Case("a series in large units", in_large_units(rng))
    yield Case("a series with a faint pattern", faint_echo(rng))
    yield Case("a very smooth series", clear_case(rng, 120, 1, 0, phi=[0.5], d=2))
    yield Case("a smooth series with no pattern left", clear_case(rng, 100, 1, 0, d=2))
    yield Case("a p-value just below 0.05, and no room for terms", near_the_threshold(rng, 0.0475))
    yield Case("a p-value just above 0.05", near_the_threshold(rng, 0.0525))
    yield Case("a series that two rounds do not settle", never_stationary(rng))


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("two MA terms", clear_case(rng, 160, 0, 2, d=1, theta=[0.5, 0.5], sigma=3.0))


def telling_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("room for more terms", clear_case(rng, 80, 2, 1, phi=[0.6], d=0))
    yield Case("a pattern that only AIC buys", faint_echo(rng, 2.4, 3.2))


@reference
def oracle(series: pd.Series, max_p: int, max_q: int) -> Chosen:
    return _best(series, max_p, [_differences(series)], max_q)


def bic_across_differencing(series: pd.Series, max_p: int, max_q: int) -> Chosen:
    """BIC chooses d as well. Models with different d are scored on different data, so the units
    of the series can decide between them."""
    return _best(series, max_p, range(MAX_D + 1), max_q)


def aic_for_bic(series: pd.Series, max_p: int, max_q: int) -> Chosen:
    """This is the order with the lowest AIC, which charges less for a term than BIC does."""
    return _best(series, max_p, [_differences(series)], max_q, by="aic")


def always_one_difference(series: pd.Series, max_p: int, max_q: int) -> Chosen:
    """d is always 1. Some series need no differencing, and some need two rounds."""
    return _best(series, max_p, [1], max_q)


def at_most_one_difference(series: pd.Series, max_p: int, max_q: int) -> Chosen:
    """d never reaches 2. After differencing once, test again."""
    return _best(series, max_p, [min(_differences(series), 1)], max_q)


def adf_read_backwards(series: pd.Series, max_p: int, max_q: int) -> Chosen:
    """It differences while the p-value is small. A small p-value says the series is stationary."""
    d = next((d for d in range(MAX_D) if _adf_p_value(series, d) >= 0.05), MAX_D)
    return _best(series, max_p, [d], max_q)


def differenced_twice_over(series: pd.Series, max_p: int, max_q: int) -> Chosen:
    """The series is differenced by hand, and then ARIMA differences it again."""
    d = _differences(series)
    return _best(np.diff(series, d), max_p, [d], max_q)


def largest_orders_left_out(series: pd.Series, max_p: int, max_q: int) -> Chosen:
    """max_p and max_q themselves are never tried. A range does not include its end."""
    return oracle(series, max(max_p - 1, 0), max(max_q - 1, 0))


def highest_bic(series: pd.Series, max_p: int, max_q: int) -> Chosen:
    """This is the order with the highest BIC. Lower is better."""
    return _ranked(series, range(max_p + 1), [_differences(series)], range(max_q + 1))[-1][1]


def never_differences(series: pd.Series, max_p: int, max_q: int) -> Chosen:
    """d is always 0. A series that wanders needs differencing first."""
    return _best(series, max_p, [0], max_q)


def keeps_the_last_candidate(series: pd.Series, max_p: int, max_q: int) -> Chosen:
    """p and q are always the largest allowed, whatever their BIC."""
    return Chosen(max_p, _differences(series), max_q)


def orders_start_at_one(series: pd.Series, max_p: int, max_q: int) -> Chosen:
    """p and q are never 0. A model may have no AR term, or no MA term."""
    ranges = [range(1, max(most, 1) + 1) for most in (max_p, max_q)]
    return _ranked(series, ranges[0], [_differences(series)], ranges[1])[0][1]


def lag_for_rounds(series: pd.Series, max_p: int, max_q: int) -> Chosen:
    """Where d is 2, p and q are those of series.diff(2). That is one difference over two days, and
    not two rounds of differencing."""
    if (d := _differences(series)) < MAX_D:
        return _best(series, max_p, [d], max_q)
    return _best(series.diff(d).dropna(), max_p, [0], max_q)._replace(d=d)


EXERCISE = Exercise(
    name="choose_order",
    section="Choosing the order",
    cases=cases,
    hidden_cases=hidden_cases,
    telling_cases=telling_cases,
    oracle=oracle,
    parts={"d": same("d"), "terms": same("p", "q")},
    mistakes=[
        bic_across_differencing,
        aic_for_bic,
        always_one_difference,
        at_most_one_difference,
        adf_read_backwards,
        differenced_twice_over,
        largest_orders_left_out,
        highest_bic,
        never_differences,
        keeps_the_last_candidate,
        orders_start_at_one,
        lag_for_rounds,
    ],
    hints=[
        "There are two steps. Settle d before you fit any ARIMA.",
        "The ADF test assumes a unit root, so a large p-value means: difference and test again. "
        "Either ADF(values).pvalue or adfuller(values)[1] gives it.",
        "Give ARIMA the original series and that d, with its default trend. p and q start from 0.",
    ],
    seconds=30,
)
