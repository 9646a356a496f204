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
from stepahead.prices.columns import RETURNS, close_column, looks_like_returns
from stepahead.prices.dates import looks_like_date, parse_dates
from stepahead.prices.numbers import (
    decimal_marks,
    looks_like_number,
    parse_numbers,
    readable_numbers,
)
from stepahead.spreadsheet import (
    decode,
    encoding_notice,
    find_separator,
    fold,
    read_bytes,
    split_rows,
)

MOST_BYTES = 50_000_000
MOST_UNPACKED, MOST_CELLS = 200_000_000, 100_000_000  # of a workbook
WIDE_COLUMN = re.compile(rb'<c r="([A-Z]{2,3})')
SAMPLE = 200  # rows

DATE_HEADING = re.compile("date|day|time|fecha|dat[aou]|tarih|日付|日期")
DECIMAL_COMMA_HEADINGS = {"ultimo", "zuletzt"}  # in their languages, 1.234 is over a thousand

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
    encoding: str | None,
    notices: list[str],
) -> pd.Series:
    """The prices in the file's order, without the rows that have none."""
    rows, separator, used = _rows(path, encoding)
    guessed = "" if encoding else encoding_notice(used, "encoding=")
    if guessed:
        notices.append(guessed)
    try:
        return _closes(rows, separator, column, dayfirst, decimal, notices)
    except StepAheadError as error:  # headings in the wrong encoding may be the cause
        raise StepAheadError(f"{error} {guessed}".strip()) from None


