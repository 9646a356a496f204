"""Moodle: its download, its grading worksheet, and the names that it takes feedback under."""

import re
from datetime import datetime, timedelta

from stepahead_grader.classroom.deadlines import parse_written_time, to_utc
from stepahead_grader.classroom.hand_ins import Receipt, as_stamp
from stepahead_grader.intake.archives import Upload
from stepahead_grader.intake.hand_in import HandIn, Identity
from stepahead_grader.intake.sheet import Sheet

# The default group has no number.
FILE = re.compile(
    r"(?:[^/]*/)*?(?P<prefix>(?P<name>[^/]*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+)_?/?(?P<file>.+)"
)
PACKING = timedelta(minutes=10)
PARTICIPANT = re.compile(r"(\D+?) ?(\d+)")  # "Participant 123", in the course's language
NUMBER = re.compile(r"\d+([.,]\d+)?")
TIME_OR_NONE = re.compile(r"-|.*\d[:.h]\d\d.*")
STATUS = re.compile("stat|estado|stan$|tila|durum|статус|ステータス|状态")
GROUP = re.compile("gr(ou|u|oe)p|групп|グループ|小组")


def hand_ins(uploads: list[Upload], others: list[Upload]) -> list[HandIn]:
    """Nothing, unless this is Moodle's download. Files that it did not name go to `others`."""
    parsed = [(upload, FILE.fullmatch(upload.name)) for upload in uploads]
    if 2 * sum(bool(match) for _, match in parsed) <= len(parsed):
        return []
    others += [upload for upload, match in parsed if not match]
    found: dict[str, HandIn] = {}
    for upload, match in parsed:
        if match:
            id, name = match["id"] or "", match["name"]
            who = Identity(
                f"{name}_{id}" if id else name, name, lms="moodle", lms_id=id, is_group=not id
            )
            hand_in = found.setdefault(
                who.label, HandIn(who, Receipt("moodle", id, match["prefix"]))
            )
            hand_in.add(upload, match["file"], f"0/{match['file']}")
    names = {hand_in.who.name for hand_in in found.values()}
    if names == {"Participant"} or (len(names) == 1 and len(found) > 2):  # blind marking
        for hand_in in found.values():
            hand_in.who.name, hand_in.who.is_anonymous = "", True
    _set_times(list(found.values()))
    return list(found.values())


def _set_times(found: list[HandIn]) -> None:
    """Some versions of Moodle give each file the time of its upload, and others that of the
    download. Only times that lie further apart than packing takes are known to be uploads'."""
    latest = [
        # Online text is written out afresh for each download.
        max(
            (u.time for u in h.uploads.values() if u.time and u.name != "onlinetext.html"),
            default=None,
        )
        for h in found
    ]
    known = [time for time in latest if time]
    are_uploads = known and max(known) - min(known) > PACKING
    for hand_in, time in zip(found, latest):
        if time:
            hand_in.receipt.version = int(time.timestamp())
            if are_uploads:
                hand_in.receipt.time = as_stamp(to_utc(time))


def feedback_name(receipt: Receipt, name: str) -> str:
    stem = receipt.prefix.rpartition("_assignsubmission_")[0]
    return f"{stem}_assignsubmission_file_/{name}_feedback.html"


class Worksheet:
    """Read by its shape, since Moodle translates its headings.

    The columns are: identifier, name and email unless marking is blind, status, perhaps group,
    grade, maximum grade, and after those the times of the submission and of its grade.
    """

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.header = sheet, next(iter(sheet.rows), [])
        self.body = {at: row for at, row in enumerate(sheet.rows) if at and any(row)}
        self.columns = [set(column) for column in zip(*self.body.values())]
        self._times = [
            at
            for at, c in enumerate(self.columns)
            if all(map(TIME_OR_NONE.fullmatch, c)) and not any(map(NUMBER.fullmatch, c))
        ]
        self.maximum_at = self._maximum_column()

    def _maximum_column(self) -> int:
        """The last with one number all the way down. A whole one could be a year, so times must
        follow."""
        constant = [
            at for at, c in enumerate(self.columns) if len(c) == 1 and NUMBER.fullmatch(min(c))
        ]
        last_time = max(self._times, default=0)
        fitting = [
            at
            for at in constant
            if at < last_time or not (last_time or min(self.columns[at]).isdecimal())
        ]
        return max((at for at in fitting if at >= 3), default=0)

    @classmethod
    def fits(cls, sheet: Sheet) -> bool:
        worksheet = cls(sheet)
        labels = [PARTICIPANT.fullmatch(row[0]) for row in worksheet.body.values()]
        return (
            0 < worksheet.maximum_at < len(worksheet.header)
            and all(labels)
            and len({m[1] for m in labels if m}) == 1
        )

    def students(self) -> dict[int, Identity]:
        """By row."""
        is_blind = self.maximum_at == 3 or bool(STATUS.match(self.header[1].casefold()))
        found = {}
        for at, row in self.body.items():
            word, number = PARTICIPANT.fullmatch(row[0]).groups()  # type: ignore[union-attr]
            name = "" if is_blind else row[1]
            emails = [cell for cell in row[: self.maximum_at] if "@" in cell and " " not in cell]
            label = next(iter(emails), f"{name or word}_{number}")
            found[at] = Identity(
                label, name, emails, lms="moodle", lms_id=number, is_anonymous=is_blind
            )
        return found

    def group(self, row: int) -> str:
        columns = (
            at
            for at, title in enumerate(self.header[: self.maximum_at])
            if GROUP.match(title.casefold())
        )
        return next((self.body[row][at] for at in columns), "")

    def times(self, remarks: list[str]) -> dict[str, datetime]:
        """When each participant last changed their submission."""
        after = [at for at in self._times if at > self.maximum_at]
        if len(after) < 2:  # the one that is always there is the grade's
            return {}
        texts = {who.lms_id: self.body[at][after[0]] for at, who in self.students().items()}
        times = {id: parse_written_time(text) for id, text in texts.items() if text != "-"}
        if unread := [texts[id] for id, time in times.items() if time is None]:
            remarks.append(
                f"{len(unread)} times in the worksheet, such as {unread[0]!r}, have no one reading "
                "and were not used. Use the file as Moodle wrote it, or `stepahead handed-in`."
            )
        return {id: time for id, time in times.items() if time}
