"""What the checks can ask of a student's function, wherever it runs."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any, Protocol

MESSAGE_LIMIT = 300


@dataclass
class Reply:
    """What came of one call: a value and the arguments that it changed, or an exception."""

    value: Any = None
    changed: list[int] = field(default_factory=list)
    error: str = ""
    message: str = ""
    line_number: int = 0
    line: str = ""
    function: str = ""  # that line's
    library: str = ""  # the package in which the exception began


@dataclass
class Facts:
    """What a function's code shows without being run."""

    empty: bool = False
    variables: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    remembers: bool = False


class Stopped(BaseException):
    """The answer's process died. Not an Exception, so that no answer catches it by accident."""


class OutOfTime(Stopped):
    """The answer used up its time."""

    place = Reply()  # the line that it had reached, where that is known


class Answer(Protocol):
    """A student's function, in this process or in another."""

    def call(self, args: Sequence[Any]) -> Reply: ...

    def facts(self) -> Facts: ...

    def limited(self, seconds: float) -> AbstractContextManager[None]:
        """Within this block, `call` raises OutOfTime once `seconds` are used."""
        ...
