"""Written answers, from the markers' pages and from spreadsheets into the gradebook."""

import base64
import json
import re

import pytest
from bs4 import BeautifulSoup
from PIL import Image
from playwright.sync_api import expect

from classes import assignment, cell, feedback, table
from course import ASSIGNMENTS
from disguises import POOL
from lab import picture
from quiz import QUIZ, cli, filled_in, graded_cell, master, work
from stepahead_grader.classroom.rubric import questions
from stepahead_grader.reports.pages import prose

RUBRIC = "The model.\n\n**Rubric** (1 point each)\n\n- Says $x^2$.\n- Second.\n- Third.\n- Fourth."
SCRIPT = "</script><script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"
PIXEL = base64.b64encode(Image.new("RGB", (1, 1))._repr_png_()).decode()


def graded(klass, answers):
    klass.set_master(filled_in(master(), written=RUBRIC))
    klass.grade({f"{student}.ipynb": work(5, text) for student, text in answers.items()})


def page_of(klass, marker):
    return klass.root / "results" / QUIZ / "marking" / f"{marker}.html"


def data_of(klass, marker):
    return json.loads(
        re.search(r'application/json">(.*?)</script>', page_of(klass, marker).read_text())[1]
    )


def saved(klass, marker, mark, at=1, comment=""):
    """The file that a marker's page saves, with the same mark for every answer."""
    entry = {"mark": mark, "comment": comment, "lines": [["Second.", True]], "at": at}
    data = data_of(klass, marker)
    marks = {a["key"]: entry for a in data["answers"] if a["key"] not in data["done"]}
    content = {"format": 1, "assignment": QUIZ, "marker": marker, "marks": marks}
    (path := klass.path(".json")).write_text(json.dumps(content))
    return path


def test_two_markers_mark_thirty_answers_by_keyboard(browser, klass, folder, tmp_path):
    extras = (
        f"$\\sqrt{{x}}$ $\\text{{<img src=x onerror=window.ran=1>}}$ {SCRIPT} "
        f"![](data:image/png;base64,{PIXEL})"
    )
    students = {
        f"pupil{n:02}": f"Number {n}. {POOL[n]['written']} {extras} By pupil{n:02}."
        for n in range(30)
    }
    graded(klass, students)
    cli("marking", QUIZ, "--markers", "Ann, Bo")
    context, files = browser.new_context(viewport={"width": 1300, "height": 800}), []
    for marker in ("Ann", "Bo"):
        assert "pupil" not in page_of(klass, marker).read_text()
        (page := context.new_page()).goto(page_of(klass, marker).as_uri())
        count = len(data_of(klass, marker)["answers"])
        page.keyboard.press("Enter")  # with no mark, which must not give 0
        expect(page.locator("#count")).to_have_text(f"0 of {count} marked")
        for done in range(count):
            if done == 5:
                page.keyboard.press("4")
                page.close()
                (page := context.new_page()).goto(page_of(klass, marker).as_uri())
                expect(page.locator("#count")).to_have_text(f"6 of {count} marked")
                page.keyboard.press("ArrowLeft")
                page.keyboard.press("4")
            number = int(re.match(r"Number (\d+)", page.inner_text("#answer"))[1])
            page.keyboard.type("1234"[: number % 5] or "0")
            if done == 0:
                page.keyboard.type(f"cSee *lesson* 5: $x^2$ {SCRIPT}")
            else:
                page.keyboard.press("q")
            if done == 2:
                picture(page, "marking")
            page.keyboard.press("Enter")
        assert page.evaluate("window.ran") is None
        assert page.locator("#answer math msqrt").count() == 1
        assert page.evaluate("[...document.images].map(image => image.naturalWidth)") == [1]
        with page.expect_download() as download:
            page.keyboard.press("s")
        download.value.save_as(path := tmp_path / download.value.suggested_filename)
        files.append(path)

    elsewhere = browser.new_page(viewport={"width": 390, "height": 800})
    elsewhere.goto(page_of(klass, "Bo").as_uri())
    elsewhere.set_input_files("#load", files[1])
    expect(elsewhere.locator("#count")).to_have_text(f"{count} of {count} marked")
    assert elsewhere.evaluate("document.documentElement.scrollWidth") <= 390
    picture(elsewhere, "marking_phone", full_page=True)

    assert "Marks taken in: 30. Students who still await one: 0." in cli("marks", QUIZ, *files)
    cli("export")
    exported = {row["student"]: row[QUIZ] for row in table(klass.root / "results/grades.csv")}
    assert exported == {student: str(5 + n % 5) for n, student in enumerate(students)}
    for n, student in enumerate(students):
        shown = feedback(folder, student, QUIZ)
        assert (shown.count("✓ Earned"), shown.count("✗ Missed")) == (n % 5, 4 - n % 5)
        assert "See <em>lesson</em> 5: <math" in shown and "<script" not in shown
    assert "No answer" in cli("marking", QUIZ)


