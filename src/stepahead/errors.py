"""The one error that users are meant to see."""

from collections.abc import Iterable
from difflib import get_close_matches


class StepAheadError(ValueError):
    """Bad input, with a message that names the cause. Shown as one line, without a traceback."""

    def _render_traceback_(self) -> list[str]:  # IPython's hook
        return [str(self)]


def unknown_name(kind: str, name: str, known: Iterable[str]) -> StepAheadError:
    """An error for a mistyped name, which offers the nearest real one."""
    names = sorted(known)
    near = [other for other in names if name and name in other] or get_close_matches(name, names)
    advice = f"Did you mean {near[0]}?" if near else f"Choose from: {', '.join(names)}."
    return StepAheadError(f"There is no {kind} named {name!r}. {advice}")
