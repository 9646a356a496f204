"""The wheel that a class gets: the installed `stepahead` package, without the grader or masters."""

import re
import tempfile
from importlib.metadata import distribution
from pathlib import Path

from wheel.wheelfile import WheelFile

from stepahead.resources import DATA, NOTEBOOKS, PACKAGE
from stepahead_grader.classroom.assignment import Assignment
from stepahead_grader.classroom.hand_ins import digest
from stepahead_grader.resources import SOLUTIONS

WHEEL = "Wheel-Version: 1.0\nGenerator: stepahead\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def student_wheel(released: Path) -> tuple[str, bytes]:
    """The wheel's file name and content. `released` holds the class's own student copies."""
    files: dict[str, bytes] = {}
    for folder, target in [(PACKAGE, ""), (DATA, "data/"), (NOTEBOOKS, "notebooks/")]:
        for path in folder.rglob("*"):
            name = path.relative_to(folder).as_posix()
            if path.is_file() and not re.search(r"(^|/)(\.|__pycache__|assignments/)", name):
                files[f"stepahead/{target}{name}"] = path.read_bytes()
    # Never the copies in notebooks/assignments: in a checkout, someone may have solved them.
    blanks = {path.stem: path for path in released.glob("*/*.ipynb")}
    for name, path in blanks.items():
        files[f"stepahead/notebooks/assignments/{name}/{path.name}"] = path.read_bytes()
    for master in SOLUTIONS.glob("[0-9]*/[0-9]*.ipynb"):
        if master.stem not in blanks:
            target = f"stepahead/notebooks/assignments/{master.stem}/{master.name}"
            files[target] = Assignment.load(master).blank_file
    installed = distribution("stepahead")
    # A version of its own for each content, or pip would keep a student's older one.
    version = f"{installed.version}+c{digest(*(files[name] for name in sorted(files)))[:8]}"
    metadata = installed.read_text("METADATA") or ""
    info = f"stepahead-{version}.dist-info"
    files[f"{info}/METADATA"] = re.sub(
        r"(?m)^Version: .*", f"Version: {version}", metadata, count=1
    ).encode()
    files[f"{info}/entry_points.txt"] = (installed.read_text("entry_points.txt") or "").encode()
    files[f"{info}/WHEEL"] = WHEEL.encode()
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, f"stepahead-{version}-py3-none-any.whl")
        with WheelFile(str(path), "w") as wheel:
            for name, content in files.items():
                wheel.writestr(name, content)
        return path.name, path.read_bytes()
