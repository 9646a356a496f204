"""The hand-ins that a class keeps. Each is untouched in originals/. The one that counts is in
submitted/, as a mended notebook with a receipt that says how it came."""

import json
import re
from dataclasses import asdict, dataclass, field
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dateutil.parser import parse

from stepahead.files import digest, remove, write_atomically
from stepahead_grader.classroom.deadlines import parse_written_time, to_utc
from stepahead_grader.intake.archives import folder_uploads, stored_at

if TYPE_CHECKING:  # it needs nbgrader, which Gradescope does without
    from stepahead_grader.classroom.folder import ClassFolder

FORMAT = 2
RECEIPT, TIMESTAMP, SECRET = "receipt.json", "timestamp.txt", "submission_secret.txt"


@dataclass
class Receipt:
    route: str = "files"  # or exchange, canvas, moodle
    lms_id: str = ""
    prefix: str = ""  # how the LMS's file names start, for handing feedback back
    late: bool = False  # Canvas says so, without a time
    version: int = 0  # rises with each upload: Canvas's newest file id, or a Moodle zip's time
    time: str = ""  # of the hand-in, where it came with one
    stamp: str = ""  # what we last wrote to timestamp.txt; any other time there is the instructor's
    who: dict[str, Any] = field(default_factory=dict)  # what it said of its sender
    hand_ins: list[str] = field(default_factory=list)  # folders in originals/; the last one counts
    notebooks: list[str] = field(default_factory=list)  # the student's own names for them
    chosen: str = ""  # the file that is graded
    chosen_version: int = 0
    mended: str = ""  # digest of the notebook beside this receipt
    problem: str = ""  # why there is no such notebook
    failure: str = ""  # why the grader could not grade it
    notes: list[str] = field(default_factory=list)
    format: int = FORMAT


def as_time(stamp: str) -> datetime | None:
    """In UTC without a zone, as nbgrader has it."""
    stamp = stamp.strip().removesuffix(" UTC")
    if re.search(r" [A-Z]{3,5}$", stamp):  # a zone by its name, which dateutil would pass over
        return parse_written_time(stamp)
    try:
        moment = parse(stamp)
        return to_utc(moment) if moment.tzinfo else moment
    except (ValueError, OverflowError):
        return None


def as_stamp(time: datetime | None) -> str:
    return f"{time} UTC" if time else ""


class HandIns:
    """Those of one assignment."""

    def __init__(self, folder: "ClassFolder", name: str) -> None:
        self.folder, self.name = folder, name

    def students(self) -> list[str]:
        return self.folder.students_in("submitted", self.name)

    def submitted(self, student: str) -> Path:
        return self.folder.folder("submitted", student, self.name)

    def notebook(self, student: str) -> Path:
        return self.submitted(student) / f"{self.name}.ipynb"

    def original(self, student: str, hand_in: str) -> Path:
        return self.folder.folder("originals", student, self.name) / hand_in

    def receipt(self, student: str) -> Receipt | None:
        try:
            return Receipt(**json.loads((self.submitted(student) / RECEIPT).read_bytes()))
        except (OSError, ValueError, TypeError):
            return None

    def save_receipt(self, student: str, receipt: Receipt) -> None:
        content = json.dumps(asdict(receipt) | {"format": FORMAT}, indent=1)
        write_atomically(self.submitted(student) / RECEIPT, content)

    def note_failure(self, student: str, why: str) -> None:
        """Why the grader could not grade their hand-in; "" once it has."""
        receipt = self.receipt(student) or Receipt()
        receipt.failure = why
        self.save_receipt(student, receipt)

    def slip(self, student: str, name: str) -> bytes:
        """One of nbgrader's two small files, or b""."""
        path = self.submitted(student) / name
        return path.read_bytes() if path.is_file() and not path.is_symlink() else b""

    def time(self, student: str) -> datetime | None:
        return as_time(self.slip(student, TIMESTAMP)[:60].decode(errors="replace"))

    def set_time(self, student: str, time: datetime) -> None:
        write_atomically(self.submitted(student) / TIMESTAMP, as_stamp(time))

    def is_mended(self, student: str, receipt: Receipt | None) -> bool:
        """False if files were put into submitted/, or changed there, by hand."""
        if receipt is None:
            return False
        notebook = self.notebook(student)
        names = {upload.name for upload in folder_uploads(self.submitted(student))}
        current = digest(notebook.read_bytes()) if notebook.name in names else ""
        return current == receipt.mended and names <= {notebook.name, RECEIPT, TIMESTAMP, SECRET}

    def keep_original(self, student: str, hand_in: str, files: dict[str, bytes]) -> None:
        write_files(self.original(student, hand_in), files)

    def replace(self, student: str, receipt: Receipt, notebook: bytes, secret: bytes) -> None:
        """Make this the hand-in that counts. Until the receipt follows, it has no score."""
        files = {f"{self.name}.ipynb": notebook, TIMESTAMP: receipt.stamp.encode(), SECRET: secret}
        for name, content in files.items():
            if content:
                write_atomically(self.submitted(student) / name, content)
        for path in self.submitted(student).glob("*"):
            if not files.get(path.name) and path.name != RECEIPT:
                remove(path)
        receipt.mended = digest(notebook) if notebook else ""
        self.save_receipt(student, receipt)


def write_files(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        write_atomically(stored_at(folder, name), content)
