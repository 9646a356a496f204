"""The commands, as users type them."""

import subprocess
import sys

import psutil
import pytest
from typer.testing import CliRunner

from classes import (
    NAME,
    as_bytes,
    blank_notebook,
    notebook,
    run,
    sample,
    scores,
    table,
    with_cells,
    write_files,
)
from lab import OFFLINE, free_port, serving
from quiz import QUIZ, work
from stepahead import StepAheadError
from stepahead.cli import app


def test_check_passes_a_right_notebook_and_warns_of_damage(tmp_path):
    write_files(tmp_path, {"mine.ipynb": with_cells("1 / 0", "import os; os._exit(1)")})
    said = run("stepahead", "check", tmp_path / "mine.ipynb")
    assert said.count("passed") == 4
    for warning in ("is named mine.ipynb", "ZeroDivisionError", "crashed or exited"):
        assert warning in said


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (blank_notebook(), ["not attempted", "written answer is still empty"]),
        (notebook(walk_forward=sample("leak_append_before_forecast")), ["lookahead", "same day"]),
    ],
)
def test_check_exits_1_unless_all_pass(tmp_path, content, words):
    said = run(
        "stepahead", "check", write_files(tmp_path, {"n.ipynb": content}) / "n.ipynb", expect=1
    )
    assert all(word in said for word in words)


def test_demo_shows_a_full_score_a_lag_mistake_and_a_leak(tmp_path):
    said = run("stepahead", "demo", cwd=tmp_path)
    for words in ("20/20", "select_lag: wrong (unequal_samples)", "walk_forward: lookahead"):
        assert words in said
    rows = table(tmp_path / "stepahead-demo" / "results" / NAME / "grades.csv")
    assert [row["status"] for row in rows] == ["graded", *["needs_review"] * 3, "unreadable"]


@pytest.mark.long
def test_no_sandbox_works_without_fork(folder, tmp_path):
    inbox = write_files(tmp_path / "in", {"a.ipynb": with_cells("import os; os._exit(1)")})
    script = "import os; del os.fork; from stepahead.cli import main; main()"
    subprocess.run([sys.executable, "-c", script, "grade", NAME, inbox, "--no-sandbox"], check=True)
    assert scores(folder) == {"a": ("needs_review", "16")}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("grade 05_walk --no-sandbox", "Did you mean 05_walk_forward"),
        (f"grade {NAME} nowhere --no-sandbox", "no folder or zip"),
        (f"grade {NAME} nbgrader_config.py --no-sandbox", "not a zip"),
        (f"grade {NAME} exchange --no-sandbox", "holds no submissions"),
        ("release 99", "no assignment named"),
        (f"release {NAME} --due soon", "not a time"),
        (f"return {NAME}", "no feedback yet"),
        (f"extend {NAME} nobody 1", "no students yet"),
        ("export", "nothing to export"),
        ("init .", "already in use"),
        ("roster nowhere.csv", "no file"),
        ("check nowhere.ipynb", "no notebook"),
        ("check secret_seed.txt", "cannot be read"),
        ("start w --no-lab --exchange nowhere", "no exchange folder"),
        ("fetch ../x", "not a ticker"),
    ],
)
def test_bad_input_gets_one_clear_line(folder, command, cause):
    error = CliRunner().invoke(app, command.split()).exception
    assert isinstance(error, StepAheadError)
    assert cause in str(error)
    assert "\n" not in str(error)


def test_an_error_is_printed_without_a_traceback(tmp_path):
    assert run("stepahead", "export", cwd=tmp_path, expect=1).count("\n") == 1
    (tmp_path / "n.ipynb").write_bytes(as_bytes(notebook())[:99])
    assert (
        run("stepahead", "start", "n.ipynb/w", "--no-lab", cwd=tmp_path, expect=1).count("\n") == 1
    )


def test_a_command_with_nothing_to_grade_loads_no_heavy_library(klass):
    klass.grade({"ada.ipynb": work()})
    for command in (["export"], ["return", QUIZ], ["handed-in", QUIZ, "ada", "2030-01-01"]):
        said = run("stepahead", *command, cwd=klass.root, PYTHONPROFILEIMPORTTIME=1)
        loaded = {line.rpartition("|")[2].strip() for line in said.splitlines()}
        assert loaded & {"sqlalchemy", "numpy", "pandas", "nbconvert"} == {"sqlalchemy"}


@pytest.mark.long
def test_ending_start_ends_jupyterlab(tmp_path):
    options = ["--no-browser", "--allow-root", f"--port={(port := free_port())}", *OFFLINE]
    with serving([sys.executable, "-m", "stepahead", "start", tmp_path, "--", *options], port):
        (start,) = (p for p in psutil.Process().children() if str(tmp_path) in p.cmdline())
        (jupyterlab,) = start.children()
        start.terminate()
        jupyterlab.wait(30)
        assert not jupyterlab.is_running()
