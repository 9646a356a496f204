"""Taking work in: whose it is, and whether it is the hand-in that counts."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import datetime

from stepahead.files import write_atomically
from stepahead_grader.classroom.coursework import Coursework
from stepahead_grader.classroom.hand_ins import SECRET, TIMESTAMP, Receipt, as_time
from stepahead_grader.classroom.people import Person, enrol
from stepahead_grader.intake import unmatched
from stepahead_grader.intake.archives import Damaged, folder_uploads, safe_name
from stepahead_grader.intake.choosing import choose_notebook
from stepahead_grader.intake.hand_in import Contents, HandIn, Identity
from stepahead_grader.intake.who import ANY, Directory, Evidence, Match


def directory_of(work: Coursework, roster_only: bool = False) -> Directory:
    receipts = {student: work.hand_ins.receipt(student) for student in work.hand_ins.students()}
    return Directory(work.gradebook, work.name, receipts, roster_only)


def take_in(work: Coursework, hand_ins: list[HandIn]) -> list[str]:
    """Give each hand-in to its students, or set it aside. Returns remarks for the instructor."""
    directory, remarks = directory_of(work), list[str]()
    senders = [hand_in.who for hand_in in hand_ins]
    for hand_in in hand_ins:
        if hand_in.who.label in directory.assigned.known:
            with suppress(Damaged):
                hand_in.who.hand_in = hand_in.read().key
    matches = directory.match_all(senders)
    if not directory.members:
        matches = _admit(directory, senders, matches, remarks)
    by_student = defaultdict(list)
    for hand_in, match in zip(hand_ins, matches):
        hand_in.receipt.who = asdict(hand_in.who)
        if match.is_group:
            hand_in.receipt = for_group_member(hand_in.receipt)
            if match.evidence < Evidence.INSTRUCTOR:  # a later roster may have other groups
                directory.give(hand_in.who.label, [ANY], match.students)
        elif match.students:
            directory.link(hand_in.who, match.students[0])
        for student in match.students:
            by_student[student].append(hand_in)
    work.gradebook.db.commit()
    for student, theirs in by_student.items():
        remarks += [f"{student}: {remark}" for remark in _take_attempts(work, student, theirs)]
    for hand_in, match in zip(hand_ins, matches):
        if not match.students:
            remarks += unmatched.set_aside(work, hand_in, match.why_not)
    return remarks


def for_group_member(receipt: Receipt) -> Receipt:
    """Without the LMS's number, which is the group's, or one member's."""
    return replace(receipt, route="files", lms_id="", prefix="")


def _admit(
    directory: Directory, senders: list[Identity], matches: list[Match], remarks: list[str]
) -> list[Match]:
    """With no roster, the class is whoever hands in."""
    labels_of = defaultdict(set)
    for who in senders:
        labels_of[who.name].add(who.label)
    admitted: dict[str, Match] = {}
    taken, was_empty = set(directory.people), not directory.people
    for who, match in zip(senders, matches):
        if match.students or who.is_group or who.is_unsigned or who.label in admitted:
            continue
        # Only Canvas's number stays the same all term, so elsewhere the name is the better id.
        by_name = who.name and who.lms_id and who.lms != "canvas"
        shared = who.name and (len(labels_of[who.name]) > 1 or safe_name(who.name) in taken)
        id = safe_name(who.name if by_name and not shared else who.label)
        canvas_id = who.lms_id if who.lms == "canvas" and who.name else None
        enrol(directory.gradebook, Person(id, last_name=who.name, lms_user_id=canvas_id))
        if shared:
            remarks.append(f"More than one student is named {who.name}; this one is {id}.")
        elif who.lms and not was_empty:
            remarks.append(f"{id} was not in the class, and was added.")
        admitted[who.label] = Match([id], Evidence.ID)
    return [
        match if match.students else admitted.get(who.label, match)
        for who, match in zip(senders, matches)
    ]


def _take_attempts(work: Coursework, student: str, attempts: list[HandIn]) -> list[str]:
    """Returns remarks on those that do not count."""
    counted = _in_order(attempts)
    *_, on_the_last = [_take(work, student, hand_in) for hand_in in counted]
    remarks = [on_the_last] if on_the_last else []
    if counted[0] in attempts:  # otherwise all were merged into it
        remarks += [_pass_over(work, student, h) for h in attempts if h not in counted]
    return remarks


def _in_order(hand_ins: list[HandIn]) -> list[HandIn]:
    """One student's attempts, oldest first. Files that have no order are one hand-in."""
    if len(hand_ins) == 1:
        return hand_ins
    if all(as_time(hand_in.receipt.time) for hand_in in hand_ins):
        # An attempt that only adds a picture or a comment does not take the notebook back.
        whole = [h for h in hand_ins if any(".ipynb" in n or n.endswith(".zip") for n in h.uploads)]
        return sorted(whole or hand_ins, key=lambda h: as_time(h.receipt.time) or datetime.min)
    merged = replace(hand_ins[0], uploads={})
    for hand_in in hand_ins:
        for name, upload in hand_in.uploads.items():
            merged.add(upload, f"{hand_in.who.label}/{name}", upload.name)
    return [merged]


