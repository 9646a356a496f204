"""Ways to time a call or a command."""

import os
import resource
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import psutil

Row = list[str]


@dataclass
class Cost:
    clock: float
    cpu: float
    memory: float = 0  # bytes at the peak, over all its processes, with shared pages counted once

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.clock + other.clock, self.cpu + other.cpu, max(self.memory, other.memory))

    def continued_through(self, other: "Cost", steps: float) -> "Cost":
        """On the straight line from here, where `other` is one step away."""
        clock = self.clock + steps * (other.clock - self.clock)
        return Cost(clock, self.cpu + steps * (other.cpu - self.cpu))


def seconds(call: Callable[[], object], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return median(times)


def command(*args: object, cwd: Path | None = None, memory: bool = False, **env: object) -> Cost:
    """The cost of `python ARGS`, start-up included."""
    before, start, peak = _children_cpu(), time.perf_counter(), [0.0]
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(
            [sys.executable, *map(str, args)],
            cwd=cwd,
            env=os.environ | {name: str(value) for name, value in env.items()},
            stdout=output,
            stderr=output,
        )
        if memory:
            threading.Thread(target=_watch_memory, args=(process, peak), daemon=True).start()
        if process.wait():
            output.seek(0)
            raise RuntimeError(f"{args} failed:\n{output.read().decode()[-2000:]}")
    return Cost(time.perf_counter() - start, _children_cpu() - before, peak[0])


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _watch_memory(process: subprocess.Popen[bytes], peak: list[float]) -> None:
    while process.returncode is None:
        with suppress(psutil.Error):
            top = psutil.Process(process.pid)
            family = [top, *top.children(recursive=True)]
            peak[0] = max(peak[0], sum(member.memory_full_info().pss for member in family))
        time.sleep(1)


def shown(time: float) -> str:
    return f"{time * 1000:.2g} ms" if time < 0.095 else f"{time:.{2 if time < 10 else 0}f} s"
