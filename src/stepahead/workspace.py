"""`stepahead start`: a learner's own copy of the notebooks."""

import ast
import os
import re
import subprocess
import sys
import sysconfig
from pathlib import Path
from urllib.parse import quote

from stepahead.errors import StepAheadError
from stepahead.files import files_in, write_atomically
from stepahead.resources import NOTEBOOKS

LESSONS = "lessons"  # their folder in a class's part of the exchange
CONFIG_HEADING = "# Written by `stepahead start --exchange`: where the Assignment List looks.\n"
VALIDATE_CONFIG = """\
# A check ends by itself, and may take longer than the 30 s that Validate allows a cell.
c.Execute.timeout = 300
"""


def choose_folder(wanted: Path) -> Path:
    """With the students' wheel and no exchange, the course is the zip that was posted."""
    if NOTEBOOKS.is_dir() or has_joined(wanted):
        return wanted
    for folder in (wanted, Path()):
        if any(folder.glob("assignments/*/*.ipynb")):
            return folder
    raise StepAheadError(
        "The lessons come from your class. Run this in the folder that you unzipped, or pass "
        "--exchange."
    )


def copy_course(folder: Path) -> int:
    """Copy what is missing from `folder`. Returns how many files that was."""
    course = _joined_course(folder)
    files = files_in(course / LESSONS if course and (course / LESSONS).is_dir() else NOTEBOOKS)
    if has_joined(folder):
        files = {name: path for name, path in files.items() if not name.startswith("assignments/")}
    for checks in course.glob("outbound/*/*.checks") if course else []:
        if (folder / "assignments" / checks.parent.name).is_dir():
            files[f"assignments/{checks.parent.name}/{checks.name}"] = checks
    if not os.path.lexists(folder / "nbgrader_config.py"):
        write_atomically(folder / "nbgrader_config.py", VALIDATE_CONFIG)
    copied = 0
    for name, path in files.items():
        # Checks are the class's, and hold no work of the student's, so they are kept up to date.
        if name.endswith(".checks") or not os.path.lexists(folder / name):
            copied += write_atomically(folder / name, path.read_bytes())
    return copied


def _joined_course(folder: Path) -> Path | None:
    """The class's part of the exchange."""
    if not has_joined(folder):
        return None
    config = (folder / "nbgrader_config.py").read_text(encoding="utf-8")
    settings = dict(re.findall(r"(?m)^c\.\w+\.(root|course_id) = (.+)$", config))
    return Path(*map(ast.literal_eval, settings.values())) if len(settings) == 2 else None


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
    config = folder / "nbgrader_config.py"
    if (
        config.exists()
        and not has_joined(folder)
        and config.read_bytes() != VALIDATE_CONFIG.encode()
    ):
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
        write_atomically(
            place / "nbgrader_config.py", CONFIG_HEADING + "\n".join([*lines, VALIDATE_CONFIG])
        )


def put_scripts_on_path() -> None:
    """nbgrader runs `alembic` by name, and a learner types `stepahead` in JupyterLab's terminal."""
    scripts = sysconfig.get_path("scripts")
    if scripts not in (path := os.environ.get("PATH", "")).split(os.pathsep):
        os.environ["PATH"] = os.pathsep.join([scripts, path])


def open_lab(folder: Path, options: list[str]) -> int:
    """Run JupyterLab in `folder` until it is closed."""
    put_scripts_on_path()
    lesson = min((path.name for path in folder.glob("*.ipynb")), default="")
    first = f"--LabApp.default_url=/lab/tree/{quote(lesson)}"
    lab = subprocess.Popen([sys.executable, "-m", "jupyterlab", first, *options], cwd=folder)
    while True:
        try:
            return lab.wait()
        except KeyboardInterrupt:  # JupyterLab got it too, and is asking whether to stop
            continue
