"""select_lag(train, max_lag): the AR order with the lowest BIC on a common sample.

An answer is one small number, so no single case can tell mistakes apart. Cases are drawn until
the right answer and every known mistake each give their own list of choices.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from stepahead.checking.exercise import Case, Exercise
from stepahead.guard import reference
from stepahead.simulate import simulate_ar
from stepahead_grader.exercises.autoregression import fit_ar
from stepahead_grader.exercises.by_hand import dated

CLEAR_WIN = 1.5  # in BIC: no near-tie decides a grade
ROWS = 160


@reference
def oracle(train: pd.Series, max_lag: int) -> int:
    return min(range(1, max_lag + 1), key=lambda lag: fit_ar(train, lag, hold_back=max_lag).bic)


@reference
def _variances(values: np.ndarray, max_lag: int, terms: int = 1) -> np.ndarray:
    """The residual variance of orders 0 to max_lag on the same rows. Quick, for the redrawing.

    `terms` is 0 for lags alone, 1 with an intercept, and 2 with a trend as well.
    """
    windows = sliding_window_view(values, max_lag + 1)[:, ::-1]
    columns = [np.vander(np.arange(len(windows)), terms), windows[:, 1:], windows[:, 0]]
    explained = np.asarray(np.linalg.qr(np.column_stack(columns), mode="r"))[:, -1] ** 2
    return np.cumsum(explained[::-1])[::-1][-max_lag - 1 :] / len(windows)


def _criterion(
    variance: np.ndarray, n: int | np.ndarray, penalty: float | np.ndarray
) -> np.ndarray:
    """An information criterion that charges `penalty` for each parameter, by order from 0."""
    return n * (np.log(2 * np.pi * variance) + 1) + penalty * (np.arange(len(variance)) + 2)


def _scores(
    train: pd.Series, max_lag: int, penalty: Callable[[int], float] = np.log, terms: int = 1
) -> np.ndarray:
    n = len(train) - max_lag
    return _criterion(_variances(np.asarray(train), max_lag, terms), n, penalty(n))


def _scores_on_own_rows(train: pd.Series, max_lag: int) -> tuple[np.ndarray, np.ndarray]:
    values, rows = train.to_numpy(), len(train) - np.arange(max_lag + 1)
    variance = np.array([_variances(values, lag)[-1] for lag in range(max_lag + 1)])
    return _criterion(variance, rows, np.log(rows)), rows


def _best(scores: np.ndarray) -> int:
    """The lag with the lowest score. Position 0 holds order 0, which is no candidate."""
    return int(np.argmin(scores[1:])) + 1


def unequal_samples(train: pd.Series, max_lag: int) -> int:
    """Each lag is scored on its own rows, so the choice depends on the units of the data. Every
    candidate has to skip the same first rows."""
    return _best(_scores_on_own_rows(train, max_lag)[0])


def unequal_samples_per_row(train: pd.Series, max_lag: int) -> int:
    """The rows still differ from lag to lag. Allowing for their number, as by dividing BIC by it,
    does not make them the same rows."""
    return _best(np.divide(*_scores_on_own_rows(train, max_lag)))


def aic_for_bic(train: pd.Series, max_lag: int) -> int:
    """This is AIC's choice. BIC charges more for each lag."""
    return _best(_scores(train, max_lag, lambda n: 2))


def hqic_for_bic(train: pd.Series, max_lag: int) -> int:
    """This is the Hannan-Quinn criterion's choice. BIC charges more for each lag."""
    return _best(_scores(train, max_lag, lambda n: 2 * np.log(np.log(n))))


def highest_bic(train: pd.Series, max_lag: int) -> int:
    """This lag has the highest BIC. Lower is better."""
    return _best(-_scores(train, max_lag))


def max_lag_never_tried(train: pd.Series, max_lag: int) -> int:
    """max_lag itself is never a candidate. A range does not include its end."""
    return _best(_scores(train, max_lag)[:-1])


def lag_one_never_tried(train: pd.Series, max_lag: int) -> int:
    """Lag 1 is never a candidate."""
    return _best(_scores(train, max_lag)[1:]) + 1


def no_penalty(train: pd.Series, max_lag: int) -> int:
    """It always returns max_lag. Without a charge for each lag, the largest model fits best."""
    return max_lag


def allows_lag_zero(train: pd.Series, max_lag: int) -> int:
    """It can choose no lags at all, as ar_select_order does. The candidates start at 1."""
    return int(np.argmin(_scores(train, max_lag)))


def position_for_lag(train: pd.Series, max_lag: int) -> int:
    """This is the winner's position in a list, which counts from 0. Lags count from 1."""
    return _best(_scores(train, max_lag)) - 1


def one_too_many(train: pd.Series, max_lag: int) -> int:
    """The result is always one more than the best lag. Is the intercept counted as a lag?"""
    return _best(_scores(train, max_lag)) + 1


