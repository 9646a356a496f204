"""`marks`: take what the markers' pages saved, or a spreadsheet, into the gradebook."""

import json
import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from stepahead.errors import StepAheadError
from stepahead.spreadsheet import fold, read_bytes
from stepahead.terminal import say
from stepahead_grader.by_hand.answers import Marking, Markings, key_of
from stepahead_grader.by_hand.sharing import FORMAT
from stepahead_grader.classroom.coursework import Coursework, working_on
from stepahead_grader.classroom.folder import ClassFolder
from stepahead_grader.classroom.gradebook import Score
from stepahead_grader.intake.sheet import MOST_BYTES, Sheet
from stepahead_grader.intake.taking import directory_of
from stepahead_grader.reports.pages import points
from stepahead_grader.reports.results import publish
from stepahead_grader.reports.standing import each_result
from stepahead_grader.reports.summary import warn
from stepahead_grader.term import regrade_where_possible

CHANGED = "answer has changed since, or its points have."
TO_REPLACE = "To take it all the same, pass --replace."

Place = tuple[str, str]  # a student and a question


@dataclass
class Given:
    """One mark, from a page (with its answer's `key`) or from a sheet (with its `student`)."""

    source: str
    mark: float | None  # None if it was cleared, or left blank
    comment: str
    question: str = ""
    student: str = ""
    key: str = ""
    marker: str = ""
    details: dict[str, Any] = field(default_factory=dict)  # from a page: what Marking.marks keeps

    @property
    def in_words(self) -> str:
        return "no mark" if self.mark is None else f"{self.mark:g}"


def take_marks(
    folder: ClassFolder, name: str, files: list[Path], replace: bool, encoding: str | None = None
) -> None:
    with working_on(folder, name) as work:
        marks = [given for path in files for given in _read(work, path, encoding)]
        regrade_where_possible(work)
        taker = _Taker(work, replace)
        for given in sorted(marks, key=lambda given: given.details.get("at", 0)):
            taker.take(given)
        taker.markings.save()
        work.gradebook.db.commit()
        warn(standing := publish(work))
    waiting = sum(result.status == "needs_review" for result in standing.results)
    for remark in taker.remarks:
        say(remark)
    say(f"Marks taken in: {len(taker.taken)}. Students who still await one: {waiting}.")
    for marker, count, gap in taker.markings.leanings():
        shared = f"{count} shared answer{'s' * (count > 1)}"
        say(f"On {shared}, {marker} gave {gap:+.2f} points against the others.")
    if taker.refusals:
        raise StepAheadError("\n".join(["These were not taken in:", *taker.refusals]))


class _Taker:
    """Enters each mark, or says why not."""

    def __init__(self, work: Coursework, replace: bool) -> None:
        self.work, self.replace, self.markings = work, replace, Markings(work)
        self.entries = work.book.entries()
        self.taken: set[Place] = set()
        self.remarks: list[str] = []
        self.refusals: list[str] = []
        self.keys: dict[Place, str] = {}  # of the answers as they are now
        self.authors: dict[str, list[str]] = defaultdict(list)  # by those keys
        self.went_out: dict[Place, set[str]] = defaultdict(set)  # the keys that markers were sent
        for result, record in each_result(work):
            if not record:
                continue
            for id in work.assignment.by_hand:
                self.keys[result.person.id, id] = key = key_of(work.assignment, record, id)
                self.authors[key].append(result.person.id)
        for key, marking in self.markings.known.items():
            for student in marking.students:
                self.went_out[student, marking.question].add(key)

    def _refuse(self, given: Given, why: str) -> None:
        self.refusals.append(f"{given.source}: {why}")

    def take(self, given: Given) -> None:
        if given.key and given.key not in self.markings.known:
            return self._refuse(
                given, "it is for an answer that this class never sent to a marker."
            )
        question = given.question or self.markings.known[given.key].question
        most = self.work.assignment.points.get(question, 0)
        if given.mark is not None and not 0 <= given.mark <= most:
            return self._refuse(
                given, f"{given.mark:g} is not between 0 and the maximum, {most:g}."
            )
        return self._from_page(given) if given.key else self._from_sheet(given)

    def _from_sheet(self, given: Given) -> None:
        place = given.student, given.question
        if given.mark is None:
            return self._refuse(given, f"{given.student} has a comment and no mark.")
        if place not in self.keys:
            return self._refuse(given, f"{given.student} has no graded hand-in.")
        score, went_out = self.entries[given.student].scores[given.question], self.went_out[place]
        # The same mark again, as from a sheet that has only grown, is no mark for new work.
        is_the_old_mark = score.changed_since_marked and score.manual == given.mark
        if not self.replace and (
            is_the_old_mark or (went_out and self.keys[place] not in went_out)
        ):
            self._refuse(given, f"{given.student}'s {CHANGED} {TO_REPLACE}")
        else:
            self._enter(given, *place, {})
        return None

    def _from_page(self, given: Given) -> None:
        marking = self.markings.known[given.key]
        earlier = marking.marks.get(given.marker, {})
        is_older_file = earlier.get("at", 0) > given.details["at"]
        clears_nothing = given.mark is None and earlier.get("mark") is None
        if is_older_file or clears_nothing:
            return
        if given.marker != marking.owner and marking.shared:  # it only serves to compare markers
            marking.marks[given.marker] = given.details
            return
        authors = self.authors[given.key]
        if earlier != given.details:
            self._refuse_for_former_authors(given, marking)
        elif not self.replace:  # taken in before, and perhaps amended in Formgrader since
            authors = [s for s in authors if self.entries[s].scores[marking.question].needs_marking]
        entered = [self._enter(given, student, marking.question, earlier) for student in authors]
        if any(entered):
            marking.marks[given.marker], marking.owner = given.details, given.marker

    def _refuse_for_former_authors(self, given: Given, marking: Marking) -> None:
        for student in marking.students:
            score = self.entries[student].scores.get(marking.question)
            # Once the new answer has its mark, the old one's in the same file is no news.
            if student not in self.authors[given.key] and (not score or score.needs_marking):
                self._refuse(given, f"{student}'s {CHANGED} Run `marking` again.")

    def _enter(self, given: Given, student: str, id: str, earlier: dict[str, Any]) -> bool:
        """Give the mark, or clear it. A marker may correct their own `earlier` one."""
        entry = self.entries[student]
        score, comment = entry.scores[id], entry.comments.get(id, "")
        if not self.replace and (clash := _clash(given, score, comment, earlier)):
            self._refuse(given, f"{student} {clash}. {TO_REPLACE}")
            return False
        if score.manual not in (None, given.mark):
            self.remarks.append(
                f"Mark changed: {student}, from {points(score.manual)} to {given.in_words}"
            )
        is_outdated = comment == earlier.get("comment") or score.changed_since_marked
        entry.comments[id] = given.comment or ("" if is_outdated else comment)
        score.manual, score.flagged = given.mark, False
        self.work.book.mark_by_hand(student, id, given.mark, entry.comments[id])
        self.taken.add((student, id))
        return True


