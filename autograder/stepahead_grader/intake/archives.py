"""The files in a folder or a zip, with nothing unpacked to disk and nothing followed out of it."""

import hashlib
import io
import os
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath

from stepahead.errors import StepAheadError
from stepahead.notebook.cells import MOST_BYTES
from stepahead.resources import CHECKS_SUFFIX

MOST_FILES = 50_000
MOST_UNPACKED = 2_000_000_000
MOST_FILES_A_STUDENT = 200
MOST_BYTES_A_STUDENT = 200_000_000
UNSAFE = re.compile(r'[<>:"/\\|?*\[\]\x00-\x1f\x7f-\x9f\ud800-\udfff]|^[. ]|[. ]$')
HIDDEN = re.compile(r"\.(_|\w(?!.*_assignsubmission_))")  # a student's name may start with a dot
UTF8_FLAG = 0x800


class Damaged(StepAheadError):
    """A file's bytes cannot be had. That says nothing about what the student handed in."""


@dataclass(frozen=True)
class Upload:
    name: str  # a relative path, with forward slashes
    size: int
    reader: Callable[[], bytes]
    version: int = 0
    time: datetime | None = None  # a zip's entry has one, on the clock of whatever packed it

    def read(self) -> bytes:
        """A file that is too large is cut just past the limit, which its reader then reports."""
        try:
            return self.reader()
        except Exception as error:  # zipfile has many ways to say so
            raise Damaged(f"{self.name} is damaged or locked ({error}).") from None


def safe_name(name: str) -> str:
    """`name` as one folder's name on any system. Different names stay different."""
    safe = UNSAFE.sub("_", name).encode()[:120].decode(errors="ignore")
    if safe and safe == name:
        return name
    stem, suffix = os.path.splitext(safe)
    return f"{stem}_{hashlib.sha256(ascii(name).encode()).hexdigest()[:6]}{suffix}"


def stored_at(folder: Path, name: str) -> Path:
    """Where an upload of this name is kept."""
    return folder.joinpath(*map(safe_name, PurePosixPath(name).parts))


def is_stray(name: str) -> bool:
    """What macOS, Windows, Jupyter and nbgrader leave beside the work."""
    junk = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
    parts = PurePosixPath(name).parts
    ours = "feedback" in parts[:-1] or name.endswith(CHECKS_SUFFIX)
    return ours or any(HIDDEN.match(part) or part in junk for part in parts)


def _tidy(name: str) -> str:
    printable = "".join(c if c.isprintable() else " " for c in name)
    return unicodedata.normalize("NFC", printable)  # macOS stores accents apart


def _read_file(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(min(path.stat().st_size, MOST_BYTES) + 1)


def folder_uploads(folder: Path, strays: list[str] | None = None) -> list[Upload]:
    """Regular files only. A link could point at a master, and reading a pipe would never end."""
    found = []
    for parent, _, names in os.walk(folder):
        for path in (Path(parent, name) for name in sorted(names)):
            name = _tidy(path.relative_to(folder).as_posix())
            if path.is_symlink() or not path.is_file() or is_stray(name):
                (strays if strays is not None else []).append(name)
            else:
                found.append(Upload(name, path.stat().st_size, partial(_read_file, path)))
        if len(found) > MOST_FILES:
            raise StepAheadError(f"{folder} holds more than {MOST_FILES:,} files.")
    return found


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with archive.open(member) as file:
        return file.read(MOST_BYTES + 1)


def zip_uploads(archive: zipfile.ZipFile, label: str, strays: list[str]) -> list[Upload]:
    members = archive.infolist()
    if len(members) > MOST_FILES or sum(member.file_size for member in members) > MOST_UNPACKED:
        limit = f"{MOST_FILES:,} files or {MOST_UNPACKED // 10**9} GB"
        raise StepAheadError(f"{label} was refused: it unpacks to more than {limit}.")
    found = []
    for member in members:
        name = member.filename
        if not member.flag_bits & UTF8_FLAG:  # many tools write UTF-8 names without saying so
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        path = PureWindowsPath(name := _tidy(name))
        if path.anchor or ".." in path.parts:
            raise StepAheadError(f"{label} was refused: the path {name!r} leads out of it.")
        if is_stray(path.as_posix()):
            strays.append(name)
        elif not name.endswith(("/", "\\")):
            reader = partial(_read_member, archive, member)
            found.append(Upload(path.as_posix(), member.file_size, reader, time=_time(member)))
    return found


def _time(member: zipfile.ZipInfo) -> datetime | None:
    try:
        return datetime(*member.date_time) if member.date_time[0] > 1980 else None
    except ValueError:
        return None


@contextmanager
def opened(path: Path, strays: list[str]) -> Iterator[list[Upload]]:
    """The files in a folder or a zip, or one notebook by itself."""
    if path.is_dir():
        yield folder_uploads(path, strays)
    elif not path.exists():
        raise StepAheadError(f"There is no folder or zip at {path}.")
    elif path.suffix == ".ipynb":
        yield [Upload(_tidy(path.name), path.stat().st_size, partial(_read_file, path))]
    else:
        try:
            archive = zipfile.ZipFile(path)
        except zipfile.BadZipFile:
            raise StepAheadError(
                f"{path.name} is not a zip, or its download was cut off."
            ) from None
        with archive:
            yield zip_uploads(archive, path.name, strays)


def within_limits(uploads: list[Upload]) -> list[Upload]:
    """One student's files, with a zip of theirs opened. Notebooks are the last to be cut."""
    inner: list[Upload] = []
    for upload in uploads[:MOST_FILES_A_STUDENT]:
        if upload.name.lower().endswith(".zip") and not inner:
            with suppress(zipfile.BadZipFile, StepAheadError, OSError, ValueError):
                members = zip_uploads(zipfile.ZipFile(io.BytesIO(upload.read())), upload.name, [])
                folder = upload.name[:-4] + " (unzipped)"
                inner = [
                    replace(m, name=f"{folder}/{m.name}", version=upload.version) for m in members
                ]
    kept, room = [], MOST_BYTES_A_STUDENT
    folders = {str(f).casefold() for u in (*uploads, *inner) for f in PurePosixPath(u.name).parents}
    for upload in sorted([*uploads, *inner], key=lambda u: (".ipynb" not in u.name, u.size)):
        if (room := room - min(upload.size, MOST_BYTES)) >= 0 and upload.name.count("/") < 10:
            is_taken = upload.name.casefold() in folders  # a zip can hold both; a disk cannot
            kept.append(replace(upload, name=f"{upload.name} (file)") if is_taken else upload)
    return kept[:MOST_FILES_A_STUDENT]