def best_starts_at_zero(train: pd.Series, max_lag: int) -> int:
    """It finds a winner only when BIC is negative. Does the best score so far start at 0?"""
    scores = _scores(train, max_lag)
    return _best(scores) if scores[1:].min() < 0 else 1


def stops_at_first_rise(train: pd.Series, max_lag: int) -> int:
    """The search stops when BIC first rises. It can fall again at a later lag."""
    rises = np.flatnonzero(np.diff(_scores(train, max_lag)[1:]) > 0)
    return int(rises[0]) + 1 if rises.size else max_lag


def no_intercept(train: pd.Series, max_lag: int) -> int:
    """The candidates have no intercept, so extra lags are bought to stand in for the mean."""
    return _best(_scores(train, max_lag, terms=0))


def trend_fitted(train: pd.Series, max_lag: int) -> int:
    """The candidates fit a time trend too. Each should have only an intercept and its lags."""
    return _best(_scores(train, max_lag, terms=2))


def charge_too_heavy(train: pd.Series, max_lag: int) -> int:
    """A lag that only just earns its place is turned down. Is each charged more than BIC asks?"""
    return _best(_scores(train, max_lag, lambda n: 2 * np.log(n)))


def compared_with_previous_lag(train: pd.Series, max_lag: int) -> int:
    """This is the last lag whose BIC is below that of the lag before it. An earlier lag can be
    lower still."""
    falls = np.flatnonzero(np.diff(_scores(train, max_lag)[1:]) < 0)
    return int(falls[-1]) + 2 if falls.size else 1


def goes_past_max_lag(train: pd.Series, max_lag: int) -> int:
    """The search goes one lag beyond max_lag, which should be the last candidate."""
    return _best(_scores(train, max_lag + 1))


def always_lag_one(train: pd.Series, max_lag: int) -> int:
    """It returns 1 for every series."""
    return 1


def score_for_lag(train: pd.Series, max_lag: int) -> float:
    """This is the lowest BIC itself. The task asks for the lag that has it."""
    return float(_scores(train, max_lag)[1:].min())


MISTAKES: list[Callable[[pd.Series, int], float]] = [
    unequal_samples,
    unequal_samples_per_row,
    aic_for_bic,
    hqic_for_bic,
    highest_bic,
    max_lag_never_tried,
    lag_one_never_tried,
    no_penalty,
    allows_lag_zero,
    position_for_lag,
    one_too_many,
    best_starts_at_zero,
    stops_at_first_rise,
    no_intercept,
    trend_fitted,
    charge_too_heavy,
    compared_with_previous_lag,
    goes_past_max_lag,
    always_lag_one,
    score_for_lag,
]


class Recipe(NamedTuple):
    """A case that is drawn again until each mistake that it `exposes` chooses a wrong lag."""

    label: str
    coefficients: list[float]
    max_lag: int
    exposes: list[Callable[[pd.Series, int], int]]
    mean: float = 0
    sigma: float = 1
    spike: float = 0  # in sigmas, on a day that only the smaller orders could fit


RECIPES = [
    Recipe("a series in large units", [0.6, -0.4], 5, [unequal_samples], sigma=3000),
    Recipe(
        "a series in small units",
        [0.3, 0, 0.45],
        5,
        [unequal_samples, stops_at_first_rise],
        sigma=1e-4,
    ),
    Recipe("a series whose last lag matters", [0.4, 0, 0, -0.45], 4, [max_lag_never_tried]),
    Recipe("pure noise", [0], 3, [allows_lag_zero, lag_one_never_tried], sigma=0.01),
    Recipe("a series far from zero", [0.2], 4, [no_intercept], mean=30),
    Recipe("a series with a faint second lag", [0.5, 0.14], 3, [hqic_for_bic], sigma=0.01),
    Recipe("a series with a fainter one", [0.5, 0.12], 3, [aic_for_bic]),
    Recipe(
        "a series with a wild early day", [0.6], 4, [unequal_samples_per_row], sigma=0.25, spike=9
    ),
]


def is_clear(train: pd.Series, max_lag: int) -> bool:
    """Whether one lag wins by a margin, also on a common sample that starts a row later."""
    scores = _scores(train, max_lag)
    best, second = np.sort(scores[1:])[:2]
    return second - best > CLEAR_WIN and _best(_scores(train.iloc[1:], max_lag)) == _best(scores)


def _gains(values: np.ndarray, max_lag: int) -> np.ndarray:
    """What each lag from 2 on takes off BIC before its charge: about its t-value squared."""
    return -(len(values) - max_lag) * np.diff(np.log(_variances(values, max_lag)[1:]))


