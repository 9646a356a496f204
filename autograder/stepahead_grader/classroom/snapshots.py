"""Copies of the gradebook, made whenever its marks have changed, and putting one back."""

import os
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from shutil import copyfile

from stepahead.errors import StepAheadError
from stepahead.files import digest

KEPT = 20  # beyond these, the last of each day, and any that has marks which the next one lacks
TIME = "%Y%m%d-%H%M%S-%f"

# No command of ours leaves one of these empty once it has had rows.
TABLES = ("student", "assignment", "grade", "stepahead_fact")
CONTENTS = [
    "student",
    "assignment",
    "(select id, extension from submitted_assignment)",
    "(select id, auto_score, manual_score, extra_credit, needs_manual_grade from grade)",
    "(select id, manual_comment from comment where manual_comment is not null)",
    "stepahead_fact",
]


@dataclass
class Snapshot:
    """Its file is named TIME_MARKS_FINGERPRINT.db, with the number of marks given by hand."""

    path: Path

    def __post_init__(self) -> None:
        time, marks, self.fingerprint = self.path.stem.split("_")
        self.time, self.marks = datetime.strptime(time, TIME).replace(tzinfo=UTC), int(marks)


def _connect(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True))


def _filled_tables(path: Path) -> set[str]:
    """Raises sqlite3.DatabaseError if the file is damaged."""
    with _connect(path) as database:
        if database.execute("pragma quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError
        present = {name for (name,) in database.execute("select name from sqlite_master")}
        filled = {
            t for t in present & {*TABLES} if database.execute(f"select 1 from {t}").fetchone()
        }
    return filled | (present & {"course"})


def _copy(source: Path, target: Path) -> None:
    with _connect(source) as original, closing(sqlite3.connect(target)) as copy:
        # `backup` would wait for a lock for ever; these give up after SQLite's timeout.
        copy.execute("begin exclusive").execute("commit")
        original.execute("begin").execute("select count(*) from sqlite_master").fetchone()
        original.backup(copy)


class Snapshots:
    def __init__(self, gradebook: Path, root: Path) -> None:
        self.gradebook, self.root, self.folder = gradebook, root, root / "snapshots"

    def all(self) -> list[Snapshot]:
        """Oldest first."""
        pattern = f"{'[0-9]' * 8}-*-*_*_{'[0-9a-f]' * 16}.db"
        return [Snapshot(path) for path in sorted(self.folder.glob(pattern))]

    def latest(self) -> Snapshot | None:
        return next((s for s in reversed(self.all()) if not _damage(s.path)), None)

    def loss(self) -> str:
        """What has happened to the gradebook, or "" if it is sound."""
        if damage := _damage(self.gradebook):
            return damage
        if latest := self.latest():
            expected = _filled_tables(latest.path)
        else:
            expected = {"grade"} if any(self.root.glob("autograded/*/*/*.ipynb")) else set()
        return "has been emptied" if expected - _filled_tables(self.gradebook) else ""

    def require_sound(self) -> None:
        if loss := self.loss():
            way_back = (
                "Put back your own copy of it, or run `stepahead restore --keep` to go on without."
            )
            if latest := self.latest():
                time = f"{latest.time.astimezone():%Y-%m-%d %H:%M}"
                way_back = f"`stepahead restore` puts back the snapshot of {time}."
            raise StepAheadError(f"{self.gradebook.name} {loss}, so nothing was done. {way_back}")

    def take(self) -> None:
        with _connect(self.gradebook) as database:
            rows = [sorted(map(repr, database.execute(f"select * from {t}"))) for t in CONTENTS]
            (marks,) = database.execute("select count(manual_score) from grade").fetchone()
        fingerprint, earlier = digest(repr(rows).encode()), self.all()
        if earlier and earlier[-1].fingerprint == fingerprint:
            return
        self.folder.mkdir(exist_ok=True)
        # After the last one, even if the clock has been put back.
        time = max([datetime.now(UTC), *(s.time + timedelta(microseconds=1) for s in earlier[-1:])])
        draft = self.folder / f".{os.getpid()}.part"
        try:
            _copy(self.gradebook, draft)
            draft.replace(self.folder / f"{time:{TIME}}_{marks}_{fingerprint}.db")
        finally:
            draft.unlink(missing_ok=True)
        for old, following in zip(earlier[:-KEPT], earlier[1:]):
            if old.time.date() == following.time.date() and old.marks <= following.marks:
                old.path.unlink(missing_ok=True)

    def set_aside(self) -> None:
        """Keep the gradebook as it is, whatever its state, and clear the way if it is no
        database."""
        if self.gradebook.is_file() and self.gradebook.stat().st_size:
            self.folder.mkdir(exist_ok=True)
            copyfile(self.gradebook, self.folder / f"replaced-{datetime.now(UTC):{TIME}}.db")
        if _damage(self.gradebook):
            for ending in ("", "-journal"):
                Path(f"{self.gradebook}{ending}").unlink(missing_ok=True)

    def restore(self, source: Path) -> None:
        if damage := _damage(source):
            raise StepAheadError(f"{source} {damage}. Nothing was changed.")
        self.set_aside()
        _copy(source, self.gradebook)


def _damage(path: Path) -> str:
    if not path.is_file():
        return "is missing"
    try:
        return "" if _filled_tables(path) else "has been emptied"
    except sqlite3.OperationalError:  # locked or unreadable, which says nothing of what it holds
        raise
    except sqlite3.DatabaseError:
        return "is damaged"
