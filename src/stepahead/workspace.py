"""`stepahead start`: a learner's own copy of the notebooks."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

from stepahead.errors import StepAheadError
from stepahead.files import write_atomically
from stepahead.resources import NOTEBOOKS

FIRST_LESSON = "00_start_here.ipynb"
CONFIG_HEADING = "# Written by `stepahead start --exchange`: where the Assignment List looks.\n"


def copy_notebooks(folder: Path, with_assignments: bool) -> int:
    """Copy what is missing from `folder`. Returns how many files that was."""
    copied = 0
    for source in sorted(NOTEBOOKS.rglob("*")):
        parts = source.relative_to(NOTEBOOKS).parts
        target = folder.joinpath(*parts)
        wanted = with_assignments or parts[0] != "assignments"
        if wanted and source.is_file() and not any(part.startswith(".") for part in parts):
            if not os.path.lexists(target):
                write_atomically(target, source.read_bytes())
                copied += 1
    return copied


def has_joined(folder: Path) -> bool:
    """Whether assignments come from a class, through the Assignment List."""
    config = folder / "nbgrader_config.py"
    return config.is_file() and config.read_text(encoding="utf-8").startswith(CONFIG_HEADING)


def join_class(folder: Path, exchange: Path) -> None:
    """Point the Assignment List at an exchange, and have it fetch into assignments/."""
    if (exchange / "nbgrader_config.py").exists():  # the class folder, not its exchange
        exchange /= "exchange"
    if not exchange.is_dir():
        raise StepAheadError(f"There is no exchange folder at {exchange}. Ask your instructor.")
    if (folder / "nbgrader_config.py").exists() and not has_joined(folder):
        raise StepAheadError(f"{folder} has its own nbgrader_config.py. Choose another folder.")
    courses = [path.parent.name for path in exchange.glob("*/outbound")]
    # nbgrader reads its settings twice: where JupyterLab starts, and where assignments go.
    for place, assignments in [(folder, ' / "assignments"'), (folder / "assignments", "")]:
        lines = [
            "from pathlib import Path\n",
            f"c.Exchange.root = {str(exchange.resolve())!r}",
            f"c.Exchange.assignment_dir = str(Path(__file__).resolve().parent{assignments})",
            *([f"c.CourseDirectory.course_id = {courses[0]!r}"] if len(courses) == 1 else []),
        ]
        write_atomically(place / "nbgrader_config.py", CONFIG_HEADING + "\n".join(lines) + "\n")


def put_scripts_on_path() -> None:
    """nbgrader runs `alembic` by name, and a learner types `stepahead` in JupyterLab's terminal."""
    scripts = sysconfig.get_path("scripts")
    if scripts not in (path := os.environ.get("PATH", "")).split(os.pathsep):
        os.environ["PATH"] = os.pathsep.join([scripts, path])


def open_lab(folder: Path, options: list[str]) -> int:
    """Run JupyterLab in `folder` until it is closed."""
    put_scripts_on_path()
    first = f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}"
    lab = subprocess.Popen([sys.executable, "-m", "jupyterlab", first, *options], cwd=folder)
    while True:
        try:
            return lab.wait()
        except KeyboardInterrupt:  # JupyterLab got it too, and is asking whether to stop
            continue
