"""Canvas: its download, its gradebook export, and the names that it takes feedback under."""

import re
from collections import defaultdict
from dataclasses import replace
from pathlib import PurePosixPath

from stepahead_grader.classroom.hand_ins import Receipt
from stepahead_grader.intake.archives import Upload
from stepahead_grader.intake.hand_in import HandIn, Identity
from stepahead_grader.intake.sheet import Sheet

ENDING = r"_(?:(?P<version>\d+)_(?P<file>[^/]+)|(?P<page>(?:text|link)\.html))"
ANONYMOUS = re.compile(
    rf"(?:.*/)?(?P<prefix>(?P<late>LATE_)?(?P<id>anon_[A-Za-z0-9]{{5}})){ENDING}"
)
NAMED = re.compile(
    rf"(?:.*/)?(?P<prefix>(?P<name>[^/]*?[^\W\d][^/]*?)(?P<late>_LATE|_late)?_(?P<id>\d+)){ENDING}"
)
COLUMN = re.compile(r"(.*) \(\d+\)")


def _parts(upload: Upload) -> dict[str, str] | None:
    match = ANONYMOUS.fullmatch(upload.name) or NAMED.fullmatch(upload.name)
    return match and defaultdict(
        str, {key: text for key, text in match.groupdict().items() if text}
    )


def hand_ins(uploads: list[Upload], others: list[Upload]) -> list[HandIn]:
    """Nothing, unless this is Canvas's download. Files that it did not name go to `others`."""
    parsed = [(upload, _parts(upload)) for upload in uploads]
    ours = [(upload, part) for upload, part in parsed if part]
    notebooks = [part for upload, part in parsed if ".ipynb" in upload.name]
    telling = notebooks or [part for _, part in parsed]
    # Canvas's files lie side by side. In a student's own folder, such a name is a coincidence.
    folders = {PurePosixPath(upload.name).parent for upload, _ in ours}
    owners = {(part["id"], part["name"]) for _, part in ours}
    are_ids = len(owners) == len(dict(owners))  # not so in a_2027_01_x and b_2027_01_x
    if 2 * sum(map(bool, telling)) <= len(telling) or len(folders) > 1 or not are_ids:
        return []
    others += [upload for upload, part in parsed if not part]
    found: dict[str, HandIn] = {}
    for upload, part in ours:
        id, name, version = part["id"], part["name"], int(part["version"] or 0)
        who = Identity(
            f"{name}_{id}" if name else id, name, lms="canvas", lms_id=id, is_anonymous=not name
        )
        receipt = Receipt("canvas", id, part["prefix"], bool(part["late"]), version)
        hand_in = found.setdefault(id, HandIn(who, receipt))
        hand_in.receipt = max(hand_in.receipt, receipt, key=lambda r: r.version)
        file = part["file"] or part["page"]
        hand_in.add(replace(upload, version=version), file, f"{version}/{file}")
    return list(found.values())


def feedback_name(receipt: Receipt, name: str, suffix: str) -> str:
    """Canvas finds the student from these two numbers."""
    return f"{receipt.prefix}_{receipt.chosen_version or receipt.version}_{name}_feedback{suffix}"


class Export:
    """Grades > Export."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.header = sheet, sheet.rows[0]
        self.titles = {
            at: m[1] for at, text in enumerate(self.header) if (m := COLUMN.fullmatch(text))
        }

    @staticmethod
    def fits(sheet: Sheet) -> bool:
        titles = set(next(iter(sheet.rows), []))
        naming = {"Student", "LastName", "SIS Login ID", "SIS User ID"}
        return {"ID", "Section"} <= titles and bool(naming & titles)

    def students(self) -> dict[int, Identity]:
        """By row. A name is written "Last, First"."""
        found = {}
        for at, row in enumerate(self.sheet.rows[1:], 1):
            cells = defaultdict(str, zip(self.header, row))
            if "LastName" in self.header:
                name = f"{cells['LastName']}, {cells['FirstName']}"
            else:
                name = next(iter(row), "")
            # Canvas's own Test Student has a long made-up login, and no SIS id.
            is_made_up = name in ("Student, Test", "Test Student") and not cells["SIS User ID"]
            if cells["ID"] and not is_made_up:
                logins = [cells["SIS Login ID"], cells["SIS User ID"]]
                found[at] = Identity(
                    logins[0] or cells["ID"], name, logins, lms="canvas", lms_id=cells["ID"]
                )
        return found

    def is_empty(self, column: int) -> bool:
        cells = (
            cell for row in self.students() for cell in self.sheet.rows[row][column : column + 1]
        )
        return not any(re.search(r"\d", cell) for cell in cells)

    def maximum(self, column: int) -> str:
        rows = (row for row in self.sheet.rows[1:4] if any("Points Possible" in c for c in row[:2]))
        return next((row[column] for row in rows if len(row) > column), "")
