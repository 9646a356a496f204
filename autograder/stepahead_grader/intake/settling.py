"""Bring what a class folder already holds into line with its roster and with edits by hand.

Every command that grades or publishes does this first, so the order of `roster` and `grade`
makes no difference.
"""

import glob
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from stepahead.files import digest, remove
from stepahead_grader.classroom.coursework import Coursework
from stepahead_grader.classroom.hand_ins import RECEIPT, SECRET, Receipt, as_stamp
from stepahead_grader.classroom.people import Person, drop_if_idle, enrol, people
from stepahead_grader.intake import unmatched
from stepahead_grader.intake.archives import folder_uploads
from stepahead_grader.intake.folders import named
from stepahead_grader.intake.hand_in import Contents, HandIn, Identity
from stepahead_grader.intake.sheet_times import use_sheet_times
from stepahead_grader.intake.taking import directory_of, for_group_member, make_current, take_in
from stepahead_grader.intake.who import Directory, Evidence, Match
from stepahead_grader.marking.record import read_record


def settle(work: Coursework) -> list[str]:
    """Returns what the instructor should know."""
    store, known = work.hand_ins, people(work.gradebook)
    strangers = [
        _as_found(work, s) for s in store.students() if s not in known and not store.receipt(s)
    ]
    remarks = take_in(work, strangers) if strangers else []
    known = people(work.gradebook)
    for hand_in in strangers:
        if hand_in.who.label not in known:
            _remove_folders(work, hand_in.who.label, keep=known)
    for student in store.students():
        if student not in known:  # as after going back to an earlier snapshot
            enrol(work.gradebook, Person(student))
        if not store.is_mended(student, store.receipt(student)):
            _take_as_found(work, student)
    work.gradebook.db.commit()
    remarks += _move_to_roster(work) + _retry_unmatched(work)
    use_sheet_times(work)
    return remarks


def _as_found(work: Coursework, student: str) -> HandIn:
    """What lies in a student's folder in submitted/."""
    store = work.hand_ins
    uploads = {u.name: u for u in folder_uploads(store.submitted(student)) if u.name != RECEIPT}
    route, time = "exchange" if SECRET in uploads else "files", as_stamp(store.time(student))
    return HandIn(named(student), store.receipt(student) or Receipt(route, time=time), uploads)


def _take_as_found(work: Coursework, student: str) -> None:
    hand_in = _as_found(work, student)
    hand_in.receipt.stamp = as_stamp(work.hand_ins.time(student))
    ours = hand_in.uploads.get(name := f"{work.name}.ipynb")
    has_another = sum(".ipynb" in each for each in hand_in.uploads) > 1
    if ours and has_another and digest(ours.read()) == hand_in.receipt.mended:
        del hand_in.uploads[name]  # the instructor has picked the one that they put beside it
    make_current(
        work, student, hand_in.receipt, hand_in.read(), work.hand_ins.slip(student, SECRET)
    )


def reconsider(work: Coursework, student: str) -> None:
    """Read a hand-in that was unreadable once more: the master or the grader may have changed."""
    store = work.hand_ins
    if (receipt := store.receipt(student)) and receipt.problem and receipt.hand_ins:
        kept = folder_uploads(store.original(student, receipt.hand_ins[-1]))
        contents = Contents(receipt.hand_ins[-1], {u.name: u.read() for u in kept}, {})
        receipt.stamp = as_stamp(store.time(student))
        make_current(work, student, receipt, contents, store.slip(student, SECRET))


def sender_of(work: Coursework, person: Person) -> Identity:
    receipt = work.hand_ins.receipt(person.id) or Receipt()
    if receipt.who:
        return replace(Identity(**receipt.who), hand_in="".join(receipt.hand_ins[-1:]))
    if person.name:
        return Identity(person.id, person.name, lms=receipt.route, lms_id=receipt.lms_id)
    return named(person.id)


def _move_to_roster(work: Coursework) -> list[str]:
    """Work that came in before the roster goes to the student on it whose it is."""
    directory, remarks = directory_of(work, roster_only=True), []
    if not directory.members:
        return []
    extended = {student for student, entry in work.book.entries().items() if entry.extension}
    to_move = {*work.hand_ins.students(), *extended} - directory.members
    outsiders = [person for id, person in people(work.gradebook).items() if id in to_move]
    matches = directory.match_all([sender_of(work, person) for person in outsiders])
    for person, match in [*zip(outsiders, matches), *_outmatched(work, directory)]:
        # Where both have work, a person must say which counts, unless a move was cut off.
        ours = work.hand_ins.receipt(person.id)
        theirs = [work.hand_ins.receipt(student) for student in match.students]
        if match.students and not any(ours and r and r.hand_ins != ours.hand_ins for r in theirs):
            move_work(work, directory, person, match)
            remarks.append(
                f"{work.name}: {person.id} is {' and '.join(match.students)} on the roster."
            )
    return remarks


