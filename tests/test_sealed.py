"""Students get the results of the checks, and not the code that made them."""

import ast
import inspect
import io
import json
import re
import textwrap
import zipfile

import pytest

from classes import assignment, new_class
from course import (
    ASSIGNMENTS,
    CATALOGUE,
    LESSONS,
    ROOT,
    as_a_students_own,
    known_answers,
    topic_of,
)
from stepahead import StepAheadError, check, hint
from stepahead.checking.examine import Examination
from stepahead.checking.local import LocalAnswer
from stepahead.checking.sealed import Sealed
from stepahead.running.child import wire
from stepahead_grader.exercises import BUILT_IN
from stepahead_grader.releasing.release import release, withdraw
from stepahead_grader.releasing.sealing import seal

# One exercise of each topic, and each way in which code ships.
SAMPLE = {*{topic_of(name): name for name in CATALOGUE.names}.values()}
SAMPLE |= {"forecast_bands", "my_forecaster", "first_leaking_day", "tuned_ridge_forecasts"}


@pytest.mark.parametrize(
    ("name", "quick"),
    [(name, True) for name in sorted(SAMPLE)]
    + [pytest.param(name, False, marks=pytest.mark.long) for name in CATALOGUE.names],
)
def test_sealed_and_live_checks_agree(name, quick, tmp_path):
    (path := tmp_path / "x.checks").write_bytes(seal(CATALOGUE, [name]))
    sealed, live = Sealed(path).visible(name), CATALOGUE.visible(name)
    exercise = live[0].exercise
    assert sealed[0].exercise.hints == exercise.hints
    named = map(as_a_students_own, [*exercise.mistakes, *exercise.leaks])
    answers = [*known_answers(name).values(), *named]
    for answer in [answers[0], answers[len(answers) // 2], answers[-1]] if quick else answers:
        one, other = (Examination(LocalAnswer(answer), trials) for trials in (sealed, live))
        for part in {None, *exercise.parts}:
            # A random answer's numbers are its own each time.
            if (
                "random_result" in one.verdict(part).mistakes
                or "remembers_calls" in one.verdict(part).mistakes
            ):
                assert one.verdict(part).mistakes == other.verdict(part).mistakes
            else:
                assert one.verdict(part) == other.verdict(part), answer.__name__


def unpacked(content, name=""):
    """Every file, at any depth of zips."""
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return {name: content.decode(errors="replace")}
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = [
            unpacked(archive.read(member), f"{name}/{member}") for member in archive.namelist()
        ]
    return {name: text for files in members for name, text in files.items()}


def squeezed(text):
    """Whatever the layout and the quotes, and also inside JSON."""
    return re.sub(r"""\\n|[\s\\"',()]""", "", text)


def body_of(function):
    """The statements of a function, or of the one that it guards."""
    function = inspect.getclosurevars(function).nonlocals.get("function", function)
    (definition,) = ast.parse(textwrap.dedent(inspect.getsource(function))).body
    return squeezed(
        "".join(map(ast.unparse, definition.body[bool(ast.get_docstring(definition)) :]))
    )


@pytest.fixture(scope="module")
def received(tmp_path_factory, sandbox):
    """By assignment, the text of all that a student gets with it: by zip, and by the exchange."""
    folder, found = new_class(tmp_path_factory.mktemp("sealed"), sandbox), {}
    for name in ASSIGNMENTS:
        release(folder, name, draft=True)
    for name in ASSIGNMENTS:
        release(folder, name)
        archive = folder.root / "release" / f"{name}.zip"
        assert archive.stat().st_size < 3_000_000
        found[name] = unpacked(archive.read_bytes())
        for path in filter(lambda path: path.is_file(), folder.exchange.rglob("*")):
            found[name] |= unpacked(
                path.read_bytes(), f"exchange/{path.relative_to(folder.exchange)}"
            )
        withdraw(folder, name)
    return found, folder.seed


def secrets_of(name):
    """What no student may get: (what it is, its text)."""
    ours = assignment(name)
    for id, cell in ours.cells.items():
        if id in ours.template.written:
            yield from (
                (f"{name}'s model answer or rubric", line)
                for line in cell.source.splitlines()
                if len(line) > 60
            )
        for worked in re.findall(r"(?s)BEGIN SOLUTION(.*?)### END", cell.source):
            yield f"the worked answer to {id}", worked
    for function in ours.exercises:
        exercise = CATALOGUE.exercise(function)
        for code in (
            exercise.oracle,
            *exercise.also_right,
            *exercise.mistakes,
            *exercise.leaks,
            exercise.hidden_cases,
        ):
            if len(body := body_of(code)) > 30:  # `return test` is no secret
                yield f"{function}'s {code.__name__}", body


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_what_a_student_receives_holds_no_answer(received, name):
    files, seed = received[0][name], received[1]
    assert {path.rpartition("/")[2] for path in files} >= {f"{lesson}.ipynb" for lesson in LESSONS}
    everything = squeezed("".join(files.values()))
    secrets = [secret for each in ASSIGNMENTS for secret in secrets_of(each)]
    secrets += [("the seed", str(seed)), ("the grader", "from stepahead_grader")]
    for function in assignment(name).exercises:
        further = CATALOGUE.hidden(function, seed)[len(CATALOGUE.visible(function)) :]
        arguments = (
            json.dumps(wire.encode(trial.case.args)) for trial in further if trial.case.hidden
        )
        secrets += [(f"a hidden case of {function}", text) for text in arguments]
    for other in set(ASSIGNMENTS) - {name}:
        secrets += [
            (f"{other}'s {id}", c.source)
            for id, c in assignment(other).cells.items()
            if id.endswith("_task")
        ]
        secrets += [
            (f"a hint to {f}", CATALOGUE.exercise(f).hints[0]) for f in assignment(other).exercises
        ]
    assert len(secrets) > 600
    assert [what for what, text in secrets if squeezed(text) in everything] == []
    assert [path for path in files if "stepahead_grader" in path] == []


def test_that_search_finds_each_kind_of_secret_where_it_is():
    sources = [path.read_text() for path in (*BUILT_IN.values(), assignment().path)]
    everything = squeezed(
        "".join([*sources, *(ast.unparse(ast.parse(text)) for text in sources[:-1])])
    )
    assert [
        what for what, text in secrets_of(assignment().name) if squeezed(text) not in everything
    ] == []


def test_the_wheel_is_the_same_all_term(received):
    wheels = [
        {path: text for path, text in files.items() if ".whl/" in path}
        for files in received[0].values()
    ]
    assert wheels[0] and all(wheel == wheels[0] for wheel in wheels)


def test_the_docs_list_every_exercise_that_ships_code(received):
    shipping = {
        path.rpartition("/")[2].removesuffix(".json")
        for files in received[0].values()
        for path, text in files.items()
        if "/exercises/" in path
        and any(
            "first_difference(got, want, list(labels" not in source
            for source, _ in json.loads(text)["code"]
        )
    }
    listed = (
        (ROOT / "docs/design.md").read_text().split("### What ships as code")[1].split("\n#")[0]
    )
    assert {name for name in CATALOGUE.names if f"`{name}`" in listed} >= shipping
    assert len(shipping) > 5


def test_check_and_hint_use_the_file_beside_the_notebook(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        "stepahead.checking.sources.find_spec", lambda name: None
    )  # as students have it

    def naive_forecast(prices):
        return prices.shift()

    with pytest.raises(StepAheadError, match="checks are missing"):
        check(naive_forecast)
    (tmp_path / "x.checks").write_bytes(sealed := seal(CATALOGUE, ["naive_forecast"]))
    check(naive_forecast)
    hint("naive_forecast")
    assert re.search("passed.*Hint", capsys.readouterr().out, re.DOTALL)
    (tmp_path / "x.checks").write_bytes(sealed[:500])
    with pytest.raises(StepAheadError, match="damaged"):
        check(naive_forecast)
