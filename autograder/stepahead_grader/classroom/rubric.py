"""A question that a person marks, with the rubric from its model answer."""

import re
from dataclasses import dataclass

from stepahead.errors import StepAheadError
from stepahead_grader.classroom.assignment import Assignment

HEADING = re.compile(r"(?im)^[#* _]*rubric\b(.*)$")
BULLET = re.compile(r"(?m)^(?:[-*+]|\d+[.)]) +(.+(?:\n +\S.*)*)")
POINTS = r"(\d*\.?\d+) (?:points?|marks?|pts?)\b"
OWN_POINTS = re.compile(rf"(?i)^\W*?{POINTS}[*_)]*[:.]?[*_]*\s*|\s*\({POINTS}\)\.?$")
DEDUCTION = re.compile(rf"(?i)(?:^\W*|\()(?:[-−–] ?|(?:deduct|subtract|minus|lose) ){POINTS}")


@dataclass
class Line:
    text: str
    points: float


@dataclass
class Question:
    id: str
    most: float  # points
    statement: str
    model: str  # with any advice to markers that the rubric has
    lines: list[Line]


def questions(assignment: Assignment) -> dict[str, Question]:
    found, statement = {}, ""
    for id, cell in assignment.cells.items():
        if id in assignment.by_hand:
            model = cell.source if cell.kind != "code" else f"```\n{cell.source}\n```"
            if cell.nbgrader.get("task"):
                statement, model = assignment.template.by_id[id].source, cell.source
            most = assignment.points[id]
            found[id] = Question(id, most, statement, *_split(model, most))
            _require_sound_rubric(found[id])
        elif cell.kind == "markdown":
            statement = cell.source
    return found


def scale(source: str, most: float) -> list[float]:
    """What a mark is measured on: the cell's points, then those of each line of its rubric."""
    return [float(most), *(line.points for line in _split(source, most)[1])]


def _split(source: str, most: float) -> tuple[str, list[Line]]:
    """The model answer without its rubric's lines, and those lines. One that gives no points of
    its own gets the heading's, or else a share of what is left."""
    heading = HEADING.search(source)
    rubric = source[heading.end() :] if heading else ""
    if not heading or not (texts := [" ".join(text.split()) for text in BULLET.findall(rubric)]):
        return source, []
    each = re.search(rf"{POINTS} each", heading[1])
    stated = [OWN_POINTS.search(text) or each for text in texts]
    given = [float(next(filter(None, found.groups()))) if found else None for found in stated]
    share = max(most - sum(filter(None, given)), 0) / (given.count(None) or 1)
    # A deduction keeps its words, so that it can be refused.
    texts = [text if DEDUCTION.search(text) else OWN_POINTS.sub("", text) for text in texts]
    lines = [Line(text, share if points is None else points) for text, points in zip(texts, given)]
    return f"{source[: heading.start()]}{BULLET.sub('', rubric)}".strip(), lines


def _require_sound_rubric(question: Question) -> None:
    for line in question.lines:
        if DEDUCTION.search(line.text):
            raise StepAheadError(
                f"The rubric of {question.id} takes points away: {line.text!r}. A ticked line "
                "adds its points, so say what earns them."
            )
    total = sum(line.points for line in question.lines)
    if question.lines and abs(total - question.most) > 0.011:
        raise StepAheadError(
            f"The rubric of {question.id} adds up to {total:g} points, and its cell is worth "
            f"{question.most:g}. Make them agree in the master."
        )
