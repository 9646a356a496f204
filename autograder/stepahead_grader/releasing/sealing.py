"""Write sealed checks, which stepahead.checking.sealed reads."""

import inspect
import json
from collections.abc import Iterable
from typing import Any

from stepahead.checking.sealed import CONTENTS, FORMAT, TEMPLATE
from stepahead.files import zipped
from stepahead.running.child import wire
from stepahead.running.child.calling import silence
from stepahead.running.suite import Suite
from stepahead_grader.classroom.assignment import Assignment
from stepahead_grader.exercises import Catalogue
from stepahead_grader.releasing.portable import Packer

FIELDS = ["name", "section", "hints", "parts", "needs_dates", "open_ended", "seconds"]
LISTS = ["mistakes", "leaks", "also_right"]


def seal_assignment(assignment: Assignment) -> bytes:
    """Only what the visible tests need: a hidden test's names and exercises are left out."""
    master = assignment.suite
    visible = Suite(assignment.template.by_id, master.answers, master.defined)
    read = {name for names in visible.reads.values() for name in names}
    contents = {
        "assignment": assignment.name,
        "answers": {id: [n for n in names if n in read] for id, names in master.answers.items()},
        "defined": visible.functions,
        "files": list(assignment.files.sent),
    }
    names = visible.passed_to({"check"})
    return seal(assignment.catalogue, names, contents, {TEMPLATE: assignment.blank_file})


def seal(
    catalogue: Catalogue,
    names: Iterable[str],
    contents: dict[str, Any] | None = None,
    members: dict[str, bytes] | None = None,
) -> bytes:
    with catalogue.blaming():
        sealed = {name: json.dumps(_results(catalogue, name)).encode() for name in names}
    listing = json.dumps({"format": FORMAT, "exercises": list(sealed), **(contents or {})})
    files = {f"exercises/{name}.json": content for name, content in sealed.items()}
    return zipped({CONTENTS: listing.encode(), **files, **(members or {})})


def _results(catalogue: Catalogue, name: str) -> dict[str, Any]:
    trials = catalogue.visible(name)
    exercise, packer = trials[0].exercise, Packer(trials[0].exercise, catalogue.folder)
    lists = {
        kind: {f"{kind} {n}": f for n, f in enumerate(getattr(exercise, kind))} for kind in LISTS
    }
    wrong = lists["mistakes"] | lists["leaks"]
    answers = {"oracle": exercise.oracle, **lists["also_right"], **wrong}
    fields = {field: getattr(exercise, field) for field in FIELDS}
    signs = {key: exercise.signs[f] for key, f in wrong.items() if f in exercise.signs}
    wire.encode([fields, signs], packer.refer)  # to learn which results the judges need
    with silence():
        needed = [{f.function.__name__: f(t.case) for f in packer.precomputed} for t in trials]
    data = {
        "fields": fields,
        "signs": signs,
        "probe": exercise.probe and [exercise.probe.knows, exercise.probe.vary],
        "lists": {kind: list(functions) for kind, functions in lists.items()},
        "answers": {
            key: [f.__name__, inspect.getdoc(f)] if key in wrong else [key, ""]
            for key, f in answers.items()
        },
        "trials": [
            [
                [trial.case.label, trial.case.args, trial.case.cuts, results],
                {key: trial.result_of(function) for key, function in answers.items()},
            ]
            for trial, results in zip(trials, needed)
        ],
    }
    return {"data": wire.encode(data, packer.refer), "code": packer.functions}