def test_shared_answers_compare_markers_and_only_one_mark_counts(klass):
    graded(
        klass,
        {f"s{n}": POOL[n]["written"] for n in range(6)} | {"twin": POOL[0]["written"], "blank": ""},
    )
    cli("marking", QUIZ, "--markers", "Ann,Bo")
    before = {marker: data_of(klass, marker)["answers"] for marker in ("Ann", "Bo")}
    assert [len(answers) for answers in before.values()] == [4, 4]
    cli("marking", QUIZ)
    assert {marker: data_of(klass, marker)["answers"] for marker in before} == before
    files = saved(klass, "Ann", 4), saved(klass, "Bo", 1)
    for _ in range(2):
        assert "Ann gave +3.00" in cli("marks", QUIZ, *files)
    scores = klass.scores()
    assert scores.pop("twin") == scores["s0"]
    assert sorted(scores.values()) == [5, 6, 6, 6, 9, 9, 9]
    assert "marks high" in (klass.root / "results" / QUIZ / "report.html").read_text()


def test_no_mark_is_too_high_stale_or_silently_replaced(klass, folder):
    graded(klass, {"ada": "One.", "ben": "Two.", "cy": "Three."})
    cli("marking", QUIZ)
    first, too_high, second = (saved(klass, "marker", m, at) for at, m in enumerate([3, 5, 2], 1))
    assert "maximum, 4" in cli("marks", QUIZ, too_high, fails=True)
    klass.mark("ben", 1)
    klass.grade({"cy.ipynb": work(5, "Three, and more.")})
    said = cli("marks", QUIZ, first, fails=True)
    assert "ben has 1 already" in said and "cy's answer has changed" in said
    assert klass.scores() == {"ada": 8, "ben": 6, "cy": 5}
    assert "Mark changed: ada, from 3 to 2" in cli("marks", QUIZ, second, fails=True)
    cli("marks", QUIZ, first, fails=True)  # the older file again
    assert klass.scores() == {"ada": 7, "ben": 6, "cy": 5}
    assert "Mark changed: ben, from 1 to 2" in cli("marks", QUIZ, second, "--replace", fails=True)

    assert "✓ Earned" in feedback(folder, "ada", QUIZ)
    klass.mark("ada", 4)
    cli("marks", QUIZ, second, fails=True)  # taken in already, so Formgrader's later mark stands
    assert klass.scores()["ada"] == 9
    assert "✓ Earned" not in feedback(folder, "ada", QUIZ)

    klass.grade({"ada.ipynb": work(5, "One, rewritten.")})
    assert "has 2 to mark" in cli("marking", QUIZ)
    cli("marks", QUIZ, saved(klass, "marker", 1, at=9))
    cli("marks", QUIZ, second)
    assert klass.scores() == {"ada": 6, "ben": 7, "cy": 6}
    assert "changed" not in klass.rows()["ada"]["notes"]


def test_marks_from_a_spreadsheet(klass, folder):
    graded(klass, {"ada": "One.", "ben": "Two.", "cy": "Three."})
    heading = ["Student", "Mark", "Comment"]
    for row, cause in [
        (["adda", "1"], "row 3"),
        (["ben", "good"], "not a mark"),
        (["ben", "2", "a", "b"], "quotes"),
        (["ada", "3"], "earlier row"),
    ]:
        assert cause in cli("marks", QUIZ, klass.sheet(heading, ["ada", "1"], row), fails=True)
    assert klass.scores() == {"ada": 5, "ben": 5, "cy": 5}
    cli("marking", QUIZ)
    assert "page itself" in cli("marks", QUIZ, page_of(klass, "marker"), fails=True)
    klass.grade({"cy.ipynb": work(5, "Three, and more.")})
    rows = [
        ["Week 1"],
        heading,
        ["ADA", "2,5", "Très bien"],
        ["ben", "", ""],
        ["cy", "4"],
    ]
    said = cli("marks", QUIZ, klass.sheet(*rows, encoding="cp1252"), fails=True)
    assert "cy's answer has changed" in said
    said = cli("marks", QUIZ, klass.sheet(heading, ["ada", "1"], ["ben", "", "Hm."]), fails=True)
    assert "ada has 2.5 already" in said and "ben has a comment and no mark" in said
    assert klass.scores() == {"ada": 7.5, "ben": 5, "cy": 5}
    assert "Très bien" in feedback(folder, "ada", QUIZ)


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_every_rubric_has_four_lines_of_a_point(name):
    (question,) = questions(assignment(name)).values()
    assert [line.points for line in question.lines] == [1, 1, 1, 1]
    assert not any("1 point" in line.text for line in question.lines)


