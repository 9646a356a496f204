"""Stand-ins for what stays in the student's process, so that plain `assert` tests can use it."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from stepahead.running.child import wire
from stepahead.running.child.aliases import reachable, rejoined
from stepahead.running.child.exceptions import rebuild, rebuild_class
from stepahead.running.child.operations import COMPARISONS, OPERATIONS
from stepahead.running.child.randomness import SharedRandomness
from stepahead.running.session import Session, as_callback

TEST_SECONDS = 60  # for all the calls of one test cell

# No other name with an underscore: NumPy would follow an address in `__array_interface__`.
SPECIAL_ATTRIBUTES = ("__name__", "__qualname__", "__dict__")


class Link:
    """The way from a notebook's test cells, whose names are in `variables`, to its child."""

    def __init__(self, session: Session, variables: dict[str, Any]) -> None:
        self.session, self.variables = session, variables
        self.lent: dict[str, Any] = {}  # the student's names, as the tests were given them
        self.last_raised: Exception | None = None
        self._objects: dict[str, Remote] = {}
        self._randomness = SharedRandomness()
        self.start_cell("")

    def start_cell(self, id: str) -> None:
        self._cell = id
        self._process: Any = None
        self.refusal: TypeError | None = None  # kept, since the test may catch it as the answer's

    def lend(self, name: str, value: Any) -> None:
        self.variables[name] = self.lent[name] = value

    def variable(self, test: str, name: str) -> Any:
        return self._ask("variable", [], [], test=test, name=name)

    def operate(self, operation: str, /, *args: Any, **keywords: Any) -> Any:
        functions: list[Callable[..., Any]] = []

        def refer(value: Any) -> list[Any]:
            if isinstance(value, Remote):
                return value._reference
            try:
                return ["blank", ""] if type(value) is object else as_callback(value, functions)
            except TypeError as error:
                self.refusal = error
                raise

        now = self.variables
        rebound = {n: now[n] for n, lent in self.lent.items() if now.get(n, lent) is not lent}
        return self._ask(
            "operate",
            functions,
            [*args, *keywords.values()],
            test=self._cell,
            operation=operation,
            drawn=self._randomness.news(),
            given=wire.encode([list(args), keywords], refer),
            # A test that only reuses a name for an object of its own has changed nothing.
            rebound=wire.encode(rebound, lambda v: refer(v) if callable(v) else ["object", ""]),
            deleted=[name for name in self.lent if name not in now],
        )

    def _ask(self, request: str, functions: list[Any], passed: list[Any], **arguments: Any) -> Any:
        if self._process is None:
            self._process = self.session.process
            self._process.allow(TEST_SECONDS)
        reply = self._process.ask(request, functions, **arguments)
        try:
            print(str(reply.get("printed", "")), end="")
            self._randomness.take(reply.get("drawn", [None, None]))
            for position, after in reply.get("changed", []):
                _overwrite(passed[position], wire.decode(after, self._resolve))
            if "raised" not in reply:
                value = wire.decode(reply["value"], self._resolve)
                return rejoined(value, reply["shared"], reachable(passed))
            self.last_raised = rebuild(reply["raised"], self.variables)
        except Exception:
            raise self._process.stop("it sent back something that is not plain data") from None
        raise self.last_raised

    def _resolve(self, reference: list[Any]) -> Any:
        kind, key = reference
        if kind == "exception":
            return rebuild_class(key, self.variables)
        stand_in = RemoteCallable if kind == "callable" else Remote
        return self._objects.setdefault(key, stand_in(self, reference))


def _overwrite(original: Any, changed: Any) -> Any:
    """Do to the test's own object what the answer did to its copy. Returns what takes its place."""
    if not isinstance(original, type(changed)):
        return changed
    if isinstance(original, list | tuple):
        items = [*map(_overwrite, original, changed), *changed[len(original) :]]
        if isinstance(original, list):
            original[:] = items
    elif isinstance(original, dict):
        entries = {key: _overwrite(original.get(key), value) for key, value in changed.items()}
        original.clear()
        original.update(entries)
    elif isinstance(original, set | pd.Series | pd.DataFrame):
        type(original).__init__(original, changed)
    elif isinstance(original, np.ndarray) and original.shape == changed.shape:
        original[...] = changed
    else:
        return changed
    return original


class Remote:
    """An object in the child. What a test does with it is done there."""

    _link: Link
    _reference: list[Any]

    def __init__(self, link: Link, reference: list[Any]) -> None:
        vars(self).update(_link=link, _reference=reference)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") and name not in SPECIAL_ATTRIBUTES:
            raise AttributeError(name)
        return self._link.operate("getattr", self, name)

    def __hash__(self) -> int:
        return id(self)


class RemoteCallable(Remote):
    __doc__ = property(lambda self: self._link.operate("getattr", self, "__doc__"))

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        return self._link.operate("call", self, *args, **keywords)


def _forwarded(operation: str) -> Callable[..., Any]:
    def method(self: Remote, *args: Any) -> Any:
        # An object that claims to equal anything must not decide a comparison with a test's value.
        if operation in COMPARISONS and not isinstance(args[0], Remote):
            return NotImplemented
        return self._link.operate(operation, self, *args)

    return method


for _operation in OPERATIONS.keys() - {"call", "getattr"}:
    setattr(Remote, f"__{_operation}__", _forwarded(_operation))
