"""Work goes to the person who did it, by every route."""

import zipfile

import pytest

from classes import write_files
from quiz import MOODLE_HEADER, QUIZ, cli, moodle, participant, work

ROSTER = ["id,first name,last name", "s001,Ann,Lee", "s002,Bo,Ray", "s_3,Ann Lee,Smith"]
NOBODY = dict.fromkeys(["s001", "s002", "s_3"], "missing")
CANVAS_HEADER = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "quiz (7)"]
METADATA = b"""---
submission_71:
  :submitters:
  - :name: Ann Lee
    :sid: s001
    :email: ann@example.org
  :created_at: 2026-09-24 21:26:00.000000000 Z
submission_72:
  :submitters:
  - :name: Bo Ray
    :email: bo@example.org
  :created_at: 2026-09-25 09:00:00.000000000 Z
"""

# Ann Lee has 5 points in each, and Bo Ray 2.
DOWNLOADS = {
    "other_case": {"S001.ipynb": work(), "s002/mine.ipynb": work(2)},
    "among_other_words": {"hw1-s001 (final).ipynb": work(), "Ray, Bo - quiz.ipynb": work(2)},
    "canvas": {"leeann_7_80_quiz.ipynb": work(), "raybo_LATE_8_81_quiz.ipynb": work(2)},
    "moodle": {moodle("Ann Lee", 11): work(), moodle("Bo Ray", 12): work(2)},
    "blackboard": {
        "Week_1_s001_attempt_2026-09-24-21-26-00_quiz.ipynb": work(0),
        "Week_1_s001_attempt_2026-09-25-08-00-00_with_Bo_Ray.ipynb": work(),
        "Week_1_s001_attempt_2026-09-25-08-00-00.txt": b"Name: Ann Lee",
        "Week_1_s002_attempt_2026-09-24-10-00-00_quiz.ipynb": work(2),
        "Week_1_s002_attempt_2026-09-26-10-00-00_plot.png": b"x",
    },
    "brightspace": {
        "101-55 - Ann Lee - Sep 24, 2026 926 PM/quiz.ipynb": work(),
        "101-55 - Ann Lee - Sep 24, 2026 1101 AM/quiz.ipynb": work(0),
        "102-55 - Bo Ray - Sep 3, 2026 1200 AM - quiz.ipynb": work(2),
        "index.html": b"<p>",
    },
    "gradescope": {
        "assignment_1_export/submission_metadata.yml": METADATA,
        "assignment_1_export/submission_71/quiz.ipynb": work(),
        "assignment_1_export/submission_72/quiz.ipynb": work(2),
    },
}


@pytest.mark.parametrize("roster_first", [True, False])
@pytest.mark.parametrize("route", DOWNLOADS)
def test_each_download_reaches_the_roster_whichever_comes_first(klass, route, roster_first):
    download = klass.zip(DOWNLOADS[route])
    if not roster_first:
        klass.grade(download)
    klass.roster(*ROSTER)
    assert "Graded in this run: 0" in klass.grade(download) or roster_first
    assert klass.scores() == NOBODY | {"s001": 5, "s002": 2}
    assert sorted(path.name for path in klass.root.glob("submitted/*")) == ["s001", "s002"]


def test_marks_and_extensions_follow_a_student_onto_the_roster(klass):
    klass.set_penalty(10)
    cli("release", QUIZ, "--due", "2026-01-01")
    klass.grade({"leeann_LATE_7_80_quiz.ipynb": work(5, "Because.")})
    klass.mark("leeann_7", 3)
    cli("extend", QUIZ, "leeann_7", 1)
    assert "leeann_7 is s001" in klass.roster(*ROSTER)
    assert klass.scores() == NOBODY | {"s001": 8}
    assert "changed after" not in klass.rows()["s001"]["notes"]


def test_a_rosters_lms_id_does_not_count_in_moodle(klass):
    klass.roster("id,name,lms_user_id", "a,Ann Lee,12", "b,Bo Ray,11")
    klass.grade(klass.zip(DOWNLOADS["moodle"]))
    assert klass.scores() == {"a": 5, "b": 2}
    sheet = klass.sheet(MOODLE_HEADER, participant(11, "Ann Lee"), participant(12, "Bo Ray"))
    assert [row[4] for row in klass.filled(sheet)[0][1:]] == ["5", "2"]


def test_an_id_never_counts_against_the_name(klass):
    klass.roster("id,name,lms_user_id", "a,Ann Lee,8", "b,Bo Ray,7", "c,Cy Young,9")
    said = klass.grade(DOWNLOADS["canvas"] | {"teamc_9_82_quiz.ipynb": work(3)})
    assert klass.scores() == {"a": 5, "b": 2, "c": "missing"}
    assert "stepahead assign quiz teamc_9 STUDENT" in said


