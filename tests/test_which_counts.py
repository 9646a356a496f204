"""The hand-in that the student meant counts, at its own time, and no stale score is published."""

import shutil
from datetime import datetime, timedelta

import pytest

from classes import table, write_files
from quiz import MOODLE_HEADER, QUIZ, cli, filled_in, master, moodle, participant, work
from stepahead_grader.classroom.hand_ins import as_time

DUE = datetime(2026, 3, 1, 17)
PATHS = ["a.ipynb", moodle("a", 11)]


@pytest.mark.parametrize("path", PATHS)
def test_a_download_that_was_seen_before_does_not_undo_a_resubmission(klass, path):
    klass.grade(first := klass.zip({path: work(2)}))
    klass.grade(klass.zip({path: work(5)}))
    assert "a newer upload" in klass.grade(first)
    assert klass.scores() == {"a": 5}


def test_an_older_download_that_was_never_seen_is_kept_and_does_not_count(klass):
    klass.grade(klass.zip({moodle("a", 11): work(5)}, [DUE]))
    klass.grade(klass.zip({moodle("a", 11): work(2)}, [DUE - timedelta(days=1)]))
    assert klass.scores() == {"a": 5}
    assert len(list(klass.root.glob("originals/a/quiz/*"))) == 2


def test_a_student_can_go_back_to_their_first_version(klass):
    for file_id, score in [(80, 5), (81, 2), (82, 5)]:
        klass.grade({f"leeann_7_{file_id}_quiz.ipynb": work(score)})
        assert klass.scores() == {"leeann_7": score}


@pytest.mark.parametrize("rescue", ["in_submitted", "as_a_file"])
def test_a_rescued_hand_in_stays_rescued_and_as_late_as_it_was(klass, rescue):
    klass.grade(download := klass.zip({"leeann_LATE_7_80_quiz.py": b"x = 1"}))
    assert klass.scores() == {"leeann_7": "unreadable"}
    if rescue == "in_submitted":
        write_files(klass.root / "submitted/leeann_7/quiz", {"quiz.ipynb": work()})
    else:
        klass.grade({"leeann_7.ipynb": work()})
    klass.grade(download)
    assert (klass.scores(), klass.rows()["leeann_7"]["days_late"]) == ({"leeann_7": 5}, "1")


def test_the_notebook_of_the_assignments_name_beats_a_fuller_draft(klass):
    one_right = filled_in(work(2), triple="def triple(x):\n    raise NotImplementedError()")
    klass.grade({"a/quiz.ipynb": one_right, "a/old.ipynb": work(0)})
    assert klass.scores() == {"a": 2}


@pytest.fixture
def late_class(klass, new_york):
    klass.set_penalty(1)
    cli("release", QUIZ, "--due", DUE)
    return klass


def days_late(klass):
    return [int(row["days_late"]) for row in klass.rows().values()]


MOODLE = {moodle("Ann Lee", 11): work(), moodle("Bo Ray", 12): work()}


def test_the_upload_times_in_a_moodle_zip_count(late_class):
    late_class.grade(late_class.zip(MOODLE, [DUE + timedelta(days=7, hours=2), DUE]))
    assert days_late(late_class) == [8, 0]


@pytest.mark.parametrize("command", ["roster", "export"])
def test_the_time_of_a_download_does_not_count_and_the_worksheets_times_do(late_class, command):
    said = late_class.grade(late_class.zip(MOODLE, [DUE + timedelta(days=20)] * 2))
    assert (days_late(late_class), "Moodle's worksheet" in said) == ([0, 0], True)
    rows = [
        participant(11, "Ann Lee", time="Montag, 9. März 2026, 16:03"),
        participant(12, "Bo Ray", time="Tuesday, 3 March 2026, 5:01 PM"),
    ]
    cli(command, sheet := late_class.sheet(MOODLE_HEADER, *rows))
    assert days_late(late_class) == [8, 3]
    cli("handed-in", QUIZ, "Bo Ray", DUE)
    cli(command, sheet)
    assert days_late(late_class) == [8, 0]


