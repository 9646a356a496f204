"""Examine one answer: call it on every case, probe it, and reach a verdict."""

import builtins
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from stepahead.checking.answer import Answer, Facts, OutOfTime, Reply, Stopped
from stepahead.checking.exercise import Case, Exercise
from stepahead.checking.mistakes import recognise
from stepahead.checking.tables import Misshapen, Table, days_of, differs
from stepahead.checking.trials import Trial
from stepahead.checking.verdict import Outcome, Verdict
from stepahead.errors import unknown_name
from stepahead.lookahead.picture import draw
from stepahead.lookahead.probe import CallFailed, Leak, Search

CUTS_WHEN_RIGHT = 2


class Examination:
    """One answer against one list of trials.

    With `secret`, the verdict shows no value of a case and no text that the answer chose, since
    either would carry the hidden cases into the feedback.
    """

    def __init__(
        self, answer: Answer, trials: Sequence[Trial], secret: bool = False, time_factor: float = 1
    ) -> None:
        self.answer, self.trials, self.secret = answer, trials, secret
        self.exercise: Exercise = trials[0].exercise
        self.replies: list[Reply] = []
        self.tables: list[Table | Misshapen | None] = []
        self.facts = Facts()
        seconds = time_factor * self.exercise.seconds
        try:
            with answer.limited(seconds):
                self.facts = answer.facts()
                self.fault = self._fault_of_the_whole()
        except OutOfTime:
            summary = f"It was stopped after {seconds:g} s. Look for a loop that never ends."
            self.fault = self._verdict("timeout", summary)
        except Stopped as stop:
            self.fault = self._verdict("error", f"It ended the Python process: {stop}.")

    def verdict(self, part: str | None = None) -> Verdict:
        """The verdict on one part, or on all. A leak or an exception fails every part."""
        if part is not None and part not in self.exercise.parts:
            raise unknown_name(f"part of {self.exercise.name}", part, self.exercise.parts)
        parts = list(self.exercise.parts) if part is None else [part]
        verdict = self.fault or self._wrong_values(parts) or self._verdict("passed")
        if self.secret:
            verdict = replace(verdict, evidence="", picture="", line="")
        return replace(verdict, part=part or "")

    def _verdict(self, outcome: Outcome, summary: str = "", **details: Any) -> Verdict:
        return Verdict(self.exercise.name, outcome, summary, **details)

    def _call(
        self, trial: Trial, args: Mapping[str, Any]
    ) -> tuple[Reply, Table | Misshapen | None]:
        reply = self.answer.call(list(args.values()))
        return reply, None if reply.error else trial.read(reply.value)

    def _fault_of_the_whole(self) -> Verdict | None:
        for trial in self.trials:
            reply, table = self._call(trial, trial.case.args)
            if self.facts.empty and reply.value is None:
                return self._verdict("not_attempted", "Write your answer, then check it again.")
            self.replies.append(reply)
            self.tables.append(table)
        unsteady = self._unsteady()
        if leak := self._lookahead():
            return leak
        for trial, reply in zip(self.trials, self.replies):
            if reply.error:
                raised = self._raised(reply, trial.case)
                # The exception may only follow from a slip that shows on a case that did run.
                if raised.outcome == "error" and (
                    wrong := self._wrong_values([*self.exercise.parts])
                ):
                    raised.evidence += f" It is also wrong where it does run. {wrong.evidence}"
                return raised
        for trial, table in zip(self.trials, self.tables):
            if isinstance(table, Misshapen):
                fallback = {table.mistake: "The result is not in the form that the task asks for."}
                evidence = f"{_described(trial.case)} {table.reason}"
                return self._wrong(trial, evidence, list(self.exercise.parts), fallback)
        return self._changed_input() or unsteady

    def _raised(self, reply: Reply, case: Case) -> Verdict:
        if reply.error == "Delegated":
            name = "a function" if self.secret else reply.message
            why = f"It hands the job to {name} from stepahead. Write the steps yourself."
            return self._verdict("wrong", mistakes={"uses_stepahead": why})
        if self.secret:
            kind = reply.error if hasattr(builtins, reply.error) else "an exception"
            summary = f"It raised {kind} on {case.label}."
        elif reply.error == "NotImplementedError":
            summary = "It reached a placeholder. Delete that line, or finish the function it is in."
        else:
            summary = f"It raised {reply.error}: {reply.message}"
        return self._verdict(
            "error",
            summary,
            mistakes=_known_exception(reply) or self._notebook_variables(),
            evidence=_described(case).replace("On ", "This was on ", 1).removesuffix(":") + ".",
            line=f"line {reply.line_number}: {reply.line}".strip(": ") if reply.line_number else "",
        )

    def _changed_input(self) -> Verdict | None:
        for trial, reply in zip(self.trials, self.replies):
            if changed := [name for i, name in enumerate(trial.case.args) if i in reply.changed]:
                why = f"It alters the {changed[0]} that it was given. Work on a copy."
                return self._verdict("wrong", mistakes={"changes_input": why})
        return None

    def _unsteady(self) -> Verdict | None:
        """Whether the same call gives another result the next time."""
        trial, first = self.trials[0], self.tables[0]
        if not isinstance(first, dict) or self.exercise.open_ended:
            return None

        def again() -> Table | Misshapen | None:
            return self._call(trial, trial.case.args)[1]

        if _alike(first, second := again()):
            return None
        if isinstance(second, dict) and not self._objections(trial, first, second):
            return None  # an optimiser's wobble, inside what the judges accept
        if self.facts.remembers or _alike(again(), again()):
            why = (
                "The same call gave another result later, so something outlives the call. "
                "Look for a list or dict in a default argument or outside the function."
            )
            return self._verdict("wrong", mistakes={"remembers_calls": why})
        why = (
            "The same call gave a different result each time. "
            "Look for a random draw, or for something that every call adds to."
        )
        return self._verdict("wrong", mistakes={"random_result": why})

    def _objections(self, trial: Trial, *tables: Table) -> bool:
        return any(trial.objection(got, part) for got in tables for part in self.exercise.parts)

    def _lookahead(self) -> Verdict | None:
        if self.exercise.probe is None:
            return None
        for trial, table in zip(self.trials, self.tables):
            if not isinstance(table, dict):
                continue
            try:
                leak = self._probe(trial, table)
            except CallFailed as failed:
                return self._raised(failed.args[0], trial.case)
            if leak:
                return self._verdict(
                    "lookahead",
                    "It uses data that was not yet known." if self.secret else str(leak),
                    mistakes=self._recognised(self.exercise.leaks, list(self.exercise.parts)),
                    picture=draw(leak),
                )
        return None

    def _probe(self, trial: Trial, table: Table) -> Leak | None:
        def run(args: Mapping[str, Any]) -> np.ndarray:
            reply, got = self._call(trial, args)
            if isinstance(got, Misshapen):
                reply = Reply(error="ValueError", message=f"on changed data. {got.reason}")
            if not isinstance(got, dict):
                raise CallFailed(reply)
            return _rows(got)

        days, probe = days_of(trial.expected), self.exercise.probe
        assert days is not None and probe is not None, "a probed oracle returns dated values"
        search = Search(run, trial.case.args, probe, days, _rows(table))
        cuts = search.cuts(trial.case.cuts)
        if self.exercise.open_ended:
            return search.first_leak(cuts)
        if self._objections(trial, table):
            # Where the values first part from the honest ones is the likeliest place for a leak.
            off = int(differs(_rows(table), _rows(trial.want), 1e-6).any(axis=1).argmax())
            near = {day for day in (off, off + 1) if 1 - search.lead <= day < len(days)}
            cuts = sorted({*cuts, *near})
        elif self.secret or trial is not self.trials[0]:
            # It equals an honest oracle here, so the day-by-day search of one case is enough.
            cuts = search.cuts(min(trial.case.cuts, CUTS_WHEN_RIGHT))
        return search.first_leak(cuts)

    def _wrong_values(self, parts: list[str]) -> Verdict | None:
        objections = [
            (trial, part, objection)
            for trial, table in zip(self.trials, self.tables)
            for part in parts
            if isinstance(table, dict) and (objection := trial.objection(table, part))
        ]
        if not objections:
            return None
        trial, _, objection = objections[0]
        failed = sorted({part for _, part, _ in objections})
        return self._wrong(trial, f"{_described(trial.case)} {objection}", failed, {})

    def _wrong(
        self, trial: Trial, evidence: str, parts: list[str], other: dict[str, str]
    ) -> Verdict:
        mistakes = (
            self._recognised(self.exercise.mistakes, parts)
            or self._notebook_variables()
            or self._unused_argument()
            or other
        )
        summary = f"It is not right on {trial.case.label}." if self.secret else ""
        return self._verdict("wrong", summary, mistakes=mistakes, evidence=evidence)

    def _recognised(self, known: Sequence[Any], parts: list[str]) -> dict[str, str]:
        if any(reply.error for reply in self.replies):
            return {}
        results = [(trial, reply.value) for trial, reply in zip(self.trials, self.replies)]
        return recognise(known, results, parts)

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