def _clash(given: Given, score: Score, comment: str, earlier: dict[str, Any]) -> str:
    """What this would overwrite that someone else gave, if anything."""
    if score.needs_marking and score.manual is not None:  # that mark no longer holds
        return ""
    if score.manual not in (None, given.mark, earlier.get("mark")):
        return f"has {points(score.manual)} already, and this is {given.in_words}"
    if given.comment and comment not in ("", given.comment, earlier.get("comment")):
        return "has another comment already"
    return ""


def _read(work: Coursework, path: Path, encoding: str | None) -> Iterator[Given]:
    start = read_bytes(path, MOST_BYTES).lstrip(b"\xef\xbb\xbf \r\n")[:15].lower()
    if start.startswith(b"<!doctype"):
        raise StepAheadError(f"{path.name} is the page itself. Open it, and press Save marks.")
    if start.startswith(b"pk\x03\x04"):
        raise StepAheadError(f"{path.name} is a workbook or a zip. Save the sheet as CSV.")
    return (
        _saved_page(work, path) if start.startswith(b"{") else _sheet(work, Sheet(path, encoding))
    )


def _saved_page(work: Coursework, path: Path) -> Iterator[Given]:
    try:
        saved = json.loads(path.read_bytes())
        if saved["format"] > FORMAT or saved["assignment"] != work.name:
            what = "a newer stepahead" if saved["format"] > FORMAT else saved["assignment"]
            raise StepAheadError(f"{path.name} holds marks for {what}, and nothing was taken in.")
        for key, found in saved["marks"].items():
            mark, comment = found["mark"], str(found["comment"]).strip()
            mark = None if mark is None else float(mark)
            lines = [[str(text), bool(earned)] for text, earned in found["lines"]]
            details = {"mark": mark, "comment": comment, "lines": lines, "at": int(found["at"])}
            yield Given(
                path.name, mark, comment, key=key, marker=str(saved["marker"]), details=details
            )
    except StepAheadError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError):
        raise StepAheadError(
            f"{path.name} is damaged. Save the marks from the page again."
        ) from None


def _sheet(work: Coursework, sheet: Sheet) -> Iterator[Given]:
    rows = [[fold(cell) for cell in row] for row in sheet.rows[:30]]
    top = next((n for n, row in enumerate(rows) if {"student", "mark"} <= set(row)), None)
    if top is None:
        raise StepAheadError(
            f"{sheet.path.name} needs the columns student and mark, and may have comment."
        )
    if sheet.notice:
        say(sheet.notice)
    directory, by_hand = directory_of(work), work.assignment.by_hand
    seen: dict[Place, tuple[float | None, str]] = {}
    for number, row in enumerate(sheet.rows[top + 1 :], top + 2):
        cells, source = dict(zip(rows[top], row)), f"{sheet.path.name}, row {number}"
        if any(row[len(rows[top]) :]):
            raise StepAheadError(
                f"{source} has more cells than the heading. Put text with commas in quotes."
            )
        typed, comment = cells.get("mark", ""), cells.get("comment", "")
        if not (typed or comment) or fold(typed) == "mark":
            continue
        question = cells.get("question") or (by_hand[0] if len(by_hand) == 1 else "")
        try:
            if question not in by_hand:
                raise StepAheadError(
                    f"It needs a column question, with one of: {', '.join(by_hand)}."
                )
            student = directory.find(cells.get("student", ""))
            mark = _number(typed) if typed else None
            if seen.setdefault((student, question), (mark, comment)) != (mark, comment):
                raise StepAheadError(f"An earlier row gives {student} another mark or comment.")
        except StepAheadError as error:
            raise StepAheadError(f"{source}: {error} Nothing was taken in.") from None
        yield Given(source, mark, comment, question, student)


def _number(text: str) -> float:
    with suppress(ValueError):
        if math.isfinite(number := float(text.replace(",", "."))):
            return number
    raise StepAheadError(f"{text!r} is not a mark.")
