"""The zips that a class posts. A workspace keeps their latest files, to make clean copies from."""

import os
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath, PureWindowsPath

from stepahead.errors import StepAheadError
from stepahead.files import contents_of, files_in, write_atomically
from stepahead.notebook.editions import fingerprint, fingerprint_of
from stepahead.resources import CHECKS_SUFFIX
from stepahead.workspace.record import ASSIGNMENTS, PRIVATE, WHEELS, ZIP_RECORD, Record, part_of
from stepahead.workspace.refreshing import is_as_given, was_given
from stepahead.workspace.sealed_copies import sealed_blank, sealed_record

NEVER_EDITED = (CHECKS_SUFFIX, ".whl")
CLEAN_COPIES = f"{PRIVATE}/course"
COLAB = "colab"  # the zip's folder of notebooks for Colab, which a workspace does without
MOST_BYTES, MOST_FILES = 1_000_000_000, 10_000


@dataclass
class Week:
    """A zip's files. It may have been unpacked and worked in, so not all need be the course's."""

    record: Record
    given: dict[str, bytes]  # as the class gave them
    own: dict[str, bytes]  # changed or added by the student

    @classmethod
    def of(cls, files: dict[str, bytes]) -> "Week":
        record = Record.parse(files.get(ZIP_RECORD, b""))
        files = {n: content for n, content in files.items() if not n.startswith((f"{COLAB}/", "."))}
        blanks: dict[str, bytes] = {}
        for name in [name for name in files if name.endswith(CHECKS_SUFFIX)]:
            sealed = sealed_record(name, files[name])
            record.files = sealed.files | record.files
            blanks |= sealed_blank(name, files[name])
        given = {
            n: c for n, c in files.items() if was_given(n, c, record) or n.endswith(NEVER_EDITED)
        }
        own = {name: content for name, content in files.items() if name not in given}
        return cls(record, blanks | given, own)


def clean_copies(folder: Path) -> dict[str, bytes]:
    return contents_of(folder / CLEAN_COPIES)


def keep_unzipped(folder: Path, record: Record) -> None:
    """Take in a zip that was unpacked here by hand, as the first week's is."""
    if (path := folder / ZIP_RECORD).is_file():
        given = Record.parse(path.read_bytes())
        names = [name for name in (ZIP_RECORD, *given.files) if (folder / name).is_file()]
        keep_week(folder, Week.of({name: (folder / name).read_bytes() for name in names}), record)
        record.files |= given.files
        record.write(folder)
        path.unlink()


def keep_week(folder: Path, week: Week, record: Record) -> None:
    """Keep each part of a zip, unless a later zip has brought that part already."""
    listed = {*week.record.files, *week.given, *week.own}
    for part in set(map(part_of, week.given)):
        if (time := week.record.released.get(part, "")) >= record.released.get(part, ""):
            for name, path in files_in(folder / CLEAN_COPIES).items():
                if part_of(name) == part and name not in listed:
                    path.unlink()
            for name, content in week.given.items():
                if part_of(name) == part:
                    write_atomically(folder / CLEAN_COPIES / name, content)
            record.released[part] = time


def bring_own_work(folder: Path, week: Week, record: Record) -> list[str]:
    """Returns what could not come, since the workspace has another file of that name."""
    left = []
    for name, content in week.own.items():
        if not os.path.lexists(path := folder / name) or (
            part_of(name) and is_as_given(folder, name, record)
        ):
            write_atomically(path, content)
            record.files.pop(name, None)
            if name in week.record.files:
                record.files[name] = week.record.files[name]
        elif name.endswith(".ipynb") and fingerprint_of(path) != fingerprint(name, content):
            left.append(name)
    return left


def read_week(source: Path) -> dict[str, bytes]:
    """A zip's files by name. Some browsers unpack a download, so a folder will do too."""
    if source.is_dir():
        paths = files_in(source) | {ZIP_RECORD: source / ZIP_RECORD}
        sizes = {name: path.stat().st_size for name, path in paths.items() if path.is_file()}
        return _course_files(source, sizes, lambda name: paths[name].read_bytes())
    if not source.exists():
        raise StepAheadError(f"There is no zip at {source}.")
    try:
        with zipfile.ZipFile(source) as archive:
            sizes = {m.filename: m.file_size for m in archive.infolist() if not m.is_dir()}
            return _course_files(source, sizes, archive.read)
    except StepAheadError:
        raise
    except Exception:  # zipfile has many ways to say so
        raise StepAheadError(f"{source} is not a zip, or is damaged. Download it again.") from None


def _course_files(
    source: Path, sizes: dict[str, int], read: Callable[[str], bytes]
) -> dict[str, bytes]:
    if len(sizes) > MOST_FILES or sum(sizes.values()) > MOST_BYTES:
        raise StepAheadError(f"{source} holds more than {MOST_FILES:,} files or 1 GB.")
    for name in sizes:
        if ".." in (path := PureWindowsPath(name)).parts or path.anchor:
            raise StepAheadError(f"{source} has a path that leads out of it: {name!r}.")
    # It may have been unpacked and zipped again, inside a folder.
    notebooks = [p for p in map(PurePosixPath, sizes) if p.match(f"{ASSIGNMENTS}/*/[!.]*.ipynb")]
    tops = {"".join(f"{step}/" for step in path.parts[:-3]) for path in notebooks}
    top = min(tops, key=len, default="")
    if not tops or not any(PurePosixPath(n).match(WHEELS) for n in sizes):
        raise StepAheadError(f"{source} is not a zip that `stepahead release` made.")
    return {name.removeprefix(top): read(name) for name in sizes if name.startswith(top)}