def _closes(
    rows: Rows,
    separator: str,
    column: str | int | None,
    dayfirst: bool | None,
    decimal: str | None,
    notices: list[str],
) -> pd.Series:
    top, date_at = _first_dated_row(rows)
    body = rows[top:]
    sample = [row for row in body[:: max(len(body) // SAMPLE, 1)] if len(row) > date_at]
    sample = [row for row in sample if looks_like_date(row[date_at], serial=True)]
    width = Counter(map(len, sample)).most_common(1)[0][0]
    labels = _labels(rows[:top], width, date_at)
    columns = {at: _cells(sample, at) for at in range(width) if at != date_at}
    widths = np.fromiter(map(len, body), int)
    _require_aligned(body, widths, top, date_at, labels, separator)
    long_enough = widths > max(date_at, 1)
    lines, body = top + 1 + np.flatnonzero(long_enough), _kept(body, long_enough)
    days = parse_dates(_cells(body, date_at), lines, dayfirst, notices)
    dated = ~np.isnat(days)
    marks = decimal_marks([text for cells in columns.values() for text in cells])
    nearby = marks.pop() if len(marks) == 1 else None
    first = np.flatnonzero(dated)[:SAMPLE]
    run = [body[n] for n in first[np.argsort(days[first], kind="stable")]]
    numbers = {
        at: readable_numbers(_cells(run, at), decimal or nearby or ".")
        for at, cells in columns.items()
        if _holds_numbers(cells)
    }
    close_at = close_column(labels, numbers, column, notices)
    _require_dated(rows, lines[~dated], lines[dated], (date_at, close_at), notices)
    heading = {*map(fold, labels[close_at])}
    values = parse_numbers(
        _cells(_kept(body, dated), close_at),
        lines[dated],
        decimal,
        nearby,
        dot_is_usual=separator != ";" and not heading & DECIMAL_COMMA_HEADINGS,
    )
    if looks_like_returns(values):
        raise StepAheadError(
            f"{RETURNS}: {np.sum(values < 0)} of {len(values)} are below zero. "
            "If another column has the prices, pass column=."
        )
    if "prc" in heading and (values < 0).any():
        notices.append("Minus signs were dropped: in CRSP's PRC they mark a mean of bid and ask.")
        values = np.abs(values)
    prices = pd.Series(values, pd.DatetimeIndex(days[dated], name="Date").as_unit("us")).dropna()
    if prices.empty:
        raise StepAheadError("The price column is empty.")
    return prices


def _kept(rows: Rows, keep: np.ndarray) -> Rows:
    return rows if keep.all() else list(compress(rows, keep))


def _cells(rows: Rows, at: int) -> list[str]:
    return [row[at] if at < len(row) else "" for row in rows]


def _rows(path: Path, encoding: str | None) -> tuple[Rows, str, str]:
    """The rows, their separator and their encoding."""
    data = read_bytes(path, MOST_BYTES)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise StepAheadError("This is an old .xls workbook. Save it as .xlsx or CSV.")
    if data.startswith(b"PK\x03\x04"):
        return _workbook_rows(io.BytesIO(data)), "\t", "utf-8"
    text, used = decode(data, encoding)
    separator = find_separator(text)
    return split_rows(text, separator), separator, used


def _workbook_rows(file: io.BytesIO) -> Rows:
    from python_calamine import CalamineWorkbook

    try:
        if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > MOST_UNPACKED:
            raise StepAheadError(
                f"It unpacks to more than the limit of {MOST_UNPACKED // 10**6} MB."
            )
        _require_few_cells(zipfile.ZipFile(file))
        file.seek(0)
        rows = (
            CalamineWorkbook.from_filelike(file)
            .get_sheet_by_index(0, load_merged_cells=False)
            .to_python(False)
        )
    except StepAheadError:
        raise
    except Exception:  # the zip and XML readers have many ways to say so
        raise StepAheadError(
            "This is a damaged workbook, or another kind of zip. "
            "Save it as an ordinary Excel workbook (.xlsx) or as CSV."
        ) from None
    return [[_as_text(cell) for cell in row] for row in rows]


def _require_few_cells(workbook: zipfile.ZipFile) -> None:
    """The reader fills the whole rectangle, so one stray cell far away could take all memory."""
    for name in workbook.namelist():
        if name.startswith("xl/worksheets/") and name.endswith(".xml"):
            sheet = workbook.read(name)
            last_row = sheet[sheet.rfind(b"<row ") :][:200]
            rows = int(found[1]) if (found := re.search(rb' r="(\d+)"', last_row)) else 1
            letters = max([1, *map(len, WIDE_COLUMN.findall(sheet))])
            if rows * 26**letters > MOST_CELLS:
                raise StepAheadError("Its sheet has cells too far apart. Save the prices as CSV.")


def _as_text(cell: object) -> str:
    if isinstance(cell, float):  # a number in a workbook is not ambiguous: it must not read 1.234
        return f"{cell:.17e}" if cell % 1 else f"{cell:.0f}"
    return str(cell)


def _first_dated_row(rows: Rows) -> tuple[int, int]:
    """Where the run of dates starts. A date in a title is not part of such a run."""
    head = rows[:SAMPLE]
    if not any(map(any, head)):
        raise StepAheadError("The file is empty.")
    for serial in (False, True):  # a plain number is a date only under a heading such as Date
        cells = [
            (n, at)
            for n, row in enumerate(head)
            for at, cell in enumerate(row)
            if looks_like_date(cell, serial) and len(row) > 1
        ]
        counts = Counter(at for _, at in cells)
        named = {
            at
            for row in head[:20]
            for at, cell in enumerate(row)
            if DATE_HEADING.search(fold(cell))
        }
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
    names_dates = len(row) > date_at and bool(DATE_HEADING.search(fold(row[date_at])))
    return len(filled) > 1 and names_dates and not any(map(looks_like_date, filled))


def _labels(above: Rows, width: int, date_at: int) -> list[list[str]]:
    """Each column's headings. yfinance writes up to three rows of them."""
    rows = [row + [""] * width for row in above if any(cell.strip() for cell in row)]
    rows = [row for row in rows if not any(map(looks_like_number, row))]  # Nasdaq's "16:00" row
    named = [n for n, row in enumerate(rows) if _is_heading(row, date_at)]
    if named:
        rows = rows[named[-1] :]  # what stands above is a title
    elif rows and not DATE_HEADING.search(fold(rows[-1][date_at])):
        rows = rows[-1:]
    return [[row[at].strip() for row in rows[-3:] if row[at].strip()] for at in range(width)]


def _holds_numbers(cells: list[str]) -> bool:
    return any(map(looks_like_number, cells)) and not all(map(looks_like_date, cells))


def _require_aligned(
    body: Rows, widths: np.ndarray, top: int, date_at: int, labels: Rows, separator: str
) -> None:
    """A separator inside a number would shift the columns, and a wrong price would be read."""
    width = max((at + 1 for at, found in enumerate(labels) if found), default=len(labels))
    for n in np.flatnonzero(widths > width).tolist():
        line, row = top + 1 + n, body[n]
        if any(row[width:]) and looks_like_date(row[date_at], serial=True):
            raise StepAheadError(
                f"Line {line} has {len(row)} fields where {width} should be. A number may hold "
                f"a {separator!r} with no quotes round it. Save the file again from a spreadsheet."
            )


def _require_dated(
    rows: Rows, undated: np.ndarray, dated: np.ndarray, at: tuple[int, int], notices: list[str]
) -> None:
    """A price with no date is an error among the dated lines, and a notice above or below them."""
    for line in undated:
        date, price = (_cells([rows[line - 1]], i)[0] for i in at)
        if looks_like_number(price):
            if dated[0] < line < dated[-1]:
                raise StepAheadError(f"Line {line} has a price, but {date!r} is not a date.")
            notices.append(f"Line {line} was left out, since {date!r} is not a date.")
