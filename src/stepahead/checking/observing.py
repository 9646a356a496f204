"""Call one answer on every case, and probe it. All of a check's calls are made here."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from stepahead.checking.answer import Answer, Facts, Reply, Stopped
from stepahead.checking.exercise import Exercise, Probe
from stepahead.checking.mistakes import Results, recognise
from stepahead.checking.tables import Misshapen, Table, days_of, differs
from stepahead.checking.trials import Trial, telling_trials
from stepahead.errors import StepAheadError
from stepahead.lookahead.changes import Change, Figure, release_positions, shocked
from stepahead.lookahead.leak import Leak
from stepahead.lookahead.probe import CallFailed, Search, spread_out

CUTS_WHEN_RIGHT = 2


@dataclass(eq=False)
class Call:
    trial: Trial
    reply: Reply
    table: Table | Misshapen | None  # None after an exception


class Observation:
    def __init__(
        self, answer: Answer, trials: Sequence[Trial], secret: bool = False, time_factor: float = 1
    ) -> None:
        self.answer, self.trials, self.secret = answer, trials, secret
        self.exercise: Exercise = trials[0].exercise
        self.seconds = time_factor * self.exercise.seconds
        self.facts, self.running = Facts(), trials[0]
        self.calls: list[Call] = []
        self.by_hand: list[Call] = []
        self.stop: Stopped | None = None
        self.is_unwritten = False
        self.unsteady: dict[str, str] = {}
        self.leak: tuple[Leak, Trial] | None = None
        self.failed_in_probe: Call | None = None
        self.names: dict[str, str] = {}
        try:
            with answer.limited(self.seconds):
                self.facts = answer.facts()
                self._call_and_probe()
        except Stopped as stop:
            self.stop = stop
        if self.stop or self.is_unwritten:
            return
        if self.leak or any(map(self._fails, self.calls)):
            # The verdict is settled. What follows only explains it, so it has a time of its own.
            with suppress(Stopped), answer.limited(self.seconds):
                self._look_closer()

    def _call(self, trial: Trial, args: Mapping[str, Any] | None = None) -> Call:
        self.running = trial
        reply = self.answer.call(list((args or trial.case.args).values()))
        return Call(trial, reply, None if reply.error else trial.read(reply.value))

    def _fails(self, call: Call) -> bool:
        return not isinstance(call.table, dict) or self._objects(call.trial, call.table)

    def _objects(self, trial: Trial, *tables: Table) -> bool:
        return any(trial.objection(got, part) for got in tables for part in self.exercise.parts)

    def _call_and_probe(self) -> None:
        for trial in self.trials:
            self.calls.append(call := self._call(trial))
            is_placeholder = call.reply.error in ("", "NotImplementedError")
            if self.facts.empty and call.reply.value is None and is_placeholder:
                self.is_unwritten = True
                return
        self.unsteady = self._find_unsteadiness()
        for call in self.calls if self.exercise.probe else []:
            try:
                if isinstance(call.table, dict) and (leak := self._probe(call.trial, call.table)):
                    self.leak = leak, call.trial
                    return
            except CallFailed as failed:
                self.failed_in_probe = Call(call.trial, failed.args[0], None)
                return

    def _look_closer(self) -> None:
        if self.exercise.by_hand and not self.secret and not self.leak:
            self.by_hand = [self._call(Trial(self.exercise, self.exercise.by_hand))]

        def telling() -> Results | None:
            return _results(list(map(self._call, telling_trials(self.exercise))))

        if results := _results(self.calls):
            known = self.exercise.leaks if self.leak else self.exercise.mistakes
            self.names = recognise(known, results, telling)

    def _find_unsteadiness(self) -> dict[str, str]:
        """Whether the same call gives another result the next time."""
        trial, first = self.trials[0], self.calls[0].table
        if not isinstance(first, dict) or self.exercise.open_ended:
            return {}
        if _alike(first, second := self._call(trial).table):
            return {}
        if isinstance(second, dict) and not self._objects(trial, first, second):
            return {}  # an optimiser's wobble, inside what the judges accept
        if self.facts.remembers or _alike(self._call(trial).table, self._call(trial).table):
            why = (
                "The same call gave another result later, so something outlives the call. "
                "Look for a list or dict in a default argument or outside the function."
            )
            return {"remembers_calls": why}
        why = (
            "The same call gave a different result each time. "
            "Look for a random draw, or for something that every call adds to."
        )
        return {"random_result": why}

    def _probe(self, trial: Trial, table: Table) -> Leak | None:
        days, probe = days_of(trial.expected), self.exercise.probe
        if days is None or probe is None:
            raise StepAheadError(
                f"{self.exercise.name} has a probe, so its right result must be indexed by date."
            )

        released = _released(probe, trial, days)

        def run(change: Change | None) -> np.ndarray:
            if change and change not in trial.changed:
                trial.changed[change] = _changed_args(trial, change, days, released)
            call = self._call(trial, trial.changed[change] if change else None)
            if isinstance(call.table, Misshapen):
                raise CallFailed(Reply(error="ValueError", message=call.table.reason))
            if call.table is None:
                raise CallFailed(call.reply)
            return _rows(call.table)

        base, positions, first = _rows(table), np.arange(len(days)), int(probe.knows == "today")
        block = len(days) if probe.block == "all" else trial.case.args.get(probe.block, 1)
        origins = positions // block * block + first
        columns = list(table) if len(table) == base.shape[1] else [""] * base.shape[1]
        figures = [
            Figure(name, row, period, published, known[row])
            for name, known in released.items()
            for row, (period, published) in enumerate(
                trial.case.args[name][probe.published].items()
            )
            if pd.notna(published)
        ]
        search = Search(
            run, base, columns, probe.knows, days, days, origins, positions + 1, figures
        )
        cuts = spread_out(first, len(days), trial.case.cuts)
        if self.exercise.open_ended:
            # No oracle says where to look, so a leak must not be able to keep off the days tried.
            if trial.secret_draw:
                drawn = np.random.default_rng(trial.secret_draw).integers(
                    first, len(days), len(cuts)
                )
                cuts = sorted({*cuts[:1], *drawn[1:].tolist()})
            return search.first_leak(cuts)
        if self._objects(trial, table):
            # Where the values first part from the honest ones is the likeliest place for a leak.
            off = int(differs(_rows(table), _rows(trial.want), 1e-6).any(axis=1).argmax())
            near = {off, off + 1, int(search.origins[off])}
            cuts = sorted({*cuts, *(day for day in near if first <= day < len(days))})
        elif self.secret or trial is not self.trials[0]:
            # It equals an honest oracle here, so the day-by-day search of one case is enough.
            cuts = spread_out(first, len(days), min(trial.case.cuts, CUTS_WHEN_RIGHT))
        return search.first_leak(cuts)


def _results(calls: Sequence[Call]) -> Results | None:
    """None if any of the calls raised."""
    if any(call.reply.error for call in calls):
        return None
    return [(call.trial, call.reply.value) for call in calls]


def _changed_args(
    trial: Trial, change: Change, days: pd.DatetimeIndex, released: dict[str, np.ndarray]
) -> dict[str, Any]:
    args, probe = dict(trial.case.args), trial.exercise.probe
    for name in probe.vary if probe else []:
        index = args[name].index
        if figure := change.figure:
            rows = (np.arange(len(index)) == figure.row) & (name == figure.argument)
        elif name in released:
            rows = change.covers(released[name])
        else:
            rows = index >= days[change.cut] if change.every else index == days[change.cut]
        args[name] = shocked(args[name], rows, change.size)
    return args


def _released(probe: Probe, trial: Trial, days: pd.DatetimeIndex) -> dict[str, np.ndarray]:
    """For each varied frame that has release dates, the day that each of its rows counts as."""
    if not probe.published:
        return {}
    dates = {
        name: frame[probe.published]
        for name in probe.vary
        if isinstance(frame := trial.case.args[name], pd.DataFrame) and probe.published in frame
    }
    if not dates or any(column.dtype.kind != "M" for column in dates.values()):
        raise StepAheadError(
            f"The probe of {trial.exercise.name} needs a column of dates called "
            f"{probe.published}, in a frame that it varies."
        )
    return {name: release_positions(column, days, probe.knows) for name, column in dates.items()}


def _rows(table: Table) -> np.ndarray:
    return np.column_stack(list(table.values()))


def _alike(one: Table | Misshapen | None, other: Table | Misshapen | None) -> bool:
    if not isinstance(one, dict) or not isinstance(other, dict):
        return type(one) is type(other)
    return not any(differs(other[label], one[label], 1e-9).any() for label in one)