def test_namesakes_are_told_apart_by_their_ids_or_not_at_all(klass):
    cli(
        "roster",
        klass.sheet(
            CANVAS_HEADER, ["Lee, Ann", 7, "", "a", "X", ""], ["Lee, Ann", 8, "", "b", "X", ""]
        ),
    )
    files = {f"leeann_{id}_8{id}_quiz.ipynb": work(score) for id, score in [(8, 2), (7, 5), (9, 3)]}
    assert "leeann_9. Not graded: it fits a and b" in klass.grade(files)
    assert klass.scores() == {"a": 5, "b": 2}


def test_two_senders_of_one_name_are_not_both_the_one_on_the_roster(klass):
    klass.roster(*ROSTER)
    said = klass.grade({moodle("Ann Lee", 11): work(), moodle("Ann Lee", 12): work(2)})
    assert (said.count("another sender fits s001"), klass.scores()) == (2, NOBODY)


def test_a_folder_in_submitted_with_another_letter_case_is_the_same_student(klass):
    klass.roster("id", "ABC123")
    write_files(
        klass.root / "submitted", {"abc123/quiz/quiz.ipynb": work(), "zz/quiz/quiz.ipynb": work(2)}
    )
    assert "assign quiz zz" in cli("grade", QUIZ)
    assert klass.scores() == {"ABC123": 5}


def test_the_longer_name_wins_and_two_names_are_a_question(klass):
    klass.roster(*ROSTER)
    said = klass.grade({"Ann Lee Smith.ipynb": work(3), "s001 and s002.ipynb": work()})
    assert klass.scores() == NOBODY | {"s_3": 3}
    assert "it fits s001 and s002" in said


def test_work_that_fits_nobody_is_listed_until_it_is_assigned(klass):
    klass.roster(*ROSTER)
    files = {"s001.ipynb": work(), "bobby.ipynb": work(2), "newcomer.ipynb": work(3)}
    klass.grade(files)
    assert klass.scores() == NOBODY | {"s001": 5}
    assert "bobby" in cli("export")
    assert "bobby" in (klass.root / "results/quiz/report.html").read_text()
    assert "Did you mean bobby" in cli("assign", QUIZ, "boby", "s002", fails=True)
    cli("assign", QUIZ, "bobby", "s002")
    klass.roster("id", "newcomer")
    assert klass.scores() == NOBODY | {"s001": 5, "s002": 2, "newcomer": 3}
    assert "no known student" not in klass.grade(files)
    assert klass.scores()["s002"] == 2


def test_work_that_went_to_the_wrong_student_is_moved_with_its_mark(klass):
    klass.roster(*ROSTER)
    klass.grade(files := {"s001.ipynb": work(5, "Mine."), "s_3.ipynb": work(2, "Other.")})
    klass.mark("s001", 3)
    klass.mark("s_3", 1)
    assert "both have marks" in cli("assign", QUIZ, "s001", "s_3", "--replace", fails=True)
    cli("assign", QUIZ, "s001", "s002")
    klass.grade(files)
    assert klass.scores() == {"s001": "missing", "s002": 8, "s_3": 3}


ANONYMOUS = {"LATE_anon_Qw7Zk_502_01_returns.ipynb": work(), "anon_12345_503_quiz.ipynb": work(2)}


def test_canvas_anonymous_grading(klass):
    klass.grade(klass.zip(ANONYMOUS))
    assert klass.scores() == {"anon_Qw7Zk": 5, "anon_12345": 2}
    assert klass.rows()["anon_Qw7Zk"]["days_late"] == "1"


def test_anonymous_work_waits_for_its_names(klass):
    klass.roster(*ROSTER)
    assert klass.grade(klass.zip(ANONYMOUS)).count("it is anonymous") == 2
    named = {"leeann_LATE_7_502_01_returns.ipynb": work(), "raybo_8_503_quiz.ipynb": work(2)}
    assert "no known student" not in klass.grade(klass.zip(named))
    assert klass.scores() == NOBODY | {"s001": 5, "s002": 2}


GROUPS = {moodle("Team A", 12): work(), "Default group_assignsubmission_file/quiz.ipynb": work(2)}


def test_a_moodle_groups_work_is_listed_and_never_a_participants(klass):
    rows = [
        participant(11, "Ann Lee", "a@x.org"),
        participant(12, "Bo Ray", "b@x.org"),
        participant(13, "Cy Young", "c@x.org"),
    ]
    cli("roster", sheet := klass.sheet(MOODLE_HEADER, *rows))
    said = klass.grade(klass.zip(GROUPS))
    assert "assign quiz 'Team A_12'" in said
    assert "Default group. Not graded: it is a group's" in said
    cli("assign", QUIZ, "Team A_12", "a@x.org", "Cy Young")
    assert [row[4] for row in klass.filled(sheet)[0][1:]] == ["5", "", "5"]
    cli("return", QUIZ)  # not under number 12, which Moodle would take for Bo Ray
    assert zipfile.ZipFile(klass.root / "results/quiz/feedback.zip").namelist() == [
        "a@x.org/quiz.html",
        "c@x.org/quiz.html",
    ]


