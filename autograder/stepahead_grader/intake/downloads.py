"""Whose each file is, in a plain folder or in Canvas's or Moodle's download."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from nbgrader.api import Gradebook

from stepahead.errors import StepAheadError
from stepahead.spreadsheet import fold
from stepahead_grader.classroom.gradebook import Person, enrol, people
from stepahead_grader.classroom.hand_ins import TIMESTAMP, Intake, Receipt
from stepahead_grader.intake.archives import Upload, opened, safe_name, within_limits

MOODLE = re.compile(
    r"(?:.*/)?(?P<prefix>(?P<name>[^/]*?)_(?P<id>\d+)_assignsubmission_[a-z]+)_?/?(?P<file>.+)"
)
CANVAS = re.compile(
    r"(?:.*/)?(?P<prefix>(?P<name>[^/]*?[^\W\d][^/]*?)(?P<late>_LATE|_late)?_(?P<id>\d+))_"
    r"(?:(?P<version>\d+)_(?P<file>[^/]+)|(?P<page>(?:text|link)\.html))"
)


@dataclass
class HandIn:
    name: str  # as the download spells it
    receipt: Receipt = field(default_factory=Receipt)
    uploads: list[Upload] = field(default_factory=list)


def take_download(path: Path, intake: Intake, gradebook: Gradebook) -> list[str]:
    """Take in every student's files. Returns what the instructor should know about them."""
    strays: list[str] = []
    with opened(path, strays) as uploads:
        hand_ins = _from_lms(uploads, strays) or _from_folders(
            uploads, intake, path.is_file(), strays
        )
        if not hand_ins:
            raise StepAheadError(
                f"{path} holds no submissions. Expected STUDENT.ipynb, STUDENT/ANY.ipynb, or a "
                "Canvas or Moodle download."
            )
        students, remarks = _identify(hand_ins, intake, gradebook)
        for student, hand_in in zip(students, hand_ins):
            earlier, receipt = intake.receipt(student), hand_in.receipt
            if earlier and 0 < receipt.version < earlier.version:
                remarks.append(f"{student}: a newer upload was taken in before, and stays.")
                continue
            stamps = [upload for upload in hand_in.uploads if upload.name == TIMESTAMP]
            trusted = stamps and receipt.route == "files"  # through an LMS, the student wrote it
            stamp = stamps[0].read()[:60].decode(errors="replace").strip() if trusted else ""
            intake.take(student, within_limits(hand_in.uploads), receipt, stamp)
    if strays:
        remarks.append(f"Stray files that were ignored: {len(strays)}, such as {strays[0]}.")
    return remarks


def _from_lms(uploads: list[Upload], strays: list[str]) -> list[HandIn]:
    for route, pattern in [("moodle", MOODLE), ("canvas", CANVAS)]:
        matches = [(upload, pattern.fullmatch(upload.name)) for upload in uploads]
        notebooks = [match for upload, match in matches if ".ipynb" in upload.name]
        fitting = notebooks or [match for _, match in matches]
        # Canvas's files lie side by side. In a student's own folder, such a name is a coincidence.
        folders = {PurePosixPath(upload.name).parent for upload, match in matches if match}
        if 2 * sum(map(bool, fitting)) <= len(fitting) or (route == "canvas" and len(folders) > 1):
            continue
        owners = {(match["id"], match["name"]) for _, match in matches if match}
        if len(owners) > len(dict(owners)):  # as in a_2027_01_x and b_2027_01_x: those are no ids
            continue
        found: dict[str, HandIn] = {}
        for upload, match in matches:
            if match is None:
                if ".ipynb" in upload.name:
                    raise StepAheadError(
                        f"{upload.name} is not named like the other {route.title()} files, "
                        "so it is unclear whose it is. Move it out and grade it by itself."
                    )
                strays.append(upload.name)
                continue
            part = defaultdict(str, {key: text for key, text in match.groupdict().items() if text})
            receipt = Receipt(route, part["id"], part["prefix"], late=bool(part["late"]))
            hand_in = found.setdefault(part["id"], HandIn(part["name"], receipt))
            version, name = int(part["version"] or 0), part["file"] or part["page"]
            if version > hand_in.receipt.version:
                hand_in.receipt = replace(receipt, version=version)
            if any(other.name == name for other in hand_in.uploads):
                name = f"{version}/{name}"
            hand_in.uploads.append(replace(upload, name=name, version=version))
        return list(found.values())
    return []


