"""Made-up classes to grade: every notebook different, half of them right."""

import json
import runpy
from pathlib import Path

from stepahead.files import write_atomically
from stepahead_grader.classroom.assignment import SOLUTION_MARKER, Assignment
from stepahead_grader.demo import solved, source_of
from stepahead_grader.resources import SOLUTIONS

SAMPLES = SOLUTIONS.parent / "tests" / "samples"
NAMES = sorted(path.name for path in SOLUTIONS.glob("[0-9]*"))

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


def _variants(assignment: Assignment) -> tuple[list[dict[str, str]], list[dict[str, str]]]:
    """Right and wrong sets of answers: the sample answers, where the assignment has some."""
    functions = list(dict.fromkeys(assignment.template.home_of.values()))
    for name in functions:
        if (path := SAMPLES / f"{name}.py").exists():
            text, found = path.read_text(), runpy.run_path(str(path))
            imports = text[text.index('"""\n', 3) + 4 : text.index("def ok_")]

            def answers(
                *kinds: str, name: str = name, imports: str = imports, found: dict = found
            ) -> list[dict[str, str]]:
                chosen = [f for label, f in found.items() if label.startswith(kinds)]
                return [{name: imports + source_of(function, name)} for function in chosen]

            return answers("ok_"), answers("leak_", "wrong_")
    drafts = {
        n: SOLUTION_MARKER.sub("", assignment.cells[n].source).replace(f"def {n}", "def draft")
        for n in functions
    }
    return [{}], [{name: SPOILT.format(draft=draft, name=name)} for name, draft in drafts.items()]


def write_class(folder: Path, assignment: Assignment, size: int, all_right: bool = False) -> Path:
    """Laid out as nbgrader's submitted/, which both graders take."""
    right, wrong = ([{}], [{}]) if all_right else _variants(assignment)
    for number in range(size):
        kind = wrong if number % 2 else right
        notebook = solved(assignment, kind[number // 2 % len(kind)])
        for cell in notebook["cells"]:
            if cell["metadata"]["nbgrader"]["solution"] and cell["cell_type"] == "code":
                cell["source"] += f"\n# student {number}"
        path = folder / f"s{number:04}" / assignment.name / f"{assignment.name}.ipynb"
        write_atomically(path, json.dumps(notebook))
    return folder
