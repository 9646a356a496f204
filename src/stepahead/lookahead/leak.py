"""The proof of one leak, and its wording."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from stepahead.checking.exercise import Knows
from stepahead.lookahead.changes import Figure

# The fewest and the most days from one row to the next. Markets shut for a few days at a time.
SPACINGS = {
    "day": (0, 5),
    "week": (6, 8),
    "month": (27, 33),
    "quarter": (88, 94),
    "year": (363, 368),
}


def unit_of(times: pd.Index) -> str:
    """What kind of label the rows have: "day" for a date, or "time", "period" or "row"."""
    if isinstance(times, pd.DatetimeIndex):
        return "day" if times.is_normalized else "time"
    return "period" if isinstance(times, pd.PeriodIndex) else "row"


def spaced_unit_of(times: pd.Index) -> str:
    """As `unit_of`, but dates that lie a month apart are months, and so on."""
    if (unit := unit_of(times)) != "day":
        return unit
    gap = times.to_series().diff().median().days
    return next((name for name, (low, high) in SPACINGS.items() if low <= gap <= high), "period")


def counted_as(unit: str) -> str:
    """The word to count in: "3 times ahead" would mislead."""
    return "row" if unit == "time" else unit


def when(time: Any, unit: str) -> str:
    if unit == "row":
        return f"row {time}"
    return str(time.date() if isinstance(time, pd.Timestamp) and unit != "time" else time)


@dataclass(frozen=True)
class Leak:
    """Proof of lookahead: the value for `day` moved when the data of `cause` was changed."""

    knows: Knows
    day: Any
    cause: Any
    one_day: bool  # False if it took changing every day from `cause` on
    cut: Any
    before: pd.Series
    after: pd.Series
    depends: pd.DataFrame  # rows: the day of the value; columns: the day of the data
    origins: tuple[int, ...]  # for each day drawn, the first position that it may not know

    column: str = ""  # the piece of the result that moved, if there are several
    unit: str = "day"
    several_steps: bool = False
    removed: bool = False  # the later rows were taken away, not changed
    is_late: bool = False  # days are those on which the data becomes known
    texts: tuple[str, ...] = ()  # what the numbers stand for, where the result is text
    figure: Figure | None = None  # the one at fault, where the data has release dates

    @property
    def noun(self) -> str:
        return self.column or ("forecast" if self.knows == "past" else "value")

    def __str__(self) -> str:
        subject = f"In the column {self.column}, the value" if self.column else f"The {self.noun}"
        moved = f"{subject} for {when(self.day, self.unit)} moved"
        cause = when(self.cause, self.unit)
        if self.removed:
            return f"{moved} when the rows from {cause} on were removed."
        origin = " That lies after its origin, the last day that it may know." * self.several_steps
        if figure := self.figure:
            release = "that same day, " * (figure.published == self.day)
            release += when(figure.published, self.unit)
            return (
                f"{moved} when the figure for {when(figure.period, self.unit)} was changed, "
                f"which was not published until {release}.{origin}"
            )
        if self.is_late:
            data = f"that becomes known {'on' if self.one_day else 'on or after'} {cause}"
        elif not self.one_day:
            data = f"from {cause} on"
        elif self.cause < self.day:
            data = f"for {cause}"
        else:
            which = "that same" if self.cause == self.day else "a later"
            data = f"for {which} {self.unit}, {cause},"
        return f"{moved} when the data {data} was changed.{origin}"
