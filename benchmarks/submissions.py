"""Made-up classes to grade: every notebook different."""

import json
import runpy
from collections.abc import Callable, Iterator
from itertools import chain, cycle, islice
from pathlib import Path

from stepahead.files import write_atomically
from stepahead_grader.classroom.assignment import SOLUTION_MARKER, Assignment
from stepahead_grader.demo import solved, source_of
from stepahead_grader.resources import SOLUTIONS

SAMPLES = SOLUTIONS.parent / "tests" / "samples"
NAMES = sorted(path.name for path in SOLUTIONS.glob("[0-9]*"))

Answers = Callable[[Assignment], list[dict[str, str]]]
"""What the students write, in turn: by function, the code in the place of the worked answer."""

# A wrong answer for any exercise: the right one, with its numbers a little off.
SPOILT = """{draft}

def spoil(value):
    if isinstance(value, dict):
        return {{key: spoil(item) for key, item in value.items()}}
    return [spoil(item) for item in value] if isinstance(value, (list, tuple)) else value * 1.7

def {name}(*args):
    return spoil(draft(*args))
"""


def load(name: str) -> Assignment:
    return Assignment.load(SOLUTIONS / name / f"{name}.ipynb")


def _samples(assignment: Assignment, *kinds: str) -> list[dict[str, str]]:
    """The sample answers whose names begin so, if one of its exercises has samples."""
    for name in assignment.exercises:
        if (path := SAMPLES / f"{name}.py").exists():
            text, found = path.read_text(), runpy.run_path(str(path))
            imports = text[text.index('"""\n', 3) + 4 : text.index("def ok_")]
            chosen = [function for label, function in found.items() if label.startswith(kinds)]
            return [{name: imports + source_of(function, name)} for function in chosen]
    return []


def _spoilt(assignment: Assignment) -> Iterator[dict[str, str]]:
    for name in assignment.exercises:
        worked = SOLUTION_MARKER.sub("", assignment.cells[name].source)
        yield {name: SPOILT.format(draft=worked.replace(f"def {name}", "def draft"), name=name)}


def every_sample(assignment: Assignment) -> list[dict[str, str]]:
    return _samples(assignment, "ok_", "leak_", "wrong_")


def half_right(assignment: Assignment) -> list[dict[str, str]]:
    right = _samples(assignment, "ok_") or [{}]
    wrong = _samples(assignment, "leak_", "wrong_") or list(_spoilt(assignment))
    pairs = islice(zip(cycle(right), cycle(wrong)), len(right) * len(wrong))
    return list(chain.from_iterable(pairs))


def write_class(
    folder: Path, assignment: Assignment, size: int, answers: Answers = half_right
) -> Path:
    """Laid out as nbgrader's submitted/, which both graders take."""
    for number, theirs in zip(range(size), cycle(answers(assignment))):
        notebook = solved(assignment, theirs)
        for cell in notebook["cells"]:
            if cell["metadata"]["nbgrader"]["solution"] and cell["cell_type"] == "code":
                cell["source"] += f"\n# student {number}"
        path = folder / f"s{number:04}" / assignment.name / f"{assignment.name}.ipynb"
        write_atomically(path, json.dumps(notebook))
    return folder
