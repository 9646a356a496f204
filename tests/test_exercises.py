"""Every exercise, against right answers and against each of its named mistakes."""

import pytest

from course import as_a_students_own, exercise_named, known_answers, samples, topic_of, verdict
from stepahead_grader.exercises import BUILT_IN

EXERCISES = [pytest.param(name, id=f"{topic_of(name)}/{name}") for name in BUILT_IN]
SEEDS = [
    pytest.param([None], id="quick"),
    pytest.param(range(1, 31), id="30_seeds", marks=pytest.mark.long),
]


def right_answers(name):
    return [f for label, f in known_answers(name).items() if label.startswith("right_")] or [
        f for label, f in samples(name).items() if label.startswith("ok_")
    ][:2]


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize("name", EXERCISES)
def test_right_answers_pass(name, seeds):
    answers = right_answers(name)
    assert len(answers) >= 2
    for seed in seeds:
        for answer in answers:
            found = verdict(name, answer, seed)
            assert found.outcome == "passed", f"{answer.__name__}, seed {seed}: {found}"


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize("name", EXERCISES)
def test_each_mistake_is_named(name, seeds):
    exercise = exercise_named(name)
    for outcome, mistakes in [("wrong", exercise.mistakes), ("lookahead", exercise.leaks)]:
        for mistake in mistakes:
            for seed in seeds:
                found = verdict(name, as_a_students_own(mistake), seed)
                context = f"{mistake.__name__}, seed {seed}: {found}"
                assert found.outcome == outcome, context
                assert mistake.__name__ in found.mistakes, context
                assert len(found.mistakes) <= 2, context


@pytest.mark.parametrize("name", EXERCISES)
def test_declaration_is_complete(name):
    exercise = exercise_named(name)
    known = [*exercise.mistakes, *exercise.leaks]
    assert exercise.name == name
    assert len(exercise.hints) in (2, 3)
    assert len(known) >= 3
    assert all(mistake.__doc__ for mistake in known)


@pytest.mark.parametrize("name", EXERCISES)
def test_the_oracle_is_not_an_answer(name):
    exercise = exercise_named(name)
    for oracle in [exercise.oracle, *exercise.also_right]:
        found = verdict(name, lambda *args, oracle=oracle: oracle(*args))
        assert list(found.mistakes) == ["uses_stepahead"]
