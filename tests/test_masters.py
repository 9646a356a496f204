"""Masters and student copies, through plain nbgrader with a real kernel."""

import shutil

import nbformat
import pytest
import typer
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, GenerateAssignment
from nbgrader.coursedir import CourseDirectory
from tools.notebooks import assignments, student_copy

from course import ASSIGNMENTS, blank, exercise_named, master, topic_of
from stepahead_grader.exercises import BUILT_IN
from stepahead_grader.resources import SOLUTIONS


def by_id(notebook):
    return {cell.metadata.nbgrader.grade_id: cell for cell in notebook.cells}


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_master_has_the_usual_shape(name):
    cells = by_id(master(name))
    exercises = [exercise_named(e) for e in BUILT_IN if topic_of(e) == name[3:]]
    assert 3 <= len(exercises) <= 5
    assert not any(cell.get("outputs") for cell in cells.values())
    assert "Rubric" in cells["written"].source
    for exercise in exercises:
        assert "### BEGIN SOLUTION" in cells[exercise.name].source
        for part in exercise.parts:
            call = f'({exercise.name}, "{part}")' if part else f"({exercise.name})"
            test = cells[f"{exercise.name}_check" + (f"_{part}" if part else "")]
            visible, hidden = test.source.split("### BEGIN HIDDEN TESTS")
            assert f"check{call}" in visible
            assert f"hidden_check{call}" in hidden


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_student_copy_is_current_and_gives_nothing_away(name):
    copy = blank(name)
    assert copy == student_copy(name), "run: python tools/notebooks.py assignments"
    text = "\n".join(cell.source for cell in copy.cells)
    for secret in ("SOLUTION", "HIDDEN", "hidden_check", "stepahead_grader", "Rubric"):
        assert secret not in text
    for cell in copy.cells:
        if cell.metadata.nbgrader.solution:
            assert cell.source.endswith(("raise NotImplementedError()", "YOUR ANSWER HERE"))


@pytest.mark.parametrize(
    "name", [ASSIGNMENTS[0], *(pytest.param(n, marks=pytest.mark.long) for n in ASSIGNMENTS[1:])]
)
def test_plain_nbgrader_gives_the_master_every_point_and_the_blank_none(name, tmp_path):
    shutil.copytree(SOLUTIONS / name, tmp_path / "source" / name)
    for student, notebook in [("master", master(name)), ("blank", blank(name))]:
        folder = tmp_path / "submitted" / student / name
        folder.mkdir(parents=True)
        nbformat.write(notebook, folder / f"{name}.ipynb")
    for converter in (GenerateAssignment, Autograde):
        course = CourseDirectory(root=str(tmp_path), assignment_id=name, course_id="default_course")
        converter(coursedir=course).start()
    with Gradebook(f"sqlite:///{tmp_path}/gradebook.db") as gradebook:
        full = gradebook.find_submission(name, "master")
        assert full.code_score == full.max_code_score > 0
        assert gradebook.find_submission(name, "blank").score == 0
    graded = nbformat.read(tmp_path / "autograded" / "master" / name / f"{name}.ipynb", 4)
    outputs = [output for cell in graded.cells for output in cell.get("outputs", [])]
    assert [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"] == []


def test_regenerating_keeps_a_copy_that_someone_worked_in(tmp_path):
    name = "05_walk_forward"
    worked, path = blank(name), tmp_path / name / f"{name}.ipynb"
    by_id(worked)["walk_forward"].source += "\n# my notes"
    path.parent.mkdir()
    nbformat.write(worked, path)
    with pytest.raises(typer.Exit) as stop:
        assignments([name], into=tmp_path)
    assert stop.value.exit_code == 1
    assert nbformat.read(path, 4) == worked
