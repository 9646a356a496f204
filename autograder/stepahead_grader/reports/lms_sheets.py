"""Filling in Canvas's gradebook export and Moodle's grading worksheet."""

import re
from collections import defaultdict

from stepahead.errors import StepAheadError
from stepahead.spreadsheet import fold
from stepahead_grader.reports.pages import points
from stepahead_grader.reports.standing import Result

Rows = list[list[str]]
Term = dict[str, list[Result]]

CANVAS_COLUMN = re.compile(r"(.*) \(\d+\)")
PARTICIPANT = re.compile(r"\D+?(\d+)")  # "Participant 123", in the course's language
DECIMAL = re.compile(r"\d+[.,]\d+")


def is_canvas(rows: Rows) -> bool:
    return bool(rows) and "ID" in rows[0] and "Section" in rows[0]


def is_moodle(rows: Rows) -> bool:
    """By its shape, since Moodle translates its headers."""
    body = [row for row in rows[1:] if any(row)]
    labels = {re.sub(r"\d+$", "", row[0]) for row in body}
    return (
        len(labels) == 1
        and all(PARTICIPANT.fullmatch(row[0]) and len(row) >= 6 for row in body)
        and _maximum_column(body) is not None
    )


def _maximum_column(body: Rows) -> int | None:
    """Moodle's "Maximum grade": the last column with one decimal number all the way down."""
    columns = [set(column) for column in zip(*body)]
    constant = [i for i, c in enumerate(columns) if len(c) == 1 and DECIMAL.fullmatch(min(c))]
    return constant[-1] if constant else None


def fill_canvas(rows: Rows, term: Term, column: str, unmarked: bool) -> list[str]:
    if column and len(term) > 1:
        raise StepAheadError("--column needs --assignment, to say which assignment goes there.")
    header, remarks = rows[0], []
    identifying = [i for i, title in enumerate(header) if title in ("SIS User ID", "SIS Login ID")]
    at = header.index("ID")
    students = [row for row in rows[1:] if len(row) == len(header) and row[at].strip()]
    possible = next((row for row in rows[1:] if row and "Points Possible" in row[0]), None)
    titles = {
        i: match[1] for i, text in enumerate(header) if (match := CANVAS_COLUMN.fullmatch(text))
    }
    for name, results in term.items():
        if column:
            fits = [i for i, title in titles.items() if column in (title, header[i])]
        else:
            exact = [i for i, title in titles.items() if fold(title) == fold(name)]
            fits = exact or [i for i, title in titles.items() if fold(name[3:]) in fold(title)]
        if len(fits) != 1:
            remarks.append(
                f"{name} was not filled in: {len(fits) or 'no'} columns fit it. Pass --assignment "
                f"and --column with one of: {', '.join(titles.values())}."
            )
            continue
        keys = [(row[at], [row[i] for i in identifying], row[0]) for row in students]
        maximum = possible[fits[0]] if possible else ""
        remarks += _fill(students, keys, fits[0], maximum, name, results, unmarked)
    if all("was not filled in" in remark for remark in remarks):
        raise StepAheadError(remarks[0])
    return remarks


def fill_moodle(rows: Rows, term: Term, unmarked: bool) -> list[str]:
    students = [row for row in rows[1:] if any(row)]
    keys = [
        (re.sub(r"^\D+", "", row[0]), [cell for cell in row if "@" in cell], row[1])
        for row in students
    ]
    # Moodle numbers participants afresh for each assignment, so the numbers say which one this is.
    ids = {key[0] for key in keys}
    fits = [
        n for n, found in term.items() if any(r.receipt and r.receipt.lms_id in ids for r in found)
    ]
    if len(fits := fits or list(term)) != 1:
        raise StepAheadError(
            "It is unclear which assignment this worksheet is for. Pass --assignment."
        )
    if not ids & {r.receipt.lms_id for r in term[fits[0]] if r.receipt}:
        if any(r.receipt and r.receipt.route == "moodle" for r in term[fits[0]]):
            raise StepAheadError(f"This worksheet's participants are not those of {fits[0]}.")
    at = _maximum_column(students)
    assert at is not None
    return _fill(students, keys, at - 1, students[0][at], fits[0], term[fits[0]], unmarked)


def _fill(
    students: Rows,
    keys: list[tuple[str, list[str], str]],
    column: int,
    maximum: str,
    name: str,
    results: list[Result],
    unmarked: bool,
) -> list[str]:
    """Write each score, scaled to the sheet's maximum. `keys` are a row's id, logins and name."""
    by_id = {r.person.lms_user_id: r for r in results}
    by_id |= {r.receipt.lms_id: r for r in results if r.receipt and r.receipt.lms_id}
    by_login = {
        login.casefold(): r
        for r in results
        for login in (r.person.id, r.person.email)
        if login and not (r.receipt and r.receipt.lms_id)
    }
    scale = float(maximum.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", maximum) else 0
    left: dict[str, list[str]] = defaultdict(list)
    placed = set()
    for row, (lms_id, logins, label) in zip(students, keys):
        by_name = (by_login[login.casefold()] for login in logins if login.casefold() in by_login)
        result = by_id.get(lms_id) or next(by_name, None)
        if result is None or result.score is None:
            left[result.status if result else "missing"].append(label)
            continue
        placed.add(result.person.id)
        if result.status == "needs_review" and not unmarked:
            left["awaiting marks; --include-unmarked fills them in"].append(label)
            continue
        score = points(result.score * (scale or result.max_score) / result.max_score)
        row[column] = score.replace(".", ",") if "," in maximum else score
    filled = len(students) - sum(map(len, left.values()))
    remarks = [f"{name}: filled in {filled} of {len(students)} rows."]
    remarks += [f"Left as they were ({why}): {'; '.join(names)}" for why, names in left.items()]
    if absent := [
        r.person.id for r in results if r.score is not None and r.person.id not in placed
    ]:
        remarks.append(f"Graded, but not in the sheet: {', '.join(absent)}")
    return remarks
