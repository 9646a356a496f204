"""interval_score(actual, band, level): the mean interval score, and what it is made of."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise
from stepahead.guard import reference
from stepahead.simulate import simulate_ar
from stepahead_grader.exercises.band_statistics import mean_score

EARLIER_DAYS = 5


def band_case(rng: np.random.Generator, label: str, days: int, level: float, unit: float) -> Case:
    """A lopsided band of changing width, with at least one miss on each side."""
    actual = simulate_ar([0.3], days + EARLIER_DAYS, sigma=unit, seed=rng)
    band = pd.DataFrame(
        {"lower": -unit * rng.uniform(1, 2.5, days), "upper": unit * rng.uniform(1, 2, days)},
        index=actual.index[EARLIER_DAYS:],
    )
    actual.iloc[[-3, -1]] = unit * rng.uniform([-5, 2.5], [-4, 3.5])
    return Case(label, {"actual": actual, "band": band, "level": level})


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield band_case(rng, "a band for six days", 6, 0.95, 1)
    yield band_case(rng, "a year at another level, in small units", 250, 0.8, 0.01)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield band_case(rng, "a 99% band in large units", int(rng.integers(30, 90)), 0.99, 100)


@reference
def oracle(actual: pd.Series, band: pd.DataFrame, level: float) -> dict[str, float]:
    actual, lower, upper = actual.loc[band.index], band["lower"], band["upper"]
    width, score = (upper - lower).mean(), mean_score(actual, lower, upper, level)
    # With the highs cut off at the upper bound, only the misses below are left to pay for.
    below = mean_score(actual.clip(upper=upper), lower, upper, level) - width
    return {"width": width, "below": below, "above": score - width - below, "score": score}


def _built(
    actual: pd.Series,
    band: pd.DataFrame,
    level: float,
    *,
    price: float | None = None,
    size: Callable[[pd.Series], pd.Series] = lambda beyond: beyond.clip(lower=0),
    summary: str = "mean",
) -> dict[str, float]:
    """The score from its definition, for a mistake to replace one of its pieces."""
    actual, lower, upper = actual.loc[band.index], band["lower"], band["upper"]
    price = 2 / (1 - level) if price is None else price
    days = pd.DataFrame(
        {
            "width": upper - lower,
            "below": price * size(lower - actual),
            "above": price * size(actual - upper),
        }
    )
    totals = days.agg(summary)
    return {**totals, "score": totals.sum()}


def level_for_miss_rate(actual: pd.Series, band: pd.DataFrame, level: float) -> dict[str, float]:
    """The penalty is divided by the level. It should be divided by the promised miss rate."""
    return _built(actual, band, level, price=2 / level)


def penalty_halved(actual: pd.Series, band: pd.DataFrame, level: float) -> dict[str, float]:
    """Both penalties are half their size. Each tail is allowed only half of the miss rate."""
    return _built(actual, band, level, price=1 / (1 - level))


def always_95_percent(actual: pd.Series, band: pd.DataFrame, level: float) -> dict[str, float]:
    """Misses are priced as for a 95% band, whatever level is."""
    return _built(actual, band, 0.95)


def misses_only_counted(*args: Any) -> dict[str, float]:
    """Every miss costs the same. Its cost should grow with the distance from the bound."""
    return _built(*args, size=lambda beyond: beyond > 0)


def days_inside_earn_a_refund(*args: Any) -> dict[str, float]:
    """Days inside the band get a negative penalty. They should get none."""
    return _built(*args, size=lambda beyond: beyond)


def averaged_over_the_misses(*args: Any) -> dict[str, float]:
    """Each penalty is averaged over its misses alone. The other days count too, as zeros."""
    return _built(*args, size=lambda beyond: beyond.where(beyond > 0))


def sum_for_mean(*args: Any) -> dict[str, float]:
    """These are totals over the days, not means."""
    return _built(*args, summary="sum")


def matched_by_position(actual: pd.Series, band: pd.DataFrame, level: float) -> dict[str, float]:
    """The band is compared with the first values of actual. Its own days come later."""
    return _built(actual.iloc[: len(band)].set_axis(band.index), band, level)


EXERCISE = Exercise(
    name="interval_score",
    section="The interval score",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    mistakes=[
        level_for_miss_rate,
        penalty_halved,
        always_95_percent,
        misses_only_counted,
        days_inside_earn_a_refund,
        averaged_over_the_misses,
        sum_for_mean,
        matched_by_position,
    ],
    hints=[
        "First keep only the days of actual that the band has.",
        "Make three Series with a value for every day of the band: the width, and the distance "
        "beyond each bound, which is zero on most days. Average them last.",
    ],
)
