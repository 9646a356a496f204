"""Hidden tests: an exercise's cases drawn from a secret seed, and some that students never see."""

import os
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from stepahead.checking.answer import Answer
from stepahead.checking.check import announce, exercise_for
from stepahead.checking.examine import Examination
from stepahead.checking.exercise import Cases, Exercise, exercise_files
from stepahead.checking.local import LocalAnswer
from stepahead.checking.trials import Trial, trials

DEFAULT_SEED = 1


def hidden_check(function: Callable[..., Any], part: str | None = None) -> None:
    """A master's hidden test, as plain nbgrader runs it. A class folder uses its own seed."""
    seed = int(os.environ.get("STEPAHEAD_SEED", DEFAULT_SEED))
    announce(examine_secretly(exercise_for(function), LocalAnswer(function), seed).verdict(part))


def examine_secretly(exercise: Exercise, answer: Answer, seed: int) -> Examination:
    return Examination(answer, hidden_trials(exercise, seed), secret=True)


def hidden_trials(exercise: Exercise, seed: int) -> list[Trial]:
    return trials(exercise, seed, _extra_cases(exercise))


def _extra_cases(exercise: Exercise) -> Cases | None:
    """The function of the exercise's name in hidden_cases/<assignment without its number>.py."""
    module = f"stepahead_grader.hidden_cases.{exercise_files()[exercise.name].parent.name}"
    return getattr(import_module(module), exercise.name, None) if find_spec(module) else None
