"""Only what is meant goes out, and it arrives."""

import codecs
import json
import os
import zipfile

import nbformat
import pytest

from classes import write_files, write_zip
from quiz import MOODLE_HEADER, QUIZ, cli, filled_in, graded_cell, master, moodle, participant, work

HEADER = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]


def given(klass):
    """The assignment's files in the zip, which must be those in the exchange too."""
    with zipfile.ZipFile(klass.root / "release/quiz.zip") as archive:
        files = {
            n.split("/", 2)[2]: archive.read(n)
            for n in archive.namelist()
            if n.startswith("assignments/")
        }
    for folder in (klass.root / "exchange/stepahead/outbound/quiz", klass.root / "release/quiz"):
        assert {
            p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.*")
        } == files
    return files


def test_copies_of_the_master_stay_behind_and_a_release_replaces_the_last_whole(klass):
    hidden = (
        "### BEGIN HIDDEN TESTS\nassert double(4) == int(open('expected.csv').read())\n### END "
        "HIDDEN TESTS"
    )
    klass.set_master(
        filled_in(
            master(),
            setup="import helper",
            question="See handout.pdf and data.csv.",
            double_test=hidden,
        )
    )
    copies = dict.fromkeys(
        ["quiz.ipynb.bak", "quiz.py", "old/quiz.ipynb", "quiz.html", "#quiz.ipynb#"], master()
    )
    meant = {"data.csv": b"1", "helper.py": b"x = 1", "handout.pdf": b"%PDF"}
    others = {"expected.csv": b"8", "answers.pdf": b"%PDF", "backup.zip": b"PK"}
    beside = write_files(klass.root / "solutions/quiz", copies | meant | others)
    said = cli("release", QUIZ)
    assert given(klass).keys() == {"quiz.ipynb", "quiz.checks", *meant}
    assert all(name in said for name in copies | others)
    peeking = filled_in(
        work(), double="def double(x):\n    return int(open('expected.csv').read())"
    )
    klass.grade({"a.ipynb": work(), "b.ipynb": peeking})
    assert klass.scores() == {"a": 5, "b": 3}
    (beside / "data.csv").unlink()
    cli("release", QUIZ)
    assert "data.csv" not in given(klass)


@pytest.mark.parametrize(
    ("edit", "files", "cause"),
    [
        (
            {"double_test": "### BEGIN HIDDEN TEST\nassert double(4)\n### END HIDDEN TEST"},
            {},
            "cell double_test",
        ),
        ({"setup": "# begin solution\nx = 1\n# end solution"}, {}, "cell setup"),
        (
            {"setup": "import helper"},
            {"solutions/quiz/helper.py": b"### BEGIN SOLUTION"},
            "helper.py",
        ),
        ({}, {"lessons/notes.ipynb": master()}, "lessons/notes.ipynb"),
    ],
)
def test_a_solution_or_hidden_test_stops_the_release(klass, edit, files, cause):
    klass.set_master(filled_in(master(), **edit))
    write_files(klass.root, files)
    assert cause in cli("release", QUIZ, fails=True)
    assert not (klass.root / "release").exists()


def test_a_model_answers_picture_stays_behind(klass):
    nb = master()
    nb["cells"][-1]["attachments"] = {"a.png": {"image/png": "U0VDUkVU"}}
    klass.set_master(nb)
    cli("release", QUIZ)
    assert b"U0VDUkVU" not in given(klass)["quiz.ipynb"]


@pytest.fixture
def canvas(klass):
    klass.set_master(master(), "01_quiz")
    files = {
        "leeann_7_80_x.ipynb": work(),
        "raybo_8_81_x.ipynb": work(2),
        "youngcy_9_82_x.ipynb": work(3),
    }
    klass.grade(files, name="01_quiz")
    return klass


