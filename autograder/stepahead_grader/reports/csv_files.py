"""CSV files that go to and come from spreadsheets."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from stepahead.files import write_atomically
from stepahead.spreadsheet import decode, find_separator, read_bytes, split_rows
from stepahead_grader.reports.pages import points

MOST_BYTES = 20_000_000
FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")
HARMLESS = re.compile(r"-|[+-]?[\d.,]+")  # Moodle's mark for "none", and numbers


def read_csv(path: Path) -> tuple[list[list[str]], str]:
    """The rows, and their separator."""
    text = decode(read_bytes(path, MOST_BYTES))
    separator = find_separator(text)
    return split_rows(text, separator), separator


def write_csv(path: Path, rows: Iterable[Sequence[object]], separator: str = ",") -> None:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([map(_field, row) for row in rows])
    # Excel needs the mark to read accents. A file that has none goes without, for other programs.
    mark = b"" if text.getvalue().isascii() else codecs.BOM_UTF8
    write_atomically(path, mark + text.getvalue().encode())


def _field(value: object) -> str:
    if value is None or isinstance(value, float):
        return points(value)
    text = str(value)
    return f"'{text}" if FORMULA.match(text) and not HARMLESS.fullmatch(text) else text
