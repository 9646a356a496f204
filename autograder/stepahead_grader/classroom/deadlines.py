"""Times as instructors and LMSs write them, and days late. Stored times are UTC with no zone."""

import math
import re
from datetime import UTC, datetime, time, timedelta
from functools import cache
from typing import Any

from stepahead.errors import StepAheadError

DAY = timedelta(days=1)


def to_utc(moment: datetime) -> datetime:
    """A time without a zone is on this computer's clock."""
    return moment.astimezone(UTC).replace(tzinfo=None)


def to_local(stored: datetime) -> datetime:
    return stored.replace(tzinfo=UTC).astimezone()


def shown(stored: datetime) -> str:
    return f"{to_local(stored):%Y-%m-%d %H:%M %Z}"


def parse_time(text: str) -> datetime:
    """A bare date means the end of that day."""
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        raise StepAheadError(
            f'{text!r} is not a time. Write "2027-03-01 17:00" for this computer\'s time zone, or '
            '"2027-03-01 17:00-05:00" for another.'
        ) from None
    if not 1971 <= moment.year < 2200:
        raise StepAheadError(f"{text!r} is in the year {moment.year}. Is that a slip?")
    if len(text.strip()) <= len("2027-03-01"):
        moment = datetime.combine(moment, time(23, 59, 59))
    return to_utc(moment)


@cache
def _parser() -> Any:
    from dateparser.date import DateDataParser  # slow to import, and few commands need it

    return DateDataParser(settings={"STRICT_PARSING": True})


def parse_written_time(text: str) -> datetime | None:
    """Such as "Montag, 9. März 2026, 17:03". None for 9/3/26, which has two readings."""
    if re.search(r"(?<![\d./-])\d\d?[./-]\d\d?[./-]\d\d", text) or not re.search(r"\d{4}", text):
        return None
    moment = _parser().get_date_data(text[:80]).date_obj
    return to_utc(moment) if moment else None


def later_by(due: datetime, extension: timedelta | None) -> datetime:
    """By the local clock: a day later is the same time of day, even if the clocks have changed."""
    return to_utc(to_local(due).replace(tzinfo=None) + extension) if extension else due


def days_late(handed_in: datetime, due: datetime, extension: timedelta | None) -> int:
    """Started days. A change of the clocks moves the count by one at most."""
    extension = extension or timedelta()
    roughly = max(math.ceil((handed_in - due - extension) / DAY) - 1, 0)
    days = range(roughly, roughly + 2)
    return next((n for n in days if handed_in <= later_by(due, extension + n * DAY)), roughly + 2)
