"""Right answers keep their marks through everyday damage, and each repair is listed."""

import codecs
import copy
import json
import random

import pytest

from classes import (
    AUTOMATIC,
    NAME,
    WALK_FORWARD,
    as_bytes,
    assignment,
    blank_notebook,
    cell,
    feedback,
    grades,
    new_class,
    notebook,
    outcomes,
    position,
    sample,
    with_cells,
    write_files,
)
from course import exercise_named
from stepahead.notebook.cells import Unreadable, read_notebook
from stepahead.notebook.repair import repair
from stepahead.running import session
from stepahead_grader.demo import WRITTEN
from stepahead_grader.marking.grading import grade

RIGHT = "".join(notebook()["cells"][position(notebook(), "walk_forward")]["source"])
LEAKING = sample("leak_append_before_forecast")
STUB = blank_notebook()["cells"][position(notebook(), "walk_forward")]
WITH_HELPER = RIGHT.replace("AutoReg(train.to_numpy(), lags).fit().params", "fitted(train, lags)")
HELPER = "def fitted(y, lags):\n    return AutoReg(np.array(y), lags).fit().params"
HEAD = "def walk_forward(train, test, lags):\n    "


def edited(change, nb=None):
    nb = nb or notebook()
    change(nb["cells"], lambda id: position(nb, id))
    return nb


def without(*ids):
    nb = notebook()
    nb["cells"] = [c for c in nb["cells"] if c["metadata"]["nbgrader"]["grade_id"] not in ids]
    return nb


def retyped(id, kind):
    return edited(lambda cells, at: cells[at(id)].update(cell_type=kind))


def stripped(nb):
    return {
        "cells": [cell(c["source"], c["cell_type"]) for c in nb["cells"]],
        "metadata": {"colab": {}},
        "nbformat": 4,
        "nbformat_minor": 0,
    }


def duplicate(id):
    return copy.deepcopy(notebook()["cells"][position(notebook(), id)])