def test_a_roster_with_groups_gives_each_member_the_work(klass):
    klass.roster("id,name,group", "a,Ann Lee,Team A", "b,Bo Ray,Default group", "c,Cy Young,Team A")
    klass.grade(klass.zip(GROUPS))
    assert klass.scores() == {"a": 5, "b": 2, "c": 5}


def test_a_gradescope_group_reaches_all_its_members(klass):
    klass.roster(*ROSTER)
    both = METADATA.replace(
        b"  :created_at: 2026-09-24 21:26:00.000000000 Z\nsubmission_72:\n  :submitters:\n", b""
    )
    klass.grade(klass.zip({"submission_metadata.yml": both, "submission_71/quiz.ipynb": work()}))
    assert klass.scores() == NOBODY | {"s001": 5, "s002": 5}


def test_an_exported_notebook_is_unreadable_not_missing(klass):
    klass.roster(*ROSTER)
    said = klass.grade(
        {"s001.py": b"x = 1", "s002.html": b"<p>", "s_3.ipynb": work(), "notes.txt": b"x"}
    )
    assert klass.scores() == {"s001": "unreadable", "s002": "unreadable", "s_3": 5}
    assert "s001.py" in klass.rows()["s001"]["notes"]
    assert "such as notes.txt" in said


def test_a_first_name_that_is_a_dot(klass):
    klass.roster("id,first name,last name", "a,.,Wati")
    klass.grade(
        klass.zip(
            {moodle(". Wati", 11): work(), "__MACOSX/._. Wati_11_assignsubmission_file": b"x"}
        )
    )
    assert klass.scores() == {"a": 5}


def names(klass):
    cli("release", QUIZ)
    cli("grade", QUIZ)
    return {student: row["name"] for student, row in klass.rows().items()}


def test_canvas_with_separate_name_columns_and_a_bar_in_its_section(klass):
    header, section = ["LastName", "FirstName", *CANVAS_HEADER[1:]], "FIN 301 | Spring"
    rows = [
        ["Lee", "Ann", 7, "1", "a", section, ""],
        ["Student", "Test", 9, "", "0f3a", section, ""],
    ]
    cli("roster", klass.sheet(header, ["    Points Possible", *[""] * 5, "9"], *rows))
    assert names(klass) == {"a": "Ann Lee"}


def test_a_bar_in_every_row_of_a_comma_file(klass):
    rows = [
        [f"Lee, A{c}", n, "", f"s{n}", "FIN 301 | Spring", ""] for n, c in enumerate("abcdefgh", 1)
    ]
    assert "Read 8 students" in cli("roster", klass.sheet(CANVAS_HEADER, *rows))


def test_a_moodle_maximum_with_no_decimals(klass):
    klass.grade({moodle("Ann Lee", 11): work()})
    sheet = klass.sheet(MOODLE_HEADER, participant(11, "Ann Lee", maximum="18"))
    assert klass.filled(sheet)[0][1][4] == "10"


def test_a_list_with_a_year_is_no_moodle_worksheet(klass):
    klass.roster(
        "id,first name,last name,email,year,course,term",
        "student1,A,B,a@x.org,2027,F,1",
        "student2,C,D,c@x.org,2027,F,1",
    )
    assert list(names(klass)) == ["student1", "student2"]


def test_blind_marking_in_moodle(klass):
    blind = [
        [row[0], *row[3:]] for row in (MOODLE_HEADER, participant(11, ""), participant(12, ""))
    ]
    cli("roster", sheet := klass.sheet(*blind))
    assert names(klass) == {"Participant_11": "", "Participant_12": ""}
    klass.grade({moodle("Participant", 12): work(2), moodle("Participant", 11): work()})
    assert [row[2] for row in klass.filled(sheet)[0][1:]] == ["5", "2"]
    revealed = klass.sheet(MOODLE_HEADER, participant(11, "Ann Lee"), participant(12, "Bo Ray"))
    assert [row[4] for row in klass.filled(revealed)[0][1:]] == ["5", "2"]


def test_a_roster_that_is_not_unicode_says_so_and_takes_an_encoding(klass):
    sheet = klass.sheet(["id", "name"], ["s001", "Łucja Przykładowa"], encoding="cp1250")
    assert "read as cp1252" in (said := cli("roster", sheet))
    assert "--encoding" in said
    cli("roster", sheet, "--encoding", "cp1250")
    assert names(klass) == {"s001": "Łucja Przykładowa"}


def test_a_worksheet_adds_nobody_who_is_on_the_roster_and_a_second_list_adds_a_namesake(klass):
    klass.roster(*ROSTER)
    assert "0 of them new" in cli(
        "roster", klass.sheet(MOODLE_HEADER, participant(11, "Ann Lee", "ann@x.org"))
    )
    assert "2 of them new" in klass.roster("id,name", "s009,Bo Ray", "ann,Ann Other")
    assert names(klass)["s001"] == "Ann Lee"
