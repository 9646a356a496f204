"""The hand-in times in Moodle's grading worksheet."""

from dataclasses import replace
from datetime import timedelta

from nbgrader.api import Gradebook

from stepahead_grader.classroom.coursework import Coursework
from stepahead_grader.classroom.facts import Facts
from stepahead_grader.classroom.hand_ins import as_stamp, as_time
from stepahead_grader.intake import moodle

SHEET_TIMES = "moodle time"
ANY_ZONE = timedelta(days=1)  # two times further apart than this differ by more than their zones


def note_times(
    gradebook: Gradebook, worksheet: moodle.Worksheet, assignment: str = ""
) -> list[str]:
    times, remarks = Facts(gradebook, SHEET_TIMES), list[str]()
    for participant, time in worksheet.times(remarks).items():
        times.set(participant, [as_stamp(time), assignment])
    gradebook.db.commit()
    return remarks


def _described(work: Coursework) -> Facts:
    """By participant, the hand-in that each of their times belongs to."""
    return Facts(work.gradebook, f"{SHEET_TIMES} in {work.name}")


def offer_to_undated(work: Coursework) -> None:
    """A worksheet that is loaded now is taken to describe the hand-ins that have no time."""
    described = _described(work)
    for student in work.hand_ins.students():
        if (receipt := work.hand_ins.receipt(student)) and not work.hand_ins.time(student):
            described.set(receipt.lms_id, None)


def use_sheet_times(work: Coursework) -> None:
    """A Moodle worksheet's time is on the instructor's own clock, so it is the better one."""
    store, times = work.hand_ins, Facts(work.gradebook, SHEET_TIMES).known
    described = _described(work)
    for student in store.students() if times else []:
        receipt = store.receipt(student)
        if not receipt or receipt.route != "moodle" or receipt.lms_id not in times:
            continue
        stamp, assignment = times[receipt.lms_id]
        time, uploaded = as_time(stamp), as_time(receipt.time)
        set_by_hand = store.time(student) not in (as_time(receipt.stamp), time)
        is_outdated = time and uploaded and uploaded - time > ANY_ZONE
        if not time or assignment not in ("", work.name) or set_by_hand or is_outdated:
            continue
        # A time is that of one hand-in. A new time for old files waits for the new files.
        keys, key = described.known.get(receipt.lms_id, {}), "".join(receipt.hand_ins[-1:])
        is_old = key in keys.values() or (uploaded and time - uploaded > ANY_ZONE)
        if key and stamp not in keys and not is_old:
            described.set(receipt.lms_id, keys | {stamp: key})
            work.gradebook.db.commit()
        if keys.get(stamp, key) == key:
            store.set_time(student, time)
            store.save_receipt(student, replace(receipt, stamp=stamp))
