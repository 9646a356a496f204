"""Hidden tests: an exercise's cases drawn from a secret seed, and some that students never see."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from stepahead.checking.answer import Answer
from stepahead.checking.check import announce, names_of
from stepahead.checking.examine import Examination
from stepahead.checking.local import LocalAnswer
from stepahead_grader.exercises import Catalogue

DEFAULT_SEED = 1


def hidden_check(function: Callable[..., Any], part: str | None = None) -> None:
    """A master's hidden test, as plain nbgrader runs it. A class folder uses its own seed."""
    seed = int(os.environ.get("STEPAHEAD_SEED", DEFAULT_SEED))
    catalogue, names = Catalogue.near(Path.cwd()), names_of(function)
    name = next((name for name in names if name in catalogue.names), names[0])
    announce(examine_secretly(catalogue, name, LocalAnswer(function), seed).verdict(part))


def examine_secretly(catalogue: Catalogue, name: str, answer: Answer, seed: int) -> Examination:
    """Time that sufficed for the visible check must suffice here. So the cases like the visible
    ones get twice that time, and each further case gets all of it again."""
    trials = catalogue.hidden(name, seed)
    further = max(len(trials) - len(catalogue.visible(name)), 0)
    return Examination(answer, trials, secret=True, time_factor=2 + further)
