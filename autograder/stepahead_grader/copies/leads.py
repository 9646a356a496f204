"""Which hand-ins are too alike for chance. docs/marking.md gives the method."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from stepahead_grader.copies.pieces import Piece, code_pieces, comments_in, prose_pieces

WORKED = "(the worked answers)"
LEAST_EVIDENCE = 12.0
FEWEST_PIECES = 3
WORKED_PROSE = 25  # pieces, which is about two sentences


@dataclass
class Texts:
    """One hand-in: its code or prose by the assignment's cell."""

    student: str
    texts: dict[str, str]
    group: str = ""  # the same for those who handed in together


@dataclass
class Lead:
    one: Texts
    other: Texts
    evidence: float
    alike: list[str]  # the cells, the most telling first


@dataclass
class Kind:
    pieces: Callable[[str], set[Piece]]
    alike_from: float  # the cosine of two answers' pieces, weighted by how rare each is
    pieces_a_point: float  # how many rare pieces two must share for a point of evidence


CODE, PROSE = Kind(code_pieces, 0.8, 4), Kind(prose_pieces, 0.2, 2)
COMMENTS = Kind(lambda source: prose_pieces(comments_in(source)), 0.4, 2)


def find_leads(
    hand_ins: Sequence[Texts], worked: Texts, written: Iterable[str], given: set[Piece]
) -> list[Lead]:
    """The strongest first. Pieces in `given`, from the lessons and the template, count for
    nothing."""
    everyone, is_prose = [*hand_ins, worked], set(written)
    found: dict[tuple[int, int], dict[str, float]] = defaultdict(dict)
    for id in worked.texts:
        for kind in [PROSE] if id in is_prose else [CODE, COMMENTS]:
            pieces = cache(lambda text, kind=kind: kind.pieces(text) - given)
            answers = [pieces(each.texts.get(id, "")) for each in everyone]
            for one, other, evidence in _alike(answers, kind):
                # Comments go with their code, so the two are not separate chances.
                found[one, other][id] = max(found[one, other].get(id, 0), evidence)
            # However many have pasted it, nobody writes the model's sentences by chance.
            for at, theirs in enumerate(answers[:-1]) if kind is not CODE else []:
                if (shared := len(theirs & answers[-1])) >= WORKED_PROSE:
                    found[at, len(hand_ins)][id] = (
                        LEAST_EVIDENCE + math.log(len(everyone)) * 2 + shared / 10
                    )
    # A larger class has more pairs, and so more coincidences.
    least = max(LEAST_EVIDENCE, 2 * math.log(len(everyone)) + 2.5)
    leads = [
        Lead(
            everyone[one],
            everyone[other],
            sum(cells.values()),
            sorted(cells, key=lambda id: -cells[id]),
        )
        for (one, other), cells in found.items()
        if sum(cells.values()) >= least
        and not (everyone[one].group and everyone[one].group == everyone[other].group)
    ]
    return sorted(leads, key=lambda lead: (-lead.evidence, lead.one.student, lead.other.student))


def _alike(answers: list[set[Piece]], kind: Kind) -> Iterator[tuple[int, int, float]]:
    """The pairs whose answers to one question are alike, with how unlikely that is by chance."""
    import numpy as np  # slow to load, and the leads are usually known already
    from scipy.sparse import csr_array

    who = np.flatnonzero([len(pieces) >= FEWEST_PIECES for pieces in answers])
    if len(who) < 2:
        return
    columns: dict[Piece, int] = {}
    places = [columns.setdefault(piece, len(columns)) for at in who for piece in answers[at]]
    starts = np.cumsum([0, *(len(answers[at]) for at in who)])
    has = csr_array((np.ones(len(places), np.float32), places, starts))
    holders, few = has.sum(axis=0), max(5, len(answers) // 20)
    products = ((has * np.log1p(len(who) / holders) ** 2) @ has.T).toarray()
    sizes = np.sqrt(products.diagonal())
    alike = products >= kind.alike_from * np.outer(sizes, sizes)
    peers = alike.sum(axis=1)  # each counts itself
    rare = ((has * (holders <= few)) @ has.T).toarray()
    one, other = np.nonzero(np.triu(alike, 1))
    crowd = np.maximum(peers[one], peers[other])
    # Where most answers are one of a kind, a long match says much. Where they are not, it says
    # no more than any match does.
    singular = ((peers == 1).sum() + 1) / np.maximum(len(who) - crowd + 1, 1)
    length = rare[one, other] / kind.pieces_a_point * np.minimum(singular, 1) ** 2 * (crowd <= few)
    evidence = np.log(max(len(answers) - 1, 1) / (crowd - 1)) + length
    telling = evidence > 1
    yield from zip(
        who[one][telling].tolist(), who[other][telling].tolist(), evidence[telling].tolist()
    )
