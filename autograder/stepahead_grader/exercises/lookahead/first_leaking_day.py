"""first_leaking_day(forecaster, train, test): a small lookahead detector."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise
from stepahead.guard import reference
from stepahead_grader.exercises.autoregression import strong_ar, train_and_test
from stepahead_grader.exercises.by_hand import split

Forecaster = Callable[[pd.Series, pd.Series], pd.Series]
Extra = Callable[[np.ndarray], np.ndarray | float]

TEST_DAYS = 8
PUSH = 10.0  # in standard deviations of train; the statement promises that this is enough
ROUNDING = 1e-9


def suspect(data: dict[str, pd.Series], extra: Extra) -> dict[str, Any]:
    """The arguments for an honest forecaster to which `extra(test values)` is added."""

    def forecaster(train: pd.Series, test: pd.Series) -> pd.Series:
        yesterday = np.r_[train, test][len(train) - 1 : -1]
        honest = 0.3 * np.mean(train) + 0.7 * yesterday
        return pd.Series(honest + extra(np.asarray(test, dtype=float)), test.index)

    return {"forecaster": forecaster, **data}


def from_day(day: int, extra: Extra) -> Extra:
    """`extra`, switched on at position `day`."""
    return lambda values: np.where(np.arange(len(values)) >= day, extra(values), 0.0)


def both(one: Extra, other: Extra) -> Extra:
    return lambda values: one(values) + other(values)


def lowered_by_a_rise(usual: np.ndarray) -> Extra:
    """A faint leak from the second day on, which a value above its `usual` one wakes."""
    return from_day(1, lambda values: -1e-8 * np.maximum(values - usual[: len(values)], 0))


def cases(rng: np.random.Generator) -> Iterator[Case]:
    data = train_and_test(strong_ar(rng, 1, 60, unit=10), TEST_DAYS)
    usual, spread = data["test"].to_numpy(), data["train"].std()

    def beyond(sign: int) -> Extra:
        return lambda values: np.maximum(sign * (values - usual[: len(values)]) - spread, 0)

    def in_two_days(values: np.ndarray) -> np.ndarray:
        return 0.2 * np.r_[values, 0, 0][2:]

    def wobble(values: np.ndarray) -> float:
        # Stands in for rounding, which would not show on every machine or for every push.
        return 1e-12 * np.sin(values.sum())

    same_day, later, rise, fall = (int(day) for day in rng.permutation([2, 3, 4, 5]))
    extras: dict[str, Extra] = {
        "a same-day leak that starts partway": from_day(same_day, lambda values: 0.5 * values),
        "an honest forecaster": lambda values: 0.0,
        "a leak from two days ahead": from_day(later, in_two_days),
        "a faint leak through the mean of test": lambda values: 0.002 * values.sum(),
        "a faint leak that moves forecasts one way": from_day(
            1, lambda values: -1e-8 * np.abs(values - usual[: len(values)])
        ),
        "a leak on the last day": from_day(TEST_DAYS - 1, np.negative),
        "a leak that only a large rise wakes": from_day(rise, beyond(1)),
        "a leak that only a large fall wakes": from_day(fall, beyond(-1)),
        "an honest forecaster with rounding error": wobble,
        "a fall's leak before a rise's": both(from_day(2, beyond(-1)), from_day(5, beyond(1))),
        "a rise's leak before a fall's": both(from_day(1, beyond(1)), from_day(4, beyond(-1))),
        # One move is negative and the other is 0, so the higher of the two is not the larger.
        "a faint leak by which a rise lowers forecasts": lowered_by_a_rise(usual),
    }
    for label, extra in extras.items():
        yield Case(label, suspect(data, extra))


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    days = int(rng.integers(9, 12))
    data = train_and_test(strong_ar(rng, 2, 80, unit=0.1), days)
    late = from_day(int(rng.integers(6, days)), np.negative)
    yield Case("a longer test in small units", suspect(data, late))


def telling_cases(rng: np.random.Generator) -> Iterator[Case]:
    data = train_and_test(strong_ar(rng, 1, 30, unit=10), 4)
    flat = {"forecaster": lambda train, test: 0 * test + train.mean(), **data}
    yield Case("a forecaster that never reads test", flat)
    # Below zero, flipping the sign is a rise and not a fall.
    data = {name: days - 100 for name, days in data.items()}
    usual = data["test"].to_numpy()
    extras: dict[str, Extra] = {
        "a faint leak that any rise wakes": lowered_by_a_rise(usual),
        "a leak from the last day alone": lambda values: 0.2 * values[-1],
        # Only cutting the data off moves these forecasts.
        "an honest forecaster that counts the days": lambda values: 0.1 * len(values),
    }
    for label, extra in extras.items():
        yield Case(label, suspect(data, extra))


def _search(
    forecaster: Forecaster,
    train: pd.Series,
    test: pd.Series,
    changed: Callable[[int], slice] = lambda day: slice(day, None),
    watched: Callable[[int], slice] = lambda day: slice(day, day + 1),
    pushes: tuple[float, ...] = (PUSH, -PUSH),
    tolerance: float = ROUNDING,
) -> int:
    """The first day for which pushing the `changed` values moves a `watched` forecast."""
    before = forecaster(train, test).to_numpy()
    for day in range(len(test)):
        for push in pushes:
            other = test.copy()
            other.iloc[changed(day)] += push * train.std()
            moved = np.abs(forecaster(train, other).to_numpy() - before) > tolerance
            if moved[watched(day)].any():
                return day
    return -1


@reference
def oracle(forecaster: Forecaster, train: pd.Series, test: pd.Series) -> int:
    return _search(forecaster, train, test)


def truncates(forecaster: Forecaster, train: pd.Series, test: pd.Series) -> int:
    """Cutting the data off after a day leaves that day in it, so a same-day leak goes unseen."""
    before = forecaster(train, test)
    for day in range(len(test)):
        if abs(forecaster(train, test.iloc[: day + 1]).iloc[day] - before.iloc[day]) > ROUNDING:
            return day
    return -1


def change_starts_a_day_late(forecaster: Forecaster, train: pd.Series, test: pd.Series) -> int:
    """Only the days after the forecast's day are changed, so a same-day leak goes unseen."""
    return _search(forecaster, train, test, changed=lambda day: slice(day + 1, None))


