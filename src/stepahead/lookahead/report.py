"""What `find_lookahead` found, as a truth value, text, HTML and a frame."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from stepahead.lookahead.leak import Leak, counted_as
from stepahead.lookahead.picture import draw
from stepahead.pages import TEMPLATES

OWN_DAY = (
    'For a feature, which may know its own {unit}, that is fine: pass knows="today". '
    "For a forecast it is a leak."
)


@dataclass(frozen=True)
class Column:
    name: str
    verdict: str = "clean"  # or "leak", "same day" or "empty"
    reads: str = ""
    ahead: int | None = None
    to_the_end: bool = False
    day: Any = None

    @property
    def leaks(self) -> bool:
        return self.ahead is not None


@dataclass(frozen=True, repr=False)
class LookaheadReport:
    """True if lookahead was found; `leak` then holds the proof of the worst."""

    name: str
    columns: list[Column]
    leak: Leak | None
    unit: str
    calls: int
    tried: str
    cautions: list[str]

    def __bool__(self) -> bool:
        return self.leak is not None

    @property
    def leaking(self) -> list[str]:
        return [column.name for column in self.columns if column.leaks]

    def to_frame(self) -> pd.DataFrame:
        """One row for each column of the result."""
        rows = pd.DataFrame([vars(c) | {"leaks": c.leaks} for c in self.columns])
        rows = rows.astype({"ahead": "Int64"}).set_index("name").rename_axis("column")
        return rows[["leaks", "verdict", "reads", "ahead", "to_the_end", "day"]]

    def _named(self, verdict: str) -> list[str]:
        return [column.name for column in self.columns if column.verdict == verdict]

    @property
    def _heading(self) -> str:
        found = "lookahead" if self._named("leak") else f"uses its own {self.unit}"
        return f"{self.name}: {found if self else 'no lookahead found'}"

    @property
    def _rows(self) -> list[tuple[str, str, str]]:
        step = counted_as(self.unit)

        def distance(column: Column) -> str:
            if not column.ahead:
                return f"on its own {step}"
            if column.to_the_end:
                return "to the end of the data"
            return f"{column.ahead} {step}{'s' * (column.ahead != 1)} ahead"

        leaks = [column for column in self.columns if column.verdict == "leak"]
        leaks.sort(key=lambda column: -(column.ahead or 0))
        return [(column.name, column.reads or "later data", distance(column)) for column in leaks]

    @property
    def _lines(self) -> list[str]:
        if self.leak is None:
            return [self.tried, *self.cautions]
        lines = [str(self.leak)]
        if len(self.columns) == 1:
            lines += [f"It reads {reads}, {far}." for _, reads, far in self._rows]
        if own_day := self._named("same day"):
            which = f"Using their own {self.unit} and nothing later: {_listed(own_day)}. "
            lines.append(which * (len(self.columns) > 1) + OWN_DAY.format(unit=self.unit))
        if clean := self._named("clean"):
            lines += [f"Nothing was found in {_listed(clean)}.", *self.cautions]
        return lines

    def __repr__(self) -> str:
        rows = [f"  {name} reads {reads}, {far}" for name, reads, far in self._rows]
        first, *rest = self._lines
        return "\n".join([self._heading, first, *rows * (len(self.columns) > 1), *rest])

    def _repr_html_(self) -> str:
        colour = "#D55E00" if self._rows else "#E69F00" if self else "#009E73"
        return TEMPLATES.get_template("report.html").render(
            heading=self._heading,
            colour=colour,
            lines=self._lines,
            rows=self._rows,
            is_table=len(self.columns) > 1,
            picture=self.leak and draw(self.leak),
        )


def _listed(names: list[str]) -> str:
    return ", ".join(names[:8]) + f" and {len(names) - 8} more" * (len(names) > 8)
