"""next_open_days(origin, steps, holidays): the dates that a forecast is for."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise
from stepahead.guard import reference

DAY = pd.Timedelta(days=1)


def calendar_case(
    rng: np.random.Generator, label: str, weekday: int, steps: int, shut: list[int]
) -> Case:
    """An origin on `weekday` (Monday is 0) of some week, with holidays `shut` days after it."""
    origin = pd.Timestamp("2001-01-01") + (7 * int(rng.integers(1200)) + weekday) * DAY
    holidays = pd.DatetimeIndex([origin + days * DAY for days in shut])
    return Case(label, {"origin": origin, "steps": steps, "holidays": holidays})


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield calendar_case(rng, "a Wednesday before a Monday holiday", 2, 5, [5])
    yield calendar_case(rng, "an origin on a Saturday", 5, 21, [-12, 10, 14, 20, 90])
    yield calendar_case(rng, "a Friday before a week's closure", 4, 2, [3, 4, 5, 6, 7])
    yield calendar_case(rng, "a market with no holidays", 0, 8, [])


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    later = rng.choice(np.arange(1, 200), 12, replace=False).tolist()
    yield calendar_case(rng, "an origin on a holiday", 3, 130, [0, *sorted(later)])


def _open_from(
    start: pd.Timestamp, steps: int, holidays: pd.DatetimeIndex, week: str = "1111100"
) -> pd.DatetimeIndex:
    shut = holidays.to_numpy(dtype="datetime64[D]")
    days = np.busday_offset(start.date(), np.arange(steps), "forward", week, shut)
    return pd.DatetimeIndex(days).as_unit(start.unit)


@reference
def oracle(origin: pd.Timestamp, steps: int, holidays: pd.DatetimeIndex) -> pd.DatetimeIndex:
    return _open_from(origin + DAY, steps, holidays)


def calendar_days(origin: pd.Timestamp, steps: int, holidays: pd.DatetimeIndex) -> pd.Index:
    """These are the recipe's labels: they start on the origin and count every calendar day."""
    return pd.date_range(origin, periods=steps)


def starts_on_the_origin(origin: pd.Timestamp, steps: int, holidays: pd.DatetimeIndex) -> pd.Index:
    """The dates start on the origin. Its close is already known, so no forecast is for it."""
    return _open_from(origin, steps, holidays)


def first_day_skipped(origin: pd.Timestamp, steps: int, holidays: pd.DatetimeIndex) -> pd.Index:
    """The first date is always dropped as if it were the origin. When the market is shut on the
    origin, that loses an open day."""
    return _open_from(origin, steps + 1, holidays)[1:]


def weekends_counted(origin: pd.Timestamp, steps: int, holidays: pd.DatetimeIndex) -> pd.Index:
    """The holidays are skipped, but Saturdays and Sundays are not."""
    return _open_from(origin + DAY, steps, holidays, week="1111111")


def saturdays_counted(origin: pd.Timestamp, steps: int, holidays: pd.DatetimeIndex) -> pd.Index:
    """Saturdays count as open. pandas numbers the days from 0, so Friday is 4."""
    return _open_from(origin + DAY, steps, holidays, week="1111110")


def holidays_ignored(origin: pd.Timestamp, steps: int, holidays: pd.DatetimeIndex) -> pd.Index:
    """Weekends are skipped, but the holidays are still there."""
    return oracle(origin, steps, holidays[:0])


def holidays_not_made_up(origin: pd.Timestamp, steps: int, holidays: pd.DatetimeIndex) -> pd.Index:
    """The holidays are removed, but no later days take their place, so too few are left."""
    return holidays_ignored(origin, steps, holidays).difference(holidays)


EXERCISE = Exercise(
    name="next_open_days",
    section="Trading days",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    mistakes=[
        calendar_days,
        starts_on_the_origin,
        first_day_skipped,
        weekends_counted,
        saturdays_counted,
        holidays_ignored,
        holidays_not_made_up,
    ],
    hints=[
        "The first candidate is the calendar day after the origin.",
        "Either walk forward a day at a time until you have enough, or list too many weekdays, "
        "remove the holidays and keep the first ones.",
        "Each holiday removes at most one weekday. How many spare ones are always enough?",
    ],
)
