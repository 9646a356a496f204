"""How well a column's heading says "this day's close"."""

import re
from collections import Counter
from enum import IntEnum
from typing import NamedTuple

from stepahead.prices.numbers import CURRENCY
from stepahead.spreadsheet import fold


class Kind(IntEnum):
    OTHER = 0  # says that it is something else
    UNKNOWN = 1  # says nothing, as a ticker does
    PRICE = 2
    LAST = 3
    SETTLE = 4
    CLOSE = 5
    ADJUSTED = 6


class Rank(NamedTuple):
    kind: Kind
    bare: bool = False  # nothing else in the heading, so nothing that could change its meaning


class Heading(NamedTuple):
    rank: Rank
    rest: str = ""  # what is not understood: the "x" of X.Close, the "lag" of close_lag
    has_ticker: bool = False


TERMS = {
    Kind.ADJUSTED: "(?<!un)adj(?:usted)?|ajustad[oa]|bereinigt(?:er)?",
    Kind.CLOSE: "clos(?:e|ing)|zamkniecie|schluss|cierre|fechamento|cloture|chiusura|"
    "終値|收[盘市]价?|" + fold("종가"),
    Kind.SETTLE: "settle(?:ment)?",
    Kind.LAST: "last|ultimo|zuletzt|dernier|ostatnio|laatste|senaste|simdi|terakhir",
    Kind.PRICE: "price|prc|px|precio|preco|prix|prezzo|kurs|cours|цена|nav",
}
PRICE_WORDS = "(?:d[ei])?(?:" + "|".join(TERMS.values()) + ")(?:value)?"  # Precio de cierre
BAR_WORDS = "open|high|low|vol(?:ume)?"
# These two matter only where no better heading is there to outrank them.
SOMETHING_ELSE = re.compile(rf"\b(?:{BAR_WORDS}|change|return|dividend|split|bid|ask)(?:s|ing)?\b")
EARLIER = re.compile(
    rf"\b(?:pre\b|prev|prior|yesterday)|(?:{TERMS[Kind.LAST]}) ?(?:{TERMS[Kind.CLOSE]})"
)
ASIDE = re.compile(rf"^\d\w?\. |\((?:{CURRENCY})\)|(?i:adjusted for).*")  # 4. close (USD)
WORD_BREAK = re.compile(r"[\s_.\-/()<>'’]+|(?<=[a-z])(?=[A-Z])")


def read_heading(labels: list[str]) -> Heading:
    """The best of a column's rows of headings. The others hold a ticker or a unit."""
    if any(EARLIER.search(_words(label)) for label in labels):
        return Heading(Rank(Kind.OTHER))
    found = [_read_label(ASIDE.sub("", label)) for label in labels]
    telling = [heading for heading in found if heading.rank.kind != Kind.UNKNOWN]
    return max(telling or found, default=Heading(Rank(Kind.UNKNOWN)))


def _words(label: str) -> str:
    return " ".join(map(fold, WORD_BREAK.split(label)))


def _read_label(label: str) -> Heading:
    text = fold(label)
    kind = max((kind for kind in TERMS if re.search(TERMS[kind], text)), default=Kind.UNKNOWN)
    if "%" in label or SOMETHING_ELSE.search(_words(label)):
        kind = Kind.OTHER
    rest = re.sub(PRICE_WORDS, "", text)
    if kind <= Kind.UNKNOWN:
        return Heading(Rank(kind), re.sub(BAR_WORDS, "", rest))
    capitals = "" if label.isupper() else fold(re.sub("[^A-Z0-9]", "", label))
    has_ticker = len(rest) > 1 and not rest.isdecimal() and rest in capitals
    return Heading(Rank(kind, bare=not rest), rest, has_ticker)


def shared_rest(headings: list[Heading]) -> str | None:
    """What most headings have in common says whose prices they are, and not which price."""
    rest, count = Counter(heading.rest for heading in headings).most_common(1)[0]
    return rest if rest and count > max(len(headings) / 2, 1) else None
