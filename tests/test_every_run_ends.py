"""Whatever an answer does, its check ends, and the notebook, Validate and grading agree."""

import _thread
import json
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import nbformat
import pytest

from classes import environment, write_files
from course import blank, exercise_named, lesson, master, verdict
from stepahead.running.child.requests import PLACE
from stepahead.running.launcher import PlainLauncher
from stepahead.running.process import Process
from stepahead.running.selfcheck import check_notebook
from stepahead.workspace.joining import VALIDATE_CONFIG

STUBBORN = """def naive_forecast(prices):
    while True:
        try:
            prices.iloc[10**6]
        except:
            pass
"""
ASLEEP = "def naive_forecast(prices):\n    __import__('time').sleep(3600)"


def defined(source):
    exec(source, variables := {})
    return variables["naive_forecast"]


@pytest.mark.parametrize("source", [STUBBORN, ASLEEP])
def test_a_timeout_comes_with_the_line_and_the_case(source, monkeypatch):
    monkeypatch.setitem(vars(exercise_named("naive_forecast")), "seconds", 0.3)
    found = verdict("naive_forecast", defined(source))
    assert found.outcome == "timeout"
    assert found.line.startswith("line ")
    assert "This was on" in found.evidence
    busy = time.process_time()
    time.sleep(0.3)
    assert time.process_time() - busy < 0.1  # and nothing spins on


def test_interrupt_frees_the_kernel():
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        verdict("naive_forecast", defined(STUBBORN))


@pytest.mark.parametrize("call", ["exit()", "quit()", "__import__('sys').exit(0)"])
def test_exit_ends_only_the_answer(call):
    source = f"def naive_forecast(prices):\n    {call}"
    assert verdict("naive_forecast", defined(source)).outcome == "error"


def with_answer(folder, source):
    """The first assignment, with this as its first answer."""
    notebook = blank("01_returns")
    next(c for c in notebook.cells if "def split_in_time" in c.source).source = source
    return (
        write_files(folder, {"01_returns.ipynb": json.loads(json.dumps(notebook))})
        / "01_returns.ipynb"
    )


def splitting(line):
    return (
        f"def split_in_time(series, cutoff):\n    {line}\n    return series[:cutoff], "
        "series[series.index > cutoff]"
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("import ruff", "the grader does not have ruff"),
        ("import multiprocessing; multiprocessing.Pool(1).close()", "start a process"),
        ("import os; os.makedirs('out', exist_ok=True)", "make a folder"),
        ("import math, sklearn.linear_model", "passed"),
    ],
)
def test_stepahead_check_fails_where_grading_would(tmp_path, line, words):
    first = check_notebook(with_answer(tmp_path, splitting(line))).verdicts[0]
    assert words in str(first)


def test_a_timeout_in_another_process_has_its_line(tmp_path, monkeypatch):
    monkeypatch.setitem(vars(exercise_named("split_in_time")), "seconds", 1.5)
    first = check_notebook(with_answer(tmp_path, splitting("while True: len(series)"))).verdicts[0]
    assert (first.outcome, first.line) == ("timeout", "line 2: while True: len(series)")


def validated(path):
    (path.parent / "nbgrader_config.py").write_text(VALIDATE_CONFIG)
    command = [sys.executable, "-m", "nbgrader", "validate", path.name]
    done = subprocess.run(
        command, cwd=path.parent, env=environment(), capture_output=True, text=True
    )
    return done.stdout + done.stderr


def test_validate_shows_the_verdict_in_lesson_0(tmp_path):
    notebook = lesson("00_start_here")
    for each in notebook.cells:
        each.source = each.source.replace("prices.shift(1)", "prices.shift(2)")
    nbformat.write(notebook, path := tmp_path / "00_start_here.ipynb")
    said = validated(path)
    assert "Success" not in said
    assert "naive_forecast: wrong" in said
    assert "failing_case" in said


@pytest.mark.long
def test_validate_allows_what_the_check_allows(tmp_path):
    notebook = master("11_capstone")
    answer = next(c for c in notebook.cells if "def my_forecaster" in c.source)
    slow = "import time\nquick, calls = my_forecaster, []\ndef my_forecaster(*args):\n"
    answer.source += (
        f"\n{slow}    time.sleep(0 if calls else 35)\n    calls.append(1)\n    return quick(*args)"
    )
    nbformat.write(notebook, path := tmp_path / "11_capstone.ipynb")
    assert "Success" in validated(path)


def test_the_line_reached_is_never_read_half_written():
    """A timeout may come at any moment, also while the child is noting a new line."""
    process = Process(PlainLauncher(), [], {})
    place, seen = Path(process._scratch.name, PLACE), set()

    def read_all_the_time():
        while process.alive:
            with suppress(FileNotFoundError):
                seen.add(place.read_text())

    reader = threading.Thread(target=read_all_the_time)
    reader.start()
    source = "for _ in [1]:\n    from time import monotonic as now\n    start = now()\n" + "".join(
        f"    while now() < start + {end}: pass\n" for end in (0.7, 1.4)
    )
    try:
        process.ask("begin", exercises=[], missing=None)
        process.ask("run", step=0, filename="<cell 0>", source=source, index=0, last=True)
    finally:
        process.stop()
        reader.join()
    assert seen and "" not in seen