def _redrawn(
    rng: np.random.Generator,
    coefficients: list[float],
    max_lag: int,
    suits: Callable[[np.ndarray], bool],
    drift: float = 0.0,
) -> dict[str, Any]:
    """The arguments for a series with a clear winner, whose gains `suits` accepts."""
    while True:
        train = simulate_ar(coefficients, ROWS, seed=rng)
        values = train.to_numpy() + drift * np.arange(ROWS)
        if suits(_gains(values, max_lag)):
            train[:] = values
            if is_clear(train, max_lag):
                return {"train": train, "max_lag": max_lag}


def _close_calls(rng: np.random.Generator) -> Iterator[Case]:
    # BIC charges 5.1 for a lag here. With logarithms to base 2 it would be 7.3.
    narrow = _redrawn(rng, [0.5, -0.2], 2, lambda gains: 6.5 < gains[0] < 7.2)
    yield Case("a lag that only just earns its place", narrow)
    # Lag 3 is significant and beats lag 2, but does not pay for both.
    dip = _redrawn(rng, [0.5, 0, 0.21], 3, lambda gains: gains[1] > 6 and gains.sum() < 8.6)
    yield Case("a BIC that rises and falls again", dip)
    # Each further lag helps to stand in for the trend, even one beyond max_lag.
    while True:
        drifting = _redrawn(rng, [0], 3, lambda gains: gains.min() > 7, drift=0.05)
        if trend_fitted(**drifting) == 1 and goes_past_max_lag(**drifting) == 4:
            yield Case("a series that drifts upward", drifting)
            return


def _case_from(rng: np.random.Generator, recipe: Recipe) -> Case:
    label, coefficients, max_lag, exposes, mean, sigma, spike = recipe
    while True:
        train = simulate_ar(coefficients, ROWS, mean=mean, sigma=sigma, seed=rng)
        train.iloc[2] += spike * sigma
        right = _best(_scores(train, max_lag))
        if exposes == [aic_for_bic] and hqic_for_bic(train, max_lag) != right:
            continue  # this case is what tells those two apart
        if all(wrong(train, max_lag) != right for wrong in exposes) and is_clear(train, max_lag):
            return Case(label, {"train": train, "max_lag": max_lag})


def cases(rng: np.random.Generator) -> list[Case]:
    answers = [lambda train, max_lag: _best(_scores(train, max_lag)), *MISTAKES]
    close_calls = list(_close_calls(rng))
    while True:
        drawn = [_case_from(rng, recipe) for recipe in RECIPES] + close_calls
        choices = {tuple(answer(*case.args.values()) for case in drawn) for answer in answers}
        if len(choices) == len(answers):
            return drawn


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    # Two orders drawn afresh, so that no list of remembered choices passes.
    for _ in range(2):
        coefficients = np.r_[0.3, np.zeros(rng.integers(0, 10)), -0.5]
        while not is_clear(train := simulate_ar(coefficients, 300, seed=rng), 12):
            pass
        yield Case("a series with a long memory", {"train": train, "max_lag": 12})


def telling_cases(rng: np.random.Generator) -> Iterator[Case]:
    # Even a charge that is far too heavy buys the second lag of so regular a cycle.
    cycle = simulate_ar([0], ROWS, seed=rng) + 100 * np.sin(np.arange(ROWS))
    yield Case("a strong cycle", {"train": cycle, "max_lag": 3})
    # Both lags are needed, but the first does better alone than the second. BIC is negative.
    pair = simulate_ar([1.2, -0.5], ROWS, sigma=0.01, seed=rng)
    yield Case("two lags in small units", {"train": pair, "max_lag": 3})
    # A t-test keeps the last lag, though BIC rises there, and AIC will not buy the four between.
    lone = _redrawn(
        rng, [0.5, 0, 0, 0, 0, 0.17], 6, lambda gains: 4 < gains[-1] < 4.9 and gains.sum() < 9
    )
    yield Case("a lone significant lag", lone)
    # Every later lag beats lag 1, and the best is neither the first nor the last of them.
    middle = _redrawn(rng, [0.6, 0, -0.4], 4, lambda gains: min(gains[:2]) > 7 and gains[2] < 2)
    yield Case("a winner in the middle", middle)


EXERCISE = Exercise(
    name="select_lag",
    section="One sample for every candidate",
    cases=cases,
    hidden_cases=hidden_cases,
    by_hand=Case("a few round numbers", {"train": dated(0, 0, 4, 4, 0, 0, 4, 4, 1), "max_lag": 2}),
    telling_cases=telling_cases,
    oracle=oracle,
    mistakes=MISTAKES,
    hints=[
        "Score every lag from 1 to max_lag, and return the lag, not its score or its position.",
        "An AR(p) cannot use the first p rows. Scores from different rows cannot be compared.",
        "AutoReg has an argument that sets aside a fixed number of first rows. How many does the "
        "largest candidate need?",
    ],
)
