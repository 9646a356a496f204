"""CSV files for spreadsheets."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from stepahead.files import write_atomically
from stepahead_grader.reports.pages import points

FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")
HARMLESS = re.compile(r"[+-]?[\d.,]+")


def write_csv(path: Path, rows: Iterable[Sequence[object]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows([map(_field, row) for row in rows])
    # Excel needs the mark to read accents. A file that has none goes without, for other programs.
    mark = b"" if text.getvalue().isascii() else codecs.BOM_UTF8
    write_atomically(path, mark + text.getvalue().encode())


def _field(value: object) -> str:
    if value is None or isinstance(value, float):
        return points(value)
    text = str(value)
    return f"'{text}" if FORMULA.match(text) and not HARMLESS.fullmatch(text) else text
