"""A small assignment of plain `assert` tests, which grades in a moment, and a class to use it
in."""

import copy
import csv
import io
import json
import sqlite3
import zipfile
from contextlib import closing

from typer.testing import CliRunner

from classes import as_bytes, cell, table, write_files
from stepahead import StepAheadError
from stepahead.cli import app

QUIZ = "quiz"


def graded_cell(id, source, kind="code", points=None, solution=False):
    marks = {"grade_id": id, "grade": points is not None, "solution": solution, "task": False}
    marks |= {"locked": not solution, "schema_version": 3}
    marks |= {} if points is None else {"points": points}
    return cell(source, kind) | {"id": id, "metadata": {"nbgrader": marks}}


def answer(id, head, body):
    source = f"def {head}:\n    ### BEGIN SOLUTION\n    {body}\n    ### END SOLUTION"
    return graded_cell(id, source, solution=True)


def as_notebook(cells):
    kernel = {"name": "python3", "language": "python", "display_name": "Python 3"}
    return {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}


def master(double_points=2, written_points=4):
    return as_notebook(
        [
            graded_cell("setup", "import numpy as np\nimport pandas as pd"),
            answer("double", "double(x)", "return 2 * x"),
            graded_cell("double_test", "assert double(4) == 8", points=double_points),
            answer("triple", "triple(x)", "return 3 * x"),
            graded_cell("triple_test", "assert triple(4) == 12", points=3),
            graded_cell("question", "Why is it so?", "markdown"),
            graded_cell("written", "The model answer.", "markdown", written_points, solution=True),
        ]
    )


def filled_in(nb, **sources):
    nb = copy.deepcopy(nb)
    for each in nb["cells"]:
        each["source"] = sources.get(each["id"], each["source"])
    return nb


def work(score=5, written="YOUR ANSWER HERE"):
    """A hand-in that earns 0, 2, 3 or 5 automatic points."""
    return filled_in(
        master(),
        double=f"def double(x):\n    return {2 if score in (2, 5) else 0} * x",
        triple=f"def triple(x):\n    return {3 if score in (3, 5) else 0} * x",
        written=written,
    )


def cli(*args, fails=False):
    """A command, in this process. Returns what it printed, and its error."""
    done = CliRunner().invoke(app, list(map(str, args)))
    if done.exception and not isinstance(done.exception, StepAheadError):
        raise done.exception
    said = f"{done.output}{done.exception or ''}"
    assert fails is None or bool(done.exception) == fails, said
    return said


class Class:
    """A class folder that is the working directory, and a place beside it for downloads."""

    def __init__(self, root):
        self.root, self.count = root, 0
        self.set_master(master())

    def set_master(self, nb, name=QUIZ):
        write_files(self.root / "solutions" / name, {f"{name}.ipynb": nb})

    def set_penalty(self, percent):
        config = self.root / "nbgrader_config.py"
        config.write_text(config.read_text() + f"c.LatePenalty.percent_per_day = {percent}\n")

    def path(self, suffix=""):
        self.count += 1
        return self.root.parent / f"download{self.count}{suffix}"

    def zip(self, files, times=None):
        with zipfile.ZipFile(path := self.path(".zip"), "w") as archive:
            for (name, content), time in zip(files.items(), times or [None] * len(files)):
                member = zipfile.ZipInfo(name, time.timetuple()[:6]) if time else name
                archive.writestr(member, as_bytes(content))
        return path

    def sheet(self, *rows, encoding="utf-8"):
        csv.writer(text := io.StringIO()).writerows(rows)
        (path := self.path(".csv")).write_bytes(text.getvalue().encode(encoding))
        return path

    def roster(self, *rows):
        return cli("roster", self.sheet(*(row.split(",") for row in rows)))

    def grade(self, files, *options, name=QUIZ, **expected):
        path = write_files(self.path(), files) if isinstance(files, dict) else files
        return cli("grade", name, path, *options, **expected)

    def submit(self, student, files, time, name=QUIZ):
        """What `nbgrader submit` leaves in the exchange."""
        stamp = f"{time:%Y-%m-%d %H:%M:%S.%f} UTC"
        slips = {
            "timestamp.txt": stamp.encode(),
            "submission_secret.txt": (student + stamp).encode(),
        }
        write_files(
            self.root / f"exchange/stepahead/inbound/{student}+{name}+{stamp}+x", files | slips
        )

    def rows(self, name=QUIZ):
        return {row["student"]: row for row in table(self.root / "results" / name / "grades.csv")}

    def scores(self, name=QUIZ):
        """Each student's score, or their status if they have none."""
        return {
            s: float(r["score"]) if r["score"] else r["status"] for s, r in self.rows(name).items()
        }

    def filled(self, sheet, *options):
        said = cli("export", sheet, *options)
        with open(
            self.root / "results" / f"{sheet.stem}_filled.csv", newline="", encoding="utf-8-sig"
        ) as file:
            return list(csv.reader(file)), said

    def mark(self, student, score, cell="written"):
        """What typing a score into Formgrader does to the gradebook."""
        with closing(sqlite3.connect(self.root / "gradebook.db")) as database, database:
            changed = database.execute(
                """update grade set manual_score = ?, needs_manual_grade = 0
                where cell_id in (select id from base_cell where name = ?) and notebook_id in (
                    select n.id from submitted_notebook n, submitted_assignment a
                    where n.assignment_id = a.id and a.student_id = ?)""",
                (score, cell, student),
            )
            assert changed.rowcount == 1

    def shown_to_marker(self, student, name=QUIZ):
        graded = json.loads(
            (self.root / "autograded" / student / name / f"{name}.ipynb").read_text()
        )
        return next(
            c["source"]
            for c in graded["cells"]
            if c["metadata"].get("nbgrader", {}).get("grade_id") == "written"
        )


MOODLE_HEADER = ["Identifier", "Full name", "Email address", "Status", "Grade", "Maximum Grade"]
MOODLE_HEADER += ["Grade can be changed", "Last modified (submission)", "Last modified (grade)"]


def participant(number, name, email="", time="-", maximum="9.00"):
    return [f"Participant {number}", name, email, "Submitted", "", maximum, "Yes", time, "-"]


def moodle(name, number):
    return f"{name}_{number}_assignsubmission_file/{QUIZ}.ipynb"
