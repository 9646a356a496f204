"""The class list, from a spreadsheet or from an LMS's grade sheet."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice

from nbgrader.api import Gradebook

from stepahead.errors import StepAheadError
from stepahead.spreadsheet import fold
from stepahead_grader.classroom.people import Person, enrol
from stepahead_grader.intake import canvas, moodle
from stepahead_grader.intake.archives import safe_name
from stepahead_grader.intake.hand_in import Identity
from stepahead_grader.intake.sheet import Sheet
from stepahead_grader.intake.sheet_times import note_times
from stepahead_grader.intake.who import Directory, Match

HEADINGS = {
    "id": "id username login studentid userid studentnumber idnumber orgdefinedid sid student",
    "first_name": "firstname first givenname forename",
    "last_name": "lastname last surname familyname",
    "name": "name fullname studentname student",
    "email": "email emailaddress mail",
    "lms_user_id": "lmsuserid lmsid canvasid canvasuserid",
    "group": "group team groupname teamname",
}
TITLE_ROWS = 10
MOST_LISTED = 20


@dataclass
class Row:
    who: Identity
    person: Person
    group: str = ""


def load_roster(gradebook: Gradebook, sheet: Sheet) -> list[str]:
    """Enrol the sheet's students. One who is already on the roster keeps their id."""
    rows, remarks = read_roster(sheet), [sheet.notice] * bool(sheet.notice)
    directory, source = Directory(gradebook, roster_only=True), rows[0].who.lms
    emails = {row.who.label: (row.person.email or "").casefold() for row in rows}

    def match(who: Identity) -> Match:
        def could_be(known: Person) -> bool:
            """A namesake is someone else if the same kind of list gave them another id or email."""
            sources = directory.roster.known.get(known.id, {}).get("sources", [""])
            email = emails[who.label]
            other_email = email and known.email and known.email.casefold() != email
            return not other_email and (source == "moodle" or source not in sources)

        return directory.match(who, could_be)

    matches = directory.match_all([row.who for row in rows], match)
    for row, found in zip(rows, matches):
        if found.students and not found.is_group:
            row.person.id = found.students[0]
            earlier = directory.people[row.person.id]
            if row.person.name.isascii() and fold(earlier.name) == fold(row.person.name):
                row.person.first_name, row.person.last_name = earlier.first_name, earlier.last_name
    if twice := [id for id, count in Counter(row.person.id for row in rows).items() if count > 1]:
        raise StepAheadError(
            f"{sheet.path.name} has two different rows for {twice[0]}. Nothing was changed."
        )
    for row in rows:
        enrol(gradebook, row.person)
        directory.link(row.who, row.person.id)
        known = directory.roster.known.get(row.person.id, {})
        entry = {
            "logins": sorted({*known.get("logins", []), *row.who.logins} - {""}),
            "sources": sorted({*known.get("sources", []), source}),
            "groups": [row.group] if row.group else known.get("groups", []),
        }
        directory.roster.set(row.person.id, entry)
    if source == "moodle":
        remarks += note_times(gradebook, moodle.Worksheet(sheet))
    gradebook.db.commit()
    new = [row.person.id for row in rows if row.person.id not in directory.people]
    listed = f": {', '.join(new[:MOST_LISTED])}" if new and directory.people else ""
    return [f"Read {len(rows)} students, {len(new)} of them new{listed}.", *remarks]


def read_roster(sheet: Sheet) -> list[Row]:
    if canvas.Export.fits(sheet):
        students = canvas.Export(sheet).students().values()
        rows = [Row(who, _person(who.label, who.name, lms_user_id=who.lms_id)) for who in students]
    elif moodle.Worksheet.fits(sheet):
        worksheet = moodle.Worksheet(sheet)
        rows = [
            Row(
                who,
                _person(who.label, who.name, email=next(iter(who.logins), None)),
                worksheet.group(at),
            )
            for at, who in worksheet.students().items()
        ]
    else:
        rows = _listed(sheet)
    if not rows:
        raise StepAheadError(f"{sheet.path.name} lists no students.")
    return list({repr(row): row for row in rows}.values())


def _person(id: str, name: str = "", **details: str | None) -> Person:
    if name:
        last, comma, first = name.partition(",")
        first, last = (first, last) if comma else name.rpartition(" ")[::2]
        details = {"first_name": first.strip(), "last_name": last.strip()} | details
    return Person(safe_name(id), **details)


def _columns(titles: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for field, spellings in HEADINGS.items():
        places = (titles.index(s) for s in spellings.split() if s in titles)
        if (at := next((at for at in places if at not in columns.values()), None)) is not None:
            columns[field] = at
    return columns


def _listed(sheet: Sheet) -> list[Row]:
    rest = (row for row in sheet.rows if any(row))
    for row in islice(rest, TITLE_ROWS):
        if (columns := _columns(titles := list(map(fold, row)))).keys() & {"id", "email"}:
            break
    else:
        raise StepAheadError(
            f"{sheet.path.name} needs a heading row with a column named id, username or email. It "
            "may also have first name, last name, name, group and lms_user_id."
        )
    # All but "student", which may hold a name.
    other_ids = [at for at, title in enumerate(titles) if title in HEADINGS["id"].split()[:-1]]
    found = []
    for row in rest:
        if len(row) == 1 < len(titles):  # a footer
            continue
        entry = {field: row[at] for field, at in columns.items() if at < len(row) and row[at]}
        # Brightspace puts # before ids, so that spreadsheets keep their zeros.
        if not (id := (entry.pop("id", "") or entry.get("email", "")).removeprefix("#")):
            raise StepAheadError(f"{sheet.path.name} has a row with no id: {', '.join(row)}")
        group, person = entry.pop("group", ""), _person(id, **entry)
        logins = [
            id,
            person.email or "",
            *(row[at].removeprefix("#") for at in other_ids if at < len(row)),
        ]
        found.append(Row(Identity(id, person.name, logins), person, group))
    return found
