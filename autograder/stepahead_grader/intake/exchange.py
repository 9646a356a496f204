"""Work that comes and goes through nbgrader's exchange."""

import logging
import os
import sys
from collections import defaultdict
from datetime import datetime
from pathlib import Path, PurePosixPath

from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange.abc import ExchangeError
from nbgrader.exchange.default import ExchangeReleaseAssignment
from nbgrader.utils import notebook_hash, parse_utc

from stepahead.errors import StepAheadError
from stepahead.files import write_atomically
from stepahead_grader.classroom.folder import ClassFolder
from stepahead_grader.classroom.hand_ins import SECRET, Intake, Receipt
from stepahead_grader.intake.archives import folder_uploads, safe_name, within_limits

AVAILABLE = sys.platform != "win32"


def publish(folder: ClassFolder, name: str) -> None:
    """Put release/NAME where students fetch it, in place of an earlier version."""
    course = CourseDirectory(config=folder.config)
    course.assignment_id = name
    release = ExchangeReleaseAssignment(coursedir=course, config=folder.config)
    release.force, release.log = True, logging.Logger("release", logging.CRITICAL + 1)
    try:
        release.start()
    except ExchangeError as error:
        raise StepAheadError(f"The exchange refused the release: {error}") from None
    for shared in (folder.exchange / folder.course_id, Path(release.outbound_path)):
        shared.chmod(shared.stat().st_mode | 0o055)  # made by `init` under the user's umask


def collect(intake: Intake, only: str = "*") -> list[str]:
    """Take in each student's latest hand-in. Returns what the instructor should know.

    nbgrader's own collect follows a student's links, believes any name, and stops at an odd one.
    """
    folder, remarks = intake.folder, []
    hand_ins: dict[str, list[tuple[datetime, str, Path]]] = defaultdict(list)
    for path in sorted((folder.exchange / folder.course_id / "inbound").glob(f"*+{intake.name}+*")):
        student, _, stamp, *_ = path.name.split("+")
        try:
            handed_in = parse_utc(stamp)
        except (ValueError, OverflowError, TypeError):
            remarks.append(f"Ignored in the exchange, since it has no time: {path.name!r}.")
            continue
        if path.is_symlink() or not path.is_dir() or not _is_theirs(path, student, folder):
            remarks.append(
                f"Ignored in the exchange: {path.name!r} is not {student!r}'s own folder."
            )
        elif only in ("*", student):
            hand_ins[student].append((handed_in, stamp, path))
    for student, found in hand_ins.items():
        _, stamp, path = max(found)
        try:
            uploads = within_limits(folder_uploads(path))
        except StepAheadError as error:
            remarks.append(f"Ignored in the exchange: {error}")
            continue
        intake.take(safe_name(student), uploads, Receipt("exchange"), stamp)
    return remarks


def _is_theirs(path: Path, student: str, folder: ClassFolder) -> bool:
    if not AVAILABLE or not folder.config.ExchangeCollect.get("check_owner", True):
        return True
    try:
        return path.stat().st_uid == os.getuid() or path.owner() == student
    except KeyError:  # an account with no name
        return False


def send_feedback(intake: Intake, student: str, receipt: Receipt, page: bytes) -> None:
    """Leave the page under the name that only this student can work out."""
    outbox = intake.folder.exchange / intake.folder.course_id / "feedback"
    outbox.mkdir(exist_ok=True)
    outbox.chmod(0o711)
    secret = (intake.submitted(student) / SECRET).read_text(errors="replace")
    # The Assignment List asks for feedback by the names that the student gave their notebooks.
    for notebook in {intake.name, *(PurePosixPath(name).stem for name in receipt.notebooks)}:
        path = outbox / f"{notebook_hash(secret=secret, notebook_id=notebook)}.html"
        write_atomically(path, page)
        path.chmod(0o644)
