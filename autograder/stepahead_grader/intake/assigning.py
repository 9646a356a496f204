"""The instructor says whose a hand-in is. That holds for later work under the same label only
where the label stands for one sender: an LMS's id, a login or a group, and not a file's name."""

from stepahead.errors import StepAheadError, unknown_name
from stepahead_grader.classroom.coursework import Coursework
from stepahead_grader.classroom.people import Person, enrol
from stepahead_grader.intake import unmatched
from stepahead_grader.intake.settling import move_work, sender_of
from stepahead_grader.intake.taking import directory_of
from stepahead_grader.intake.who import ANY, Directory, Match


def assign(work: Coursework, label: str, typed: list[str], replace: bool) -> list[str]:
    """Give the work that is listed as `label`, or that is now that student's, to these students."""
    directory, waiting = directory_of(work), unmatched.waiting(work)
    students = list(dict.fromkeys(map(directory.find, typed)))
    labels = {entry.hand_in.who.label for entry in waiting}
    if entries := [e for e in waiting if label in (e.hand_in.who.label, _full_label(e))]:
        who = entries[0].hand_in.who
        is_one_sender = len(students) > 1 or not who.text
        if len(entries) > 1 and not is_one_sender:
            choices = "".join(f"\n  {_full_label(e)}  (in {e.folder})" for e in entries)
            raise StepAheadError(
                f"{len(entries)} hand-ins are named {label}. Give one of:{choices}"
            )
        keys = [entry.key for entry in entries]
        for student in [] if replace else students:
            theirs = work.hand_ins.receipt(student)
            if theirs and theirs.mended and theirs.hand_ins[-1] not in keys:
                raise _has_other_work(student, label)
        is_new = who.label not in directory.assigned.known
        directory.give(who.label, keys + [ANY] * (is_one_sender and is_new), students)
        work.gradebook.db.commit()
    elif label in work.hand_ins.students() and label in directory.people:
        _reassign(work, directory, label, students, replace)
    elif labels or work.hand_ins.students():
        raise unknown_name("hand-in", label, labels or work.hand_ins.students())
    else:
        raise StepAheadError(f"Nothing has been handed in for {work.name}.")
    return students


def swap(work: Coursework, *typed: str) -> list[str]:
    one, other = students = list(map(directory_of(work).find, typed))
    if one == other or not all(map(work.hand_ins.receipt, students)):
        raise StepAheadError(f"A swap needs two students who have handed in {work.name}.")
    people_before = directory_of(work).people
    # By way of a stand-in, who would be listed with the work if this were cut off.
    enrol(work.gradebook, Person(spare := f"{one} (being swapped)"))
    extensions = {student: work.book.entries(student)[student].extension for student in students}
    for source, target in [(one, spare), (other, one), (spare, other)]:
        _reassign(work, directory_of(work), source, [target], replace=True)
        if source in students:
            enrol(work.gradebook, people_before[source])
    for student, extension in extensions.items():
        work.book.set_times(student, extension=extension)
    return students


def _has_other_work(student: str, work: str, alternative: str = "") -> StepAheadError:
    return StepAheadError(
        f"{student} has handed in other work. To count {work} in its place, add "
        f"--replace{alternative}. Nothing was changed."
    )


def _full_label(entry: unmatched.Waiting) -> str:
    return f"{entry.hand_in.who.label}/{entry.key[:8]}"


def _reassign(
    work: Coursework, directory: Directory, source: str, students: list[str], replace: bool
) -> None:
    person, receipt = directory.people[source], work.hand_ins.receipt(source)
    who, keys = sender_of(work, person), receipt.hand_ins if receipt else []
    for student in students if source in directory.members and not replace else []:
        theirs = work.hand_ins.receipt(student)
        if theirs and theirs.hand_ins[-1:] != keys[-1:]:
            raise _has_other_work(student, f"{source}'s", "; to exchange the two, --swap")
    given = directory.assigned.known.get(who.label, {})
    group = given.get(who.hand_in, given.get(ANY, []))
    members = list(dict.fromkeys([*(s for s in group if s != source), *students]))
    holds_for_later_work = (
        len(members) > 1 or ANY in given or not (source in directory.members or who.text)
    )
    directory.give(who.label, keys + [ANY] * holds_for_later_work, members)
    move_work(work, directory, person, Match(students, is_group=len(members) > 1))
