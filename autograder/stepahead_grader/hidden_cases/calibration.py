from collections.abc import Iterator

import numpy as np

from stepahead.checking.exercise import Case
from stepahead.exercises.calibration.adaptive_levels import errors_case
from stepahead.exercises.calibration.bootstrap_band import model_case
from stepahead.exercises.calibration.christoffersen_test import misses_in_runs
from stepahead.exercises.calibration.interval_score import band_case
from stepahead.exercises.calibration.kupiec_test import risk_case


def interval_score(rng: np.random.Generator) -> Iterator[Case]:
    yield band_case(rng, "a 99% band in large units", int(rng.integers(30, 90)), 0.99, 100)


def kupiec_test(rng: np.random.Generator) -> Iterator[Case]:
    yield risk_case(rng, "too few misses", int(rng.integers(700, 900)), 11, 0.975)


def christoffersen_test(rng: np.random.Generator) -> Iterator[Case]:
    misses = misses_in_runs(rng, int(rng.integers(4500, 5500)), [1] * 800 + [2] * 100)
    misses.iloc[-2:] = True
    yield Case("twenty years that end on misses", {"misses": misses, "level": 0.8})


def bootstrap_band(rng: np.random.Generator) -> Iterator[Case]:
    yield model_case(rng, "another window in large units", 70, int(rng.integers(20, 40)), 0.9, 100)


def adaptive_levels(rng: np.random.Generator) -> Iterator[Case]:
    yield errors_case(rng, "a high level and a small step", int(rng.integers(40, 60)), 0.98, 0.015)
