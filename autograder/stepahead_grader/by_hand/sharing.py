"""`marking`: share the unmarked answers among markers, as one page each."""

import base64
import hashlib
import re
import shlex
from collections import Counter, defaultdict
from dataclasses import asdict
from textwrap import indent
from typing import Any

import numpy as np

from stepahead.errors import StepAheadError
from stepahead.files import write_atomically
from stepahead.terminal import say
from stepahead_grader.by_hand.answers import Marking, Markings, figures_for, key_of
from stepahead_grader.classroom.coursework import Coursework, working_on
from stepahead_grader.classroom.facts import Facts
from stepahead_grader.classroom.folder import ClassFolder
from stepahead_grader.classroom.people import Person
from stepahead_grader.classroom.rubric import Question, questions
from stepahead_grader.marking.record import Record
from stepahead_grader.reports.pages import PAGES, prose
from stepahead_grader.reports.standing import each_result
from stepahead_grader.resources import PACKAGE
from stepahead_grader.term import refresh_where_possible

FORMAT = 1
MOST_SHARED = 5
MARKER = re.compile(r"[^\W_][\w .'-]{0,59}(?<![ .])")


def write_pages(folder: ClassFolder, name: str, markers: list[str]) -> None:
    _require_usable_names(markers)
    with working_on(folder, name) as work:
        if not (asked := questions(work.assignment)):
            raise StepAheadError(f"{name} has no answer that is marked by hand.")
        refresh_where_possible(work)
        markings = Markings(work)
        named = Facts(work.gradebook, "markers")
        markers = markers or named.known.get(name) or ["marker"]
        named.set(name, markers)
        shown, texts, unmarked = _answers(work, asked, markings)
        order = [
            key
            for id in asked
            for key in _like_together(
                {k: t for k, t in texts.items() if markings.known[k].question == id}
            )
        ]
        _share_out([key for key in order if key in unmarked], markings, markers)
        markings.save()
        work.gradebook.db.commit()
        place, written, to_do = folder.results(name) / "marking", set(), 0
        for marker in markers:
            theirs = [key for key in order if _is_for(marker, markings.known[key], key in unmarked)]
            # What they have marked stays on their page, so that they can correct it.
            done = {
                key: marking.marks[marker]
                for key in theirs
                if marker in (marking := markings.known[key]).marks
                and not (key in unmarked and marking.owner == marker)
            }
            if theirs:
                page = _page(work, marker, asked, [shown[key] for key in theirs], done)
                write_atomically(path := place / f"{marker}.html", page)
                written.add(path)
                to_do += len(theirs) - len(done)
                say(f"{marker} has {len(theirs) - len(done)} to mark: {path}")
        for outdated in set(place.glob("*.html")) - written:
            outdated.unlink()
    if to_do:
        say(
            f"Each page saves a file. To take those in: stepahead marks {shlex.quote(name)} FILE..."
        )
    else:
        say(f"No answer to {name} awaits a mark.")


def _require_usable_names(markers: list[str]) -> None:
    for marker in markers:
        if not MARKER.fullmatch(marker):
            raise StepAheadError(f"{marker!r} cannot name a marker's page. Use letters and digits.")
    if len({marker.casefold() for marker in markers}) < len(markers):
        raise StepAheadError("Two markers have the same name.")


def _answers(
    work: Coursework, asked: dict[str, Question], markings: Markings
) -> tuple[dict[str, dict[str, str]], dict[str, str], set[str]]:
    """By key: what a page shows of each answer, and its text. Then those that await a mark."""
    authors, unmarked = defaultdict(list), set()
    contents: dict[str, tuple[str, list[str]]] = {}
    for result, record in each_result(work):
        if not record:
            continue
        figures = [f"data:image/png;base64,{f}" for f in figures_for(work.assignment, record)]
        for id in asked:
            key = key_of(work.assignment, record, id)
            authors[key].append(result.person)
            if result.entry.scores[id].needs_marking:
                marking = markings.known.setdefault(key, Marking(id))
                marking.students = sorted({*marking.students, result.person.id})
                unmarked.add(key)
            if key in markings.known:
                contents[key] = _text(record, id), [*record.pictures.get(id, []), *figures]
    shown, texts = {}, {}
    for key, (text, pictures) in contents.items():
        texts[key] = _anonymous(text, authors[key])
        html = str(prose(texts[key], pictures))
        shown[key] = {"key": key, "question": markings.known[key].question, "html": html}
    return shown, texts, unmarked


