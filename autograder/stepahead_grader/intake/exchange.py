"""Work that comes and goes through nbgrader's exchange."""

import os
import sys
from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path, PurePosixPath

from nbgrader.utils import notebook_hash

from stepahead.errors import StepAheadError
from stepahead.files import make_public_folder, mirror, write_atomically
from stepahead.workspace.joining import LESSONS
from stepahead_grader.classroom.coursework import Coursework
from stepahead_grader.classroom.folder import ClassFolder
from stepahead_grader.classroom.hand_ins import SECRET, Receipt, as_time
from stepahead_grader.intake.archives import folder_uploads
from stepahead_grader.intake.hand_in import HandIn, Identity
from stepahead_grader.intake.taking import take_in

AVAILABLE = sys.platform != "win32"


def publish(
    folder: ClassFolder, name: str, files: Mapping[str, bytes], lessons: Mapping[str, bytes]
) -> None:
    """Put an assignment and the lessons where students fetch them, in place of what was there."""
    course = folder.exchange / folder.course_id
    shared = folder.config.CourseDirectory.get("groupshared")
    make_public_folder(course / "outbound")
    (course / "inbound").mkdir(exist_ok=True)
    # As nbgrader sets them: its commands want to write to the top, and nobody may list hand-ins.
    modes = {
        folder.exchange: 0o1777,
        course: 0o755,
        course / "outbound": 0o755,
        course / "inbound": 0o2733,
    }
    for place, content in [(folder.outbound(name), files), (course / LESSONS, lessons)]:
        mirror(place, content)
        modes |= {
            path: 0o755 if path.is_dir() else 0o644
            for path in (place, *place.rglob("*"))
            if path.exists()
        }
    for path, mode in modes.items():
        if path.stat().st_uid == os.getuid():
            path.chmod(mode | (0o2070 if path.is_dir() else 0o060) if shared else mode)


def collect(work: Coursework, only: str = "") -> list[str]:
    """Take in each student's latest hand-in. Returns what the instructor should know.

    nbgrader's own collect follows a student's links, believes any name, and stops at an odd one.
    """
    folder, remarks = work.folder, []
    found: dict[str, list[tuple[datetime, str, Path]]] = defaultdict(list)
    for path in sorted((folder.exchange / folder.course_id / "inbound").glob(f"*+{work.name}+*")):
        user, _, stamp, *_ = path.name.split("+")
        if (handed_in := as_time(stamp)) is None:
            remarks.append(f"Ignored in the exchange, since it has no time: {path.name!r}.")
        elif path.is_symlink() or not path.is_dir() or not _is_theirs(path, user, folder):
            remarks.append(f"Ignored in the exchange: {path.name!r} is not {user!r}'s own folder.")
        elif only in ("", user):
            found[user].append((handed_in, stamp, path))
    hand_ins = []
    for user, theirs in found.items():
        _, stamp, path = max(theirs)
        try:
            uploads = {upload.name: upload for upload in folder_uploads(path)}
        except StepAheadError as error:
            remarks.append(f"Ignored in the exchange: {error}")
            continue
        hand_ins.append(
            HandIn(Identity(user, logins=[user]), Receipt("exchange", time=stamp), uploads)
        )
    return remarks + take_in(work, hand_ins)


def _is_theirs(path: Path, student: str, folder: ClassFolder) -> bool:
    if not AVAILABLE or not folder.config.ExchangeCollect.get("check_owner", True):
        return True
    try:
        return path.stat().st_uid == os.getuid() or path.owner() == student
    except KeyError:  # an account with no name
        return False


def send_feedback(work: Coursework, student: str, receipt: Receipt, page: bytes) -> None:
    """Leave the page under the name that only this student can work out."""
    outbox = work.folder.exchange / work.folder.course_id / "feedback"
    outbox.mkdir(exist_ok=True)
    outbox.chmod(0o711)
    secret = work.hand_ins.slip(student, SECRET).decode(errors="replace")
    # The Assignment List asks for feedback by the names that the student gave their notebooks.
    for notebook in {work.name, *(PurePosixPath(name).stem for name in receipt.notebooks)}:
        path = outbox / f"{notebook_hash(secret=secret, notebook_id=notebook)}.html"
        write_atomically(path, page)
        path.chmod(0o644)