def changes_one_day_only(forecaster: Forecaster, train: pd.Series, test: pd.Series) -> int:
    """Only the forecast's own day is changed, so a leak from a later day goes unseen."""
    return _search(forecaster, train, test, changed=lambda day: slice(day, day + 1))


def watches_later_forecasts(forecaster: Forecaster, train: pd.Series, test: pd.Series) -> int:
    """Forecasts after the first changed day are compared too. Honest ones move there as well."""
    return _search(forecaster, train, test, watched=lambda day: slice(None))


def pushes_only_up(forecaster: Forecaster, train: pd.Series, test: pd.Series) -> int:
    """The future is only pushed up, so a leak that needs a fall goes unseen."""
    return _search(forecaster, train, test, pushes=(PUSH,))


def pushes_only_down(forecaster: Forecaster, train: pd.Series, test: pd.Series) -> int:
    """The future is only pushed down, so a leak that needs a rise goes unseen."""
    return _search(forecaster, train, test, pushes=(-PUSH,))


def push_too_small(forecaster: Forecaster, train: pd.Series, test: pd.Series) -> int:
    """The push is too small to wake a leak that acts only on extreme values."""
    return _search(forecaster, train, test, pushes=(0.5, -0.5))


def no_room_for_rounding(forecaster: Forecaster, train: pd.Series, test: pd.Series) -> int:
    """Forecasts are compared exactly, so rounding error is taken for a leak."""
    return _search(forecaster, train, test, tolerance=0)


def tolerance_too_wide(forecaster: Forecaster, train: pd.Series, test: pd.Series) -> int:
    """A faint leak goes unseen. Is the move's size compared with 1e-9, whatever its sign?"""
    return _search(forecaster, train, test, tolerance=1e-4)


def last_day_never_tried(forecaster: Forecaster, train: pd.Series, test: pd.Series) -> int:
    """The last test day is never tried, and a leak can start there."""
    day = _search(forecaster, train, test)
    return -1 if day == len(test) - 1 else day


def counts_from_one(forecaster: Forecaster, train: pd.Series, test: pd.Series) -> int:
    """The leaks are found, but each position is one too high. The first test day is 0."""
    day = _search(forecaster, train, test)
    return day + 1 if day >= 0 else day


def _one_direction_at_a_time(
    forecaster: Forecaster, train: pd.Series, test: pd.Series, first: float
) -> int:
    days = (_search(forecaster, train, test, pushes=(push,)) for push in (first, -first))
    return next((day for day in days if day >= 0), -1)


def rises_tried_first(forecaster: Forecaster, train: pd.Series, test: pd.Series) -> int:
    """Every day is pushed up before any is pushed down, so a later leak can be found first."""
    return _one_direction_at_a_time(forecaster, train, test, PUSH)


def falls_tried_first(forecaster: Forecaster, train: pd.Series, test: pd.Series) -> int:
    """Every day is pushed down before any is pushed up, so a later leak can be found first."""
    return _one_direction_at_a_time(forecaster, train, test, -PUSH)


def _yesterday_then_today(train: pd.Series, test: pd.Series) -> pd.Series:
    return pd.Series(np.r_[train.iloc[-1], test.iloc[1:]], test.index)


EXERCISE = Exercise(
    name="first_leaking_day",
    section="Change the future",
    cases=cases,
    hidden_cases=hidden_cases,
    by_hand=Case(
        "a few round numbers",
        {"forecaster": _yesterday_then_today, **split(6, 2, 8, train=[1, 3, 5])},
    ),
    telling_cases=telling_cases,
    oracle=oracle,
    mistakes=[
        truncates,
        change_starts_a_day_late,
        changes_one_day_only,
        watches_later_forecasts,
        pushes_only_up,
        pushes_only_down,
        push_too_small,
        no_room_for_rounding,
        tolerance_too_wide,
        last_day_never_tried,
        counts_from_one,
        rises_tried_first,
        falls_tried_first,
    ],
    hints=[
        "Run the forecaster once on the data as it is, and keep those forecasts to compare with.",
        "For each position, push a fresh copy of test from that position to its end. Which one "
        "forecast tells you whether that day leaks?",
        "Try both directions for a day before you move on to the next, or a later leak may be "
        "found first.",
    ],
)
