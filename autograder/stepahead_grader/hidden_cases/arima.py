from collections.abc import Iterator

import numpy as np

from stepahead.checking.exercise import Case
from stepahead.exercises.arima.arima_walk_forward import blocks
from stepahead.exercises.arima.checked_forecasts import unreliable
from stepahead.exercises.arima.choose_order import clear_case
from stepahead.exercises.arima.price_band import outlook
from stepahead.exercises.arima.undo_difference import continued


def undo_difference(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("the shortest history", continued(rng, 2, 30, d=2, unit=100))


def price_band(rng: np.random.Generator) -> Iterator[Case]:
    phi, theta = rng.uniform(0.1, 0.3), rng.uniform(-0.8, -0.6)
    yield Case("terms of opposite signs", outlook(rng, 10, phi, theta, level=0.99))


def choose_order(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("two MA terms", clear_case(rng, 160, 0, 2, d=1, theta=[0.5, 0.5], sigma=3.0))


def checked_forecasts(rng: np.random.Generator) -> Iterator[Case]:
    script = "".join(rng.permutation(list("......xxxii")))
    yield Case("failures on other days", unreliable(rng, script, sigma=100), cuts=2)


def arima_walk_forward(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("no differencing", blocks(rng, 8, every=3, phi=[0.7], d=0, sigma=4.0), cuts=0)
