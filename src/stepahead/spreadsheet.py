"""Text tables as spreadsheets save them."""

import codecs
import csv
import io
import re
import unicodedata
from collections import Counter
from itertools import islice, pairwise
from pathlib import Path

from stepahead.errors import StepAheadError

SEPARATORS = "\t;|,"  # a comma comes last, because it also turns up inside numbers and names
LINES_SAMPLED = 200
QUOTED = re.compile(rf'(?<![^{SEPARATORS} \r\n])"[^"]*(?:""[^"]*)*"')
COMMA_IN_A_CELL = re.compile(r", |(?<=\d),(?=\d)")
# These codecs would write a byte-order mark, so each stands for the ones that do not.
UNMARKED = {
    "utf-8-sig": ["utf-8"],
    "utf-16": ["utf-16-le", "utf-16-be"],
    "utf-32": ["utf-32-le", "utf-32-be"],
}


def read_bytes(path: Path, most: int) -> bytes:
    if not path.is_file():
        raise StepAheadError(f"There is no file at {path}.")
    if path.stat().st_size > most:
        raise StepAheadError(f"{path.name} is larger than the limit of {most // 10**6} MB.")
    return path.read_bytes()


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    from bs4 import UnicodeDammit  # slow to load, and many commands read no table

    names = ["utf-8", "cp1252"] if encoding is None else _codecs_named(encoding)
    if not data.removeprefix(codecs.BOM_UTF8):  # the library takes no text for a failure
        return "", names[0]
    read = UnicodeDammit(data, user_encodings=names)
    used = codecs.lookup(read.original_encoding or names[0]).name
    if read.contains_replacement_characters or (encoding and used not in names):
        raise StepAheadError(f"The file is not text in {encoding or 'a known encoding'}.")
    return read.unicode_markup or "", used


def _codecs_named(encoding: str) -> list[str]:
    try:
        name = codecs.lookup(encoding).name
    except LookupError:
        raise StepAheadError(
            f"There is no encoding named {encoding!r}. Common ones are utf-8, cp1250 and gbk."
        ) from None
    return UNMARKED.get(name, [name])


def encoding_notice(encoding: str, option: str) -> str:
    """What to tell the user, since only Unicode can be told from the bytes for certain."""
    if codecs.lookup(encoding).name.startswith("utf"):
        return ""
    return (
        f"The file is not Unicode, and was read as {encoding}. If letters look wrong, name "
        f"another encoding with {option}, such as cp1250 or gbk."
    )


def split_rows(text: str, separator: str, most: int | None = None) -> list[list[str]]:
    # Not StringIO, which would take four bytes a character.
    lines = io.TextIOWrapper(io.BytesIO(text.replace("\0", "").encode()), encoding="utf-8")
    try:
        return list(islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), most))
    except csv.Error as error:
        raise StepAheadError(f"The file is not a table of text: {error}.") from None


def find_separator(text: str) -> str:
    """The separator that splits most of the first lines alike, and their heading most."""
    lines = QUOTED.sub("_", text[:200_000].replace("\0", "")).splitlines()[:LINES_SAMPLED]
    regular = {separator: _regular_lines(lines, separator) for separator in SEPARATORS}
    most = max(map(len, regular.values()))
    if not most:
        return ","
    likely = [s for s in SEPARATORS if len(regular[s]) >= 0.8 * most]
    # A mark inside a cell can be on every row too, but it does not divide the heading.
    top = min((a for s in likely for a, b in pairwise(regular[s]) if b == a + 1), default=0)
    return max(likely, key=COMMA_IN_A_CELL.sub("", lines[top]).count)


def _regular_lines(lines: list[str], separator: str) -> list[int]:
    counts = [line.count(separator) for line in lines]
    usual = Counter(filter(None, counts)).most_common(1)
    return [n for n, count in enumerate(counts) if usual and count == usual[0][0]]


def one_a_line(cells: list[str]) -> str:
    """A column as one text, since one regular expression on all of it is far quicker."""
    return "\0".join(cells).replace("\n", " ").replace("\0", "\n")


def fold(text: str) -> str:
    """Letters and digits only, in lower case and without accents: for comparing names."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text).casefold())
