"""What a workspace remembers: each file as it was given, and when its zips were made."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path

from stepahead.errors import StepAheadError
from stepahead.files import write_atomically
from stepahead.notebook.editions import fingerprint

FORMAT = 1
PRIVATE = ".stepahead"  # a workspace's folder for all that is not the learner's
RECORD = f"{PRIVATE}/given.json"
ZIP_RECORD = f"{PRIVATE}/zip.json"  # the same, of a zip's own files
ASSIGNMENTS = "assignments"
WHEELS = "stepahead-*.whl"  # each of a class's zips has one


def part_of(name: str) -> str:
    """The assignment's folder that a file belongs to, or "" for what goes with the lessons."""
    steps = name.split("/")
    return "/".join(steps[:2]) if steps[0] == ASSIGNMENTS and len(steps) > 2 else ""


@dataclass
class Record:
    files: dict[str, str] = field(default_factory=dict)  # by name, the fingerprint as given
    released: dict[str, str] = field(default_factory=dict)  # by part, its zip's time in UTC

    @classmethod
    def of_zip(cls, files: Mapping[str, bytes], time: str) -> "Record":
        given = {name: fingerprint(name, content) for name, content in files.items()}
        return cls(given, dict.fromkeys(map(part_of, files), time))

    @classmethod
    def parse(cls, content: bytes) -> "Record":
        try:
            stored = json.loads(content)
            record = cls(dict(stored["files"]), dict(stored["released"]))
            is_newer = stored["format"] > FORMAT
        except (ValueError, KeyError, TypeError):
            return cls()  # every file then counts as the learner's own, so nothing is lost
        if is_newer:
            raise StepAheadError("This needs a newer stepahead. Install the latest zip's wheel.")
        return record

    @classmethod
    def read(cls, folder: Path) -> "Record":
        return cls.parse((folder / RECORD).read_bytes()) if (folder / RECORD).is_file() else cls()

    def as_bytes(self) -> bytes:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=1, sort_keys=True).encode()

    def write(self, folder: Path) -> None:
        write_atomically(folder / RECORD, self.as_bytes())
