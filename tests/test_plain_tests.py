"""Plain `assert` tests give what a run from top to bottom gives."""

import json

import numpy as np
import pytest

from classes import cell
from quiz import QUIZ, answer, as_notebook, cli, filled_in, graded_cell, work
from stepahead.running.child.aliases import rejoined
from stepahead.running.child.randomness import SharedRandomness

SETUP = graded_cell("setup", "import random\nimport numpy as np")


def loose_answer(id, source):
    return graded_cell(id, f"### BEGIN SOLUTION\n{source}\n### END SOLUTION", solution=True)


def scores_of(klass, cells, **students):
    klass.set_master(as_notebook([SETUP, *cells]))
    cli("release", QUIZ)
    blank = json.loads((klass.root / "release/quiz/quiz.ipynb").read_text())
    klass.grade({f"{name}.ipynb": filled_in(blank, **own) for name, own in students.items()})
    return klass.scores()


def test_a_function_is_tested_with_the_variables_as_they_stood_at_its_test(klass):
    def using(first, second):
        return filled_in(
            work(),
            double=f"k = {first}\ndef double(x):\n    return k * x",
            triple=f"k = {second}\ndef triple(x):\n    return 3 * x",
        )

    klass.grade({"right.ipynb": using(2, 3), "wrong.ipynb": using(5, 2)})
    assert klass.scores() == {"right": 5, "wrong": 3}


def test_what_a_call_does_to_a_global_lasts_into_the_next_test(klass):
    source = "n = 0\ndef tick():\n    global n\n    n += 1\n    return n"
    cells = [loose_answer("tick", source)]
    cells += [graded_cell(f"t{n}", f"assert tick() == {n}", points=1) for n in (1, 2)]
    assert scores_of(klass, cells, a={"tick": source}) == {"a": 2}


@pytest.mark.parametrize("given", ["data = [1, 2, 3]", "", "data = [0]"])
def test_a_given_cell_runs_in_its_place_even_if_emptied_or_edited(klass, given):
    cells = [loose_answer("first", "x = 1"), graded_cell("given", "data = [1, 2, 3]")]
    cells += [loose_answer("sum", "total = sum(data)")]
    cells += [graded_cell("t", "assert total == 6", points=3)]
    loop = "total = 0\nfor value in data:\n    total += value"
    assert scores_of(klass, cells, a={"sum": loop, "given": given}) == {"a": 3}


def test_a_test_that_is_added_later_runs_in_its_place(klass):
    first, second = loose_answer("a", "result = 4"), loose_answer("b", "result = 9")
    last = graded_cell("tb", "assert result == 9", points=1)
    assert scores_of(klass, [first, second, last], s={"a": "result = 4", "b": "result = 9"})
    added = graded_cell("ta", "assert result == 4", points=5)
    klass.set_master(as_notebook([SETUP, first, added, second, last]))
    cli("grade", QUIZ)
    assert klass.scores() == {"s": 6}


@pytest.mark.parametrize("module", ["random", "np.random"])
def test_a_test_and_an_answer_share_the_random_generators(klass, module):
    test = f"""{module}.seed(0)
wanted = [{module}.random() for _ in range(3)]
{module}.seed(0)
assert [draw(), {module}.random(), draw()] == wanted"""
    cells = [answer("f", "draw()", f"return {module}.random()"), graded_cell("t", test, points=3)]
    assert scores_of(klass, cells, a={"f": f"def draw():\n    return {module}.random()"}) == {
        "a": 3
    }


@pytest.mark.parametrize(
    ("test", "right", "wrong"),
    [
        ("a = np.arange(5.)\nf(a)[0] = 99\nassert a[1] == 1", "a[1:3].copy()", "a[1:3]"),
        ("a = np.arange(5.)\nf(a)[0] = 99\nassert a[4] == 99", "a[::-1]", "a[::-1].copy()"),
        ("a = [[1], [2]]\nf(a)[0][0] = 9\nassert a[0] == [1]", "[r[:] for r in a]", "a[:]"),
        ("assert f({'k': 1}) == {'k'}", "a.keys()", "a.values()"),
        (
            "try:\n    f(object())\nexcept TypeError:\n    pass\nelse:\n    assert False",
            "a + 1",
            "a",
        ),
    ],
)
def test_views_shared_lists_and_bare_objects_cross_the_sandbox(klass, test, right, wrong):
    cells = [answer("f", "f(a)", f"return {right}"), graded_cell("t", test, points=1)]
    both = {n: {"f": f"def f(a):\n    return {r}"} for n, r in [("right", right), ("wrong", wrong)]}
    assert scores_of(klass, cells, **both) == {"right": 1, "wrong": 0}


def test_a_test_cannot_take_our_refusal_for_the_answer_s_exception(klass):
    test = "class Odd: pass\ntry:\n    f(Odd())\nexcept TypeError:\n    pass"
    cells = [answer("f", "f(a)", "return a + 1"), graded_cell("t", test, points=1)]
    klass.set_master(as_notebook(cells))
    assert "Odd is not plain data" in cli("release", QUIZ, fails=True)


def test_a_child_cannot_point_outside_an_array():
    for offset, stride in [(800, 8), (-8, 8), (0, 800), (0, -8)]:
        with pytest.raises((ValueError, TypeError)):
            rejoined(np.zeros(2), ["view", 0, offset, [stride]], [np.zeros(4)])
    with pytest.raises(ValueError, match="generator"):
        SharedRandomness().take([None, ["MT19937", [1] * 624, -5000, 0, 0.0]])


@pytest.mark.parametrize(
    "below", [cell("phi = 0.93", "markdown"), cell('print("Linear")'), cell('answer = "Linear"')]
)
def test_anything_below_an_empty_written_answer_goes_to_a_person(klass, below):
    notebook = work()
    notebook["cells"].append(below)
    klass.grade({"a.ipynb": notebook})
    assert klass.rows()["a"]["status"] == "needs_review"
