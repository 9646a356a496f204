"""Which folder is the workspace."""

from pathlib import Path

from stepahead.resources import NOTEBOOKS
from stepahead.workspace.joining import has_joined
from stepahead.workspace.record import ASSIGNMENTS, RECORD, WHEELS

DEFAULT = Path("workspace")


def is_workspace(folder: Path) -> bool:
    if (folder / RECORD).is_file():
        return True
    # An earlier release kept no record. A class's settings alone do not tell, since a
    # workspace's assignments/ has them too.
    marked = any(folder.glob("00_start_here.ipynb")) or any(folder.glob(WHEELS))
    return (
        (folder / ASSIGNMENTS).is_dir()
        and (marked or has_joined(folder))
        and folder.resolve() != NOTEBOOKS
    )


def enclosing(place: Path) -> Path | None:
    """The workspace that `place` is, or lies in."""
    place = place.resolve()
    return next(filter(is_workspace, (place, *place.parents)), None)


def chosen_workspace(named: Path | None) -> Path:
    """The folder that was named; else the workspace that we are in; else `workspace` here."""
    if named:
        return named
    found = enclosing(Path())
    return Path() if found == Path.cwd().resolve() else found or DEFAULT
