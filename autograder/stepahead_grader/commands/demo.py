"""`stepahead demo`: grade a small made-up class that hands in files."""

import inspect
import json
import re
from collections.abc import Callable, Mapping
from itertools import count
from pathlib import Path
from typing import Any

from stepahead.files import write_atomically
from stepahead.running.launcher import Launcher
from stepahead.terminal import say
from stepahead_grader.classroom.assignment import Assignment
from stepahead_grader.classroom.folder import create
from stepahead_grader.commands import demo_answers
from stepahead_grader.commands.grade import grade, working_on

SOLUTION_MARKER = re.compile(r" *### (BEGIN|END) SOLUTION\n?")
WRITTEN = "A made-up written answer, for you to mark in Formgrader."


def source_of(function: Callable[..., Any], name: str) -> str:
    """A function's code, under an exercise's name."""
    return inspect.getsource(function).replace(function.__name__, name, 1)


def solved(assignment: Assignment, answers: Mapping[str, str] | None = None) -> dict[str, Any]:
    """The student copy with the worked answers filled in, except where `answers` has others."""
    notebook = json.loads(assignment.blank_file)
    for cell, (id, master) in zip(notebook["cells"], assignment.cells.items()):
        if master.nbgrader.get("solution"):
            worked = SOLUTION_MARKER.sub("", master.source) if master.kind == "code" else WRITTEN
            cell["source"] = (answers or {}).get(id, worked)
    return notebook


def free_folder(wanted: Path) -> Path:
    names = (wanted.with_name(f"{wanted.name}-{n}") if n > 1 else wanted for n in count(1))
    return next(path for path in names if not path.exists())


def run_demo(root: Path, launcher: Launcher) -> None:
    folder = create(root)
    for name, exercise, students in [
        ("02_lag_selection", "select_lag", demo_answers.SELECT_LAG),
        ("05_walk_forward", "walk_forward", demo_answers.WALK_FORWARD),
    ]:
        assignment, inbox = Assignment.load(folder.master(name)), folder.root / "handed_in" / name
        files = {
            "student_a.ipynb": solved(assignment),
            "student_d/my copy.ipynb": solved(assignment),
        }
        for student, function in students.items():
            answer = demo_answers.IMPORTS + source_of(function, exercise)
            files[f"{student}.ipynb"] = solved(assignment, {exercise: answer})
        for cell in files["student_d/my copy.ipynb"]["cells"]:  # as an online editor saves it
            cell["metadata"] = {}
        for file, notebook in files.items():
            write_atomically(inbox / file, json.dumps(notebook, indent=1))
        write_atomically(inbox / "student_e.ipynb", assignment.blank_file[:900])
        with working_on(folder, name) as (_, book):  # as if one written answer were marked
            book.mark_by_hand("student_a", "written", assignment.points["written"])
        grade(folder, name, inbox, launcher)
        say("")
