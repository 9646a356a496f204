"""The process that runs a student's code. It answers requests; verdicts are reached elsewhere."""

import ast
import base64
import builtins
import io
import json
import linecache
import logging
import os
import random
import sys
import threading
import time
import warnings
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import IO, Any

import numpy as np
import psutil

from stepahead.checking.answer import Reply
from stepahead.files import write_atomically
from stepahead.guard import answering
from stepahead.running.child import wire
from stepahead.running.child.aliases import reachable, sharing
from stepahead.running.child.calling import failure, invoke, line_reached, silence
from stepahead.running.child.exceptions import describe, rebuild
from stepahead.running.child.facts import facts_of
from stepahead.running.child.namespace import Namespace
from stepahead.running.child.operations import OPERATIONS
from stepahead.running.child.randomness import SharedRandomness
from stepahead.running.child.rehearsal import forbid_what_grading_does

MOST_TEXT = 5_000  # characters a cell
MOST_FIGURES = 10  # a notebook
PLACE, PLACE_SECONDS = ".line_reached", 0.5


class _Capped(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(MOST_TEXT - self.tell(), 0)])
        return len(text)

    def close(self) -> None:
        pass


class Child:
    """Each public method is a request that the session can make."""

    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self._requests, self._replies = requests, replies
        self._figures_left = MOST_FIGURES
        self._asked = False
        self._selected: tuple[str, int] | None = None
        self._objects: dict[str, Any] = {}  # what tests refer to and cannot be sent

    def _serve(self) -> Any:
        """Answer requests until a function that was called back has returned."""
        while True:
            request, arguments = wire.receive(self._requests)
            if request == "returned":
                return arguments
            try:
                wire.send(self._replies, ["reply", getattr(self, request)(**arguments)])
            except (wire.TooLarge, RecursionError) as error:
                reply = vars(Reply(error="ValueError", message=str(error)))
                wire.send(self._replies, ["reply", reply | {"raised": describe(error)}])

    def begin(self, exercises: list[str], missing: list[str] | None) -> None:
        self._namespace = Namespace(exercises)
        builtins.input = self._no_answer
        threading.Thread(
            target=self._keep_place,
            args=[threading.get_ident(), Path(PLACE).resolve()],
            daemon=True,
        ).start()
        if missing is not None:
            forbid_what_grading_does(missing)

    def _keep_place(self, thread: int, file: Path) -> None:
        """Leave the line reached where the other side can read it after a timeout."""
        while True:
            time.sleep(PLACE_SECONDS)
            if (place := line_reached(thread, self._namespace.variables)).line_number:
                with suppress(OSError):
                    noted = [place.line_number, place.function, place.line]
                    write_atomically(file, json.dumps(noted))

    def _no_answer(self, prompt: object = "") -> str:
        self._asked = True
        return ""

    def run(
        self, step: int, filename: str, source: str | None, index: int, last: bool
    ) -> dict[str, Any]:
        """One statement of a cell. Without `source`, it is the same cell as last time."""
        if source is not None:
            linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
            with warnings.catch_warnings(action="ignore"):
                self._statements = ast.parse(source).body
        text, raised, self._asked = _Capped(), Reply(), False
        with warnings.catch_warnings(action="ignore"), redirect_stdout(text), redirect_stderr(text):
            try:
                value = self._namespace.run(step, filename, self._statements[index])
                if last and value is not None:
                    print(repr(value))
            except BaseException as error:
                raised = failure(error, self._namespace.variables)
            figures = self._take_figures(keep=True) if last else []
        return {
            "text": text.getvalue(),
            "figures": figures,
            "error": raised.error,
            "message": raised.message,
            "asked": self._asked,
            "defined": [name for name, at in self._namespace.definitions if at == step],
        }

    def _take_figures(self, keep: bool) -> list[str]:
        if (pyplot := sys.modules.get("matplotlib.pyplot")) is None:
            return []
        figures = []
        for number in pyplot.get_fignums()[: self._figures_left if keep else 0]:
            self._figures_left -= 1
            try:
                pyplot.figure(number).savefig(picture := io.BytesIO(), format="png", dpi=90)
            except Exception:  # a figure that cannot be drawn is left out
                continue
            figures.append(base64.b64encode(picture.getvalue()).decode())
        pyplot.close("all")
        return figures

    def remember(self, test: str, names: list[str]) -> None:
        self._namespace.remember(test, names)

    def finish(self) -> list[str]:
        return self._namespace.finish()

    def _function(self, name: str, step: int) -> Callable[..., Any]:
        if self._selected != (name, step):
            self._selected, self._current = (name, step), self._namespace.select(name, step)
        return self._current

    def facts(self, name: str, step: int) -> dict[str, Any]:
        return vars(facts_of(self._function(name, step)))

    def call(self, name: str, step: int, args: Any) -> dict[str, Any]:
        reply = invoke(self._function(name, step), wire.decode(args, self._resolve))
        self._take_figures(keep=False)
        return vars(reply) | {"value": wire.encode(reply.value)}

    def variable(self, test: str, name: str) -> dict[str, Any]:
        return self._outcome(lambda: self._namespace.value_at(test, name))

    def operate(
        self, test: str, operation: str, given: Any, rebound: Any, deleted: list[str], drawn: Any
    ) -> Any:
        """One step of a plain test, with the notebook's names as that test has left them."""
        self._test, self._selected = test, None
        (randomness := SharedRandomness()).take(drawn)
        args, keywords = wire.decode(given, self._resolve)
        passed = [*args, *keywords.values()]
        before = [json.dumps(wire.encode(arg, self._refer)) for arg in passed]
        with self._namespace.altered(wire.decode(rebound, self._resolve), deleted):
            outcome = self._outcome(lambda: OPERATIONS[operation](*args, **keywords), passed)
        after = [wire.encode(arg, self._refer) for arg in passed]
        changed = [[n, now] for n, now in enumerate(after) if json.dumps(now) != before[n]]
        self._take_figures(keep=False)
        return outcome | {"changed": changed, "drawn": randomness.news()}

    def _outcome(self, step: Callable[[], Any], passed: Sequence[Any] = ()) -> dict[str, Any]:
        with silence(), answering(), redirect_stdout(text := _Capped()):
            try:
                value = step()
            except BaseException as error:
                return {"raised": describe(error), "printed": text.getvalue()}
        encoded, shared = wire.encode(value, self._refer), sharing(value, reachable(passed))
        return {"value": encoded, "shared": shared, "printed": text.getvalue()}

    def _refer(self, value: Any) -> list[Any]:
        if isinstance(value, type) and issubclass(value, Exception):
            return ["exception", describe(value)]
        self._objects[key := f"{os.getpid()}:{id(value)}"] = value
        return ["callable" if callable(value) else "object", key]

    def _resolve(self, reference: list[Any]) -> Any:
        match reference:
            case ["definition", name, step]:
                return self._namespace.for_test(self._test, name, step)
            case ["blank", _]:
                return object()
            case ["callback", number]:
                return self._callback(number)
        return self._objects.get(reference[1])

    def _callback(self, number: int) -> Callable[..., Any]:
        """A function that was passed as an argument. It runs on the other side."""

        def function(*args: Any, **keywords: Any) -> Any:
            wire.send(self._replies, ["callback", [number, wire.encode([list(args), keywords])]])
            value, raised = self._serve()
            if raised:
                raise rebuild(raised)
            return wire.decode(value)

        return function


def serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    """Answer requests until the other side hangs up, then end the process."""
    try:
        # A forked child starts with its parent's random state.
        random.seed()
        np.random.seed()
        logging.disable()
        sys.path.insert(0, os.getcwd())
        Child(requests, replies)._serve()
    finally:
        os._exit(0)


def main() -> None:
    """Serve on standard input and output, with no sandbox. Works without fork."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for descriptor in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    parent = psutil.Process(int(sys.argv[1]))

    def leave_with_parent() -> None:
        parent.wait()
        os._exit(0)

    threading.Thread(target=leave_with_parent, daemon=True).start()
    wire.send(replies, os.getpid())
    serve(requests, replies)


if __name__ == "__main__":
    main()
