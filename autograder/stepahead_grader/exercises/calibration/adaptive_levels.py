"""adaptive_levels(train, test, level, step): a conformal update for each tail by itself."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise, Probe
from stepahead.guard import reference
from stepahead.simulate import simulate_ar
from stepahead_grader.exercises.by_hand import split


def errors_case(rng: np.random.Generator, label: str, days: int, level: float, step: float) -> Case:
    """A test that is wilder than train, with runs of record errors that push both levels out."""
    while True:
        errors = simulate_ar([0.1], 200 + days, seed=rng)
        train, test = errors.iloc[:200], 1.5 * errors.iloc[200:]
        test.iloc[1:4], test.iloc[5:8] = -rng.uniform(6, 8, 3), rng.uniform(6, 8, 3)
        # A level that lands on 0 or 1 would leave a miss to the rounding of the student's sums.
        jittered = step * rng.uniform(0.9, 1.1)
        args = {"train": train, "test": test, "level": level, "step": round(jittered, 4)}
        levels = _walk(*args.values()).to_numpy()
        if np.abs(levels - levels.round()).min() > 1e-6:
            return Case(label, args, cuts=6 if days < 20 else 2)


def exact_ties() -> Case:
    """Every number is exact in binary, so no way of writing the sums can move a tie."""
    errors = split(-2, 2, -9, -9, -9, 9, 9, 9, 9, 0, train=[-4, -2, -2, -2, 0, 2, 2, 2, 4])
    label = "errors that equal a bound, and levels of exactly 0 and 1"
    return Case(label, {**errors, "level": 0.5, "step": 0.25}, cuts=0)


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield errors_case(rng, "ten days with a run of misses on each side", 10, 0.9, 0.04)
    yield errors_case(rng, "a longer test at another level", 80, 0.8, 0.06)
    yield exact_ties()


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield errors_case(rng, "a high level and a small step", int(rng.integers(40, 60)), 0.98, 0.015)


def _bound(ordered: np.ndarray, level: float, endless: bool) -> float:
    """A quantile of train. With `endless`, a level beyond 0 or 1 gives an infinite bound."""
    if endless and not 0 <= level <= 1:
        return np.copysign(np.inf, level)
    return float(np.interp(level, np.linspace(0, 1, len(ordered)), ordered))


def _walk(
    train: pd.Series | np.ndarray,
    test: pd.Series,
    level: float,
    step: float,
    *,
    target: float | None = None,
    frozen: bool = False,
    endless: bool = True,
    pooled: bool = False,
    clipped: bool = False,
    too_soon: bool = False,
) -> pd.DataFrame:
    """The right levels, unless a mistake sets one of the keywords."""
    ordered, tail = np.sort(train), (1 - level) / 2
    target = tail if target is None else target
    start = levels = np.array([tail, 1 - tail])
    rows = [levels]
    for error in test:
        low, high = (_bound(ordered, q, endless) for q in (start if frozen else levels))
        missed = np.array([error < low, error > high])
        if pooled:
            missed = np.full(2, missed.mean())
        levels = levels + step * (target - missed) * [1, -1]
        levels = levels.clip(0, 1) if clipped else levels
        rows.append(levels)
    return pd.DataFrame(rows[1:] if too_soon else rows[:-1], test.index, ["lower", "upper"])


@reference
def oracle(train: pd.Series, test: pd.Series, level: float, step: float) -> pd.DataFrame:
    return _walk(train, test, level, step)


def update_reversed(train: pd.Series, test: pd.Series, level: float, step: float) -> pd.DataFrame:
    """A miss moves its bound inwards, which invites the next one. It should move outwards."""
    return _walk(train, test, level, -step, endless=False)


def whole_miss_rate_as_target(train: pd.Series, test: pd.Series, level: float, step: float) -> Any:
    """Each tail is steered towards the whole miss rate. The two tails share it."""
    return _walk(train, test, level, step, target=1 - level)


def whole_miss_rate_in_each_tail(
    train: pd.Series, test: pd.Series, level: float, step: float
) -> Any:
    """Each tail starts at the whole miss rate and is steered towards it. The two tails share it."""
    return _walk(train, test, 2 * level - 1, step)


def tails_move_together(*args: Any) -> pd.DataFrame:
    """A miss on one side moves both levels. Each should answer only to its own misses."""
    return _walk(*args, pooled=True)


def misses_of_the_first_band(*args: Any) -> pd.DataFrame:
    """Misses are judged against the first day's band, so the updates never get any feedback."""
    return _walk(*args, frozen=True)


def levels_clipped(*args: Any) -> pd.DataFrame:
    """The levels are held between 0 and 1, which forgets part of a run of misses."""
    return _walk(*args, clipped=True, endless=False)


def bound_stops_at_the_record(*args: Any) -> pd.DataFrame:
    """Beyond 0 or 1 a bound stays at the most extreme error of train, so it can still be missed.
    There should be no bound on that side."""
    return _walk(*args, endless=False)


def updated_before_the_forecast(*args: Any) -> pd.DataFrame:
    """Each day's levels already include that day's own update, so they know whether it missed."""
    return _walk(*args, too_soon=True)


def quantiles_include_the_test(train: pd.Series, test: pd.Series, *rest: Any) -> pd.DataFrame:
    """The bounds are quantiles of the test errors too, and most of those lie in the future."""
    return _walk(np.r_[train, test], test, *rest)


EXERCISE = Exercise(
    name="adaptive_levels",
    section="Adaptive conformal bands",
    cases=cases,
    hidden_cases=hidden_cases,
    by_hand=Case(
        "a few round numbers",
        {**split(5, 0, -5, 0, train=[-2, -1, 0, 1, 2]), "level": 0.8, "step": 0.1},
    ),
    oracle=oracle,
    probe=Probe("past", vary=["test"]),
    mistakes=[
        update_reversed,
        whole_miss_rate_as_target,
        whole_miss_rate_in_each_tail,
        tails_move_together,
        misses_of_the_first_band,
        levels_clipped,
        bound_stops_at_the_record,
    ],
    leaks=[updated_before_the_forecast, quantiles_include_the_test],
    hints=[
        "Carry two numbers through a loop over test. The first row holds their starting values.",
        "np.quantile refuses a level below 0 or above 1. Settle those two cases first.",
        "Each day has three steps: record the levels, see whether a bound was missed, update. "
        "Which of them need the day's error?",
    ],
)
