"""Find the answer to an exercise among a notebook's definitions, and give its visible verdict."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass

from stepahead.checking.examine import Examination
from stepahead.checking.trials import Trial
from stepahead.checking.verdict import Verdict
from stepahead.running.session import RemoteAnswer, Session

MOST_DEFINITIONS = 3


@dataclass
class Choice:
    name: str
    answer: RemoteAnswer | None = None
    examination: Examination | None = None
    syntax_error: str = ""
    note: str = ""

    def verdict(self, part: str | None = None) -> Verdict:
        if self.examination:
            return self.examination.verdict(part)
        if self.syntax_error:
            return Verdict(
                self.name, "error", f"Its cell has a {self.syntax_error}", part=part or ""
            )
        summary = f"The notebook does not define a function named {self.name}."
        return Verdict(self.name, "not_attempted", summary, part=part or "")

    def parts_passed(self) -> int:
        parts = self.examination.exercise.parts if self.examination else ()
        return sum(self.verdict(part).outcome == "passed" for part in parts)


def choose(session: Session, name: str, trials: Sequence[Trial]) -> Choice:
    """Of several different definitions, take the one that does best on the visible check.

    Students can run that check themselves, so extra definitions win them nothing. With
    no visible `trials`, take the last.
    """
    latest_first = sorted(session.definitions.get(name, []), reverse=True)
    distinct: dict[str, int] = {}
    for step in latest_first:
        distinct.setdefault(_text_of(session, step) if len(latest_first) > 1 else "", step)
    if not distinct:
        cells = [p.cell for p in session.work.cells if p.own and name in p.cell.names]
        return Choice(name, syntax_error=next((c.syntax_error for c in cells), ""))
    choices = []
    for step in list(distinct.values())[:MOST_DEFINITIONS]:
        choice = Choice(name, answer := RemoteAnswer(session, name, step))
        choices.append(choice)
        if not trials:
            break
        choice.examination = Examination(answer, trials)
        if choice.verdict().outcome == "passed":
            break
    best = max(choices, key=Choice.parts_passed)
    if len(distinct) > 1 and best.answer:
        step = best.answer.step
        place = (
            f"line {session.steps[step].statement.lineno} of cell {session.cell_of(step).number}"
        )
        why = "the last" if best is choices[0] else "it does best on the visible check"
        best.note = f"{name} has {len(distinct)} definitions. The one at {place} was taken: {why}."
    return best


def _text_of(session: Session, step: int) -> str:
    try:
        return ast.dump(session.steps[step].statement)
    except RecursionError:
        return str(step)
