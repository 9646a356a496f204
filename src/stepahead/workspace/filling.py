"""`start` and `add`: where a workspace's course comes from, and what is said about it."""

import os
from itertools import count
from pathlib import Path

from stepahead.errors import StepAheadError
from stepahead.files import contents_of, remove, write_atomically
from stepahead.notebook.editions import not_yet_run
from stepahead.resources import CHECKS_SUFFIX, NOTEBOOKS
from stepahead.workspace.finding import is_workspace
from stepahead.workspace.joining import (
    CONFIG,
    LESSONS,
    VALIDATE_CONFIG,
    has_joined,
    joined_course,
    leave_class,
    settings_to_join,
)
from stepahead.workspace.record import ASSIGNMENTS, WHEELS, Record, part_of
from stepahead.workspace.refreshing import is_as_given, refresh
from stepahead.workspace.sealed_copies import sealed_record
from stepahead.workspace.weeks import (
    Week,
    bring_own_work,
    clean_copies,
    keep_unzipped,
    keep_week,
    read_week,
)

EARLIER_WORK = "before_joining"


def is_in_class(folder: Path) -> bool:
    return has_joined(folder) or _has_zips(folder, Record.read(folder))


def _has_zips(folder: Path, record: Record) -> bool:
    return bool(record.released) or any(folder.glob(WHEELS))


def leave(folder: Path) -> None:
    """The class's files become the student's own, so that nothing replaces or removes them."""
    if has_joined(folder):
        Record().write(folder)
    leave_class(folder)


def fill(folder: Path, exchange: Path | None = None, zip_path: Path | None = None) -> list[str]:
    """Bring in what is new, after joining a class or adding a zip. Returns what to tell."""
    record, remarks = Record.read(folder), list[str]()
    if zip_path and folder.resolve().is_relative_to(zip_path.resolve()):
        raise StepAheadError(f"{zip_path} is the workspace, or holds it. Name the zip to add.")
    week = Week.of(read_week(zip_path)) if zip_path else None
    if week and has_joined(folder):
        raise StepAheadError(
            f"{folder} gets its assignments from the Assignment List. To use zips there instead, "
            "first run: stepahead start --leave"
        )
    if exchange:
        settings = settings_to_join(folder, exchange)
        if not has_joined(folder):
            remarks += _make_way_for_the_class(folder, record)
        for path, text in settings.items():  # last, so that a join that was cut off is done again
            write_atomically(path, text)
    keep_unzipped(folder, record)
    had_wheel = any(folder.glob(WHEELS))
    if week:
        keep_week(folder, week, record)
        remarks += [
            f"{name} differs in {zip_path}, and was not copied from there."
            for name in bring_own_work(folder, week, record)
        ]
    course = _course(folder, record, remarks)
    if not course and not is_workspace(folder):
        raise StepAheadError(
            "The lessons come from your class. Run this in the folder that you unzipped, or use "
            "`stepahead add ZIP` or --exchange."
        )
    if not os.path.lexists(folder / CONFIG):
        write_atomically(folder / CONFIG, VALIDATE_CONFIG)
    course.pop(CONFIG, None)
    record.files.pop(CONFIG, None)
    changes = refresh(folder, course, record)
    refreshed = f", {len(changes.refreshed)} brought up to date" * bool(changes.refreshed)
    added = f"{len(changes.added)} new file{'s' * (len(changes.added) != 1)}"
    remarks.append(f"The course is in {folder} ({added}{refreshed}).")
    remarks += [
        f"A newer {name} is waiting. You changed yours, so it stays. To get the new one, rename "
        "yours and run `stepahead start`."
        for name in changes.waiting
    ]
    if had_wheel and any(name.endswith(".whl") for name in changes.added):
        remarks.append(
            "This zip has a new version of stepahead. Close JupyterLab, and start it as README.txt "
            "says, which installs it."
        )
    return remarks


def _course(folder: Path, record: Record, remarks: list[str]) -> dict[str, bytes]:
    """The newest version of each file: the exchange's, else the zips', else the package's own."""
    if not has_joined(folder):
        return clean_copies(folder) if _has_zips(folder, record) else _stock()
    course = joined_course(folder)
    if course and not course.is_dir():
        remarks.append(
            f"Your class's exchange is not at {course.parent} now, so nothing was refreshed. To "
            "leave the class, run: stepahead start --leave"
        )
        return {}
    if course and (course / LESSONS).is_dir():
        files = contents_of(course / LESSONS)
    else:
        files = {name: content for name, content in _stock().items() if not part_of(name)}
    for released in course.glob("outbound/*") if course else []:
        if (folder / (part := f"{ASSIGNMENTS}/{released.name}")).is_dir():  # it was fetched
            files |= {f"{part}/{name}": content for name, content in contents_of(released).items()}
            _note_as_fetched(folder, part, record)
    return files


def _stock() -> dict[str, bytes]:
    return {
        name: not_yet_run(content) if name.endswith(".ipynb") and not part_of(name) else content
        for name, content in contents_of(NOTEBOOKS).items()
    }


def _note_as_fetched(folder: Path, part: str, record: Record) -> None:
    """The Assignment List keeps no record, but the checks that it fetched do."""
    if (path := folder / (name := f"{part}/{Path(part).name}{CHECKS_SUFFIX}")).is_file():
        record.files = sealed_record(name, path.read_bytes()).files | record.files


def _make_way_for_the_class(folder: Path, record: Record) -> list[str]:
    """The Assignment List takes any folder of an assignment's name for a fetched one."""
    remarks = []
    for place in sorted(folder.glob(f"{ASSIGNMENTS}/*/")):
        name = f"{ASSIGNMENTS}/{place.name}/{place.name}.ipynb"
        if not (NOTEBOOKS / name).exists() or any(place.glob(f"*{CHECKS_SUFFIX}")):
            continue
        # Jupyter makes a checkpoint of any notebook that is opened.
        expected = {f"{place.name}.ipynb", ".ipynb_checkpoints", f"{place.name}-checkpoint.ipynb"}
        if is_as_given(folder, name, record) and {p.name for p in place.rglob("*")} <= expected:
            remove(place)
        else:
            names = (f"{place.name}{f'_{n}' * (n > 1)}" for n in count(1))
            moved = next(p for n in names if not (p := folder / EARLIER_WORK / n).exists())
            moved.parent.mkdir(exist_ok=True)
            place.rename(moved)
            remarks.append(f"Your work on {place.name} is now in {moved}.")
        record.files.pop(name, None)
    return [*remarks, "Fetch your class's assignments in JupyterLab: Nbgrader > Assignment List."]
