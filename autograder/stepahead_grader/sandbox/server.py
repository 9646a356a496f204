"""The fork server. It is a fresh interpreter that never sees a seed, a master or a submission, so
none of those is in the memory that its children inherit."""

import gc
import io
import json
import os
import shutil
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
from pyseccomp import SyscallFilter

from stepahead.running.child import wire
from stepahead.running.child.calling import invoke, silence
from stepahead.running.child.requests import serve
from stepahead_grader.sandbox.client import has_landlock
from stepahead_grader.sandbox.file_rules import FileRules
from stepahead_grader.sandbox.other_user import OtherUser
from stepahead_grader.sandbox.shortcuts import make_constant_columns_directly
from stepahead_grader.sandbox.system_calls import set_limits, system_call_filter

AUTOREGRESSION = "statsmodels.tsa.ar_model"
WARM_UP = 20  # calls, after which Python has tuned its bytecode, and no child has to


def main() -> None:
    control, folder = socket.socket(fileno=int(sys.argv[1])), Path(sys.argv[2])
    user, private = int(sys.argv[3]), [Path(path) for path in sys.argv[4:]]
    guards: list[Callable[[Path], None]] = []
    if landlocked := not user or has_landlock():
        guards.append(FileRules(private, folder).apply)
    if user:  # last, since the file rules name folders that this user cannot reach
        guards.append(OtherUser(user, private, folder).apply)
    calls = system_call_filter(landlocked)
    del sys.argv[1:]
    make_constant_columns_directly()
    _preload(AUTOREGRESSION)
    children: dict[int, str] = {}
    while True:
        request, descriptors, *_ = socket.recv_fds(control, 2**16, 1)
        if not request:
            break
        scratch, modules = json.loads(request)
        for module in modules:
            _preload(module)
        gc.freeze()  # or each child's first collection would copy every page
        if (pid := os.fork()) == 0:
            control.close()
            _become_child(descriptors[0], Path(scratch), guards, calls)
        os.close(descriptors[0])
        children[pid] = scratch
        # Not before the grader has let go of it: it may want to know how the child ended.
        for done in [pid for pid, used in children.items() if not os.path.exists(used)]:
            if os.waitpid(done, os.WNOHANG)[0]:
                del children[done]
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)


@cache
def _preload(name: str) -> None:
    """Import a library and use it once, so that no child pays for what it loads on first use."""
    module, days = import_module(name), pd.bdate_range("2001-01-01", periods=100).delete(5)
    series = wire.decode(wire.encode(pd.Series(np.sin(np.arange(99.0) ** 2), days)))
    with silence():
        if name == AUTOREGRESSION:
            module.AutoReg(series, 2).fit().apply(pd.concat([series[:9], series[9:]]))
            for _ in range(WARM_UP):
                given = wire.decode(wire.encode([series]))
                invoke(lambda y: pd.Series(module.AutoReg(y.to_numpy(), 2).fit().forecast()), given)
        elif name == "arch":
            module.arch_model(series, dist="t").fit(disp="off").forecast()
        elif name == "sklearn.linear_model":
            module.Ridge().fit(series.to_frame("x"), series).score(series.to_frame("x"), series)
        elif name == "matplotlib.pyplot":
            module.plot(series)
            module.savefig(io.BytesIO())
            module.close("all")


def _become_child(
    descriptor: int, scratch: Path, guards: list[Callable[[Path], None]], calls: SyscallFilter
) -> None:
    try:
        os.chdir(scratch)
        for name in ("PYTHONPATH", "PYTHONUSERBASE", "LD_LIBRARY_PATH", "MPLCONFIGDIR"):
            os.environ.pop(name, None)
        os.environ.update(HOME=str(scratch), TMPDIR=str(scratch))
        if "tempfile" in sys.modules:
            vars(sys.modules["tempfile"])["tempdir"] = str(scratch)
        requests, replies = os.fdopen(descriptor, "rb"), os.fdopen(os.dup(descriptor), "wb")
        used = psutil.Process().memory_info().vms  # /proc is about to be out of reach
        for guard in guards:
            guard(scratch)
        set_limits(used)  # after a change of user, which would undo part of it
        calls.load()
        for library in (np, pd):  # some file systems deny what Landlock was told to allow
            Path(str(library.__file__)).open("rb").close()
        os.dup2(1, 2)  # the instructor's terminal is out of reach from here on
        wire.send(replies, os.getpid())  # sent only once every guard is in place
        serve(requests, replies)
    except Exception as error:
        print(f"The sandbox could not be set up: {error!r}", file=sys.stderr)
    finally:
        os._exit(1)


if __name__ == "__main__":
    main()
