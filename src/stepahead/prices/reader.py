"""Find the dates and the closes in a table, wherever they are in it."""

import gc
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import compress
from pathlib import Path

import numpy as np
import pandas as pd

from stepahead.errors import StepAheadError
from stepahead.prices.dates import looks_like_date, parse_dates
from stepahead.prices.numbers import decimal_marks, looks_like_number, parse_numbers
from stepahead.spreadsheet import decode, find_separator, fold, read_bytes, split_rows

MOST_BYTES = 50_000_000
SAMPLE = 200

DATE = re.compile("date|day|time|fecha|dat[aou]|tarih|日付|日期")
ADJUSTED = re.compile("adj.*clos|clos.*adj(?!usted.*for)|^adjusted$|adjusted$|ajustad|bereinigt")
CLOSE = re.compile(
    "(?<!prev)(?<!previous)clos(e|ing)|zamkniecie|schluss|cierre|fechamento|cloture|chiusura|"
    "終値|收盘|收市|" + fold("종가") + "|"
    "^(last|lastprice|pxlast|ultimo|zuletzt|dernier|ostatnio|laatste|senaste|simdi|terakhir)$"
)
PRICE = re.compile("^(price|value|precio|preco|prix|prezzo|kurs|cours|цена|nav)")
NOT_A_CLOSE = re.compile("open|high|low|vol|change|return|dividend|split|unnamed")