def test_a_worksheet_time_with_two_readings_is_not_guessed(late_class):
    late_class.grade(MOODLE)
    sheet = late_class.sheet(MOODLE_HEADER, participant(11, "Ann Lee", time="2/3/2026 10:00"))
    assert "no one reading" in cli("export", sheet)
    assert days_late(late_class) == [0, 0]


def test_blackboard_and_brightspace_times_count(late_class):
    late_class.grade(
        {
            "Q_a_attempt_2026-03-01-17-00-01_quiz.ipynb": work(),
            "Q_b_attempt_2026-03-01-17-00-00_quiz.ipynb": work(),
        }
    )
    late_class.grade({"101-55 - Cy Young - Mar 2, 2026 501 PM/quiz.ipynb": work()})
    assert {s: r["days_late"] for s, r in late_class.rows().items()} == {
        "a": "1",
        "b": "0",
        "Cy Young": "2",
    }


def test_days_late_follow_the_local_clock(klass, new_york):
    cli("release", QUIZ, "--due", "2026-10-31 20:00")
    klass.grade({"a.ipynb": work()})
    cli("handed-in", QUIZ, "a", "2026-11-01 19:30")
    assert days_late(klass) == [1]
    assert "2026-11-01 20:00 EST" in cli("extend", QUIZ, "a", 1)
    assert days_late(klass) == [0]


def exported(klass):
    cli("export")
    (row,) = table(klass.root / "results/grades.csv")
    return row[QUIZ], row[f"{QUIZ} status"]


@pytest.mark.parametrize(
    "command", [["export"], ["return", QUIZ], ["handed-in", QUIZ, "a", "2026-01-01"]]
)
def test_changed_points_are_regraded_before_anything_is_published(klass, command):
    klass.grade({"a.ipynb": work()})
    klass.set_master(master(double_points=1))
    assert "Score changed: a, from 5 to 4" in cli(*command)
    assert (klass.rows()["a"]["score"], klass.rows()["a"]["max_score"]) == ("4", "8")


def test_a_regrade_that_failed_stays_failed(klass, tmp_path):
    klass.grade({"a.ipynb": work()})
    cli("return", QUIZ)
    once = f"open({str(tmp_path / 'once')!r}, 'x')\nassert double(4) == 8"  # the proof uses it up
    klass.set_master(filled_in(master(), double_test=once))
    cli("grade", QUIZ, fails=True)
    assert exported(klass) == ("", "failed")
    assert (
        list(klass.root.glob("results/quiz/*.zip"))
        == list(klass.root.glob("feedback/*/*/*.html"))
        == []
    )


def test_a_mark_above_the_points_is_listed_for_review(klass):
    klass.grade({"a.ipynb": work(5, "Because.")})
    klass.mark("a", 3)
    klass.set_master(master(written_points=2))
    assert "Marked above the points, to mark again: a" in cli("grade", QUIZ)
    assert exported(klass) == ("7", "needs_review")


@pytest.mark.parametrize(
    "lost", ["autograded", "feedback", "results", "versions", "submitted/a/quiz/receipt.json"]
)
def test_what_can_be_made_again_is(klass, lost):
    klass.grade({"a.ipynb": work(5, "Because.")})
    klass.mark("a", 3)
    path = klass.root / lost
    shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
    assert exported(klass) == ("8", "graded")


def test_a_changed_answer_is_flagged_though_the_graded_notebook_was_deleted(klass):
    klass.grade({"a.ipynb": work(5, "Because.")})
    klass.mark("a", 3)
    shutil.rmtree(klass.root / "autograded")
    assert "Changed after you marked it: a" in klass.grade({"a.ipynb": work(5, "No idea.")})
    assert "Changed after you marked it: a" in cli("export")