def _known_exception(reply: Reply) -> dict[str, str]:
    """The two exceptions that nearly every learner meets."""
    if reply.error == "KeyError" and reply.message.lstrip("-").isdecimal():
        why = "Square brackets on a Series look for a label. For a position, use .iloc or an array."
        return {"position_used_as_label": why}
    if "No supported index" in reply.message:
        why = "statsmodels cannot extend an index of trading days. Give it the bare values."
        return {"dates_given_to_statsmodels": why}
    return {}


def _rows(table: Table) -> np.ndarray:
    return np.column_stack(list(table.values()))


def _alike(one: Table | Misshapen | None, other: Table | Misshapen | None) -> bool:
    if not isinstance(one, dict) or not isinstance(other, dict):
        return type(one) is type(other)
    return not any(differs(other[label], one[label], 1e-9).any() for label in one)


def _described(case: Case) -> str:
    return f"On {case.label} ({', '.join(_argument(*pair) for pair in case.args.items())}):"


def _argument(name: str, value: Any) -> str:
    if callable(value):
        return f"{name}: a function"
    if isinstance(value, pd.DataFrame) or np.ndim(value) > 1:
        return f"{name}: {len(value)} rows"
    if np.ndim(value) == 0:
        return f"{name} = {value:.6g}" if isinstance(value, float) else f"{name} = {value}"
    if len(value) > 8 or np.asarray(value).dtype.kind not in "bif":
        return f"{name}: {len(value)} values"
    return f"{name} = [{', '.join(f'{number:.6g}' for number in value)}]"
