"""Starting the fork server, and asking it for children. Imports nothing heavy, so that the server
can load its libraries while the grader loads its own."""

import atexit
import json
import os
import shutil
import signal
import site
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from platformdirs import user_cache_path

from stepahead.errors import StepAheadError
from stepahead.running.launcher import CHILD_ENVIRONMENT, Streams

PASSED_ON = ["PYTHONPATH", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"]

NOBODY = 65534
EXIT_STATUS = 49  # its place in /proc/PID/stat, after the name

# Slow imports that the server does once, when a notebook first asks. The list is fixed, because
# the server is not sandboxed and a submission must not choose what it runs.
PRELOADED = {
    "arch": "arch",
    "exchange_calendars": "exchange_calendars",
    "matplotlib.pyplot": "matplotlib.pyplot",
    "scipy.signal": "scipy.signal",
    "sklearn": "sklearn.linear_model",
    "sklearn.model_selection": "sklearn.model_selection",
    "statsmodels.api": "statsmodels.api",
    "statsmodels.tsa.arima": "statsmodels.tsa.arima.model",
    "statsmodels.tsa.stattools": "statsmodels.tsa.stattools",
    "stepahead.load_prices": "stepahead.prices",
    "stepahead.plots": "matplotlib.pyplot",
    "stepahead.plots.capstone": "stepahead.band_scores",
}


def has_landlock() -> bool:
    try:
        import landlock

        landlock.landlock_abi_version()
    except Exception:
        return False
    return True


def why_no_sandbox(other_user: bool = False) -> str:
    """What this system lacks, or "" if it can run the sandbox."""
    if sys.platform != "linux":
        return "the sandbox needs Linux"
    if not other_user and not has_landlock():
        return "the kernel has no Landlock (Linux 5.13 or later, with it switched on)"
    try:
        import pyseccomp  # noqa: F401
    except Exception:
        return "the libseccomp library is not installed"
    return ""


class Sandbox:
    """A Launcher whose children are confined. `private` folders stay unreadable anywhere.

    With `other_user`, which needs root, children run as nobody. Closed file modes then keep them
    out of those folders, and Landlock is used as well only if the kernel has it.
    """

    def __init__(self, private: Iterable[Path], other_user: bool = False) -> None:
        if reason := why_no_sandbox(other_user):
            raise StepAheadError(
                f"Nothing was graded, because {reason}. Grade on Linux (WSL 2 or a virtual machine "
                "will do), or run `stepahead grade` with --no-sandbox, which runs students' code "
                "with your own rights."
            )
        self.folder: str | None = tempfile.mkdtemp(prefix="stepahead-")
        secrets = [*private, Path.home()]
        environment = {name: os.environ[name] for name in PASSED_ON if name in os.environ}
        self._control, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        with theirs:
            self._server = subprocess.Popen(
                [sys.executable, "-P", "-m", "stepahead_grader.sandbox.server"]
                + [str(theirs.fileno()), self.folder, str(NOBODY * other_user)]
                + [str(path.resolve()) for path in secrets],
                cwd=self.folder,
                env={
                    **environment,
                    **CHILD_ENVIRONMENT,
                    "LANG": "C.UTF-8",
                    "MALLOC_ARENA_MAX": "2",
                    "MPLCONFIGDIR": str(user_cache_path("stepahead") / "matplotlib"),
                    "PATH": os.defpath,
                    "PYTHONUSERBASE": site.getuserbase(),
                },
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                start_new_session=True,
            )
        atexit.register(self.close)

    def launch(self, scratch: Path, imports: Sequence[str]) -> Streams:
        modules = {
            module
            for asked, module in PRELOADED.items()
            if any(f"{name}.".startswith(f"{asked}.") for name in imports)
        }
        ours, theirs = socket.socketpair()
        with ours, theirs:
            request = json.dumps([str(scratch), sorted(modules)]).encode()
            socket.send_fds(self._control, [request], [theirs.fileno()])
            return ours.makefile("wb"), ours.makefile("rb")

    def fatal_signal(self, pid: int) -> int:
        """The server leaves a dead child in the process table until its scratch folder is gone."""
        for _ in range(100):
            try:
                fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
            except OSError:  # the server has died, and has taken its children with it
                return signal.SIGKILL
            if fields[0] == "Z":
                return int(fields[EXIT_STATUS]) & 0x7F
            time.sleep(0.01)
        return 0

    def close(self) -> None:
        """The server ends when its socket closes, and takes its children with it."""
        self._control.close()
        try:
            self._server.wait(timeout=0.05)
        except subprocess.TimeoutExpired:  # still importing: there was nothing to grade
            self._server.kill()
            self._server.wait()
        shutil.rmtree(str(self.folder), ignore_errors=True)