def _from_folders(
    uploads: list[Upload], intake: Intake, zipped: bool, strays: list[str]
) -> list[HandIn]:
    paths = [PurePosixPath(upload.name) for upload in uploads]
    depth = _wrappers([path for path in paths if ".ipynb" in path.name], intake, 1 if zipped else 3)
    found: dict[str, HandIn] = {}
    for upload, path in zip(uploads, paths):
        student, *rest = path.parts[depth:] or [""]
        if rest[:1] == [intake.name] and len(rest) > 1:  # nbgrader's STUDENT/NAME/
            rest = rest[1:]
        elif not rest and (notebook := re.fullmatch(r"(?i)(.+)\.(ipynb(\.\w+)?|zip)", student)):
            student, rest = notebook[1], [f"{intake.name}.{notebook[2].lower()}"]
        if not rest:
            strays.append(upload.name)
            continue
        hand_in = found.setdefault(student, HandIn(student))
        name = "/".join(rest)
        taken = any(other.name == name for other in hand_in.uploads)
        hand_in.uploads.append(replace(upload, name=upload.name if taken else name))
    return list(found.values())


def _wrappers(notebooks: list[PurePosixPath], intake: Intake, most_drafts: int) -> int:
    """How many folders stand around all the students, as when a folder itself was zipped.

    One student's folder looks the same. It is told by a notebook named after the assignment, or by
    holding no more than `most_drafts` notebooks.
    """
    depth = 0
    while notebooks and len({path.parts[depth] for path in notebooks}) == 1:
        inside = [path.parts[depth + 1 :] for path in notebooks]
        if not all(inside):
            break
        ours = [fold(intake.name[3:]) in fold(parts[0]) for parts in inside]
        if notebooks[0].parts[depth] != intake.name:
            if all(ours) or any(p[0] == f"{intake.name}.ipynb" for p in inside):
                break
            if len(inside) <= most_drafts and all(len(parts) == 1 for parts in inside):
                break
        depth += 1
    return depth


def _identify(
    hand_ins: list[HandIn], intake: Intake, gradebook: Gradebook
) -> tuple[list[str], list[str]]:
    """Each hand-in's student: by the LMS's id where it is known, else by a name that is unique."""
    known = people(gradebook)
    if hand_ins[0].receipt.route == "files":
        names = [safe_name(hand_in.name) for hand_in in hand_ins]
        # Another letter case is the same student, unless both spellings handed in.
        roster = {id.casefold(): id for id in known.keys() - set(names)}
        return [n if n in known else roster.pop(n.casefold(), n) for n in names], []
    receipts = {s: intake.receipt(s) for s in intake.folder.students_in("submitted", intake.name)}
    by_id = {person.lms_user_id: id for id, person in known.items()}
    by_id |= {receipt.lms_id: id for id, receipt in receipts.items() if receipt}
    taken = {id for id, receipt in receipts.items() if receipt and receipt.lms_id}
    taken |= {by_id[h.receipt.lms_id] for h in hand_ins if h.receipt.lms_id in by_id}
    by_name = defaultdict(list)
    for person in known.values():
        first, last = person.first_name or "", person.last_name or ""
        for spelling in {fold(first + last), fold(last + first), fold(person.id)}:
            by_name[spelling].append(person)
    in_download = Counter(fold(hand_in.name) for hand_in in hand_ins)
    students, remarks, changed = [], [], []
    for hand_in in hand_ins:
        lms_id, canvas = hand_in.receipt.lms_id, hand_in.receipt.route == "canvas"
        namesakes = by_name[fold(hand_in.name)]
        alone = in_download[fold(hand_in.name)] == 1
        if lms_id in by_id:
            students.append(by_id[lms_id])
            continue
        # Canvas's id is the person's. Moodle's is new in each assignment, so it proves nothing.
        free = [p for p in namesakes if p.id not in taken and not (canvas and p.lms_user_id)]
        if alone and len(namesakes) == len(free) == 1:
            person = replace(free[0], lms_user_id=lms_id)
        else:
            plain = alone and not namesakes and not canvas
            id = safe_name(hand_in.name if plain else f"{hand_in.name}_{lms_id}")
            person = Person(id, last_name=hand_in.name, lms_user_id=lms_id)
            if namesakes or not alone:
                remarks.append(f"More than one student is named {hand_in.name}; this one is {id}.")
            elif known:
                remarks.append(f"{id} was not in the class, and was added.")
        taken.add(person.id)
        students.append(person.id)
        changed.append(person)
    enrol(gradebook, changed)
    return students, remarks
