"""arima_walk_forward(train, test, order, every): a frozen ARIMA whose data arrives in blocks."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise, Probe
from stepahead.checking.tables import Table, first_difference
from stepahead.guard import reference
from stepahead_grader.exercises.arima._series import Order, fit_arima, order_of, simulate_arima
from stepahead_grader.exercises.autoregression import train_and_test
from stepahead_grader.exercises.by_hand import split

WOBBLE = 0.03  # of a typical daily change: several times what another optimiser moves a forecast


def rough_test(rng: np.random.Generator, test_days: int, every: int, **process: Any) -> dict:
    """The test is three times as rough as train, so a refit moves the coefficients a long way."""
    series = simulate_arima(rng, 150 + test_days, **process)
    series.iloc[-test_days:] += 3 * process.get("sigma", 1.0) * (-1) ** np.arange(test_days)
    return {**train_and_test(series, test_days), "order": order_of(process), "every": every}


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("daily data", rough_test(rng, 6, every=1, d=1, theta=[-0.6]), cuts=2)
    while True:  # until train rises or falls enough for an added drift term to show
        args = rough_test(rng, 11, every=4, phi=[0.9, -0.5], d=1)
        if abs((changes := args["train"].diff()).mean()) > 2 * WOBBLE * changes.std():
            break
    yield Case("blocks of four days", args, cuts=2)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("no differencing", rough_test(rng, 8, every=3, phi=[0.7], d=0, sigma=4.0), cuts=0)


def close_enough(got: Table, want: Table, case: Case) -> str | None:
    allowed = WOBBLE * case.args["train"].diff().std()
    return first_difference(got, want, [""], allowed / np.abs(want[""]).max())


def _in_blocks(test: pd.Series, every: int) -> list[np.ndarray]:
    return np.split(test.to_numpy(), range(every, len(test), every))


def _walk(fit: Any, test: pd.Series, every: int, update: Callable[..., Any]) -> np.ndarray:
    forecasts: list[float] = []
    for block in _in_blocks(test, every):
        forecasts.extend(fit.forecast(len(block)))
        if len(forecasts) < len(test):
            fit = update(fit, block)
    return np.array(forecasts)


@reference
def oracle(train: pd.Series, test: pd.Series, order: Order, every: int) -> pd.Series:
    whole = fit_arima(train, order).apply(np.r_[train, test])
    starts = range(len(train), len(train) + len(test), every)
    forecasts = [whole.predict(start, start + every - 1, dynamic=True) for start in starts]
    return pd.Series(np.concatenate(forecasts)[: len(test)], test.index)


def apply_for_append(train: pd.Series, test: pd.Series, order: Order, every: int) -> np.ndarray:
    """The model forgets all but the newest block. apply replaces the data that a model holds; it
    does not add to it."""
    return _walk(fit_arima(train, order), test, every, lambda fit, block: fit.apply(block))


def update_thrown_away(train: pd.Series, test: pd.Series, order: Order, every: int) -> np.ndarray:
    """Every block gets the same forecasts. append returns a new result and leaves the old alone."""
    return _walk(fit_arima(train, order), test, every, lambda fit, block: fit)


def appends_to_first_fit(train: pd.Series, test: pd.Series, order: Order, every: int) -> np.ndarray:
    """Each block is appended straight after train, so the blocks in between are lost."""
    first = fit_arima(train, order)
    return _walk(first, test, every, lambda fit, block: first.append(block))


def one_long_forecast(train: pd.Series, test: pd.Series, order: Order, every: int) -> np.ndarray:
    """All the forecasts come from the end of train. No actual test value reaches the model."""
    return fit_arima(train, order).forecast(len(test))


def refits_every_block(train: pd.Series, test: pd.Series, order: Order, every: int) -> np.ndarray:
    """The coefficients are estimated again after each block. That is honest, but here they are
    frozen."""
    first = fit_arima(train, order)
    return _walk(first, test, every, lambda fit, block: fit.append(block, refit=True))


def updates_every_day(train: pd.Series, test: pd.Series, order: Order, every: int) -> pd.Series:
    """These are one-step forecasts. Inside a block they use days that have not yet arrived."""
    return oracle(train, test, order, 1)


def last_block_too_long(train: pd.Series, test: pd.Series, order: Order, every: int) -> np.ndarray:
    """The forecasts run past the end of test. The last block can be shorter than the others."""
    padded = pd.Series(np.pad(test, (0, -len(test) % every)))
    return oracle(train, padded, order, every).to_numpy()


def appends_before_forecast(
    train: pd.Series, test: pd.Series, order: Order, every: int
) -> np.ndarray:
    """Each block is in the model before that block is forecast."""
    fit, forecasts = fit_arima(train, order), []
    for block in _in_blocks(test, every):
        fit = fit.append(block)
        forecasts.extend(fit.forecast(len(block)))
    return np.array(forecasts)


def fits_on_train_and_test(
    train: pd.Series, test: pd.Series, order: Order, every: int
) -> np.ndarray:
    """The coefficients are fitted on the test days too, so they carry the future."""
    fit = fit_arima(np.r_[train, test], order).apply(train.to_numpy())
    return _walk(fit, test, every, lambda fit, block: fit.append(block))


EXERCISE = Exercise(
    name="arima_walk_forward",
    section="Walking forward with append",
    cases=cases,
    hidden_cases=hidden_cases,
    by_hand=Case(
        "a few round numbers",
        {**split(6, 2, 8, 5, train=[1, 3, 2, 5, 4]), "order": (0, 1, 0), "every": 2},
    ),
    oracle=oracle,
    probe=Probe("past", vary=["test"], block="every"),
    parts={"": close_enough},
    mistakes=[
        apply_for_append,
        update_thrown_away,
        appends_to_first_fit,
        one_long_forecast,
        refits_every_block,
        last_block_too_long,
    ],
    leaks=[updates_every_day, appends_before_forecast, fits_on_train_and_test],
    hints=[
        "Fit once, on an array. Then go through test in steps of every days.",
        "Forecast as many days as the block has, and only then hand the block to the model.",
        "The method that adds data returns a new result. The next block needs that one.",
    ],
    seconds=30,
)
