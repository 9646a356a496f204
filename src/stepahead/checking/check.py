"""`check` and `hint`, as a notebook calls them."""

import inspect
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from stepahead.activities.practice import Practices
from stepahead.checking.examine import Examination
from stepahead.checking.failing import FailingCase
from stepahead.checking.local import LocalAnswer
from stepahead.checking.sources import checks_near
from stepahead.checking.trials import Trial
from stepahead.checking.verdict import CheckFailed, Verdict
from stepahead.errors import StepAheadError, unknown_name
from stepahead.resources import CHECKS_SUFFIX

_hints_given: Counter[str] = Counter()
_outcomes: dict[tuple[str, str], str] = {}  # the latest, by exercise and part


def check(function: Callable[..., Any], part: str | None = None) -> None:
    """Show the verdict on an answer, or on one `part` of it. Raises unless it passes."""
    announce(examine(function).verdict(part))


def failing_case(function: Callable[..., Any], part: str | None = None) -> FailingCase:
    """The arguments of the smallest visible case that an answer fails, and the result expected."""
    examination = examine(function)
    found, name = examination.finding(part), examination.exercise.name
    if found.trial is None:
        raise StepAheadError(
            f"There is no failing case to show. {found.verdict}".replace("\n", ". ", 1)
        )
    return FailingCase.of(name, found.trial, examination.convention)


def hint(function: Callable[..., Any] | str) -> None:
    """Print the next hint for an exercise."""
    exercise = _trials_of(function, by_name=True)[0].exercise
    number = _hints_given[exercise.name] % len(exercise.hints)
    _hints_given[exercise.name] += 1
    print(f"Hint {number + 1} of {len(exercise.hints)}: {exercise.hints[number]}")


def examine(function: Callable[..., Any]) -> Examination:
    return Examination(LocalAnswer(function), _trials_of(function))


def announce(verdict: Verdict) -> None:
    """Returns None, or raises: nbgrader would read any other value of a cell as a score."""
    from IPython.display import display  # the grader, which shows nothing, does without it

    if not verdict.part:  # it speaks for every part
        for key in [key for key in _outcomes if key[0] == verdict.exercise]:
            del _outcomes[key]
    _outcomes[verdict.exercise, verdict.part] = verdict.outcome
    display(verdict)
    if verdict.outcome != "passed":
        raise CheckFailed(verdict)


def latest_outcomes() -> dict[str, str]:
    """By exercise, what this notebook's checks last found. To pass, all its parts must have."""
    found = {}
    for name in {name for name, _ in _outcomes}:
        latest = {part: outcome for (of, part), outcome in _outcomes.items() if of == name}
        # A check of the whole is out of date once a part has been checked after it.
        current = [outcome for part, outcome in latest.items() if part or len(latest) == 1]
        if failed := [outcome for outcome in current if outcome != "passed"]:
            found[name] = failed[0]
        elif latest.get("") == "passed" or _parts_of(name) <= latest.keys():
            found[name] = "passed"
    return found


def _parts_of(name: str) -> set[str]:
    return set(_trials_of(name, by_name=True)[0].exercise.parts)


def _trials_of(function: Any, by_name: bool = False) -> list[Trial]:
    names = [function] if by_name and isinstance(function, str) else names_of(function)
    known, has_exercises = list[str](), False
    for checks in checks_near(Path.cwd()):
        if name := next((name for name in names if name in checks.names), None):
            return checks.visible(name)
        known += checks.names
        has_exercises |= not isinstance(checks, Practices)
    if has_exercises:
        raise unknown_name("exercise", names[0], known)
    raise StepAheadError(
        f"The checks are missing. They are in a file that ends in {CHECKS_SUFFIX}, which came with "
        f"this notebook and must be in its folder, {Path.cwd()}."
    )


def names_of(function: Callable[..., Any]) -> list[str]:
    """A function's own name, then those of the notebook's variables that hold it."""
    if not callable(function):
        raise StepAheadError(
            f"This needs your function itself, but got a value of the type "
            f"{type(function).__name__}. Leave off the brackets after its name. If the name now "
            "holds data, run your answer's cell again."
        )
    names, frame = [getattr(function, "__name__", "this function")], inspect.currentframe()
    while frame is not None:  # a lambda, a partial or an alias
        names += [name for name, value in frame.f_globals.items() if value is function]
        frame = frame.f_back
    return names
