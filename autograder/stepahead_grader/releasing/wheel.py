"""The wheel that a class gets: the `stepahead` package, with no lesson, assignment or exercise."""

import re
import tempfile
from importlib.metadata import distribution
from pathlib import Path

from wheel.wheelfile import WheelFile

from stepahead.files import digest, files_in
from stepahead.resources import DATA, PACKAGE

WHEEL = "Wheel-Version: 1.0\nGenerator: stepahead\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def student_wheel() -> tuple[str, bytes]:
    """The wheel's file name and content. Its name changes only when Step Ahead itself does."""
    paths = {
        name: path for name, path in files_in(PACKAGE).items() if not name.startswith("notebooks/")
    }
    paths |= {f"data/{name}": path for name, path in files_in(DATA).items()}
    files = {f"stepahead/{name}": path.read_bytes() for name, path in paths.items()}
    installed = distribution("stepahead")
    # A version of its own for each content, or pip would keep a student's older one.
    version = f"{installed.version}+c{digest(*(files[name] for name in sorted(files)))[:8]}"
    headers = (installed.read_text("METADATA") or "").partition("\n\n")[0]  # less the README
    info = f"stepahead-{version}.dist-info"
    files[f"{info}/METADATA"] = re.sub(
        r"(?m)^Version: .*", f"Version: {version}", f"{headers}\n"
    ).encode()
    files[f"{info}/entry_points.txt"] = (installed.read_text("entry_points.txt") or "").encode()
    files[f"{info}/WHEEL"] = WHEEL.encode()
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, f"stepahead-{version}-py3-none-any.whl")
        with WheelFile(str(path), "w") as wheel:
            for name, content in files.items():
                wheel.writestr(name, content)
        return path.name, path.read_bytes()
