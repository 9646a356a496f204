"""A column of dates, in whatever order its day, month and year are written."""

import re
from datetime import date
from itertools import chain, compress

import numpy as np
import pandas as pd

from stepahead.errors import StepAheadError
from stepahead.spreadsheet import fold, one_a_line

# English, Spanish, Portuguese, German, French, Italian and Dutch, by their first letters.
MONTHS = [
    *("jan|ene|gen", "feb|fev", "mar|mrz|mrt|maa", "apr|abr|avr", "may|mai|mag|mei"),
    *("jun|juin|giu", "jul|juil|lug", "aug|ago|aou", "sep|set", "oct|okt|out|ott", "nov"),
    "dec|dez|dic",
]
GAP = r"(?:[-/., 年月년월]+(?:de )?|(?<=\d)(?=[A-Za-z])|(?<=[A-Za-z])(?=\d))"  # none in 11mar2024
WORD = r"[^\W\d_]{3,10}"
COMPACT = r"(\d{4})(\d\d)(\d\d)(?![\d.,])"
SPACED = rf"(\d{{1,4}}|{WORD}){GAP}(\d\d?|{WORD}){GAP}(\d{{4}}|\d\d?)(?![\d:]|[.,]\d)"
DATE = rf"[ ']*(?:{WORD}, )?(?:{COMPACT}|{SPACED})"
ONE_DATE = re.compile(DATE)
EACH_LINE = re.compile(rf"^(?:{DATE})?.*", re.MULTILINE)
SERIAL = re.compile(r"[1-6]\d{4}(\.\d+)?")  # Excel's days since 1899-12-30
# Seconds since 1970, or thousandths of them and so on. 202403111600 is not one.
UNIX = re.compile(r"(?!(?:19|20)\d\d[01]\d[0-3]\d)-?1?\d{9}((?:\d{3}){0,3})(?:\.\d+)?")
NOT_A_TIME = np.datetime64("NaT", "D")


def looks_like_date(text: str, serial: bool = False) -> bool:
    if serial and (SERIAL.fullmatch(text) or UNIX.fullmatch(text)):
        return True
    if not (match := ONE_DATE.match(text)):
        return False
    if match[1]:
        return 1600 < int(match[1]) < 2400 and int(match[2]) <= 12 and int(match[3]) <= 31
    return all(_number(part) != 0 or part == "00" for part in match.groups()[3:])


def _number(part: str) -> int:
    """A number, or a month's name as minus its number. 0 for anything else."""
    if part.isdecimal():
        return int(part)
    months = enumerate(MONTHS, 1)
    return -next((number for number, names in months if re.match(names, fold(part))), 0)


def parse_dates(
    texts: list[str], lines: np.ndarray, dayfirst: bool | None, notices: list[str]
) -> np.ndarray:
    """The dates as written: a time and its zone are ignored. NaT where there is no date."""
    if SERIAL.fullmatch(texts[0]):
        counts = [int(float(text)) if SERIAL.fullmatch(text) else "NaT" for text in texts]
        return np.datetime64("1899-12-30") + np.array(counts, dtype="timedelta64[D]")
    if unix := UNIX.fullmatch(texts[0]):
        return _unix_dates(texts, 10 ** len(unix[1]), notices)
    found = EACH_LINE.findall(one_a_line(texts))
    codes, distinct = pd.factorize(np.fromiter(chain.from_iterable(found), object))
    numbers = np.array([_number(part) for part in distinct])[codes].reshape(-1, 2, 3)
    a, b, c = numbers.sum(axis=1).T  # of the compact and the spaced form, one is all zeros
    dated = b != 0
    a, b, c, lines = a[dated], b[dated], c[dated], lines[dated]
    readings = {order: _read(a, b, c, order) for order in ("day", "month", "year")}
    order = _choose(readings, dayfirst, lines, list(compress(texts, dated.tolist())), notices)
    days = np.full(len(texts), NOT_A_TIME)
    days[dated] = readings[order]
    return days


def _unix_dates(texts: list[str], per_second: int, notices: list[str]) -> np.ndarray:
    counts = pd.to_numeric(np.array(texts, dtype=object), errors="coerce")
    days, seconds = np.divmod(np.round(counts / per_second), 86_400)
    if (seconds > 0).any():
        notices.append("Unix times were read in UTC, whose date can differ from the exchange's.")
    return np.where(np.abs(days) < 100_000, days, np.nan).astype("datetime64[D]")


def _read(a: np.ndarray, b: np.ndarray, c: np.ndarray, first: str) -> np.ndarray:
    """Dates from their three parts as written, where a month's name is negative. `first` says
    which part comes first in the rows that do not show their own order."""
    open_to_doubt = (a >= 0) & (b > 0) & (a < 100)
    year_first = (a >= 100) | (open_to_doubt & (c < 100) & (first == "year"))
    month_first = (a < 0) | (open_to_doubt & ~year_first & (first == "month"))
    year = np.where(year_first, a, c)
    month = np.abs(np.where(month_first, a, b))
    day = np.where(year_first, c, np.where(month_first, b, a))
    # Prices are not from the future, so 78 is 1978.
    year = np.where(year >= 100, year, year + np.where(2000 + year > date.today().year, 1900, 2000))
    months = ((year - 1970) * 12 + month - 1).astype("datetime64[M]")
    days = months.astype("datetime64[D]") + (day - 1).astype("timedelta64[D]")
    real = (month >= 1) & (month <= 12) & (days.astype("datetime64[M]") == months)
    return np.where(real, days, NOT_A_TIME)


def _choose(
    readings: dict[str, np.ndarray],
    dayfirst: bool | None,
    lines: np.ndarray,
    texts: list[str],
    notices: list[str],
) -> str:
    allowed = ["day", "month"] if dayfirst is None else ["day" if dayfirst else "month"]
    steps = {order: np.abs(np.diff(days).astype(float)) for order, days in readings.items()}
    possible = [order for order in allowed if not np.isnat(readings[order]).any()]
    # 24/01/31 is year first only if that reading goes day by day, and any other year by year.
    if dayfirst is None and len(texts) > 1 and not np.isnat(readings["year"]).any():
        if np.median(steps["year"]) <= 7 and all(np.median(steps[o]) > 300 for o in possible):
            return "year"
    if not possible:
        likeliest = min(allowed, key=lambda order: np.isnat(readings[order]).sum())
        at = np.isnat(readings[likeliest]).argmax()
        raise StepAheadError(
            f"Line {lines[at]} has {texts[at]!r}, which is no date in the order of the other lines."
        )
    if len(possible) == 1 or (readings["day"] == readings["month"]).all():
        return possible[0]
    at = (readings["day"] != readings["month"]).argmax()
    # Years of firsts of the month, read the other way, are twelve days of each January.
    even = [order for order in possible if steps[order].max(initial=0) < 300]
    if len(even) == 1 and len(texts) > 12:
        possible = even
    elif re.match(r"\s*\d+\.", texts[at]):  # nobody writes the month first with dots
        possible = ["day"]
    else:
        raise StepAheadError(
            f"Day and month are ambiguous: {texts[at]!r} on line {lines[at]} could be "
            f"{readings['day'][at]} or {readings['month'][at]}. "
            "Pass dayfirst=True or dayfirst=False."
        )
    notices.append(
        f"{texts[at]!r} was read as {readings[possible[0]][at]}. If not, pass dayfirst=."
    )
    return possible[0]
