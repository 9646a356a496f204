"""Filling in Canvas's gradebook export and Moodle's grading worksheet."""

import re
from collections import defaultdict

from stepahead.errors import StepAheadError
from stepahead.spreadsheet import fold
from stepahead_grader.classroom.coursework import Coursework
from stepahead_grader.classroom.facts import Facts
from stepahead_grader.classroom.folder import ClassFolder
from stepahead_grader.classroom.hand_ins import HandIns
from stepahead_grader.intake import canvas, moodle
from stepahead_grader.intake.folders import topic_of
from stepahead_grader.intake.hand_in import Identity
from stepahead_grader.intake.sheet import Sheet
from stepahead_grader.intake.taking import directory_of
from stepahead_grader.reports.pages import points
from stepahead_grader.reports.standing import Standing

NUMBER = re.compile(r"-?\d+([.,]\d+)?")
Cells = dict[tuple[int, int], str]


def canvas_columns(
    export: canvas.Export, names: list[str], asked: str, chosen: Facts, remarks: list[str]
) -> dict[str, int]:
    """Each assignment's column: the one asked for, the one used before, or one of its own name."""
    if asked and len(names) > 1:
        raise StepAheadError("--column needs --assignment, to say which assignment goes there.")
    found, titles, questions = dict[str, int](), export.titles, []
    used = {heading: name for name, heading in chosen.known.items()}
    for name in names:
        free = [at for at in titles if export.header[at] not in used]
        fits = (
            [at for at in titles if asked in (titles[at], export.header[at])]
            if asked
            else [at for at in titles if used.get(export.header[at]) == name]
            or [at for at in free if fold(titles[at]) == fold(name)]
            # A title that is only the topic could be a quiz's, unless its column is still empty.
            or [at for at in free if fold(titles[at]) == topic_of(name) and export.is_empty(at)]
        )
        if len(fits) == 1 and fits[0] not in found.values():
            found[name] = fits[0]
        else:
            choices = ", ".join(f'"{export.header[at]}"' for at in titles)
            questions.append(
                f"{name} was not filled in: which column is its? Pass --assignment {name} and "
                f"--column with one of: {choices}."
            )
    if not found:
        raise StepAheadError(" ".join(questions[:1]))
    for name, at in found.items():
        chosen.set(used.get(export.header[at], name), None)
        chosen.set(name, export.header[at])
    remarks += questions
    return found


def moodle_assignment(worksheet: moodle.Worksheet, folder: ClassFolder, names: list[str]) -> str:
    """Moodle numbers participants afresh for each assignment, so the numbers say which this is."""
    listed, numbers = {who.lms_id for who in worksheet.students().values()}, {}
    for name in names:
        store = HandIns(folder, name)
        receipts = filter(None, map(store.receipt, store.students()))
        numbers[name] = {receipt.lms_id for receipt in receipts if receipt.route == "moodle"}
    if len(fits := [name for name in names if numbers[name] & listed] or names) != 1:
        raise StepAheadError(
            "It is unclear which assignment this worksheet is for. Pass --assignment."
        )
    if numbers[fits[0]] and not numbers[fits[0]] & listed:
        raise StepAheadError(f"This worksheet's participants are not those of {fits[0]}.")
    return fits[0]


def scores_for(
    work: Coursework,
    standing: Standing,
    sheet: Sheet,
    students: dict[int, Identity],
    column: int,
    maximum: str,
    unmarked: bool,
) -> tuple[Cells, list[str]]:
    """The cells to write, scaled to the sheet's maximum, and what to say about them."""
    results = {result.person.id: result for result in standing.results}
    matches = directory_of(work).match_all(list(students.values()))
    scale = _number(maximum) if NUMBER.fullmatch(maximum) else 0
    cells, left, replaced, placed = Cells(), defaultdict[str, list[str]](list), [], set[str]()
    for (row, who), match in zip(students.items(), matches):
        label, held = who.name or who.label, "".join(sheet.rows[row][column : column + 1])
        result = results.get(match.students[0]) if match.students and not match.is_group else None
        placed |= {result.person.id} if result else set()
        if result is None or result.score is None:
            left[result.status if result else "no student of this class"].append(label)
        elif result.status == "needs_review" and not unmarked:
            left["awaiting marks; --include-unmarked fills them in"].append(label)
        elif len(sheet.rows[row]) <= column or (
            held not in ("", "-") and not NUMBER.fullmatch(held)
        ):
            left[f"the cell holds {held or 'nothing'}"].append(label)
        else:
            score = points(
                result.score * (scale / result.max_score if scale and result.max_score else 1)
            )
            if NUMBER.fullmatch(held) and _number(held) != float(score):
                replaced.append(f"{label}, {held} by {score}")
            if not NUMBER.fullmatch(held) or _number(held) != float(score):
                cells[row, column] = score.replace(".", ",") if "," in maximum else score
    filled = len(students) - sum(map(len, left.values()))
    remarks = [
        f"{work.name}: filled in {filled} of {len(students)} rows of the column "
        f'"{sheet.rows[0][column]}".'
    ]
    remarks += [f"Left as they were ({why}): {'; '.join(names)}" for why, names in left.items()]
    remarks += [f"Scores that were replaced: {'; '.join(replaced)}"] * bool(replaced)
    if absent := [id for id, r in results.items() if r.score is not None and id not in placed]:
        remarks.append(f"Graded, but not in the sheet: {', '.join(absent)}")
    return cells, remarks


def _number(text: str) -> float:
    return float(text.replace(",", "."))
