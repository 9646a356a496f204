"""Work that fits no student. It waits in unmatched/ for a roster that fits, or for `assign`."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from stepahead.files import remove, write_atomically
from stepahead_grader.classroom.coursework import Coursework
from stepahead_grader.classroom.hand_ins import Receipt, write_files
from stepahead_grader.intake.archives import Damaged, Upload, safe_name, stored_at
from stepahead_grader.intake.hand_in import HandIn, Identity

DETAILS = "hand_in.json"


@dataclass
class Waiting:
    folder: Path
    key: str
    why: str
    hand_in: HandIn


def set_aside(work: Coursework, hand_in: HandIn, why: str) -> list[str]:
    """Returns a remark if it could not be kept."""
    try:
        key, files, versions = hand_in.read()
    except Damaged as damage:
        return [f"{hand_in.who.label}: {damage} Download it again."]
    folder = work.folder.unmatched(work.name) / safe_name(hand_in.who.label) / key
    write_files(folder / "files", files)
    own = {name: version for name, version in versions.items() if name in hand_in.uploads}
    # The order of arrival, for hand-ins that come with no time.
    known = folder / DETAILS
    number = (
        json.loads(known.read_bytes())["number"]
        if known.exists()
        else len([*folder.parent.iterdir()])
    )
    details = {
        "format": 1,
        "number": number,
        "why": why,
        "files": own,
        "receipt": asdict(hand_in.receipt),
    }
    write_atomically(known, json.dumps(details, indent=1))
    return []


def waiting(work: Coursework) -> list[Waiting]:
    """In the order of their arrival."""
    found = []
    for path in work.folder.unmatched(work.name).glob(f"*/*/{DETAILS}"):
        details = json.loads(path.read_bytes())
        hand_in = HandIn(Identity(**details["receipt"]["who"]), Receipt(**details["receipt"]))
        hand_in.who.hand_in = path.parent.name
        for name, version in details["files"].items():
            file = stored_at(path.parent / "files", name)
            hand_in.uploads[name] = Upload(name, file.stat().st_size, file.read_bytes, version)
        found.append(
            (details["number"], Waiting(path.parent, path.parent.name, details["why"], hand_in))
        )
    return [entry for _, entry in sorted(found, key=lambda pair: (pair[0], pair[1].folder))]


def clear(entry: Waiting) -> None:
    (entry.folder / DETAILS).unlink()
    remove(entry.folder)
    for parent in entry.folder.parents[:2]:
        if not any(parent.iterdir()):
            parent.rmdir()
