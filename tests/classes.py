"""Made-up classes and submissions, and ways to read what the grader wrote."""

import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from functools import cache
from pathlib import Path

import nbformat

from course import TESTS, samples
from stepahead_grader.classroom.assignment import Assignment
from stepahead_grader.classroom.create import create
from stepahead_grader.classroom.folder import ClassFolder
from stepahead_grader.demo import solved, source_of
from stepahead_grader.resources import SOLUTIONS

NAME = "05_walk_forward"
AUTOMATIC, WALK_FORWARD, WRITTEN = 16, 5, 4  # points


@cache
def assignment(name=NAME):
    return Assignment.load(SOLUTIONS / name / f"{name}.ipynb")


@cache
def _first_class():
    scratch = tempfile.TemporaryDirectory()
    return scratch, create(Path(scratch.name, "class")).root


def new_class(parent, launcher=None):
    """A copy of one real class folder, which is quicker than making each."""
    return ClassFolder(shutil.copytree(_first_class()[1], parent / "class"), launcher)


def notebook(name=NAME, **answers):
    """The student copy with every answer right, but for the ones given."""
    return solved(assignment(name), answers)


def blank_notebook(name=NAME):
    return json.loads(assignment(name).blank_file)


def sample(label, exercise="walk_forward"):
    """One of tests/samples, as a cell's text."""
    text = (TESTS / "samples" / f"{exercise}.py").read_text()
    imports = text[text.index('"""\n', 3) + 4 : text.index("def ok_")]
    return imports + source_of(samples(exercise)[label], exercise)


def cell(source, kind="code"):
    outputs = {"outputs": [], "execution_count": None} if kind == "code" else {}
    return {"cell_type": kind, "metadata": {}, "source": source, **outputs}


def position(nb, id):
    return [c["metadata"].get("nbgrader", {}).get("grade_id") for c in nb["cells"]].index(id)


def with_cells(*sources, after="setup", nb=None):
    nb = nb or notebook()
    at = position(nb, after) + 1
    nb["cells"][at:at] = [cell(s) if isinstance(s, str) else s for s in sources]
    return nb


def as_bytes(content):
    return content if isinstance(content, bytes) else json.dumps(content).encode()


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def write_zip(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return path


def table(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grades(folder, name=NAME):
    return {row["student"]: row for row in table(folder.results(name) / "grades.csv")}


def scores(folder, name=NAME):
    return {student: (row["status"], row["score"]) for student, row in grades(folder, name).items()}


def outcomes(folder, student, name=NAME):
    rows = table(folder.results(name) / "exercises.csv")
    return {row["exercise"]: row["outcome"] for row in rows if row["student"] == student}


def feedback(folder, student, name=NAME):
    return (folder.folder("feedback", student, name) / f"{name}.html").read_text(encoding="utf-8")


def environment(**more):
    return os.environ | {"COLUMNS": "160"} | {k: str(v) for k, v in more.items()}


def run(program, *args, cwd=None, expect=0, **env):
    """A command, as a user types it. Returns what it printed."""
    command = [sys.executable, "-m", program, *map(str, args)]
    done = subprocess.run(command, cwd=cwd, env=environment(**env), capture_output=True, text=True)
    assert expect in (None, done.returncode), done.stdout + done.stderr
    return done.stdout + done.stderr


def edit_master(folder, change):
    master = nbformat.read(folder.master(NAME), 4)
    change(master.cells, {c.metadata.nbgrader.grade_id: c for c in master.cells})
    nbformat.write(master, folder.master(NAME))
