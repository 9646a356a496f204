"""scorecard(test, band, baseline, level): the four numbers on which a forecaster is marked."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri

from stepahead.band_scores import missed_days
from stepahead.checking.exercise import Case, Exercise, Function, same
from stepahead.guard import reference
from stepahead_grader.exercises.band_statistics import (
    RECENT_DAYS,
    around,
    calm_and_stormy,
    mean_score,
    recent_size,
)
from stepahead_grader.exercises.by_hand import dated
from stepahead_grader.exercises.capstone._series import ar_garch

RATES = ["miss_rate", "calm_miss_rate", "stormy_miss_rate"]

Card = dict[str, float]


def _built(
    test: pd.Series,
    band: pd.DataFrame,
    baseline: pd.DataFrame,
    level: float,
    *,
    missed: pd.Series | None = None,
    recent: pd.Series | None = None,
    first_days_calm: bool = False,
) -> Card:
    """The right card, unless a mistake sets one of the keywords."""
    missed = missed_days(test, band) if missed is None else missed
    recent = recent_size(test - baseline["forecast"]) if recent is None else recent
    calm, stormy = calm_and_stormy(recent)
    if first_days_calm:
        calm = ~stormy
    mine, theirs = (mean_score(test, b["lower"], b["upper"], level) for b in (band, baseline))
    return {
        "miss_rate": missed.mean(),
        "calm_miss_rate": missed[calm].mean(),
        "stormy_miss_rate": missed[stormy].mean(),
        "score_ratio": mine / theirs,
    }


@reference
def oracle(test: pd.Series, band: pd.DataFrame, baseline: pd.DataFrame, level: float) -> Card:
    return _built(test, band, baseline, level)


def coverage_for_miss_rate(*args: Any) -> Card:
    """These are the shares of days inside the band. A miss rate is the share outside."""
    card = _built(*args)
    return card | {name: 1 - card[name] for name in RATES}


def one_side_only(test: pd.Series, band: pd.DataFrame, *rest: Any) -> Card:
    """Only the days below the band count as misses. Days above it are misses too."""
    return _built(test, band, *rest, missed=test < band["lower"])


def storm_includes_the_day(test: pd.Series, band: Any, baseline: Any, level: float) -> Card:
    """A day's own error helps to make it stormy, so even a perfect band would miss more there."""
    recent = (test - baseline["forecast"]).abs().rolling(RECENT_DAYS).mean()
    return _built(test, band, baseline, level, recent=recent)


def storm_from_the_values(test: pd.Series, *rest: Any) -> Card:
    """The days are sorted by the size of recent values, not of the baseline's recent errors."""
    return _built(test, *rest, recent=recent_size(test))


def storm_from_the_bands_errors(test: pd.Series, band: pd.DataFrame, *rest: Any) -> Card:
    """The days are sorted by the band's own errors. The baseline's give every band the same
    stormy days."""
    return _built(test, band, *rest, recent=recent_size(test - band["forecast"]))


def first_days_counted_as_calm(*args: Any) -> Card:
    """The first ten days count as calm. They have no ten days before them, so they are neither."""
    return _built(*args, first_days_calm=True)


def ratio_upside_down(*args: Any) -> Card:
    """The baseline's score is on top. A band that beats it should get a ratio below 1."""
    card = _built(*args)
    return card | {"score_ratio": 1 / card["score_ratio"]}


def penalty_halved(test: pd.Series, band: Any, baseline: Any, level: float) -> Card:
    """In both scores a miss costs half of what it should. Each tail has half the miss rate."""
    return _built(test, band, baseline, 2 * level - 1)


def widths_only(test: pd.Series, band: Any, baseline: Any, level: float) -> Card:
    """The ratio compares widths alone. The interval score also charges for misses."""
    mine, theirs = ((b["upper"] - b["lower"]).mean() for b in (band, baseline))
    return _built(test, band, baseline, level) | {"score_ratio": mine / theirs}


def bands_case(rng: np.random.Generator, label: str, days: int, level: float, size: float) -> Case:
    """A narrow band, so that misses are many. Redrawn until the way of sorting days shows."""
    sortings = [storm_includes_the_day, storm_from_the_values, storm_from_the_bands_errors]
    while True:
        truth, z = ar_garch(rng, days, size), ndtri((1 + level) / 2)
        band = around(truth["mean"], 0.6 * z * truth["sigma"])
        args = {
            "test": truth["value"],
            "band": band,
            "baseline": around(0.4 * truth["mean"], z * size),
            "level": level,
        }
        for bound, day in [("lower", 20), ("upper", 30)]:  # a value on a bound is inside
            band.iloc[day] += truth["value"].iloc[day] - band[bound].iloc[day]
            band.loc[band.index[day], bound] = truth["value"].iloc[day]
        ways: list[Function] = [_built, first_days_counted_as_calm, *sortings]
        if len({way(*args.values())["calm_miss_rate"] for way in ways}) == len(ways):
            return Case(label, args)


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield bands_case(rng, "a year", 251, 0.95, 1)
    yield bands_case(rng, "two years at another level", 500, 0.8, 3)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield bands_case(rng, "another length in small units", int(rng.integers(300, 400)), 0.9, 0.01)


def _a_fortnight() -> dict[str, Any]:
    test = dated(*[1, -1] * 5, 6, 4, 0, 5)
    return {
        "test": test,
        "band": around(0 * test, 4.5),
        "baseline": around(0 * test, 2),
        "level": 0.8,
    }


EXERCISE = Exercise(
    name="scorecard",
    section="The interval score",
    cases=cases,
    hidden_cases=hidden_cases,
    by_hand=Case("a few round numbers", _a_fortnight()),
    oracle=oracle,
    parts={"misses": same(*RATES), "score": same("score_ratio")},
    mistakes=[
        coverage_for_miss_rate,
        one_side_only,
        storm_includes_the_day,
        storm_from_the_values,
        storm_from_the_bands_errors,
        first_days_counted_as_calm,
        ratio_upside_down,
        penalty_halved,
        widths_only,
    ],
    hints=[
        "Make one Series of True and False for the misses. Each rate is its mean over some days.",
        "A rolling mean ends on the day itself, and yours must end the day before.",
        "Any comparison with NaN is False. So 'not above the median' and 'at or below the median' "
        "pick different days.",
    ],
)
