"""Very large inputs, and a tenth of each. Time should grow no faster than size."""

import json
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks.library import random_prices
from benchmarks.submissions import load, write_class
from benchmarks.timing import Row, command, seconds, shown
from stepahead import load_prices
from stepahead_grader.classroom.create import create
from stepahead_grader.demo import solved
from stepahead_grader.exercises import BUILT_IN

NAME = "05_walk_forward"


def _grade(folder: Path, inbox: Path) -> float:
    return command("-m", "stepahead", "grade", NAME, inbox, cwd=folder).clock


def _archive(root: Path, files: int) -> float:
    with zipfile.ZipFile(inbox := root / "in.zip", "w") as archive:
        archive.writestr(f"student/{NAME}.ipynb", json.dumps(solved(load(NAME), {})))
        for number in range(files - 1):
            archive.writestr(f"student/data/{number}.txt", "")
    return _grade(create(root / "class").root, inbox)


def _long_cell(root: Path, statements: int) -> float:
    cell = "".join(f"x{number} = {number}\n" for number in range(statements))
    inbox = write_class(root / "in", load(NAME), 1, lambda _: [{"one_step": cell}])
    return _grade(create(root / "class").root, inbox)


def _workbook(root: Path, rows: int) -> float:
    prices = random_prices(rows, "1900-01-01").round(2)  # Excel has no earlier date
    columns = ["Open", "High", "Low", "Close", "Adj Close"]
    table = pd.DataFrame(dict.fromkeys(columns, prices)).rename_axis("Date")
    table.assign(Volume=123456789).to_excel(path := root / "prices.xlsx")
    return seconds(partial(load_prices, path), 3)


def _regrade(root: Path, students: int) -> float:
    folder, inbox = create(root / "class").root, write_class(root / "in", load(NAME), students)
    _grade(folder, inbox)
    with Path(shutil.copy(BUILT_IN["one_step"], folder / "exercises")).open("a") as exercise:
        exercise.write("# mended\n")
    return _grade(folder, inbox)


def extremes() -> Iterator[Row]:
    yield ["job", "size", "time", "at a tenth of the size"]
    for label, job, size in [
        ("`grade`, one hand-in in a zip of many files", _archive, 50_000),
        ("`grade`, one hand-in with a cell of many statements", _long_cell, 13_000),
        ("`grade` after one of four exercises is mended, by students", _regrade, 100),
        ("`load_prices`, a workbook of 7 columns, by rows", _workbook, 200_000),
    ]:
        times = []
        for each in (size, size // 10):
            with tempfile.TemporaryDirectory() as scratch:
                times.append(shown(job(Path(scratch), each)))
        yield [label, f"{size:,}", *times]
