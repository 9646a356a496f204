"""The answers to mark, and what is remembered about each."""

from copy import deepcopy
from dataclasses import asdict, dataclass, field
from functools import cache
from typing import Any

from stepahead.files import digest
from stepahead_grader.classroom.assignment import Assignment
from stepahead_grader.classroom.coursework import Coursework
from stepahead_grader.classroom.facts import Facts
from stepahead_grader.classroom.rubric import scale
from stepahead_grader.marking.record import Record


def figures_for(assignment: Assignment, record: Record) -> list[str]:
    """What given cells drew from the student's code, such as the capstone's report."""
    return record.figures_from(assignment.template.later)


def key_of(assignment: Assignment, record: Record, question: str) -> str:
    """The same for the same answer on the same scale, whoever gave it. It is all that a marker's
    page knows."""
    answer = record.answer_for(question), record.shown_beside(question, assignment.template.later)
    worth = _scale_as_text(assignment.cells[question].source, assignment.points[question])
    return digest(*(part.encode() for part in (question, *answer, worth)))


@cache  # or the rubric is parsed again for each student
def _scale_as_text(source: str, most: float) -> str:
    return str(scale(source, most))


@dataclass
class Marking:
    """Who marks one answer, and what they gave it."""

    question: str
    students: list[str] = field(default_factory=list)  # whose it was when it went to a marker
    owner: str = ""  # the marker whose mark counts
    shared: bool = False  # every marker gets it, so that they can be compared
    # By marker: their `mark`, `comment`, rubric `lines` as [text, earned], and when, `at`.
    marks: dict[str, dict[str, Any]] = field(default_factory=dict)


class Markings:
    """Every answer of one assignment that has gone to a marker, by its key."""

    def __init__(self, work: Coursework) -> None:
        self._facts = Facts(work.gradebook, f"marking of {work.name}")
        self.known = {key: Marking(**stored) for key, stored in deepcopy(self._facts.known).items()}

    def save(self) -> None:
        """The caller commits."""
        for key, marking in self.known.items():
            self._facts.set(key, asdict(marking))

    def rubric_lines(self, key: str, score: float | None) -> list[tuple[str, bool]]:
        """The lines as they were ticked, unless the mark has since been changed in Formgrader."""
        marking = self.known.get(key)
        given = marking.marks.get(marking.owner) if marking else None
        return given["lines"] if given and score is not None and given["mark"] == score else []

    def leanings(self) -> list[tuple[str, int, float]]:
        """Each marker, how many answers they share with others, and their mean gap to those."""
        gaps: dict[str, list[float]] = {}
        for marking in self.known.values():
            given = {who: m["mark"] for who, m in marking.marks.items() if m["mark"] is not None}
            for marker, mark in given.items() if marking.shared and len(given) > 1 else []:
                others = (sum(given.values()) - mark) / (len(given) - 1)
                gaps.setdefault(marker, []).append(mark - others)
        return sorted(
            (marker, len(found), sum(found) / len(found)) for marker, found in gaps.items()
        )
