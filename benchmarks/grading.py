"""Grading: beside plain nbgrader, and at scale."""

import csv
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from nbgrader.api import Gradebook

from benchmarks.floor import students_own_time
from benchmarks.submissions import NAMES, Answers, every_sample, half_right, load, write_class
from benchmarks.timing import Cost, Row, command, shown
from stepahead_grader.classroom.create import create
from stepahead_grader.classroom.folder import ClassFolder
from stepahead_grader.marking.pool import usable_cores
from stepahead_grader.resources import SOLUTIONS

HEADLINE = "05_walk_forward"
CLASS = 100
# Plain nbgrader would take two hours over every class in full, so it grades two small ones.
FEW, SAMPLE = 2, 8
IN_FULL = ["06_lookahead", "13_risk"]  # the floor does not excuse these, so be exact


def _ours(root: Path, name: str, inbox: Path, memory: bool = False) -> tuple[Cost, ClassFolder]:
    folder = create(Path(tempfile.mkdtemp(dir=root)))
    return command("-m", "stepahead", "grade", name, inbox, cwd=folder.root, memory=memory), folder


def _plain(course: Path, name: str, answers: Answers, size: int, seed: int) -> Cost:
    write_class(course / "submitted", load(name), size, answers)
    shutil.copytree(SOLUTIONS / name, course / "source" / name)
    command("-m", "nbgrader", "generate_assignment", name, cwd=course)
    cost = command("-m", "nbgrader", "autograde", name, cwd=course, STEPAHEAD_SEED=seed)
    return cost + command("-m", "nbgrader", "generate_feedback", name, cwd=course)


def _same_scores(folder: ClassFolder, course: Path, name: str) -> int:
    with (folder.results(name) / "grades.csv").open() as file:
        ours = {row["student"]: float(row["score"]) for row in csv.DictReader(file)}
    with Gradebook(f"sqlite:///{course}/gradebook.db") as gradebook:
        return sum(s.score == ours[s.student_id] for s in gradebook.assignment_submissions(name))


def _beside_nbgrader(name: str, answers: Answers, sample: int) -> Row:
    assignment = load(name)
    with tempfile.TemporaryDirectory() as scratch:
        inbox = write_class(Path(scratch, "in"), assignment, CLASS, answers)
        ours, folder = _ours(Path(scratch), name, inbox)
        theirs = _plain(course := Path(scratch, "plain"), name, answers, sample, folder.seed)
        if sample < CLASS:
            few = _plain(Path(scratch, "few"), name, answers, FEW, folder.seed)
            theirs = few.continued_through(theirs, (CLASS - FEW) / (sample - FEW))
        same = _same_scores(folder, course, name)
    floor = students_own_time(assignment, answers(assignment), CLASS, folder.seed) / usable_cores()
    ratios = theirs.clock / ours.clock, theirs.cpu / ours.cpu, theirs.clock / floor
    return [
        *map(shown, (ours.clock, theirs.clock, floor)),
        *(f"{ratio:.1f}" for ratio in ratios),
        f"{same} of {sample}",
    ]


HEADINGS = [
    *("Step Ahead", "nbgrader", "floor"),
    *("ratio", "ratio of CPU", "ratio at the floor", "same score"),
]


def headline() -> Iterator[Row]:
    yield ["answers", *HEADINGS]
    yield ["half right", *_beside_nbgrader(HEADLINE, half_right, CLASS)]
    yield ["every sample in turn", *_beside_nbgrader(HEADLINE, every_sample, CLASS)]


def ratios() -> Iterator[Row]:
    yield ["assignment", *HEADINGS]
    for name in NAMES:
        sample = CLASS if name in IN_FULL else SAMPLE
        yield [f"`{name}`", *_beside_nbgrader(name, half_right, sample)]


def scale() -> Iterator[Row]:
    yield ["notebooks", "clock", "CPU", "peak memory"]
    for size in (CLASS, 10 * CLASS):
        with tempfile.TemporaryDirectory() as scratch:
            inbox = write_class(Path(scratch, "in"), load(HEADLINE), size)
            cost, _ = _ours(Path(scratch), HEADLINE, inbox, memory=True)
        yield [f"{size:,}", shown(cost.clock), shown(cost.cpu), f"{cost.memory / 1e6:.0f} MB"]