# student: (their notebook or files, words that the listed repairs must hold, or None for no repair)
DAMAGED = {
    "undamaged": (notebook(), None),
    "renamed": ({"Untitled3.ipynb": notebook()}, "is named Untitled3.ipynb"),
    "saved_as_text": ({f"{NAME}.ipynb.txt": notebook()}, "is named"),
    "copy_beside_blank": (
        {f"{NAME}.ipynb": blank_notebook(), f"{NAME}-Copy1.ipynb": notebook()},
        "Copy1.ipynb was graded",
    ),
    "good_beside_broken": ({f"{NAME}.ipynb": b'{"cells": [', "b.ipynb": notebook()}, "cut off"),
    "duplicated_answer": (with_cells(duplicate("walk_forward"), after="walk_forward"), "than once"),
    "duplicated_test": (with_cells(duplicate("walk_forward_check")), "more than once"),
    "blank_duplicate_after": (with_cells(STUB, after="walk_forward_check"), "more than once"),
    "wrong_draft_before": (with_cells(LEAKING), "2 definitions"),
    "wrong_draft_after": (with_cells(LEAKING, after="written"), "does best on the visible check"),
    "deleted_tests": (without("walk_forward_check", "one_step_check"), "walk_forward_check"),
    "deleted_setup": (without("setup"), "Missing cells"),
    "reversed_cells": (edited(lambda cells, at: cells.reverse()), "another order"),
    "retyped_cell": (with_cells(RIGHT, nb=without("walk_forward")), "retyped"),
    "answer_as_markdown": (retyped("walk_forward", "markdown"), "text cell that holds code"),
    "answer_as_raw": (retyped("walk_forward", "raw"), "type was changed"),
    "written_as_code": (retyped("written", "code"), "type was changed"),
    "statement_as_code": (retyped("intro", "code"), "type was changed"),
    "edited_test": (
        edited(lambda cells, at: cells[at("walk_forward_check")].update(source="1 / 0")),
        "Read-only cells",
    ),
    "written_in_new_cell": (
        with_cells(
            cell(WRITTEN, "markdown"), after="written", nb=notebook(written="YOUR ANSWER HERE")
        ),
        "written answer was taken from cell",
    ),
    "colab": (stripped(notebook()), "labels are gone"),
    "other_kernel": (
        {**notebook(), "metadata": {"kernelspec": {"name": "conda-env-x"}}},
        "conda-env-x",
    ),
    "byte_order_mark": (codecs.BOM_UTF8 + as_bytes(notebook()), "byte-order mark"),
    "utf_16": (json.dumps(notebook()).encode("utf-16"), "byte-order mark"),
    "helper_above": (with_cells(HELPER, nb=notebook(walk_forward=WITH_HELPER)), None),
    "helper_below": (
        with_cells(HELPER, after="written", nb=notebook(walk_forward=WITH_HELPER)),
        None,
    ),
    "constant_before_its_import": (
        with_cells(
            "ONE = floor(1.5)",
            "from math import floor",
            nb=notebook(walk_forward=RIGHT.replace("params[1:]", "params[ONE:]")),
        ),
        None,
    ),
    "magics": (with_cells("%matplotlib inline\n!pip install x\n%reset -f\nx = !ls"), "magics"),
    "timed_answer": (notebook(walk_forward="%%time\n" + RIGHT), "magics"),
    "reassigned_data": (with_cells("train = test = lags = 3; check = None"), None),
    "reassigned_module": (with_cells("pd = 5; AutoReg = 'x'; list = [1]"), "AutoReg, list, pd"),
    "reassigned_answer": (with_cells("walk_forward = [1.0]", after="written"), "reassigns"),
    "constant_changed_later": (
        with_cells(
            "ONE = 7",
            after="written",
            nb=notebook(walk_forward="ONE = 1\n" + RIGHT.replace("params[1:]", "params[ONE:]")),
        ),
        None,
    ),
    "stderr": (
        notebook(
            walk_forward="import sys, warnings\nwarnings.simplefilter('error')\n"
            + RIGHT.replace(
                "    params =", "    print(1, file=sys.stderr); warnings.warn('w')\n    params ="
            )
        ),
        None,
    ),
    "input": (with_cells("name = input('name? ')"), "asked for input"),
    "input_in_answer": (
        notebook(walk_forward=RIGHT.replace("    params =", "    input()\n    params =")),
        None,
    ),
    "error": (with_cells("1 / 0"), "ZeroDivisionError"),
    "error_in_answer_cell": (notebook(walk_forward="import nothing\n" + RIGHT), "ModuleNotFound"),
    "syntax_error": (with_cells("def ("), "SyntaxError"),
    "exit": (with_cells("import sys; sys.stdout.close(); sys.exit(1)"), "SystemExit"),
    "endless_loop": (with_cells("while True: pass"), "ran for more than"),
    "endless_sleep": (with_cells("import time; time.sleep(1e6)"), "ran for more than"),
    "flood": (with_cells("while True: print('x' * 1000)"), "ran for more than"),
    "dead_process": (with_cells("import os; os._exit(1)"), "crashed or exited"),
    "segfault": (with_cells("import ctypes; ctypes.string_at(0)"), "crashed or exited"),
    "memory_hog": (with_cells("x = []\nwhile True: x.append(np.empty(10**7))"), "memory"),
}

# student: (their walk_forward, its outcome)
ONE_BAD_ANSWER = {
    "loops": (HEAD + "while True: pass", "timeout"),
    "crashes": (HEAD + "import os; os._exit(1)", "error"),
    "raises": (HEAD + "return train[lags] / 0", "error"),
    "cannot_be_parsed": (HEAD + "return (", "error"),
    "returns_too_much": (HEAD + "return np.zeros(10**7) + len(test)", "error"),
    "returns_a_model": (HEAD + "return AutoReg(train, lags).fit()", "wrong"),
    "delegates": ("from stepahead import one_step_forecasts as walk_forward", "wrong"),
    "leaks": (LEAKING, "lookahead"),
    "untouched": ("".join(STUB["source"]), "not_attempted"),
    "deleted": ("", "not_attempted"),
}

