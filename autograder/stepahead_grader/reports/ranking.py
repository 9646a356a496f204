"""The class's ranking on an exercise that has reference forecasters."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from stepahead.checking.contest import Comparison, Gap
from stepahead_grader.marking.record import Record
from stepahead_grader.reports.exercise_facts import References
from stepahead_grader.reports.standing import Result


@dataclass
class Row:
    place: int | None  # None for a reference
    name: str
    score: float
    to_leader: Gap | None


@dataclass
class Ranking:
    exercise: str
    references: References
    entries: dict[str, list[float]] = field(default_factory=dict)
    unranked: dict[str, str] = field(default_factory=dict)  # by student, why

    def enter(self, student: str, record: Record) -> None:
        found = Comparison.of(self.references, record.entries.get(self.exercise))
        if found.entry:
            self.entries[student] = list(found.entry)
        else:
            self.unranked[student] = found.remark

    @cached_property
    def _scores(self) -> dict[str, float]:
        """As they are shown, so that entries which look alike share a place."""
        return {student: round(float(np.mean(e)), 4) for student, e in self.entries.items()}

    def place(self, student: str) -> int:
        return 1 + sum(score < self._scores[student] for score in self._scores.values())

    @property
    def rows(self) -> list[Row]:
        leader = min(self._scores, key=self._scores.__getitem__, default=None)
        listed = [(self.place(student), student, entry) for student, entry in self.entries.items()]
        rows = [
            Row(
                place,
                name,
                float(np.mean(entry)),
                Gap.between(entry, self.entries[leader]) if leader and place != 1 else None,
            )
            for place, name, entry in [*listed, *((None, *r) for r in self.references.items())]
        ]
        return sorted(rows, key=lambda row: row.score)

    def shown_to(self, student: str) -> Comparison:
        """Their own place and the references, and nobody else's name or score."""
        if student in self.unranked:
            return Comparison(self.references, None, self.unranked[student])
        place = f"On the class's secret series, your place is {self.place(student)}"
        remark = f"{place} of {len(self.entries)}. Close places are mostly luck."
        return Comparison(self.references, self.entries[student], remark)


def rankings(
    references: dict[str, References], graded: Iterable[tuple[Result, Record | None]]
) -> list[Ranking]:
    found = [Ranking(name, theirs) for name, theirs in references.items()]
    for result, record in graded:
        for ranking in found:
            if record:
                ranking.enter(result.person.id, record)
    return found
