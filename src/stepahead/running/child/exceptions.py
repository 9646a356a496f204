"""An exception as plain data, so that `except ValueError` works in the other process too."""

import sys
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from stepahead.checking.answer import MESSAGE_LIMIT

Ancestry = tuple[tuple[str, str], ...]  # each class's module and name, the most specific first


def describe(error: BaseException | type) -> list[Any]:
    kind = error if isinstance(error, type) else type(error)
    ancestry = [[cls.__module__, cls.__name__] for cls in kind.__mro__]
    return [ancestry, str(error)[:MESSAGE_LIMIT]]


def rebuild_class(description: list[Any], notebook: Mapping[str, Any] | None = None) -> type:
    """The same class where this process has it, and otherwise one with the same ancestors."""
    ancestry = tuple((str(module), str(name)) for module, name in description[0][:20])
    module, name = ancestry[0]
    given = (notebook or {}).get(name) if module == "__main__" else None
    return given if _is_exception(given) else _class_of(ancestry)  # type: ignore[return-value]


def rebuild(description: list[Any], notebook: Mapping[str, Any] | None = None) -> Exception:
    cls: Any = rebuild_class(description, notebook)
    error = cls.__new__(cls)  # its own constructor may want other arguments
    error.args = (str(description[1]),)
    return error


def _is_exception(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, Exception)


@lru_cache(maxsize=256)
def _class_of(ancestry: Ancestry) -> type:
    if not ancestry:
        return Exception
    module, name = ancestry[0]
    # Never the grader's own classes, which would let an answer pose as a verdict or a fault.
    if module in sys.modules and not module.startswith(("stepahead", "__main__")):
        if _is_exception(found := vars(sys.modules[module]).get(name)):
            return found  # type: ignore[return-value]
    return type(name, (_class_of(ancestry[1:]),), {})