def _outmatched(work: Coursework, directory: Directory) -> Iterator[tuple[Person, Match]]:
    """Those who hold a file that is named after a student who has joined the roster since."""
    for student in directory.members & set(work.hand_ins.students()):
        who = sender_of(work, person := directory.people[student])
        if who.text and (match := directory.match(who)).evidence == Evidence.NAME:
            if not match.is_group and student not in match.students:
                yield person, match


def move_work(work: Coursework, directory: Directory, source: Person, match: Match) -> None:
    """Copy first and delete last, so that a move that is cut off loses nothing."""
    store, book, who = work.hand_ins, work.book, sender_of(work, source)
    receipt, targets = store.receipt(source.id), [s for s in match.students if s != source.id]
    if (record := read_record(work.autograded(source.id))) and not book.knows_answers(source.id):
        book.remember_answers(source.id, record)
    for target in targets:
        book.copy_marks(source.id, target)
    work.gradebook.db.commit()
    if receipt:
        # Work that one student handed in for another leaves each their own id in the LMS.
        is_theirs = source.id in directory.members and directory.is_named(who, source.id)
        receipt = for_group_member(receipt) if match.is_group else receipt
        for target in targets:
            _copy_hand_ins(work, source.id, target, receipt)
            if not match.is_group and (directory.is_named(who, target) or not is_theirs):
                directory.link(who, target)
    if source.id not in match.students:
        _remove_folders(work, source.id, keep=targets)
        book.forget(source.id)
        if source.id not in directory.members and not any(
            work.folder.root.glob(f"submitted/{glob.escape(source.id)}/*")
        ):
            drop_if_idle(work.gradebook, source.id)
    work.gradebook.db.commit()


def _copy_hand_ins(work: Coursework, source: str, target: str, receipt: Receipt) -> None:
    """The target's own hand-ins stay, as earlier ones."""
    store = work.hand_ins
    earlier = (store.receipt(target) or Receipt()).hand_ins
    hand_ins = [key for key in earlier if key not in receipt.hand_ins] + receipt.hand_ins
    originals, copies = store.original(source, ""), store.original(target, "")
    if originals.exists() and not _same(originals, copies):
        shutil.copytree(originals, copies, dirs_exist_ok=True)
    notebook = store.notebook(source).read_bytes() if receipt.mended else b""
    store.replace(target, replace(receipt, hand_ins=hand_ins), notebook, store.slip(source, SECRET))
    if time := store.time(source):
        store.set_time(target, time)


def _same(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)


def _remove_folders(work: Coursework, student: str, keep: Iterable[str]) -> None:
    # On some disks, two spellings of an id are one folder.
    twins = [other for other in keep if other.casefold() == student.casefold()]
    for step in ("feedback", "autograded", "submitted", "originals"):
        folder = work.folder.folder(step, student, work.name)
        if folder.exists() and not any(
            _same(folder, work.folder.folder(step, t, work.name)) for t in twins
        ):
            remove(folder)
            if not any(folder.parent.iterdir()):
                folder.parent.rmdir()


def _retry_unmatched(work: Coursework) -> list[str]:
    if not (entries := unmatched.waiting(work)):
        return []
    directory, remarks = directory_of(work), []
    receipts = filter(None, map(work.hand_ins.receipt, work.hand_ins.students()))
    taken = {key for receipt in receipts for key in receipt.hand_ins}
    matches = directory.match_all([entry.hand_in.who for entry in entries])
    rounds: dict[int, list[unmatched.Waiting]] = defaultdict(list)
    count = Counter[str]()
    for entry, match in zip(entries, matches):
        who = entry.hand_in.who
        if match.students:  # one sender's hand-ins go in one after another
            count[who.label] += 1
            rounds[count[who.label]].append(entry)
        elif who.is_anonymous and entry.key in taken:  # it has come again, with its name
            unmatched.clear(entry)
    for matched in rounds.values():
        remarks += take_in(work, [entry.hand_in for entry in matched])
        for entry in matched:
            unmatched.clear(entry)
    return remarks
