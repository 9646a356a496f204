"""Gradescope's export: a folder for each submission, and one file that says whose each is."""

from collections import defaultdict
from pathlib import PurePosixPath

import yaml

from stepahead.errors import StepAheadError
from stepahead_grader.classroom.hand_ins import Receipt, as_stamp, as_time
from stepahead_grader.intake.archives import Upload
from stepahead_grader.intake.hand_in import HandIn, Identity

METADATA = "submission_metadata.yml"
AS_TEXT = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # so that an id keeps its leading zeros


def hand_ins(uploads: list[Upload], others: list[Upload]) -> list[HandIn]:
    """Nothing, unless this is Gradescope's export. A group's work is a hand-in of each member's."""
    listings = [upload for upload in uploads if PurePosixPath(upload.name).name == METADATA]
    listing = min(listings, key=lambda upload: len(upload.name), default=None)
    top = listing.name.removesuffix(METADATA) if listing else ""
    # One that lies among a student's own files is not Gradescope's.
    if listing is None or not all(upload.name.startswith(top) for upload in uploads):
        return []
    folders = defaultdict(list)
    for upload in uploads:
        folder, _, name = upload.name.removeprefix(top).partition("/")
        folders[folder].append((name, upload))
    del folders[METADATA]
    found = []
    try:
        entries = yaml.load(listing.read(), AS_TEXT)
        for folder, entry in entries.items():
            time, files = as_stamp(as_time(entry.get(":created_at", ""))), folders.pop(folder, [])
            for sender in entry[":submitters"] or [{}]:
                logins = [sender.get(":email", ""), sender.get(":sid", "")]
                who = Identity(logins[0] or logins[1] or folder, sender.get(":name", ""), logins)
                found.append(hand_in := HandIn(who, Receipt(time=time)))
                for name, upload in files:
                    hand_in.add(upload, name or folder, upload.name)
    except (yaml.YAMLError, AttributeError, KeyError, TypeError):
        raise StepAheadError(
            f"{listing.name} cannot be read. Export the submissions again."
        ) from None
    others += [upload for files in folders.values() for _, upload in files]
    return found