def _text(record: Record, id: str) -> str:
    if id in record.written:
        return record.written[id]
    cells = [cell for cell in record.cells if cell.after == id] or record.cells
    # Indented, since a student's own code could close a fence.
    return "\n\n".join(
        indent(f"{cell.source}\n\n{cell.text}", "    ") if cell.kind == "code" else cell.source
        for cell in cells
    )


def _anonymous(text: str, authors: list[Person]) -> str:
    """Without any author's whole name, email address, or an id that could not be a word."""
    names = {person.email for person in authors if person.email}
    names |= {person.name for person in authors if " " in person.name}
    names |= {person.id for person in authors if len(person.id) >= 4 and not person.id.isalpha()}
    # The longest first, since an address may begin with an id.
    pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?i)\b(?:{pattern})\b", "[name]", text) if pattern else text


def _like_together(texts: dict[str, str]) -> list[str]:
    """The keys, in an order in which neighbours use much the same words."""
    from scipy.cluster.hierarchy import leaves_list, linkage
    from scipy.spatial.distance import squareform
    from sklearn.feature_extraction.text import TfidfVectorizer

    keys = sorted(texts)
    if len(keys) < 3:
        return keys
    # The word in front gives a picture with no text a direction too.
    words = TfidfVectorizer(sublinear_tf=True).fit_transform(f"answer {texts[k]}" for k in keys)
    distances = squareform(np.maximum(1 - (words @ words.T).toarray(), 0), checks=False)
    return [keys[at] for at in leaves_list(linkage(distances, "average"))]


def _share_out(keys: list[str], markings: Markings, markers: list[str]) -> None:
    """An answer stays with its marker, who may be halfway through, while they are still named."""
    waiting = [markings.known[key] for key in keys]
    new = [marking for marking in waiting if marking.owner not in markers]
    load, extra = Counter(marking.owner for marking in waiting), Counter[str]()
    for _ in new:
        extra[min(markers, key=lambda marker: load[marker] + extra[marker])] += 1
    for marking, marker in zip(new, extra.elements()):  # in runs, so like answers stay together
        marking.owner = marker
    if len(markers) > 1 and not any(marking.shared for marking in markings.known.values()):
        count = min(MOST_SHARED, len(waiting), max(2, len(waiting) // 10))
        for at in range(count):
            waiting[(2 * at + 1) * len(waiting) // (2 * count)].shared = True


def _is_for(marker: str, marking: Marking, is_unmarked: bool) -> bool:
    if marking.owner == marker:
        return is_unmarked or marker in marking.marks
    return marking.shared


def _page(
    work: Coursework,
    marker: str,
    asked: dict[str, Question],
    answers: list[dict[str, str]],
    done: dict[str, Any],
) -> str:
    def shown(question: Question) -> dict[str, Any]:
        lines = [asdict(line) | {"html": prose(line.text)} for line in question.lines]
        texts = {"statement": prose(question.statement), "model": prose(question.model)}
        return {"most": question.most, "lines": lines, **texts}

    script = (PACKAGE / "templates" / "marking.js").read_text(encoding="utf-8")
    return PAGES.get_template("marking.html").render(
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        page={
            "format": FORMAT,
            "assignment": work.name,
            "marker": marker,
            "id": work.book.id,
            "questions": {id: shown(question) for id, question in asked.items()},
            "answers": answers,
            "done": done,
        },
    )
