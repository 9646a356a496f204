"""Text tables as spreadsheets save them."""

import csv
import io
import re
import unicodedata
from collections import Counter
from itertools import islice
from pathlib import Path

from bs4 import UnicodeDammit

from stepahead.errors import StepAheadError

SEPARATORS = "\t;|,"  # a comma comes last, because it also turns up inside numbers and names
LINES_SAMPLED = 200


def read_bytes(path: Path, most: int) -> bytes:
    if not path.is_file():
        raise StepAheadError(f"There is no file at {path}.")
    if path.stat().st_size > most:
        raise StepAheadError(f"{path.name} is larger than the limit of {most // 10**6} MB.")
    return path.read_bytes()


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 with its mark, or what Excel on Windows calls CSV."""
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    return (text or "").replace("\0", "")


def split_rows(text: str, separator: str, most: int | None = None) -> list[list[str]]:
    # Not StringIO, which would take four bytes a character.
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8")
    try:
        return list(islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), most))
    except csv.Error as error:
        raise StepAheadError(f"The file is not a table of text: {error}.") from None


def find_separator(text: str) -> str:
    """The separator that gives most of the first lines the same number of fields."""

    def regular_rows(separator: str) -> int:
        widths = Counter(map(len, split_rows(text[:200_000], separator, LINES_SAMPLED)))
        return max((count for width, count in widths.items() if width > 1), default=0)

    counts = {separator: regular_rows(separator) for separator in SEPARATORS}
    most = max(counts.values())
    return next(s for s in SEPARATORS if counts[s] >= 0.8 * most) if most else ","


def one_a_line(cells: list[str]) -> str:
    """A column as one text, since one regular expression on all of it is far quicker."""
    return "\0".join(cells).replace("\n", " ").replace("\0", "\n")


def fold(text: str) -> str:
    """Letters and digits only, in lower case and without accents: for comparing names."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text).casefold())
