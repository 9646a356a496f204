"""A folder or zip of hand-ins, whichever route it came by."""

from pathlib import Path

from stepahead.errors import StepAheadError
from stepahead_grader.classroom.coursework import Coursework
from stepahead_grader.intake import canvas, folders, gradescope, moodle
from stepahead_grader.intake.archives import Upload, opened
from stepahead_grader.intake.hand_in import HandIn, Identity
from stepahead_grader.intake.taking import directory_of, take_in

ROUTES = [moodle.hand_ins, folders.attempts, gradescope.hand_ins, canvas.hand_ins]


def take_download(work: Coursework, path: Path) -> list[str]:
    """Take in every student's files. Returns what the instructor should know about them."""
    strays: list[str] = []
    directory, others = directory_of(work), list[Upload]()

    def is_student(label: str) -> bool:
        return bool(directory.match(folders.named(label)).students)

    with opened(path, strays) as uploads:
        found = next(filter(None, (route(uploads, others) for route in ROUTES)), [])
        if not found:
            found, others = folders.hand_ins(uploads, work.name, is_student, path.is_file()), []
        # A notebook that the LMS did not name may still be someone's. A person decides.
        for upload in others:
            if ".ipynb" in upload.name:
                who = Identity(upload.name.replace("/", " "), is_unsigned=True)
                found.append(HandIn(who, uploads={upload.name: upload}))
            else:
                strays.append(upload.name)
        hand_ins = []
        for hand_in in found:
            if hand_in.may_be_stray and not is_student(hand_in.who.label):
                strays.extend(hand_in.uploads)
            else:
                hand_ins.append(hand_in)
        if not hand_ins:
            raise StepAheadError(
                f"{path} holds no submissions. Expected STUDENT.ipynb, STUDENT/ANY.ipynb, or an "
                "LMS's download."
            )
        remarks = take_in(work, hand_ins)
    if strays:
        remarks.append(f"Stray files that were ignored: {len(strays)}, such as {strays[0]}.")
    return remarks
