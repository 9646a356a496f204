"""An answer in this very process, as in a notebook."""

import ctypes
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from threadpoolctl import ThreadpoolController

from stepahead.checking.answer import Facts, OutOfTime, Reply
from stepahead.running.child.calling import invoke
from stepahead.running.child.facts import facts_of

PATIENCE = 12  # the clock may run this many times the limit: a busy machine is not a slow answer


class LocalAnswer:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self._calling = False

    def call(self, args: Sequence[Any]) -> Reply:
        self._calling = True
        try:
            return invoke(self.function, args)
        finally:
            self._calling = False

    def facts(self) -> Facts:
        return facts_of(self.function)

    @contextmanager
    def limited(self, seconds: float) -> Iterator[None]:
        done, caller = threading.Event(), ctypes.c_ulong(threading.get_ident())
        cpu_end, clock_end = time.process_time() + seconds, time.monotonic() + PATIENCE * seconds

        def watch() -> None:
            # No signals: they do not exist on Windows. Keeps trying, in case of a bare `except`.
            while not done.wait(0.05):
                late = time.process_time() > cpu_end or time.monotonic() > clock_end
                if late and self._calling:
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(caller, ctypes.py_object(OutOfTime))

        threading.Thread(target=watch, daemon=True).start()
        try:
            # Idle BLAS threads spin, which would count against the answer on a many-core machine.
            with ThreadpoolController().limit(limits=1):
                yield
        finally:
            done.set()
