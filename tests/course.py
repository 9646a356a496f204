"""The course's files, and ways to put an answer through the checks."""

import runpy
from functools import cache
from pathlib import Path

import nbformat

from stepahead.checking.check import examine_visibly
from stepahead.checking.exercise import exercise_files, find_exercise
from stepahead.checking.local import LocalAnswer
from stepahead.resources import NOTEBOOKS
from stepahead_grader.hidden import examine_secretly
from stepahead_grader.resources import SOLUTIONS

TESTS = Path(__file__).parent
ROOT = TESTS.parent
LESSONS = sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb"))
ASSIGNMENTS = sorted(path.name for path in SOLUTIONS.glob("[0-9]*"))


def lesson(name):
    return nbformat.read(NOTEBOOKS / f"{name}.ipynb", 4)


def master(name):
    return nbformat.read(SOLUTIONS / name / f"{name}.ipynb", 4)


def blank(name):
    return nbformat.read(NOTEBOOKS / "assignments" / name / f"{name}.ipynb", 4)


def topic_of(exercise):
    return exercise_files()[exercise].parent.name


@cache
def samples(exercise):
    """The right, leaking and wrong answers in tests/samples, by name."""
    found = runpy.run_path(str(TESTS / "samples" / f"{exercise}.py"))
    return {name: f for name, f in found.items() if name.startswith(("ok_", "leak_", "wrong_"))}


def verdict(exercise, function, seed=None, part=None):
    """The visible verdict, or with a seed the hidden one."""
    exercise, answer = find_exercise(exercise), LocalAnswer(function)
    if seed is None:
        return examine_visibly(exercise, answer).verdict(part)
    return examine_secretly(exercise, answer, seed).verdict(part)
