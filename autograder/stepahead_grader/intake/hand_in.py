"""What every route gives: one sender's files, and what is said about who that is."""

import json
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from stepahead.files import digest
from stepahead_grader.classroom.hand_ins import TIMESTAMP, Receipt
from stepahead_grader.intake.archives import Upload, within_limits


@dataclass
class Identity:
    """What a hand-in, or a row of a sheet, says about its student."""

    label: str  # how it is listed; with no roster, the student's id
    name: str = ""
    logins: list[str] = field(default_factory=list)  # whole ids, user names or email addresses
    text: str = ""  # a file's name, which may hold an id or a name among other words
    lms: str = ""
    lms_id: str = ""
    is_group: bool = False
    is_anonymous: bool = False
    is_unsigned: bool = False  # a file that lay among an LMS's own, and was not named by it
    hand_in: str = ""  # its key, where the instructor has said whose such work is


class Contents(NamedTuple):
    key: str  # the same whenever the same hand-in is seen
    files: dict[str, bytes]
    versions: dict[str, int]


@dataclass
class HandIn:
    who: Identity
    receipt: Receipt = field(default_factory=Receipt)
    uploads: dict[str, Upload] = field(default_factory=dict)
    may_be_stray: bool = False  # a loose file that is a hand-in only if it names a student

    def add(self, upload: Upload, name: str, other_name: str) -> None:
        """Under `name`, or under `other_name` if that is taken."""
        name = other_name if name in self.uploads else name
        self.uploads[name] = replace(upload, name=name)

    def read(self) -> Contents:
        """Raises Damaged."""
        uploads = within_limits(list(self.uploads.values()))
        files = {upload.name: upload.read() for upload in uploads}
        # Only nbgrader's own stamps: an LMS may give the same upload another time in each download.
        stamped = self.receipt.route == "exchange" or (TIMESTAMP in files and not self.who.lms)
        names = json.dumps([sorted(files), self.receipt.time if stamped else ""]).encode()
        key = digest(names, *(files[name] for name in sorted(files)))
        return Contents(key, files, {upload.name: upload.version for upload in uploads})
