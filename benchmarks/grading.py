"""Grading: beside plain nbgrader, at scale, and the grader's own cost."""

import csv
import io
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import matplotlib.pyplot as plt
from nbgrader.api import Gradebook

from benchmarks.submissions import NAMES, load, write_class
from benchmarks.timing import Cost, Row, command, shown
from stepahead.checking.examine import Examination
from stepahead.checking.local import LocalAnswer
from stepahead.running.child.calling import silence
from stepahead_grader.classroom.assignment import Assignment
from stepahead_grader.classroom.create import create
from stepahead_grader.classroom.folder import ClassFolder
from stepahead_grader.hidden import examine_secretly
from stepahead_grader.resources import SOLUTIONS

HEADLINE = "05_walk_forward"


def _ours(root: Path, name: str, inbox: Path) -> tuple[Cost, ClassFolder]:
    folder = create(Path(tempfile.mkdtemp(dir=root)))
    return command("-m", "stepahead", "grade", name, inbox, cwd=folder.root, memory=True), folder


def _beside_nbgrader(name: str, size: int) -> Row:
    with tempfile.TemporaryDirectory() as scratch:
        plain = Path(scratch, "plain")
        ours, folder = _ours(
            Path(scratch), name, write_class(plain / "submitted", load(name), size)
        )
        shutil.copytree(SOLUTIONS / name, plain / "source" / name)
        command("-m", "nbgrader", "generate_assignment", name, cwd=plain)
        theirs = command("-m", "nbgrader", "autograde", name, cwd=plain, STEPAHEAD_SEED=folder.seed)
        theirs += command("-m", "nbgrader", "generate_feedback", name, cwd=plain)
        with (folder.results(name) / "grades.csv").open() as file:
            scores = {row["student"]: float(row["score"]) for row in csv.DictReader(file)}
        with Gradebook(f"sqlite:///{plain}/gradebook.db") as gradebook:
            same = sum(
                s.score == scores[s.student_id] for s in gradebook.assignment_submissions(name)
            )
    ratios = [f"{theirs.clock / ours.clock:.1f}", f"{theirs.cpu / ours.cpu:.1f}"]
    return [
        f"`{name}`",
        str(size),
        shown(ours.clock),
        shown(theirs.clock),
        *ratios,
        f"{same} of {size}",
    ]


RATIO_HEADINGS = [
    "assignment",
    "notebooks",
    "Step Ahead",
    "nbgrader",
    "ratio by the clock",
    "ratio of CPU",
    "same score",
]


def headline() -> Iterator[Row]:
    yield RATIO_HEADINGS
    yield _beside_nbgrader(HEADLINE, 100)


def ratios() -> Iterator[Row]:
    yield RATIO_HEADINGS
    yield from (_beside_nbgrader(name, 20) for name in NAMES if name != HEADLINE)


def scale() -> Iterator[Row]:
    yield ["notebooks", "clock", "CPU", "peak memory"]
    for size in (100, 1000):
        with tempfile.TemporaryDirectory() as scratch:
            cost, _ = _ours(
                Path(scratch), HEADLINE, write_class(Path(scratch, "in"), load(HEADLINE), size)
            )
        yield [f"{size:,}", shown(cost.clock), shown(cost.cpu), f"{cost.memory / 1e6:.0f} MB"]


def _work_alone(assignment: Assignment) -> tuple[float, float]:
    """CPU time of the worked answers' cells and checks, and of the hidden checks among them."""
    for _ in range(3):  # the last round is warm
        start, hidden, variables = time.process_time(), 0.0, dict[str, object]()
        with silence():
            for id, cell in assignment.cells.items():
                if cell.kind == "code" and id not in assignment.tests:
                    exec(cell.python, variables)
            for number in plt.get_fignums():
                plt.figure(number).savefig(io.BytesIO(), dpi=90)
            plt.close("all")
        for name in assignment.template.home_of:
            answer = LocalAnswer(variables[name])  # type: ignore[arg-type]
            Examination(answer, assignment.catalogue.visible(name)).verdict()
            before = time.process_time()
            examine_secretly(assignment.catalogue, name, answer, 1).verdict()
            hidden += time.process_time() - before
    return time.process_time() - start, hidden


def overhead() -> Iterator[Row]:
    yield [
        "assignment",
        "10 notebooks",
        "100",
        "CPU a notebook",
        "of it code and checks",
        "of those hidden",
        "the grader's own",
    ]
    for name in NAMES:
        assignment, costs = load(name), []
        for size in (10, 100):
            with tempfile.TemporaryDirectory() as scratch:
                inbox = write_class(Path(scratch, "in"), assignment, size, all_right=True)
                costs.append(_ours(Path(scratch), name, inbox)[0])
        each, (work, hidden) = (costs[1].cpu - costs[0].cpu) / 90, _work_alone(assignment)
        times = [costs[0].clock, costs[1].clock, each, work, hidden, max(each - work, 0)]
        yield [f"`{name}`", *map(shown, times)]
