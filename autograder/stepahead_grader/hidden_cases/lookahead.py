from collections.abc import Iterator

import numpy as np

from stepahead.checking.exercise import Case
from stepahead.exercises.autoregression import strong_ar, train_and_test
from stepahead.exercises.lookahead.fill_without_leak import with_gaps
from stepahead.exercises.lookahead.first_leaking_day import from_day, suspect
from stepahead.exercises.lookahead.select_without_leak import contest


def scale_without_leak(rng: np.random.Generator) -> Iterator[Case]:
    series = -strong_ar(rng, 2, int(rng.integers(60, 90)), unit=0.01)
    yield Case("small, mostly negative values", {"series": series, "min_days": 2}, cuts=2)


def smooth_without_leak(rng: np.random.Generator) -> Iterator[Case]:
    series = strong_ar(rng, 2, int(rng.integers(50, 70)), unit=0.01)
    yield Case("a long window in small units", {"series": series, "window": 25}, cuts=2)


def fill_without_leak(rng: np.random.Generator) -> Iterator[Case]:
    start = int(rng.integers(5, 15))
    gaps = range(start, start + 6), range(start + 7, start + 12), range(35, 37)
    series = with_gaps(strong_ar(rng, 2, 45, unit=0.01), *gaps)
    yield Case("two long gaps a day apart", {"series": series, "limit": 2}, cuts=2)


def select_without_leak(rng: np.random.Generator) -> Iterator[Case]:
    models = contest(rng, int(rng.integers(50, 70)), ["frozen", "rolling"], unit=100)
    yield Case("two models in large units", {**models, "window": 5}, cuts=2)


def first_leaking_day(rng: np.random.Generator) -> Iterator[Case]:
    days = int(rng.integers(9, 12))
    split = train_and_test(strong_ar(rng, 2, 80, unit=0.1), days)
    late = from_day(int(rng.integers(6, days)), np.negative)
    yield Case("a longer test in small units", suspect(split, late))