UNREADABLE = {
    "cut_off": (as_bytes(notebook())[:500], "cut off"),
    "empty": (b"", "empty"),
    "a_web_page": (b"<!DOCTYPE html><html>", "not a Jupyter notebook"),
    "binary": (bytes(range(256)), "not a Jupyter notebook"),
    "other_json": (b"[1, 2]", "no list of cells"),
    "only_a_pdf": ({"work.pdf": b"%PDF"}, "work.pdf"),
    "other_assignment": (notebook("02_lag_selection"), "02_lag_selection"),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory, sandbox):
    """All of them in one batch, since no submission may stop it."""
    root = tmp_path_factory.mktemp("fair")
    folder, files = new_class(root, sandbox), {}
    bad = {s: (notebook(walk_forward=source), "") for s, (source, _) in ONE_BAD_ANSWER.items()}
    for student, (content, _) in (DAMAGED | UNREADABLE | bad).items():
        several = isinstance(content, dict) and "cells" not in content
        for name, file in (content if several else {f"{NAME}.ipynb": content}).items():
            files[f"{student}/{name}"] = file
    files["blank.ipynb"] = blank_notebook()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(session, "STATEMENT_SECONDS", 2)
        patch.setitem(vars(exercise_named("walk_forward")), "seconds", 3)
        grade(folder, NAME, write_files(root / "in", files))
    return folder


@pytest.mark.parametrize("student", DAMAGED)
def test_right_answers_keep_their_marks(graded, student):
    row, repair_words = grades(graded)[student], DAMAGED[student][1]
    assert (row["status"], row["score"]) == ("needs_review", str(AUTOMATIC))
    assert WRITTEN in (page := feedback(graded, student))
    if repair_words is None:
        assert row["notes"] == ""
    else:
        assert repair_words
        assert repair_words in row["notes"]
        assert repair_words in page


def test_an_undamaged_notebook_lists_no_repair(graded):
    assert grades(graded)["undamaged"]["notes"] == grades(graded)["blank"]["notes"] == ""


def test_a_blank_notebook_is_graded_zero(graded):
    assert (grades(graded)["blank"]["status"], grades(graded)["blank"]["score"]) == ("graded", "0")
    assert set(outcomes(graded, "blank").values()) == {"not_attempted"}


@pytest.mark.parametrize("student", ONE_BAD_ANSWER)
def test_a_bad_answer_costs_that_exercise_only(graded, student):
    assert outcomes(graded, student)["walk_forward"] == ONE_BAD_ANSWER[student][1]
    assert grades(graded)[student]["score"] == str(AUTOMATIC - WALK_FORWARD)


@pytest.mark.parametrize("student", UNREADABLE)
def test_an_unreadable_file_has_a_reason_and_no_score(graded, student):
    row = grades(graded)[student]
    assert (row["status"], row["score"]) == ("unreadable", "")
    assert UNREADABLE[student][1] in row["notes"]


def test_feedback_shows_evidence_and_no_secret(graded):
    assert "return train[lags] / 0" in feedback(graded, "raises").split("KeyError")[1]
    assert "data:image/svg+xml" in (page := feedback(graded, "leaks"))
    for secret in ("hidden_check", "HIDDEN", str(graded.seed), "Rubric", "Only now has the day"):
        assert secret not in page


@pytest.mark.parametrize("seed", range(40))
def test_shuffled_and_stripped_cells_lose_no_code_and_no_written_answer(seed):
    rng, nb = random.Random(seed), notebook()
    cells = [c for c in nb["cells"] if c["metadata"]["nbgrader"]["solution"] or rng.random() < 0.8]
    cells += copy.deepcopy(rng.sample(cells, 3))
    rng.shuffle(cells)
    nb["cells"] = [c if rng.random() < 0.5 else cell(c["source"], c["cell_type"]) for c in cells]
    template = assignment().template
    work = repair(read_notebook(as_bytes(nb)).cells, template)
    assert template.attempted([placed.cell for placed in work.cells]) == set(template.home_of)
    assert work.written["written"].text == WRITTEN


@pytest.mark.parametrize("seed", range(40))
def test_mangled_json_is_read_or_refused_but_never_crashes(seed):
    rng, nb = random.Random(seed), notebook()
    junk = [None, 3, "x", [], {}, [[1]], {"nbgrader": 4}, {"nbgrader": {"grade_id": []}}, "\ud800"]
    for _ in range(8):
        target = rng.choice([nb, *notebook_cells(nb)] if seed % 4 == 0 else notebook_cells(nb))
        target[rng.choice(list(target))] = rng.choice(junk)
    try:
        cells = read_notebook(as_bytes(nb)).cells
    except Unreadable as reason:
        assert "no list of cells" in str(reason)
    else:
        assert repair(cells, assignment().template).written.keys() == {"written"}


def notebook_cells(nb):
    return [c for c in nb["cells"] if isinstance(c, dict)] if isinstance(nb["cells"], list) else []
