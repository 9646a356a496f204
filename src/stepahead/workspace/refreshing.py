"""Bringing a workspace up to date with the course, without touching the learner's changes."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from stepahead.files import write_atomically
from stepahead.notebook.editions import fingerprint, fingerprint_of
from stepahead.resources import CHECKS_SUFFIX
from stepahead.workspace.record import Record, part_of


@dataclass
class Changes:
    added: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)  # the learner has changed an older version


@cache
def _before_records() -> dict[str, list[str]]:
    """The fingerprints of the files that were handed out before workspaces had a record."""
    return json.loads(Path(__file__).with_name("before_records.json").read_bytes())


def was_given(name: str, content: bytes, record: Record) -> bool:
    """Whether `content` is this file as the course gave it."""
    given = [record.files[name]] if name in record.files else _before_records().get(name, [])
    return fingerprint(name, content) in given


def is_as_given(folder: Path, name: str, record: Record) -> bool:
    path = folder / name
    return path.is_file() and not path.is_symlink() and was_given(name, path.read_bytes(), record)


def refresh(folder: Path, course: Mapping[str, bytes], record: Record) -> Changes:
    changes = Changes()
    _remove_dropped(folder, course, record)  # first: on Windows, Data.csv and data.csv are one file
    for name, content in course.items():
        path, newest = folder / name, fingerprint(name, content)
        if not os.path.lexists(path):
            changes.added.append(name)
        elif path.is_file() and fingerprint_of(path) == newest:
            record.files[name] = newest
            continue
        # Checks are the class's, and hold no work of the student's.
        elif name.endswith(CHECKS_SUFFIX) or is_as_given(folder, name, record):
            changes.refreshed.append(name)
        else:
            if newest not in [record.files.get(name), *_before_records().get(name, [])[-1:]]:
                changes.waiting.append(name)
            continue
        write_atomically(path, content)
        record.files[name] = newest
    record.write(folder)
    return changes


def _remove_dropped(folder: Path, course: Mapping[str, bytes], record: Record) -> None:
    """An unchanged file that the course has dropped goes: lesson_prices/ must not hold two."""
    parts = set(map(part_of, course))
    for name in [name for name in record.files if name not in course and part_of(name) in parts]:
        path = folder / name
        if is_as_given(folder, name, record) and folder.resolve() in path.resolve().parents:
            path.unlink()
            with suppress(OSError):  # up to the first folder that holds more
                os.removedirs(path.parent)
            del record.files[name]
