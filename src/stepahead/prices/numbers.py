"""A column of prices, with either decimal mark, thousands marks and currency signs."""

import re
import unicodedata
from functools import lru_cache

import numpy as np

from stepahead.errors import StepAheadError
from stepahead.spreadsheet import one_a_line

MISSING = {"", ".", "-", "--", "–", "—", "null", "nan", "na", "n/a", "n/d", "#n/a", "none", "nd"}
CURRENCY = r"[A-Z]{0,2}[$€£¥₹₩₽₺￥]|[A-Z]{3}|zł|kr|Kč|円"
DECORATION = re.compile(rf"{CURRENCY}|[^\S\n]|['’]")
NOT_NUMERIC = re.compile(r"[^0-9.,\n]+")
NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,]*(?:[eE][-+]?\d+)?")
AMBIGUOUS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")  # 1.234: a fraction, or over a thousand
GROUPED = {
    mark: re.compile(rf"[-+]?\d{{1,3}}(?:\{mark}\d{{2,3}})*\{mark}\d{{3}}(?!\d)[^{mark}]*")
    for mark in ".,"
}
OTHER_MARK = {".": ",", ",": "."}


def _bare(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).replace("−", "-").replace("kr.", "")
    return NOT_NUMERIC.sub(lambda run: _undecorated(run[0]), plain)


@lru_cache(maxsize=256)
def _undecorated(run: str) -> str:
    return DECORATION.sub("", run)


def looks_like_number(text: str) -> bool:
    return bool(NUMBER.fullmatch(_bare(text)))


def decimal_marks(texts: list[str]) -> set[str]:
    """The decimal marks that these numbers prove. A unit after one, as in 3,31B, does no harm."""
    found = set()
    for text in texts:
        text = _bare(text).rstrip("%KMB")
        marks = re.findall(r"[.,]", text)
        if marks and NUMBER.fullmatch(text) and not AMBIGUOUS.fullmatch(text):
            found.add(OTHER_MARK[marks[-1]] if marks.count(marks[-1]) > 1 else marks[-1])
    return found


def readable_numbers(texts: list[str], mark: str) -> np.ndarray:
    """The numbers, with NaN for whatever is not one: for judging a column, not for loading it."""
    values = _floats(_bare(one_a_line(texts)).split("\n"), mark)
    return np.where(np.isinf(values), np.nan, values)


def _floats(bare: list[str], mark: str) -> np.ndarray:
    """NaN where a number is missing, and infinity where it is faulty."""
    thousands = OTHER_MARK[mark]

    def number(text: str) -> float:
        try:
            if thousands in text:
                if not GROUPED[thousands].fullmatch(text):
                    raise ValueError
                text = text.replace(thousands, "")
            return float(text if mark == "." else text.replace(mark, "."))
        except ValueError:
            return np.nan if text.lower() in MISSING else np.inf

    return np.fromiter(map(number, bare), float)


def parse_numbers(
    texts: list[str], lines: np.ndarray, decimal: str | None, nearby: str | None, dot_is_usual: bool
) -> np.ndarray:
    """The numbers, with NaN where one is missing. `nearby` is the mark that other columns use."""
    bare = _bare(one_a_line(texts)).split("\n")
    if decimal is None:
        proven = decimal_marks(bare[:: max(len(bare) // 1000, 1)])
        decimal = min(proven, default=nearby)
        doubtful = None if decimal else next(filter(AMBIGUOUS.fullmatch, bare), None)
        if doubtful and not ("." in doubtful and dot_is_usual):
            raise StepAheadError(
                f"The decimal mark is ambiguous: {doubtful} on line {lines[bare.index(doubtful)]} "
                'could be a fraction or over a thousand. Pass decimal="." or decimal=",".'
            )
    mark = decimal or "."
    values = _floats(bare, mark)
    if (bad := np.flatnonzero(np.isinf(values))).size:
        raise StepAheadError(
            f"Line {lines[bad[0]]} has {texts[bad[0]]!r} for a price, which is not a number with "
            f"the decimal mark {mark!r}."
        )
    return values
