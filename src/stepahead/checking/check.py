"""`check` and `hint`, as a notebook calls them."""

import inspect
from collections import Counter
from collections.abc import Callable
from typing import Any

from IPython.display import display

from stepahead.checking.answer import Answer
from stepahead.checking.examine import Examination
from stepahead.checking.exercise import Exercise, exercise_files, find_exercise
from stepahead.checking.local import LocalAnswer
from stepahead.checking.trials import VISIBLE_SEED, trials
from stepahead.checking.verdict import CheckFailed, Verdict
from stepahead.errors import StepAheadError

_hints_given: Counter[str] = Counter()


def check(function: Callable[..., Any], part: str | None = None) -> None:
    """Show the verdict on an answer, or on one `part` of it. Raises unless it passes."""
    announce(examine_visibly(exercise_for(function), LocalAnswer(function)).verdict(part))


def hint(function: Callable[..., Any] | str) -> None:
    """Print the next hint for an exercise."""
    exercise = find_exercise(function) if isinstance(function, str) else exercise_for(function)
    number = _hints_given[exercise.name] % len(exercise.hints)
    _hints_given[exercise.name] += 1
    print(f"Hint {number + 1} of {len(exercise.hints)}: {exercise.hints[number]}")


def examine_visibly(exercise: Exercise, answer: Answer) -> Examination:
    """The examination that a student can run too."""
    return Examination(answer, trials(exercise, VISIBLE_SEED))


def announce(verdict: Verdict) -> None:
    """Returns None, or raises: nbgrader would read any other value of a cell as a score."""
    display(verdict)
    if verdict.outcome != "passed":
        raise CheckFailed(verdict)


def exercise_for(function: Callable[..., Any]) -> Exercise:
    """The exercise of the function's name, or of the notebook variable that holds it."""
    if not callable(function):
        raise StepAheadError(
            f"This needs your function itself, but got a {type(function).__name__}. Leave off "
            "the brackets after its name. If the name now holds data, run your answer's cell again."
        )
    name, frame = getattr(function, "__name__", "this function"), inspect.currentframe()
    while name not in exercise_files() and frame is not None:  # a lambda, a partial or an alias
        name = next((n for n in exercise_files() if frame.f_globals.get(n) is function), name)
        frame = frame.f_back
    return find_exercise(name)
