"""latest_known(figures, days): an as-of join, by the date of publication."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise, Probe
from stepahead.guard import reference
from stepahead_grader.exercises.predictors._figures import figures_of, in_days, newest


def released(rng: np.random.Generator, delays: Any, freq: str = "ME") -> pd.DataFrame:
    """The values zigzag, so that the newest is not always the largest or the smallest."""
    periods = pd.date_range("2001-01-01", periods=len(delays), freq=freq)
    values = 3 + (-1) ** np.arange(len(delays)) * rng.uniform(0.5, 2.5, len(delays))
    return figures_of(periods, values, periods + in_days(delays))


def near_releases(figures: pd.DataFrame, *offsets: int) -> dict[str, Any]:
    """Days at these distances from each release. None of them ends a period."""
    days = np.unique([figures["published"] + in_days(offset) for offset in offsets])
    return {"figures": figures, "days": pd.DatetimeIndex(days).difference(figures.index)}


def cases(rng: np.random.Generator) -> Iterator[Case]:
    few = released(rng, rng.permutation([9, 13, 17, 22]))
    yield Case("days close to four releases", near_releases(few, -3, 0, 1))
    delays = rng.integers(8, 20, 8)
    delays[2], delays[5] = 57, 31 + delays[6]  # March's comes after April's, June's with July's
    yield Case("figures that are held up", near_releases(released(rng, delays), -6, 2), cuts=4)
    months = pd.date_range("2001-04-01", periods=4, freq="2MS")
    sparse = {"figures": released(rng, rng.integers(3, 25, 12)), "days": months}
    yield Case("more figures than days", sparse, cuts=2)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    figures = released(rng, rng.integers(25, 80, 6), "QE")
    days = pd.bdate_range("2001-03-01", "2002-12-31")[::7].union(pd.Index(figures["published"]))
    yield Case("quarterly figures", {"figures": figures, "days": days.difference(figures.index)}, 2)


def telling_cases(rng: np.random.Generator) -> Iterator[Case]:
    # Only consecutive days tell the day of a release from the day before it.
    yield Case("every day", near_releases(released(rng, [12, 50, 7, 16]), *range(-12, 6)))


@reference
def oracle(figures: pd.DataFrame, days: pd.DatetimeIndex) -> pd.Series:
    return newest(figures, days, figures["published"])


def last_release_wins(figures: pd.DataFrame, days: pd.DatetimeIndex) -> pd.Series:
    """It takes the figure that came out last. When an old figure is held up, a figure for a later
    period is already out, and that one should stay."""
    return oracle(figures.sort_values("published", kind="stable"), days)


def waits_for_the_late_figure(figures: pd.DataFrame, days: pd.DatetimeIndex) -> pd.Series:
    """It stops at the first figure that is not out, though a later period's may already be."""
    return newest(figures, days, figures["published"].cummax())


def one_figure_behind(figures: pd.DataFrame, days: pd.DatetimeIndex) -> pd.Series:
    """Each day gets the figure before the newest. The release dates already make it wait, so the
    values need no shift."""
    return oracle(figures.assign(value=figures["value"].shift()), days)


def one_row_of_days_behind(figures: pd.DataFrame, days: pd.DatetimeIndex) -> pd.Series:
    """Each day gets what was out on the previous entry of days. That may be weeks ago, and a
    figure can have come out since."""
    return newest(figures, days, figures["published"], same_day=True).shift()


def waits_a_day_too_long(figures: pd.DataFrame, days: pd.DatetimeIndex) -> pd.Series:
    """A figure is first used two days after its release. It is known on the day after."""
    return newest(figures, days, figures["published"] + in_days(1))


def oldest_figure(figures: pd.DataFrame, days: pd.DatetimeIndex) -> pd.Series:
    """Of the figures that are out, it takes the one for the earliest period, not the latest."""
    return oracle(figures.iloc[::-1], days)


def largest_figure(figures: pd.DataFrame, days: pd.DatetimeIndex) -> pd.Series:
    """Of the figures that are out, it takes the largest value, not the latest period's."""
    return oracle(figures.sort_values("value"), days)


def zero_before_the_first_release(figures: pd.DataFrame, days: pd.DatetimeIndex) -> pd.Series:
    """The days on which no figure is out get 0. That is a value like any other: they need NaN."""
    return oracle(figures, days).fillna(0)


def joined_by_period(figures: pd.DataFrame, days: pd.DatetimeIndex) -> pd.Series:
    """A figure is used as soon as its period ends. The index says what it describes, and not when
    it came out."""
    return newest(figures, days, figures.index)


def used_on_its_release_day(figures: pd.DataFrame, days: pd.DatetimeIndex) -> pd.Series:
    """A figure is used on the day of its release. The forecast is made before it comes out."""
    return newest(figures, days, figures["published"], same_day=True)


def last_release_on_its_day(figures: pd.DataFrame, days: pd.DatetimeIndex) -> pd.Series:
    """It takes the last release up to and including the day itself. That day's release comes too
    late, and the last release is not always for the latest period."""
    return used_on_its_release_day(figures.sort_values("published", kind="stable"), days)


def one_delay_for_all(figures: pd.DataFrame, days: pd.DatetimeIndex) -> pd.Series:
    """Every figure is given the average delay, so the slower ones are used before they are out."""
    return newest(figures, days, figures.index + (figures["published"] - figures.index).mean())


def first_figure_filled_backwards(figures: pd.DataFrame, days: pd.DatetimeIndex) -> pd.Series:
    """The days before the first release are filled from it. They should stay NaN."""
    return oracle(figures, days).bfill()


EXERCISE = Exercise(
    name="latest_known",
    section="When was it known?",
    cases=cases,
    hidden_cases=hidden_cases,
    telling_cases=telling_cases,
    by_hand=Case(
        "figures of 1, 3 and 2 for January to March, out on 15 February, 20 April and 10 April",
        {
            "figures": figures_of(
                ["2001-01-31", "2001-02-28", "2001-03-31"],
                [1, 3, 2],
                ["2001-02-15", "2001-04-20", "2001-04-10"],
            ),
            "days": pd.to_datetime(["2001-02-15", "2001-02-16", "2001-04-12", "2001-04-23"]),
        },
    ),
    oracle=oracle,
    probe=Probe("past", vary=["figures"], published="published"),
    mistakes=[
        last_release_wins,
        waits_for_the_late_figure,
        one_figure_behind,
        one_row_of_days_behind,
        waits_a_day_too_long,
        oldest_figure,
        largest_figure,
        zero_before_the_first_release,
    ],
    leaks=[
        joined_by_period,
        used_on_its_release_day,
        last_release_on_its_day,
        one_delay_for_all,
        first_figure_filled_backwards,
    ],
    hints=[
        "Solve it for one day first. Which rows of figures had come out by that morning?",
        "Compare the column of release dates with the day, and keep the rows that pass. They are "
        "still in the order of their periods, and there may be none.",
    ],
)
