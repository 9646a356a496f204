"""For `stepahead check`: fail where the sandbox would, and say why. This protects nothing."""

import multiprocessing.process
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from stepahead.resources import DATA, PACKAGE

PROCESSES = [
    "os.fork",
    "os.forkpty",
    "os.exec",
    "os.system",
    "os.posix_spawn",
    "os.spawn",
    "subprocess.Popen",
    "_winapi.CreateProcess",
]
FORBIDDEN = {
    **dict.fromkeys(PROCESSES, "start a process"),
    **dict.fromkeys(["socket.connect", "socket.bind", "socket.getaddrinfo"], "use the network"),
    "os.mkdir": "make a folder",
    "open": "use a file outside its own folder",
}


class _Missing:
    def __init__(self, names: list[str]) -> None:
        self.names = names

    def find_spec(self, name: str, *rest: Any) -> None:
        if name in self.names and _asked_by_notebook():
            raise ModuleNotFoundError(f"the grader does not have {name}", name=name)


def _asked_by_notebook() -> bool:
    """Not by a library that is being imported, which may do what it needs to set itself up."""
    frame = sys._getframe()
    while (
        frame.f_back
        and frame.f_code.co_name != "<module>"
        and not frame.f_code.co_filename.startswith("<cell")
    ):
        frame = frame.f_back
    return frame.f_code.co_filename.startswith("<cell")


def forbid_what_grading_does(missing: list[str]) -> None:
    scratch, home = Path.cwd(), Path.home()
    allowed = [
        scratch,
        PACKAGE,
        DATA,
        *(Path(p).resolve() for p in (*sys.path, sys.prefix, sys.base_prefix) if p),
    ]
    tempfile.tempdir = str(scratch)  # as in the sandbox

    def is_theirs(file: Any) -> bool:
        if isinstance(file, int):
            return False
        path = Path(os.fsdecode(file)).resolve()
        is_cache = any(
            part.startswith(".") or part in ("AppData", "Library") for part in path.parts
        )
        is_system = not path.is_relative_to(home) and path.suffix not in (".csv", ".xlsx", ".ipynb")
        return not (any(map(path.is_relative_to, allowed)) or is_cache or is_system)

    def hook(event: str, args: tuple[Any, ...]) -> None:
        if event not in FORBIDDEN or (event == "open" and not is_theirs(args[0])):
            return
        if event == "os.mkdir" and (os.path.isdir(args[0]) or "__pycache__" in str(args[0])):
            return
        if _asked_by_notebook():
            raise PermissionError(f"in grading, a notebook cannot {FORBIDDEN[event]}")

    sys.addaudithook(hook)
    sys.meta_path.insert(0, _Missing(missing))
    for name in missing:  # a library may have loaded it already
        sys.modules.pop(name, None)
    # On macOS, a new process is started in a way that has no event.
    multiprocessing.process.BaseProcess.start = lambda self: hook("os.fork", ())  # type: ignore[method-assign]