def test_a_rubric_that_does_not_add_up_is_refused(klass):
    klass.set_master(filled_in(master(), written="Rubric\n\n- 3 points: one\n- Two (2 points)"))
    assert "adds up to 5" in cli("marking", QUIZ, fails=True)
    for line in ("-1 point: wrong", "Wrong (−1 point)", "Deduct 1 point if wrong"):
        klass.set_master(filled_in(master(), written=f"Rubric\n\n- One\n- Two\n- {line}"))
        assert "takes points away" in cli("marking", QUIZ, fails=True)
    assert "cannot name" in cli("marking", QUIZ, "--markers", "../x", fails=True)


@pytest.mark.parametrize(
    "text",
    [
        r"$\text{<script>alert(1)</script>}$",
        r"$\href{javascript:alert(1)}{x}$",
        r'$\color{red" onclick="alert(1)}{x}$ $\style{position:fixed}{x}$',
        r"$\text{&#60;img src=x&#62;}$",
        r"$\frac{$ $$" + "{" * 900 + "$$",
        r"$\newcommand{\a}{\a\a}\a$",
    ],
)
def test_a_formula_is_never_more_than_a_formula(text):
    for tag in BeautifulSoup(prose(text), "html.parser").div.find_all():
        assert tag.name in ("p", "code") or tag.name.startswith("m")
        assert not any(name in ("href", "style") or name.startswith("on") for name in tag.attrs)


def test_dollars_are_money_or_maths_as_people_mean_them():
    assert "<math" not in prose("It went from $5 to $10.")
    assert prose("So $a_1$, and\n$$\nb^2\n$$").count("<math") == 2


def test_an_old_mark_is_never_taken_for_a_changed_answer_s(klass):
    graded(klass, {"ada": "One.", "ben": "Two."})
    cli("marks", QUIZ, sheet := klass.sheet(["student", "mark"], ["ben", "3"]))
    cli("marking", QUIZ, "--markers", "Ann")
    cli("marks", QUIZ, first := saved(klass, "Ann", 4))
    klass.grade({"ada.ipynb": work(5, "Worse."), "ben.ipynb": work(5, "Changed.")})
    assert "ben's answer has changed" in cli("marks", QUIZ, sheet, fails=True)
    cli("marking", QUIZ, "--markers", "Bo")
    cli("marks", QUIZ, saved(klass, "Bo", 1, at=2))
    klass.grade({"ada.ipynb": work(3, "One.")})  # back to the first answer
    cli("marks", QUIZ, first)
    assert klass.scores() == {"ada": 7, "ben": 6}
    klass.grade({"cy.ipynb": work(5, "Late.")})
    assert "Ann" not in cli("marking", QUIZ)


@pytest.mark.parametrize(
    "most, rubric",
    [(8, RUBRIC.replace("1 point", "2 points")), (4, "Rubric\n\n- 2.5 points: A\n- B\n- C\n- D")],
)
def test_a_mark_on_other_points_is_marked_again(klass, most, rubric):
    graded(klass, {"ada": "One.", "ben": "Two."})
    cli("marks", QUIZ, klass.sheet(["student", "mark"], ["ben", "4"]))
    cli("marking", QUIZ)
    on_the_old_scale = saved(klass, "marker", 4)
    changed = filled_in(master(), written=rubric)
    for each in changed["cells"]:
        if each["metadata"].get("nbgrader", {}).get("grade_id") == "written":
            each["metadata"]["nbgrader"]["points"] = most
    klass.set_master(changed)
    said = cli("marks", QUIZ, on_the_old_scale, fails=True)
    assert "ada's answer has changed since, or its points" in said
    assert "Changed after you marked it: ben" in said
    assert "has 2 to mark" in cli("marking", QUIZ)
    assert "Changed after" not in cli("marks", QUIZ, saved(klass, "marker", most, at=2))
    assert klass.scores() == {"ada": 5 + most, "ben": 5 + most}
    assert "changed" not in klass.rows()["ben"]["notes"]


