"""What `assign` and a roster's groups remember, and what they ask again."""

from quiz import MOODLE_HEADER, QUIZ, cli, moodle, participant, work

ROSTER = ["id,first name,last name", "s001,Ann,Lee", "s002,Bo,Ray", "s003,Cy,Fox"]
NOBODY = dict.fromkeys(["s001", "s002", "s003"], "missing")


def test_a_longer_name_in_an_lms_is_not_the_shorter_one(klass):
    klass.roster(*ROSTER)
    files = {moodle("Mary Ann Lee", 31): work(), moodle("Team 2-Bo Ray", 12): work(2)}
    assert "longer than that of s001" in klass.grade(klass.zip(files))
    klass.roster(*ROSTER, "s004,Mary Ann,Lee")
    assert klass.scores() == NOBODY | {"s002": 2, "s004": 5}


def test_a_file_goes_to_the_student_of_the_longer_name_once_the_roster_has_them(klass):
    klass.roster(*ROSTER)
    klass.grade({"Mary Ann Lee.ipynb": work(), "s002.ipynb": work(2)})
    klass.roster(*ROSTER, "s004,Mary Ann,Lee")
    assert klass.scores() == NOBODY | {"s002": 2, "s004": 5}


def test_another_file_of_the_same_name_is_asked_about(klass):
    klass.roster(*ROSTER)
    klass.grade({"homework.ipynb": work()})
    cli("assign", QUIZ, "homework", "s001")
    assert "other work of this name to s001" in klass.grade({"homework.ipynb": work(2)})
    klass.grade({"homework.ipynb": work(3)})
    choices = cli("assign", QUIZ, "homework", "s002", fails=True).splitlines()[-2:]
    for line, student in zip(choices, ["s002", "s003"]):
        cli("assign", QUIZ, line.split()[0], student)
    klass.grade({"homework.ipynb": work()})
    assert klass.scores() == {"s001": 5, "s002": 2, "s003": 3}


def test_a_student_whose_file_was_another_s_can_hand_in_their_own(klass):
    klass.roster(*ROSTER)
    klass.grade({"s001.ipynb": work()})
    cli("assign", QUIZ, "s001", "s002")
    klass.grade({"s001.ipynb": work(2)})
    assert klass.scores() == NOBODY | {"s002": 5}
    cli("assign", QUIZ, "s001", "s001")
    assert klass.scores() == NOBODY | {"s001": 2, "s002": 5}


def test_one_member_of_a_group_is_corrected(klass):
    klass.roster(*ROSTER)
    klass.grade({"Team A.ipynb": work(2)})
    cli("assign", QUIZ, "Team A", "s001", "s002")
    cli("assign", QUIZ, "s002", "s003")
    klass.grade({"Team A.ipynb": work()})
    assert klass.scores() == NOBODY | {"s001": 5, "s003": 5}


def test_work_is_not_assigned_over_other_work_unasked(klass):
    klass.roster(*ROSTER)
    klass.grade({"s001.ipynb": work(), "s002.ipynb": work(2)})
    assert "--replace" in cli("assign", QUIZ, "s001", "s002", fails=True)
    cli("assign", QUIZ, "s001", "s002", "--replace")
    assert klass.scores() == NOBODY | {"s002": 5}


def test_new_groups_leave_an_assignment_that_was_handed_in_alone(klass):
    klass.roster("id,name,group", "s001,Ann Lee,Red", "s002,Bo Ray,Red", "s003,Cy Fox,Blue")
    klass.grade(download := klass.zip({"Red.ipynb": work(), "Blue.ipynb": work(2)}))
    klass.roster("id,name,group", "s002,Bo Ray,Blue")
    klass.grade(download)
    assert klass.scores() == {"s001": 5, "s002": 5, "s003": 2}


def test_two_students_swap_their_work_and_its_marks(klass):
    klass.roster(*ROSTER)
    klass.grade(files := {"s001.ipynb": work(5, "One."), "s002.ipynb": work(2, "Two.")})
    klass.mark("s001", 4)
    klass.mark("s002", 1)
    for wanted in [{"s001": 3, "s002": 9}, {"s001": 9, "s002": 3}]:
        cli("assign", QUIZ, "s001", "s002", "--swap")
        klass.grade(files)
        assert klass.scores() == NOBODY | wanted


def test_a_worksheet_s_emails_find_the_logins_of_an_earlier_roster(klass, folder):
    klass.roster("id,name", "js1,John Smith", "js2,John Smith", "mg,María García")
    people = [("John Smith", "js2"), ("John Smith", "js1"), ("Maria Garcia", "mg"), ("Al Bo", "ab")]
    rows = [participant(n, name, f"{login}@u.edu") for n, (name, login) in enumerate(people)]
    assert "1 of them new: ab@u.edu." in cli("roster", klass.sheet(MOODLE_HEADER, *rows))
    klass.grade(klass.zip({moodle("John Smith", 0): work()}))
    assert klass.scores()["js2"] == 5
    with folder.gradebook() as gradebook:
        assert gradebook.find_student("mg").last_name == "García"


def test_unmatched_work_does_not_displace_a_students_own_unless_told(klass):
    klass.roster(*ROSTER)
    klass.grade({"s002.ipynb": work(2), "Team A.ipynb": work(), "s003.ipynb": b"{"})
    assert "s002 has handed in other work" in cli("assign", QUIZ, "Team A", "s002", fails=True)
    assert klass.scores()["s002"] == 2
    cli("assign", QUIZ, "Team A", "s002", "--replace")
    klass.grade({"rescued.ipynb": work(3)})
    cli("assign", QUIZ, "rescued", "s003")  # what could not be read is no work to lose
    assert klass.scores() == NOBODY | {"s002": 5, "s003": 3}