@pytest.mark.parametrize("title", ["Pop quiz on returns (1)", "Quiz (1)"])
def test_a_column_that_may_be_another_assignments_is_a_question(canvas, title):
    sheet = canvas.sheet([*HEADER, title, "HW 1 (2)"], ["Lee, Ann", 7, "", "", "A", "1", ""])
    assert '--column with one of: "' in cli("export", sheet, fails=True)
    for options in (["--assignment", "01_quiz", "--column", "HW 1"], []):  # and it is remembered
        rows, said = canvas.filled(sheet, *options)
        assert rows[1][-2:] == ["1", "5"]
        assert 'the column "HW 1 (2)"' in said


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (b"", "cp1252"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
    ],
)
def test_a_filled_sheet_differs_only_in_our_cells(canvas, mark, encoding):
    text = (
        'Student,ID,SIS User ID,"SIS Login ID",Section,Notes,01_quiz (2),Total\n'
        '"    Points Possible",,,,,,"9,00",(read only)\n'
        '"Lee, Ann",7,007,,Ç,"- said ""hi"",\r\n twice",{},=1\r\n'
        '"Ray, Bo",8,,, A ,-,EX,\n\n'
        '"Young, Cy",9,,,A,,{},'
    )
    (sheet := canvas.path(".csv")).write_bytes(mark + text.format("", "1").encode(encoding))
    said = cli("export", sheet)
    assert (
        canvas.root / "results" / f"{sheet.stem}_filled.csv"
    ).read_bytes() == mark + text.format("5", "3").encode(encoding)
    assert "(the cell holds EX): Ray, Bo" in said
    assert "Young, Cy, 1 by 3" in said


def test_canvas_gets_feedback_of_the_kind_that_was_uploaded(klass):
    packed = write_zip(klass.path(".zip"), {"quiz.ipynb": work()}).read_bytes()
    files = {
        "leeann_7_80_quiz.ipynb": work(5, "It costs $5 or $6."),
        "leeann_7_81_plot.png": b"x",
        "raybo_8_82_work.zip": packed,
    }
    klass.grade(klass.zip(files))
    cli("return", QUIZ)
    with zipfile.ZipFile(klass.root / "results/quiz/feedback.zip") as archive:
        assert archive.namelist() == [
            "leeann_7_80_quiz_feedback.ipynb",
            "raybo_8_82_quiz_feedback.zip",
        ]
        page = json.loads(archive.read(archive.namelist()[0]))
    nbformat.validate(page)
    assert "It costs &#36;5" in page["cells"][0]["source"]


def test_a_moodle_export_says_how_to_keep_its_rows_from_being_skipped(klass):
    klass.grade({moodle("Ann Lee", 11): work()})
    assert "before the feedback zip" in cli(
        "export", klass.sheet(MOODLE_HEADER, participant(11, "Ann Lee"))
    )


def test_students_can_reach_an_exchange_made_under_a_strict_umask(klass, tmp_path, monkeypatch):
    before = os.umask(0o077)
    try:
        cli("init", tmp_path / "strict", "--exchange", tmp_path / "new/x")
        monkeypatch.chdir(type(klass)(tmp_path / "strict").root)
        cli("release", QUIZ)
    finally:
        os.umask(before)
    closed = [
        p
        for p in (tmp_path / "new", *(tmp_path / "new").rglob("*"))
        if not p.stat().st_mode & 0o004
    ]
    assert [path.name for path in closed] == ["inbound"]


@pytest.mark.parametrize(
    "reading",
    ["open(f'hidden/expected_{n}.csv')", "open(Path('hidden') / ('expected_%d' % n + '.csv'))"],
)
def test_data_whose_name_a_hidden_test_puts_together_is_not_sent(klass, reading):
    hidden = f"for n in (1, 2):\n    {reading}\nopen('hidden/prices.csv')"
    nb = filled_in(
        master(),
        setup="from pathlib import Path\nprices = open('prices.csv').read()",
        double_test=f"assert double(1) == 2\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN "
        "TESTS",
    )
    klass.set_master(nb)
    names = ["prices.csv", "hidden/prices.csv", "hidden/expected_1.csv", "hidden/expected_2.csv"]
    write_files(klass.root / "solutions/quiz", dict.fromkeys(names, b"1"))
    cli("release", QUIZ)
    sent = (klass.root / "release/quiz").rglob("*.csv")
    assert [path.parent.name for path in sent] == ["quiz"]


def test_data_goes_out_only_if_the_students_notebook_could_be_reading_it(klass):
    klass.set_master(filled_in(master(), setup="names = [f'prices_{n}.csv' for n in (1, 2)]"))
    names = ["prices_1.csv", "prices_2.csv", "marking_scheme.csv"]
    write_files(klass.root / "solutions/quiz", dict.fromkeys(names, b"1"))
    assert "does not name them: marking_scheme.csv" in cli("release", QUIZ)
    assert sorted(p.name for p in (klass.root / "release/quiz").glob("*.csv")) == names[:2]


def test_an_answer_that_was_tried_out_in_another_cell_stops_the_release(klass):
    nb = master()
    nb["cells"].append(graded_cell("scratch", "def double(x):\n    return 2 * x"))
    klass.set_master(nb)
    assert "definition of double outside its answer cell" in cli("release", QUIZ, fails=True)