Rows = list[list[str]]


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Python's garbage collector would go over a large file's rows again and again, for nothing."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_collector_paused()
def read_closes(
    path: Path,
    column: str | int | None,
    dayfirst: bool | None,
    decimal: str | None,
    notices: list[str],
) -> pd.Series:
    """The prices in the file's order, without the rows that have none."""
    rows, separator = _rows(path)
    top, date_at = _first_dated_row(rows)
    body = rows[top:]
    sample = [row for row in body[:: max(len(body) // SAMPLE, 1)] if len(row) > date_at]
    sample = [row for row in sample if looks_like_date(row[date_at], serial=True)]
    labels = _labels(rows[:top], width := Counter(map(len, sample)).most_common(1)[0][0], date_at)
    columns = [[row[at] if at < len(row) else "" for row in sample] for at in range(width)]
    numeric = [at for at in range(width) if at != date_at and _holds_numbers(columns[at])]
    close_at = _close_column(labels, numeric, columns, column, notices)
    _require_aligned(rows, top, date_at, labels, separator)
    long_enough = np.fromiter(map(len, body), int) > max(date_at, close_at)
    lines, body = top + 1 + np.flatnonzero(long_enough), list(compress(body, long_enough))
    days = parse_dates([row[date_at] for row in body], lines, dayfirst, notices)
    dated = ~np.isnat(days)
    _require_dated(rows, lines[~dated], lines[dated], (date_at, close_at), notices)
    marks = decimal_marks([text for at in range(width) if at != date_at for text in columns[at]])
    dot_is_usual = separator != ";" and not {*map(fold, labels[close_at])} & {"ultimo", "zuletzt"}
    values = parse_numbers(
        [row[close_at] for row in compress(body, dated)],
        lines[dated],
        decimal,
        nearby=marks.pop() if len(marks) == 1 else None,
        dot_is_usual=dot_is_usual,
    )
    prices = pd.Series(values, pd.DatetimeIndex(days[dated], name="Date").as_unit("us")).dropna()
    if prices.empty:
        raise StepAheadError("The price column is empty.")
    return prices


def _rows(path: Path) -> tuple[Rows, str]:
    data = read_bytes(path, MOST_BYTES)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise StepAheadError("This is an old .xls workbook. Save it as .xlsx or CSV.")
    if not data.startswith(b"PK\x03\x04"):
        separator = find_separator(text := decode(data))
        return split_rows(text, separator), separator
    try:
        if sum(part.file_size for part in zipfile.ZipFile(path).infolist()) > MOST_BYTES:
            raise StepAheadError(f"It unpacks to more than the limit of {MOST_BYTES // 10**6} MB.")
        sheet = pd.read_excel(io.BytesIO(data), header=None, dtype=object, engine="openpyxl")
    except (zipfile.BadZipFile, KeyError, OSError):
        raise StepAheadError("This is a zip, or a damaged workbook. Save it as CSV.") from None
    # A number in a workbook is not ambiguous, so it must not look like 1.234.
    as_text = sheet.map(
        lambda cell: f"{cell:.17e}" if isinstance(cell, float) and cell % 1 else str(cell)
    )
    return as_text.mask(sheet.isna(), "").to_numpy().tolist(), "\t"


def _first_dated_row(rows: Rows) -> tuple[int, int]:
    """Where the run of dates starts. A date in a title is not part of such a run."""
    head = rows[:SAMPLE]
    if not any(map(any, head)):
        raise StepAheadError("The file is empty.")
    for serial in (False, True):  # Excel's day numbers count only under a heading such as Date
        cells = [
            (n, at)
            for n, row in enumerate(head)
            for at, cell in enumerate(row)
            if looks_like_date(cell, serial) and len(row) > 1
        ]
        counts = Counter(at for _, at in cells)
        named = {at for row in head[:20] for at, cell in enumerate(row) if DATE.search(fold(cell))}
        fit = [at for at in counts if 2 * counts[at] > max(counts.values())]
        fit = sorted(at for at in fit if at in named) or ([] if serial else sorted(fit))
        if fit:
            dated = [n for n, at in cells if at == fit[0]]
            headings = [n for n, row in enumerate(head[:20]) if _is_heading(row, fit[0])]
            return next((n for n in dated if n > max(headings, default=-1)), dated[0]), fit[0]
    raise StepAheadError(
        "No column of dates was found. The file needs one, written like 2024-01-31 or 31/01/2024, "
        "and a column of prices."
    )


def _is_heading(row: list[str], date_at: int) -> bool:
    filled = [cell for cell in row if cell.strip()]
    first_ones = len(filled) > 1 and len(row) > date_at and DATE.search(fold(row[date_at]))
    return bool(first_ones) and not any(looks_like_date(cell) for cell in filled)


def _labels(above: Rows, width: int, date_at: int) -> list[list[str]]:
    """Each column's headings. yfinance writes up to three rows of them."""
    rows = [row + [""] * width for row in above if any(cell.strip() for cell in row)]
    rows = [row for row in rows if not any(map(looks_like_number, row))]  # Nasdaq's "16:00" row
    named = [n for n, row in enumerate(rows) if _is_heading(row, date_at)]
    if named:
        rows = rows[named[-1] :]  # what stands above is a title
    elif rows and not DATE.search(fold(rows[-1][date_at])):
        rows = rows[-1:]
    return [[row[at].strip() for row in rows[-3:] if row[at].strip()] for at in range(width)]


def _holds_numbers(cells: list[str]) -> bool:
    return any(map(looks_like_number, cells)) and not all(map(looks_like_date, cells))


def _close_column(
    labels: list[list[str]],
    numeric: list[int],
    columns: Rows,
    wanted: str | int | None,
    notices: list[str],
) -> int:
    def named(pattern: re.Pattern[str], among: list[int]) -> list[int]:
        return [at for at in among if any(pattern.search(fold(label)) for label in labels[at])]

    def listed(among: list[int]) -> str:
        return ", ".join(repr(" ".join(labels[at])) if labels[at] else str(at + 1) for at in among)

    if not numeric:
        raise StepAheadError("No column of prices was found beside the dates.")
    among = numeric
    if wanted is not None:
        spellings = {at: [at + 1, *map(fold, [*labels[at], "".join(labels[at])])] for at in numeric}
        among = [
            at
            for at in numeric
            if (fold(wanted) if isinstance(wanted, str) else wanted) in spellings[at]
        ]
        if not among:
            raise StepAheadError(
                f"No column of numbers is {wanted!r}. There are: {listed(numeric)}."
            )
    fit = named(ADJUSTED, among) or named(CLOSE, among) or named(PRICE, among)
    if wanted is not None and len(among) == 1:
        return among[0]
    if not fit and len(labels) in (6, 7) and "%" in "".join(labels[-1]):
        if _is_open_high_low_close([columns[at] for at in (2, 3, 4, 1)]):
            return 1  # Investing.com, in a language that is not listed
    if not fit and not any(labels) and _is_open_high_low_close([columns[at] for at in numeric[:4]]):
        notices.append(f"There is no header. Column {numeric[3] + 1} was taken as the close.")
        return numeric[3]  # MetaTrader's old export
    fit = fit or [at for at in among if at not in named(NOT_A_CLOSE, among)]
    if len(fit) != 1:
        cause = "It is unclear which column is the close" + (
            "" if any(labels) else ", with no header"
        )
        raise StepAheadError(f"{cause}. Pass column= with one of: {listed(fit or among)}.")
    return fit[0]


def _is_open_high_low_close(columns: Rows) -> bool:
    """Whether the second column is never below the others, and the third never above."""
    marks = decimal_marks([text for column in columns for text in column])
    try:
        lines = np.zeros(len(columns[0]))
        opening, high, low, close = (
            parse_numbers(c, lines, min(marks, default="."), None, True) for c in columns
        )
    except (ValueError, IndexError):
        return False
    return bool(np.all((high >= np.maximum(opening, close)) & (low <= np.minimum(opening, close))))


def _require_aligned(rows: Rows, top: int, date_at: int, labels: Rows, separator: str) -> None:
    """A separator inside a number would shift the columns, and a wrong price would be read."""
    width = max((at + 1 for at, found in enumerate(labels) if found), default=len(labels))
    for line, row in enumerate(rows[top:], top + 1):
        if len(row) > width and any(row[width:]) and looks_like_date(row[date_at]):
            raise StepAheadError(
                f"Line {line} has {len(row)} fields where {width} should be. A number may hold "
                f"a {separator!r} with no quotes round it. Save the file again from a spreadsheet."
            )


def _require_dated(
    rows: Rows, undated: np.ndarray, dated: np.ndarray, at: tuple[int, int], notices: list[str]
) -> None:
    for line in undated:
        date, price = (rows[line - 1][i] for i in at)
        if looks_like_number(price):
            if dated[0] < line < dated[-1]:
                raise StepAheadError(f"Line {line} has a price, but {date!r} is not a date.")
            notices.append(f"Line {line} was left out, since {date!r} is not a date.")
