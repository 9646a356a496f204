"""An answer in this very process, as in a notebook.

It runs in a thread of its own, so that the check always ends, and Interrupt always works, whatever
the answer catches or waits for. Signals would not do: Windows has none.
"""

import contextvars
import ctypes
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager, nullcontext
from functools import lru_cache
from typing import Any

from threadpoolctl import ThreadpoolController

from stepahead.checking.answer import Facts, OutOfTime, Reply
from stepahead.running.child.calling import invoke, line_reached, variables_of
from stepahead.running.child.facts import facts_of

TICK = 0.05
PATIENCE = 4  # the clock may run this many times the limit: a busy machine is not a slow answer


class _Unwind(BaseException):
    """Raised in a thread to end it."""


class _Park(BaseException):
    """For a thread that catches everything. Making the exception is the last thing that it does."""

    def __init__(self) -> None:
        threading.Event().wait()


class LocalAnswer:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self._cpu_end = self._clock_end = float("inf")

    def call(self, args: Sequence[Any]) -> Reply:
        return invoke(self.function, args, self._run)

    def facts(self) -> Facts:
        return facts_of(self.function)

    @contextmanager
    def limited(self, seconds: float) -> Iterator[None]:
        self._cpu_end = time.process_time() + seconds
        self._clock_end = time.monotonic() + PATIENCE * seconds
        # Idle BLAS threads spin, which would count against the answer on a many-core machine.
        controller = _controller(len(sys.modules))
        with controller.limit(limits=1) if controller else nullcontext():
            yield

    def _run(self, call: Callable[[], Any]) -> Any:
        result: Future[Any] = Future()

        def work() -> None:
            try:
                result.set_result(call())
            except BaseException as error:
                result.set_exception(error)

        thread = threading.Thread(target=contextvars.copy_context().run, args=[work], daemon=True)
        thread.start()
        try:
            self._wait(thread, result)
        except (OutOfTime, KeyboardInterrupt):
            for ending in (_Unwind, _Park):
                if thread.is_alive():
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(
                        ctypes.c_ulong(thread.ident or 0), ctypes.py_object(ending)
                    )
                    thread.join(4 * TICK)
            raise
        return result.result()

    def _wait(self, thread: threading.Thread, result: Future[Any]) -> None:
        while True:
            before = time.process_time()
            if time.process_time() > self._cpu_end or time.monotonic() > self._clock_end:
                late = OutOfTime()
                late.place = line_reached(thread.ident or 0, variables_of(self.function))
                raise late
            if wait([result], TICK).done:
                return
            if time.process_time() - before < TICK / 50:  # asleep, which counts, as in grading
                self._cpu_end -= TICK


@lru_cache(maxsize=1)
def _controller(modules_loaded: int) -> ThreadpoolController | None:
    """Finding the libraries is slow, and only an import can add one."""
    try:
        return ThreadpoolController()
    except PermissionError:  # in the sandbox, which has one thread already
        return None
