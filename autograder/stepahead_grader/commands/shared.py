"""What the commands share."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from stepahead.running.launcher import ONE_THREAD, Launcher, PlainLauncher
from stepahead_grader.resources import class_root

if TYPE_CHECKING:
    from stepahead_grader.classroom.folder import ClassFolder

Name = Annotated[str, typer.Argument(help="An assignment, such as 05_walk_forward.")]
Encoding = Annotated[
    str | None, typer.Option(help="The file's encoding, if it is not Unicode, such as cp1250.")
]


def this_class(launcher: Launcher | None = None) -> "ClassFolder":
    os.environ.update(ONE_THREAD)  # before NumPy loads: grading has a worker on every core already
    from stepahead_grader.classroom.folder import ClassFolder

    return ClassFolder.here(launcher)


def start_launcher(sandbox: bool | None, *private: Path | None) -> Launcher:
    """Call this before the heavy imports: the sandbox then loads its own at the same time.

    None means the sandbox where there is one, which will do for code that is the instructor's own.
    """
    from stepahead_grader.sandbox.client import Sandbox, why_no_sandbox

    os.environ.update(ONE_THREAD)
    if sandbox or (sandbox is None and not why_no_sandbox()):
        return Sandbox(filter(None, [class_root(Path.cwd()), *private]))
    return PlainLauncher()
