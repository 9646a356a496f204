"""The trusted side's handle on one child process: requests, and the limits it is held to."""

import json
import os
import signal
import sys
import tempfile
import threading
import time
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from shutil import copyfile
from typing import Any

import psutil

from stepahead.checking.answer import MESSAGE_LIMIT, OutOfTime, Reply, Stopped
from stepahead.running.child import wire
from stepahead.running.child.exceptions import describe
from stepahead.running.child.requests import PLACE
from stepahead.running.launcher import Launcher

MOST_MEMORY = 1_000_000_000  # bytes, on top of the libraries
MOST_THREADS = 64
MOST_DISK = 100_000_000
MOST_FILES = 1_000
TICK = 0.05
PATIENCE = 30  # the clock may run this many times a limit, where waiting cannot be told from load


Files = Mapping[str, Path]
"""The files that lie beside a notebook, by their names there."""


class Interrupted(BaseException):
    """The child was ended from outside, as by the system when memory is short.

    It says nothing about the answer. Not an Exception, so that no test takes it for a failure.
    """


def copy_files(files: Files, folder: Path) -> None:
    for name, source in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        copyfile(source, folder / name)


class Process:
    """Time is counted as CPU time plus time asleep, so that waiting for a busy core is free."""

    def __init__(self, launcher: Launcher, imports: Sequence[str], files: Files) -> None:
        self._scratch = tempfile.TemporaryDirectory(dir=launcher.folder, ignore_cleanup_errors=True)
        copy_files(files, Path(self._scratch.name))
        self._launcher, self._cpu = launcher, 0.0
        try:
            self._to_child, self._from_child = launcher.launch(Path(self._scratch.name), imports)
            self._child = psutil.Process(wire.receive(self._from_child))
            self._most_memory = self._child.memory_info().rss + MOST_MEMORY
        except (EOFError, OSError, psutil.Error):
            self._scratch.cleanup()
            raise Interrupted("no process could be started for the notebook") from None
        self._most_disk = MOST_DISK + sum(path.stat().st_size for path in files.values())
        self._ended: Stopped | None = None
        self._waiting = False
        self._other_seconds = self._ticks = 0.0
        self.allow(60)
        self._closed = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    @property
    def alive(self) -> bool:
        return self._ended is None

    def seconds_used(self) -> float:
        with suppress(psutil.Error):
            self._cpu = sum(self._child.cpu_times()[:2])
        return self._cpu + self._other_seconds

    def allow(self, seconds: float) -> None:
        """Set the time that the coming requests may use between them."""
        self._deadline = self.seconds_used() + seconds
        self._last_tick = self._ticks + PATIENCE * seconds / TICK

    def ask(
        self, request: str, functions: Sequence[Callable[..., Any]] = (), **arguments: Any
    ) -> Any:
        """Make a request, and serve the calls that the child makes to `functions` meanwhile."""
        message: Any = [request, arguments]
        try:
            while True:
                self._waiting = True
                wire.send(self._to_child, message)
                kind, content = wire.receive(self._from_child)
                self._waiting = False
                if kind == "reply":
                    return content
                message = ["returned", self._call_back(functions[content[0]], content[1])]
        except Exception as error:  # it died, or sent something that is not a reply
            from_outside = isinstance(error, EOFError | OSError) and self._was_killed()
            stop = self.stop("it crashed or exited")
            raise Interrupted("its process was killed") if from_outside else stop from None

    def _was_killed(self) -> bool:
        """In the sandbox, a child cannot send these signals, even to itself."""
        if self._ended or sys.platform == "win32":
            return False
        outside = (signal.SIGKILL, signal.SIGTERM, signal.SIGHUP)
        return self._launcher.fatal_signal(self._child.pid) in outside

    def _call_back(self, function: Callable[..., Any], given: Any) -> list[Any]:
        start = time.thread_time()
        try:
            args, keywords = wire.decode(given)
            with warnings.catch_warnings(action="ignore"):
                return [wire.encode(function(*args, **keywords)), None]
        except Exception as error:
            return [None, describe(error)]
        finally:
            self._other_seconds += time.thread_time() - start
            if self.seconds_used() > self._deadline:
                self._kill(self._out_of_time())

    def _watch(self) -> None:
        while not self._closed.wait(TICK):
            try:
                if breach := self._breach():
                    return self._kill(breach)
            except (psutil.Error, OSError):
                continue
        return None

    def _breach(self) -> Stopped | None:
        before = self._cpu
        used = self.seconds_used()
        if self._waiting:
            self._ticks += 1
            if self._cpu == before and self._child.status() == psutil.STATUS_SLEEPING:
                self._other_seconds += TICK
            if used > self._deadline or self._ticks > self._last_tick:
                return self._out_of_time()
        if self._child.memory_info().rss > self._most_memory:
            return Stopped(f"it used more than {MOST_MEMORY // 10**9} GB of memory")
        if self._child.num_threads() > MOST_THREADS:
            return Stopped(f"it started more than {MOST_THREADS} threads")
        files = list(os.scandir(self._scratch.name))
        if len(files) > MOST_FILES or sum(file.stat().st_size for file in files) > self._most_disk:
            return Stopped(f"it wrote more than {MOST_DISK // 10**6} MB or {MOST_FILES:,} files")
        return None

    def _out_of_time(self) -> OutOfTime:
        late = OutOfTime()
        with (
            suppress(OSError, ValueError, TypeError, OverflowError, RecursionError),
            Path(self._scratch.name, PLACE).open("rb") as file,
        ):
            number, function, line = json.loads(file.read(10_000))
            late.place = Reply(
                line_number=int(number), function=printable(function, 40), line=printable(line)
            )
        return late

    def _kill(self, reason: Stopped) -> None:
        self._ended = self._ended or reason
        with suppress(psutil.Error):
            self._child.kill()

    def stop(self, reason: str = "") -> Stopped:
        """End the child and clear up. Returns why it ended."""
        self._kill(Stopped(reason))
        self._closed.set()
        for stream in (self._to_child, self._from_child):
            with suppress(OSError):
                stream.close()
        self._scratch.cleanup()
        assert self._ended is not None
        return self._ended


def printable(value: object, most: int = MESSAGE_LIMIT) -> str:
    """Short, printable text: no escape code reaches a terminal."""
    return "".join(c if c.isprintable() or c in "\n\t" else " " for c in str(value)[:most])