def test_a_worksheet_s_time_is_not_that_of_a_later_upload(klass):
    def worksheet(time):
        rows = [participant(11, "Ann Lee", "a@x.org", time), participant(12, "Bo Ray", "b@x.org")]
        cli("roster", klass.sheet(MOODLE_HEADER, *rows))

    cli("release", QUIZ, "--due", "2026-03-09 17:00")
    worksheet("Monday, 9 March 2026, 4:00 PM")
    names, other = [moodle("Ann Lee", 11), moodle("Bo Ray", 12)], datetime(2026, 3, 9, 13)
    klass.grade(klass.zip(dict.fromkeys(names, work(2)), [datetime(2026, 3, 9, 16), other]))
    klass.grade(klass.zip(dict(zip(names, [work(), work(2)])), [datetime(2026, 3, 10, 12), other]))
    assert klass.rows()["a@x.org"]["days_late"] == "1"
    worksheet("Thursday, 12 March 2026, 4:00 PM")  # loaded before the download that it describes
    klass.grade(klass.zip({names[0]: work(3)}, [datetime(2026, 3, 13)]))
    assert [klass.rows()["a@x.org"][n] for n in ("score", "days_late")] == ["3", "3"]


@pytest.mark.parametrize(
    "zone", [".000000000 -07:00", ".000000 -0700", ".000000 PDT", "-07:00", "-07"]
)
def test_a_stamp_s_zone_is_read(zone):
    assert as_time(f"2026-09-24 21:26:00{zone}") == datetime(2026, 9, 25, 4, 26)


def test_an_old_notebook_with_a_new_file_beside_it_is_still_old(klass):
    klass.roster("id", "s001")
    for files in [{"s001.ipynb": work(2)}, {"s001.ipynb": work()}]:
        klass.grade(files)
    klass.grade({"s001.ipynb": work(2), "s001.html": b"<p>"})
    assert klass.scores() == {"s001": 5}


def test_a_notebook_put_beside_the_graded_one_is_picked(klass):
    klass.grade({"a/quiz.ipynb": work(2), "a/final.ipynb": work(), "b/quiz.ipynb": work()})
    write_files(klass.root / "submitted/a/quiz", {"final.ipynb": work()})
    cli("grade", QUIZ)
    assert klass.scores() == {"a": 5, "b": 5}


def test_a_new_due_date_reaches_the_published_results(klass):
    klass.set_penalty(10)
    cli("release", QUIZ, "--due", "2026-03-09 17:00")
    klass.submit("a", {"quiz.ipynb": work()}, datetime(2026, 3, 11))
    cli("grade", QUIZ)
    assert klass.scores()["a"] < 5
    cli("release", QUIZ, "--due", "2026-03-19 17:00")
    assert klass.scores() == {"a": 5}


def test_slips_in_settings_and_archives_are_reported_or_survived(klass):
    assert "year 9999" in cli("release", QUIZ, "--due", "9999-12-31", fails=True)
    cli("roster", klass.sheet(["Identifier"], participant(11, "Ann Lee")), fails=True)
    files = {"a/quiz.ipynb": work(), "a/data": b"1", "a/data/x": b"2", "b/quiz.ipynb": work()}
    klass.grade(klass.zip(files))
    assert klass.scores() == {"a": 5, "b": 5}
    klass.set_penalty('"10%"')
    assert "percent_per_day is '10%'" in cli("grade", QUIZ, fails=True)


def test_a_later_attempt_with_no_notebook_is_kept_and_reported(klass):
    klass.roster("id", "a1")
    attempts = {"Quiz_a1_attempt_2026-12-09-10-00-00_quiz.ipynb": work()}
    attempts["Quiz_a1_attempt_2026-12-10-10-00-00_quiz.py"] = b"x = 1"
    assert "with no notebook (quiz.py)" in klass.grade(klass.zip(attempts))
    assert klass.scores() == {"a1": 5}
    assert list(klass.root.glob("originals/a1/quiz/*/quiz.py"))


def test_a_dropped_test_is_reported_as_a_change_of_score(klass):
    klass.grade({"a.ipynb": work()})
    shorter = master()
    del shorter["cells"][3:5]
    klass.set_master(shorter)
    assert "Score changed: a, from 5 to 2" in cli("grade", QUIZ)