def test_a_marker_types_corrects_and_clears_marks(browser, klass, tmp_path):
    def session(*typed):
        """In a browser that remembers nothing."""
        cli("marking", QUIZ)
        (page := browser.new_page()).goto(page_of(klass, "marker").as_uri())
        before = page.input_value("#mark")
        for key in ("m", "Backspace", *typed, "Escape"):
            page.keyboard.press(key)
        with page.expect_download() as download:
            page.keyboard.press("s")
        download.value.save_as(tmp_path / "marks.json")
        cli("marks", QUIZ, tmp_path / "marks.json")
        return before, klass.scores()["ada"], klass.rows()["ada"]["status"]

    graded(klass, {"ada": "One."})
    assert session(*"0/2") == ("", 5, "needs_review")
    assert session(*"0,3") == ("", 5.3, "graded")
    assert session(*"2") == ("0.3", 7, "graded")
    assert session() == ("2", 5, "needs_review")


def test_an_answer_with_several_authors_names_none_of_them(klass):
    klass.roster("id,name", "s1,Ada Byron", "s2,Ben Okri", "s3,Cy Twombly")
    graded(klass, dict.fromkeys(["s1", "s2", "s3"], "By Ada Byron, Ben Okri and Cy Twombly."))
    klass.mark("s1", 4)
    cli("marking", QUIZ)
    (answer,) = data_of(klass, "marker")["answers"]
    assert "By [name], [name] and [name]." in answer["html"]


@pytest.mark.parametrize("draws", [True, False])
def test_new_code_asks_for_a_new_mark_only_where_it_drew_a_report(klass, draws):
    plot = "import matplotlib.pyplot as plt\nplt.plot([double(1), 1])\nplt.show()"

    def with_report(notebook):
        notebook["cells"].insert(-2, graded_cell("report", plot if draws else "print(double(1))"))
        return notebook

    klass.set_master(with_report(master()))
    klass.grade({"ada.ipynb": with_report(work(5, "One."))})
    klass.mark("ada", 4)
    assert "Changed after" not in cli("grade", QUIZ, "--again")
    said = klass.grade({"ada.ipynb": with_report(work(3, "One."))})
    assert ("Changed after you marked it: ada" in said) == draws
    assert ("has 1 to mark" in cli("marking", QUIZ)) == draws
    assert klass.scores() == {"ada": 7}


def test_answers_to_a_task_differ_by_their_prose(klass):
    def with_task(notebook, *prose):
        task = graded_cell("task", "Discuss your code.", "markdown", points=2)
        task["metadata"]["nbgrader"] |= {"grade": False, "task": True}
        notebook["cells"][3:3] = [task, *(cell(text, "markdown") for text in prose)]
        return notebook

    def hand_in(prose):
        return with_task(work(5, "One."), prose)

    klass.set_master(with_task(master()))
    klass.grade({"ada.ipynb": hand_in("It doubles."), "ben.ipynb": hand_in("No idea.")})
    cli("marking", QUIZ)
    shown = [a["html"] for a in data_of(klass, "marker")["answers"] if a["question"] == "task"]
    assert sorted("It doubles." in html for html in shown) == [False, True]
    klass.mark("ben", 0, "task")
    assert "Changed after you marked it: ben" in klass.grade({"ben.ipynb": hand_in("It is 2x.")})


def test_every_line_of_a_rubric_gives_every_point(browser, klass):
    rubric = "The model.\n\n**Rubric** (0.33 points each)\n\n- One.\n- Two.\n- Three."
    klass.set_master(filled_in(master(written_points=1), written=rubric))
    klass.grade({"ada.ipynb": work(5, "One.")})
    cli("marking", QUIZ)
    (page := browser.new_page()).goto(page_of(klass, "marker").as_uri())
    for keys, mark in [("12", "0.66"), ("3", "1"), ("0", "0"), ("a", "1")]:
        page.keyboard.type(keys)
        assert page.input_value("#mark") == mark