def _pass_over(work: Coursework, student: str, hand_in: HandIn) -> str:
    with suppress(Damaged):
        key, files, _ = hand_in.read()
        work.hand_ins.keep_original(student, key, files)
    names = ", ".join(sorted(hand_in.uploads)[:5])
    return f"an attempt with no notebook ({names}) does not count. It is in originals/."


def _order(new: Receipt, current: Receipt) -> int:
    """1 if `new` is known to be the later hand-in, -1 if the earlier, and 0 if nothing says."""
    times = as_time(new.time), as_time(current.time)
    if times[0] and times[1]:
        return (times[0] > times[1]) - (times[0] < times[1])
    same_lms = new.who.get("lms") == current.who.get("lms", current.route)
    if same_lms and new.version and current.version:
        # A Moodle zip's time may be the download's: a later one need not hold later work.
        later = new.version > current.version and new.who["lms"] == "canvas"
        return later - (new.version < current.version)
    return 0


def _take(work: Coursework, student: str, hand_in: HandIn) -> str:
    """Returns a remark, if this hand-in does not count."""
    store, receipt = work.hand_ins, replace(hand_in.receipt)
    current = store.receipt(student)
    try:
        key, files, versions = hand_in.read()
    except Damaged as damage:
        if current and current.hand_ins:
            return f"{damage} Their earlier hand-in stays. Download it again."
        receipt.problem = f"{damage} Download it again."
        store.replace(student, replace(receipt, time="", version=0), b"", b"")
        return ""
    if current and current.hand_ins:
        order = _order(receipt, current)
        if key == current.hand_ins[-1]:
            _update_details(work, student, current, receipt, order)
            return ""
        if order < 0 or (order == 0 and _is_old(work, student, current, key, files)):
            if key not in current.hand_ins:
                store.keep_original(student, key, files)
                store.save_receipt(student, replace(current, hand_ins=[key, *current.hand_ins]))
            elif receipt.route == "exchange":  # it lies there all term
                return ""
            return "a newer upload was taken in before, and stays."
    secret = files.get(SECRET, b"")
    receipt.stamp = receipt.time
    if current and current.problem and current.hand_ins and not (receipt.time or receipt.lms_id):
        # A file that rescues unreadable work is that same hand-in, with its time and its way back.
        receipt, secret = replace(current), store.slip(student, SECRET)
        receipt.stamp = store.slip(student, TIMESTAMP).decode(errors="replace")
    make_current(work, student, receipt, Contents(key, files, versions), secret)
    return ""


def _is_old(
    work: Coursework, student: str, current: Receipt, key: str, files: dict[str, bytes]
) -> bool:
    """Whether it was seen before, or has only notebooks that later ones have replaced."""

    def notebooks_in(seen: str) -> set[bytes]:
        kept = folder_uploads(work.hand_ins.original(student, seen))
        return {upload.read() for upload in kept if ".ipynb" in upload.name}

    notebooks = {content for name, content in files.items() if ".ipynb" in name}
    *earlier, last = current.hand_ins
    if key in earlier:
        return True
    if not (earlier and notebooks) or notebooks & notebooks_in(last):
        return False
    return any(notebooks <= notebooks_in(seen) for seen in earlier)


def _update_details(
    work: Coursework, student: str, current: Receipt, new: Receipt, order: int
) -> None:
    """The same files again. The LMS may have moved the due date, or dropped anonymity."""
    if new.lms_id and order >= 0:
        details = {name: getattr(new, name) for name in ("route", "lms_id", "prefix", "who")}
        # Handing the same file in again does not make it late.
        details["late"] = new.late and (current.late or order == 0)
        current = replace(current, **details, version=current.version or new.version)
    if new.time and not current.time and not work.hand_ins.time(student):
        current = replace(current, time=new.time, stamp=new.time)
        write_atomically(work.hand_ins.submitted(student) / TIMESTAMP, new.time)
    work.hand_ins.save_receipt(student, current)


def make_current(
    work: Coursework, student: str, receipt: Receipt, contents: Contents, secret: bytes
) -> None:
    (key, files, versions), store = contents, work.hand_ins
    earlier = [seen for seen in (store.receipt(student) or Receipt()).hand_ins if seen != key]
    store.keep_original(student, key, files)
    receipt.hand_ins, receipt.failure = [*earlier, key], ""
    notebook = choose_notebook(work.assignment, work.folder.masters(), files, versions, receipt)
    if earlier and not notebook:
        receipt.problem += " An earlier hand-in is kept in originals/."
    store.replace(student, receipt, notebook, secret)
