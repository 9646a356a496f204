"""From what an answer did to a verdict that the student can act on."""

import builtins
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from stepahead.checking.answer import OutOfTime, Stopped
from stepahead.checking.diagnoses import diagnose
from stepahead.checking.evidence import described, known_exception, place_of
from stepahead.checking.exercise import Function
from stepahead.checking.observing import Call, Observation
from stepahead.checking.tables import Misshapen, Table, differs
from stepahead.checking.trials import Trial
from stepahead.checking.verdict import Outcome, Verdict
from stepahead.errors import unknown_name
from stepahead.lookahead.picture import draw

FORMS = {
    "wrong_length": "The result has too many values, or too few.",
    "dates_lost": "The result has no dates, and the task asks for them.",
    "wrong_dates": "The result is on other dates than the task asks for.",
    "missing_column": "A column or key that the task asks for is missing.",
    "returns_nothing": "The function gives None. Does every path through it end in a return?",
}
OTHER_FORM = "The result is not in the form that the task asks for."


@dataclass
class Finding:
    verdict: Verdict
    trial: Trial | None = None  # the smallest case that shows it


class Examination(Observation):
    """What one answer did on one list of trials, as a verdict.

    With `secret`, the verdict shows no value of a case and no text that the answer chose, since
    either would carry the hidden cases into the feedback.
    """

    def verdict(self, part: str | None = None) -> Verdict:
        return self.finding(part).verdict

    def finding(self, part: str | None = None) -> Finding:
        """On one part, or on all. A leak or an exception fails every part."""
        if part is not None and part not in self.exercise.parts:
            raise unknown_name(f"part of {self.exercise.name}", part, self.exercise.parts)
        found = self._whole or self._wrong_values(
            [*self.exercise.parts] if part is None else [part]
        )
        found = found or Finding(self._verdict("passed"))
        verdict = replace(found.verdict, part=part or "")
        if self.secret:
            verdict = replace(verdict, evidence="", picture="", line="")
        elif found.trial:
            name = self.exercise.name
            verdict.advice = (
                "To work on this case, run: from stepahead import failing_case; "
                f"failing_case({name})"
            )
        return Finding(verdict, found.trial)

    def _verdict(self, outcome: Outcome, summary: str = "", **details: Any) -> Verdict:
        return Verdict(self.exercise.name, outcome, summary, **details)

    def _smallest_first(self) -> list[Call]:
        return sorted([*self.by_hand, *self.calls], key=lambda call: call.trial.size)

    @cached_property
    def _whole(self) -> Finding | None:
        """A fault that fails every part."""
        if self.stop:
            return self._stopped(self.stop)
        if self.is_unwritten:
            return Finding(
                self._verdict("not_attempted", "Write your answer, then check it again.")
            )
        if self.failed_in_probe:
            return self._raised(self.failed_in_probe, on_changed_data=True)
        if self.leak:
            leak, trial = self.leak
            summary = "It uses data that was not yet known." if self.secret else str(leak)
            picture = "" if self.secret else draw(leak)
            verdict = self._verdict("lookahead", summary, mistakes=self.names, picture=picture)
            return Finding(verdict, trial)
        # The case to do by hand decides nothing: it is shown only for a fault that others have too.
        errors = {call.reply.error for call in self.calls} - {""}
        if call := next((c for c in self._smallest_first() if c.reply.error in errors), None):
            found = self._raised(call)
            # The exception may only follow from a slip that shows on a case that did run.
            if found.verdict.outcome == "error" and (
                wrong := self._wrong_values([*self.exercise.parts])
            ):
                found.verdict.evidence += (
                    f" It is also wrong where it does run. {wrong.verdict.evidence}"
                )
            return found
        shapes = {call.table.mistake for call in self.calls if isinstance(call.table, Misshapen)}
        for call in self._smallest_first():
            if isinstance(call.table, Misshapen) and call.table.mistake in shapes:
                form = {call.table.mistake: FORMS.get(call.table.mistake, OTHER_FORM)}
                mistakes = self.names or self._notebook_variables() or form
                return self._wrong(call.trial, call.table.reason, mistakes)
        for call in self._smallest_first():
            changed = [n for i, n in enumerate(call.trial.case.args) if i in call.reply.changed]
            if changed and call not in self.by_hand:
                why = f"It alters the {changed[0]} that it was given. Work on a copy."
                return Finding(self._verdict("wrong", mistakes={"changes_input": why}), call.trial)
        if self.unsteady:
            return Finding(self._verdict("wrong", mistakes=self.unsteady), self.trials[0])
        return None

    def _stopped(self, stop: Stopped) -> Finding:
        case = self.running.case
        evidence = f"This was on {described(case)}."
        if not isinstance(stop, OutOfTime):
            return Finding(
                self._verdict("error", f"It ended the Python process: {stop}.", evidence=evidence),
                self.running,
            )
        finished = (
            f"That is for all of the check's calls, and {len(self.calls)} or more had ended. Make "
            "it quicker, or look"
            if self.calls
            else "Look"
        )
        summary = f"It was stopped after {self.seconds:g} s. {finished} for a loop that never ends."
        line = place_of(stop.place, self.exercise.name)
        return Finding(
            self._verdict("timeout", summary, evidence=evidence, line=line), self.running
        )

    def _raised(self, call: Call, on_changed_data: bool = False) -> Finding:
        reply, case = call.reply, call.trial.case
        if reply.error == "Delegated":
            name = "a function" if self.secret else reply.message
            why = f"It hands the job to {name} from stepahead. Write the steps yourself."
            return Finding(self._verdict("wrong", mistakes={"uses_stepahead": why}))
        if self.secret:
            kind = reply.error if hasattr(builtins, reply.error) else "an exception"
            summary = f"It raised {kind} on a hidden case: {case.label}."
        elif reply.error == "NotImplementedError":
            summary = "It reached a placeholder. Delete that line, or finish the function it is in."
        else:
            summary = f"It raised {reply.error}: {reply.message}"
        changed = ", after the check had changed its later values to look for lookahead"
        verdict = self._verdict(
            "error",
            summary,
            mistakes=known_exception(reply) or self._notebook_variables(),
            evidence=f"This was on {described(case)}{changed * on_changed_data}.",
            line=place_of(reply, self.exercise.name),
        )
        return Finding(verdict, call.trial)

    @cached_property
    def convention(self) -> Function:
        """Of the oracles that are equally right, the one that the answer comes nearest to."""

        def wrong_values(oracle: Function) -> int:
            tables = [
                (c.table, c.trial.wanted_by(oracle))
                for c in self.calls
                if isinstance(c.table, dict)
            ]
            return sum(differs(got[n], want[n], 1e-6).sum() for got, want in tables for n in want)

        if not self.exercise.also_right:
            return self.exercise.oracle
        return min([self.exercise.oracle, *self.exercise.also_right], key=wrong_values)

    def _wrong_values(self, parts: list[str]) -> Finding | None:
        def objection(call: Call) -> str:
            if not isinstance(call.table, dict):
                return ""
            found = (call.trial.objection(call.table, part, self.convention) for part in parts)
            return next(filter(None, found), "")

        if not (failed := [call for call in self.calls if objection(call)]):
            return None
        shown = next(call for call in self._smallest_first() if objection(call))
        mistakes = self.names or self._notebook_variables() or self._unused_argument()
        words = objection(shown)
        if not mistakes and not self.exercise.open_ended:
            mistakes = self._diagnosis(shown, parts)
            mistakes = mistakes or self._what_is_left(failed)
            words += self._what_is_right()
        return self._wrong(shown.trial, words, mistakes, failed[0].trial)

    def _results(self, calls: Sequence[Call]) -> list[tuple[Table, Table]]:
        return [
            (c.table, c.trial.wanted_by(self.convention))
            for c in calls
            if isinstance(c.table, dict)
        ]

    def _at_fault(self, parts: list[str]) -> list[str]:
        """The pieces of the result that these parts' judges object to by themselves."""
        calls = [call for call in self.calls if isinstance(call.table, dict)]
        found = {
            label
            for call, (got, want) in zip(calls, self._results(calls))
            for label in want
            if any(call.trial.objection(want | {label: got[label]}, part) for part in parts)
        }
        return [label for label in self.trials[0].want if label in found]

    def _diagnosis(self, shown: Call, parts: list[str]) -> dict[str, str]:
        calls = [shown, *(call for call in self.calls if call is not shown)]
        if (found := diagnose(self._results(calls), self._at_fault(parts))) is None:
            return {}
        return {found.name: f"{found.words} {found.numbers * (not self.secret)}".strip()}

    def _what_is_left(self, failed: list[Call]) -> dict[str, str]:
        """With no pattern in the numbers, the best clue is where the fault does not show."""
        if not all(map(self._fails, self.calls)):
            labels = "; on ".join(call.trial.case.label for call in failed[:4])
            why = f"It passes some cases, and fails on {labels}. What sets those inputs apart?"
            return {"right_on_some_cases": why}
        if right := self._right_pieces():
            wrong = ", ".join(n for n in self.trials[0].want if n not in right)
            return {"partly_right": f"The fault lies in what is worked out only for {wrong}."}
        return {}

    def _right_pieces(self) -> list[str]:
        results = self._results(self.calls)
        return [
            n
            for n in results[0][1]
            if all(n in w and not differs(g[n], w[n], 1e-6).any() for g, w in results)
        ]

    def _what_is_right(self) -> str:
        passed = [c.trial.case.label for c in self.calls if not self._fails(c)]
        right = self._right_pieces()
        words = f" Right on every case: {', '.join(right)}." if right else ""
        return words + (f" It passes on {'; on '.join(passed[:4])}." if passed else "")

    def _wrong(
        self, trial: Trial, words: str, mistakes: dict[str, str], hidden: Trial | None = None
    ) -> Finding:
        summary = f"It fails a hidden case: {(hidden or trial).case.label}." if self.secret else ""
        evidence = f"On {described(trial.case)}: {re.sub(r'^It', 'it', words)}"
        return Finding(self._verdict("wrong", summary, mistakes=mistakes, evidence=evidence), trial)

    def _notebook_variables(self) -> dict[str, str]:
        if self.facts.remembers:
            why = "A default argument keeps its contents from one call to the next."
            return {"remembers_calls": why}
        if not self.facts.variables:
            return {}
        names = "a variable" if self.secret else " and ".join(self.facts.variables[:5])
        why = f"It reads {names} from the notebook. The check passes new data: use the arguments."
        return {"reads_notebook_variable": why}

    def _unused_argument(self) -> dict[str, str]:
        if not self.facts.unused:
            return {}
        names = "one of its arguments" if self.secret else " or ".join(self.facts.unused[:5])
        return {"ignores_argument": f"It never uses {names}."}
