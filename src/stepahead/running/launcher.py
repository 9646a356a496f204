"""Starting the child process that runs a notebook."""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Protocol

ONE_THREAD = dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1")
CHILD_ENVIRONMENT = {"MPLBACKEND": "agg", "JOBLIB_MULTIPROCESSING": "0", **ONE_THREAD}

Streams = tuple[IO[bytes], IO[bytes]]


class Launcher(Protocol):
    folder: str | None
    """Where scratch folders go; None for the system's temporary folder."""

    def launch(self, scratch: Path, imports: Sequence[str]) -> Streams:
        """Start a child in `scratch` that will import these modules.

        Returns the streams to write to and read from. The child first sends its process id.
        """
        ...

    def fatal_signal(self, pid: int) -> int:
        """The signal that ended a child that has stopped answering, or 0."""
        ...


class PlainLauncher:
    """Children with the user's own rights. Works on any system."""

    def __init__(self) -> None:
        self.folder: str | None = None
        self._running: list[subprocess.Popen[bytes]] = []

    def __getstate__(self) -> dict[str, object]:  # a worker gets a launcher with no children
        return vars(PlainLauncher())

    def launch(self, scratch: Path, imports: Sequence[str]) -> Streams:
        child = subprocess.Popen(
            [sys.executable, "-m", "stepahead.running.child.requests", str(os.getpid())],
            cwd=scratch,
            env=os.environ | CHILD_ENVIRONMENT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._running = [child, *(other for other in self._running if other.poll() is None)]
        assert child.stdin and child.stdout
        return child.stdin, child.stdout

    def fatal_signal(self, pid: int) -> int:
        for child in self._running:
            if child.pid == pid:
                with suppress(subprocess.TimeoutExpired):
                    return max(-child.wait(timeout=1), 0)
        return 0
