"""Files and folders that are named for their students, as people, Blackboard and Brightspace do."""

import os
import re
from collections.abc import Callable
from datetime import datetime
from pathlib import PurePosixPath

from stepahead.spreadsheet import fold
from stepahead_grader.classroom.deadlines import parse_written_time
from stepahead_grader.classroom.hand_ins import TIMESTAMP, Receipt, as_stamp
from stepahead_grader.intake.archives import Upload
from stepahead_grader.intake.hand_in import HandIn, Identity

EXPORTS = (".py", ".html", ".pdf")  # what students hand in for a notebook by mistake

# A student chooses only what follows these, so the first match in a path is the LMS's own.
BLACKBOARD = re.compile(
    r"(?:[^/]*/)??(?P<who>[^/]+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_|(?=\.txt$))(?P<file>.+)"
)
BRIGHTSPACE = re.compile(
    r"(?:[^/]*/)??(?P<id>\d+)-\d+ - (?P<who>[^/]+?) ?- (?P<day>[^/]+?\d{4}),? "
    r"(?P<hour>\d\d?)[:_]?(?P<minute>\d\d)(?P<half> ?[AP]M)?(?:/| - )(?P<file>.+)"
)


def attempts(uploads: list[Upload], others: list[Upload]) -> list[HandIn]:
    """Blackboard's or Brightspace's download, which has a dated entry for each attempt."""
    parsed = [(u, BLACKBOARD.fullmatch(u.name) or BRIGHTSPACE.fullmatch(u.name)) for u in uploads]
    if 2 * sum(bool(match) for _, match in parsed) < len(parsed):
        return []
    senders = {match["who"] for _, match in parsed if match}
    title = os.path.commonprefix([*senders]).rpartition("_")[0] if len(senders) > 1 else ""
    found: dict[str, HandIn] = {}
    for upload, match in parsed:
        if match is None:
            others.append(upload)
            continue
        if (key := upload.name[: match.start("file")].removesuffix("_")) not in found:
            found[key] = _attempt(match, title)
        found[key].add(
            upload, "attempt.txt" if match["file"] == ".txt" else match["file"], upload.name
        )
    return list(found.values())


def _attempt(match: re.Match[str], title: str) -> HandIn:
    sender = match["who"]
    if match.re is BLACKBOARD:
        who = Identity(sender.removeprefix(f"{title}_"), text=sender)
        who.logins = [who.label]
        time: datetime | None = parse_written_time(
            "{}-{}-{} {}:{}:{}".format(*match["time"].split("-"))
        )
    else:
        who = Identity(f"{sender}_{match['id']}", sender, lms="brightspace", lms_id=match["id"])
        time = parse_written_time(
            f"{match['day']} {match['hour']}:{match['minute']}{match['half'] or ''}"
        )
    return HandIn(who, Receipt(time=as_stamp(time)))


def hand_ins(
    uploads: list[Upload], assignment: str, is_student: Callable[[str], bool], zipped: bool
) -> list[HandIn]:
    """STUDENT.ipynb, STUDENT/ANY.ipynb or STUDENT/NAME/ANY.ipynb: what no LMS has named."""
    paths = [PurePosixPath(upload.name) for upload in uploads]
    notebooks = [path for path in paths if ".ipynb" in path.name]
    depth = _wrappers(notebooks, assignment, is_student, 1 if zipped else 3)
    found: dict[str, HandIn] = {}
    for upload, path in zip(uploads, paths):
        label, *rest = path.parts[depth:] or path.parts[-1:]
        is_work = True
        if rest[:1] == [assignment] and len(rest) > 1:  # nbgrader's STUDENT/NAME/
            rest = rest[1:]
        elif not rest and (notebook := re.fullmatch(r"(?i)(.+)\.(ipynb(\.\w+)?|zip)", label)):
            label, rest = notebook[1], [f"{assignment}.{notebook[2].lower()}"]
        elif not rest:
            label, rest = path.stem, [path.name]
            is_work = path.suffix.lower() in EXPORTS and label != "index"
        hand_in = found.setdefault(label, HandIn(named(label), may_be_stray=True))
        hand_in.may_be_stray &= not is_work
        hand_in.add(upload, "/".join(rest), upload.name)
    for hand_in in found.values():
        # Believed on this route only: through an LMS, the student would have written it.
        if stamp := hand_in.uploads.get(TIMESTAMP):
            hand_in.receipt.time = stamp.read()[:60].decode(errors="replace").strip()
    return list(found.values())


def named(label: str) -> Identity:
    return Identity(label, logins=[label], text=label)


def topic_of(assignment: str) -> str:
    """The name as people shorten it: without case, punctuation or a leading number."""
    return fold(assignment).lstrip("0123456789") or fold(assignment)


def _wrappers(
    notebooks: list[PurePosixPath],
    assignment: str,
    is_student: Callable[[str], bool],
    most_drafts: int,
) -> int:
    """How many folders stand around all the students, as when a folder itself was zipped.

    One student's folder looks the same. It is told by the class list, by a notebook named after
    the assignment, or by holding no more than `most_drafts` notebooks.
    """
    depth = 0
    while notebooks and len({path.parts[depth] for path in notebooks}) == 1:
        folder, inside = notebooks[0].parts[depth], [path.parts[depth + 1 :] for path in notebooks]
        if not all(inside):
            break
        students = {parts[0] for parts in inside if is_student(parts[0].removesuffix(".ipynb"))}
        if len(students) < 2 and is_student(folder):
            break
        if folder != assignment and not students:
            ours = [topic_of(assignment) in fold(parts[0]) for parts in inside]
            if all(ours) or any(parts[0] == f"{assignment}.ipynb" for parts in inside):
                break
            if len(inside) <= most_drafts and all(len(parts) == 1 for parts in inside):
                break
        depth += 1
    return depth
