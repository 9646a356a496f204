"""`stepahead roster`: the class list, from a spreadsheet or from an LMS's grade sheet."""

import re
import unicodedata
from collections import Counter
from itertools import islice
from pathlib import Path

from stepahead.errors import StepAheadError
from stepahead.spreadsheet import fold
from stepahead_grader.classroom.gradebook import Person
from stepahead_grader.intake.archives import safe_name
from stepahead_grader.reports.csv_files import read_csv
from stepahead_grader.reports.lms_sheets import is_canvas, is_moodle

HEADINGS = {
    "id": "id username login studentid userid studentnumber idnumber student",
    "first_name": "firstname first givenname forename",
    "last_name": "lastname last surname familyname",
    "name": "name fullname studentname student",
    "email": "email emailaddress mail",
    "lms_user_id": "lmsuserid lmsid canvasid canvasuserid",
}
TITLE_ROWS = 10


def read_roster(path: Path, known: dict[str, Person]) -> list[Person]:
    """The people in the file. One who is already in the class keeps their id."""
    rows, _ = read_csv(path)
    rows = [[unicodedata.normalize("NFC", cell).strip() for cell in row] for row in rows]
    rows = [row for row in rows if any(row)]
    if is_canvas(rows):
        entries = [dict(zip(rows[0], row)) for row in rows[1:]]
        found = [
            _person(e.get("SIS Login ID") or e["ID"], e[rows[0][0]], lms_user_id=e["ID"])
            for e in entries
            if e.get("ID") and e[rows[0][0]] != "Student, Test"
        ]
    elif is_moodle(rows):
        found = [_participant(row) for row in rows[1:]]
    else:
        found = _listed(rows, path)
    by_lms_id = {person.lms_user_id: id for id, person in known.items() if person.lms_user_id}
    by_email = {person.email.casefold(): id for id, person in known.items() if person.email}
    # Those who came in through a download are known only by name.
    names = Counter(key for person in found for key in _spellings(person))
    only_named = [p for p in known.values() if p.last_name and not p.first_name and not p.email]
    shared = Counter(fold(person.name) for person in only_named)
    by_name = {
        fold(p.name): p.id for p in only_named if shared[fold(p.name)] == names[fold(p.name)] == 1
    }
    for person in found:
        named = next((by_name[key] for key in _spellings(person) if key in by_name), None)
        same = by_lms_id.get(person.lms_user_id or "") or by_email.get(
            (person.email or "").casefold()
        )
        person.id = same or (person.id if person.id in known else named or person.id)
    unique = list({tuple(vars(person).values()): person for person in found}.values())
    if twice := [id for id, count in Counter(person.id for person in unique).items() if count > 1]:
        raise StepAheadError(
            f"{path.name} has two different rows for {twice[0]}. Nothing was changed."
        )
    return unique


def _spellings(person: Person) -> set[str]:
    first, last = person.first_name or "", person.last_name or ""
    return {fold(first + last), fold(last + first)}


def _person(id: str, name: str = "", **details: str | None) -> Person:
    if name:
        last, comma, first = name.partition(",")
        first, last = (first, last) if comma else name.rpartition(" ")[::2]
        details = {"first_name": first.strip(), "last_name": last.strip()} | details
    return Person(safe_name(id), **details)


def _participant(row: list[str]) -> Person:
    number, email = re.sub(r"^\D+", "", row[0]), next((cell for cell in row if "@" in cell), None)
    return _person(email or f"{row[1]}_{number}", row[1], email=email, lms_user_id=number)


def _listed(rows: list[list[str]], path: Path) -> list[Person]:
    rest = iter(rows)
    for row in islice(rest, TITLE_ROWS):
        titles, columns = list(map(fold, row)), dict[str, int]()
        for field, spellings in HEADINGS.items():
            free = [
                s
                for s in spellings.split()
                if s in titles and titles.index(s) not in columns.values()
            ]
            if free:
                columns[field] = titles.index(free[0])
        if columns.keys() & {"id", "email"}:
            break
    else:
        raise StepAheadError(
            f"{path.name} needs a heading row with a column named id, username or email. It may "
            "also have first name, last name, name and lms_user_id."
        )
    found = []
    for row in rest:
        if len(row) == 1 < len(titles):  # a footer
            continue
        entry = {field: row[at] for field, at in columns.items() if at < len(row) and row[at]}
        if not (id := entry.pop("id", None) or entry.get("email")):
            raise StepAheadError(f"{path.name} has a row with no id: {', '.join(row)}")
        found.append(_person(id, **entry))
    return found
