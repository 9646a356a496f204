"""Find the written answers, wherever in the notebook they were put."""

import ast
import re
from dataclasses import dataclass, field

from stepahead.notebook.cells import Cell
from stepahead.notebook.template import Placed, Template, as_code

PLACEHOLDER = "YOUR ANSWER HERE"
FEWEST_WORDS = 5  # for a string or comment to count as prose
WORD = re.compile(r"[^\W\d_]{2,}")
SHOWS_TEXT = re.compile(r"\b(Markdown|Latex|HTML|Image)\(")


@dataclass
class Written:
    text: str = ""
    pictures: list[tuple[str, str]] = field(default_factory=list)


def written_answers(
    placed: list[Placed], template: Template, notes: list[str]
) -> tuple[dict[str, Written], set[int]]:
    """Each written answer, and the numbers of the cells that held nothing else.

    An answer is its own cell, text added to its question, and prose below either. If those are
    empty, it is whatever else lies below them, and any other prose of the student's: only a
    person can tell whether that answers it.
    """
    ids = template.ids
    questions = {ids[ids.index(id) - 1]: id for id in template.written}
    questions = {id: answer for id, answer in questions.items() if id not in template.answers}
    found: dict[str, list[tuple[Placed, str]]] = {id: [] for id in template.written}
    below: dict[str, list[tuple[Placed, str]]] = {id: [] for id in template.written}
    stray, under = [], ""
    for entry in placed:
        if entry.home:
            under = entry.home if entry.home in found else questions.get(entry.home, "")
        if not entry.own:
            continue
        text = _added_text(entry, template)
        if under and (entry.home in found or _is_prose(entry.cell)):
            found[under].append((entry, text))
        elif entry.cell.kind != "code" and _is_prose(entry.cell):
            stray.append((entry, text))
        elif prose := _prose_in_code(Cell("code", text)):
            stray.append((entry, prose))
        elif under:
            below[under].append((entry, text))
    written, used = {}, set()
    for id, entries in found.items():
        if unplaced := not any(text or entry.cell.pictures for entry, text in entries):
            entries += below[id] + stray
        used |= {entry.number for entry, _ in entries if _is_prose(entry.cell)}
        filled = [(entry, text) for entry, text in entries if text or entry.cell.pictures]
        texts = dict.fromkeys(text or "(A picture.)" for _, text in filled)
        pictures = [picture for entry, _ in filled for picture in entry.cell.pictures]
        written[id] = Written("\n\n".join(texts), list(dict.fromkeys(pictures)))
        numbers = " and ".join(str(entry.number) for entry, _ in filled[:6])
        if filled and unplaced:
            notes.append(
                "The written answer's cell is empty. The marker is shown the text of cell "
                f"{numbers}."
            )
        elif len(texts) > 1 or any(entry.home != id for entry, _ in filled):
            notes.append(f"The written answer was taken from cell {numbers}.")
    return written, used


def _added_text(entry: Placed, template: Template) -> str:
    """The cell's text, less the lines that the assignment put there."""
    versions = (c for version in template.versions for c in version if c.grade_id == entry.home)
    given = [template.by_id[entry.home], *versions] if entry.home else []
    text = entry.cell.source.replace(PLACEHOLDER, "")
    if entry.cell.kind == "code" and entry.home not in template.written:
        comments = {line for cell in given for line in cell.source.splitlines() if line[:1] == "#"}
        return "\n".join(line for line in text.splitlines() if line not in comments)
    for cell in given:
        for piece in cell.source.split(PLACEHOLDER):
            text = text.replace(piece.strip(), "", 1)
    return text.strip()


def _is_prose(cell: Cell) -> bool:
    if cell.kind != "code":
        return not as_code(cell).statements
    if cell.syntax_error:
        return not cell.names
    return all(
        isinstance(s, ast.Expr) and isinstance(s.value, ast.Constant) for s in cell.statements
    )


def _prose_in_code(cell: Cell) -> str:
    """Sentences outside the cell's functions: printed, assigned, or in comments."""
    if cell.syntax_error and not cell.names:
        return cell.source
    loose = [s for s in cell.statements if not isinstance(s, ast.FunctionDef | ast.ClassDef)]
    nodes = (node for statement in loose for node in ast.walk(statement))
    strings = [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]
    text = "\n".join([*re.findall(r"(?m)^#+ ?(.*)", cell.source), *strings]).strip()
    # Chinese and Japanese have no spaces, so long runs of other letters count as several words.
    words = sum(1 if word.isascii() else 1 + len(word) // 4 for word in WORD.findall(text))
    return text if words >= FEWEST_WORDS or SHOWS_TEXT.search(cell.source) else ""
