"""An assignment is proved before it is used: its own answers must earn every automatic point."""

import json
import platform
import sys
from pathlib import Path

from stepahead.errors import StepAheadError
from stepahead.files import digest, write_atomically
from stepahead.running.launcher import Launcher
from stepahead_grader.classroom.coursework import Coursework


def prove(work: Coursework, launcher: Launcher) -> None:
    """Raises, with the cell and the cause. A proof holds until anything that it ran on changes."""
    libraries = [Path(entry) for entry in sys.path if entry.endswith("-packages")]
    installed = [(str(path), path.stat().st_mtime_ns) for path in libraries if path.exists()]
    setting = [work.graded_with, type(launcher).__name__, platform.release(), installed]
    key = digest(json.dumps(setting).encode())
    note = work.folder.root / "versions" / work.name / "proved.txt"
    if note.is_file() and note.read_bytes() == key.encode():
        return
    from stepahead_grader.marking.dry_run import require_full_marks  # it loads pandas

    try:
        require_full_marks(work.assignment, work.folder.seed, launcher)
    except StepAheadError as error:
        raise StepAheadError(
            f"{work.name} cannot be used yet, so nothing was done. {error}"
        ) from None
    work.keep_version()
    write_atomically(note, key)
