"""The work of a proof: try a class's own exercises, then grade the master's answers."""

import inspect
import json
from pathlib import Path

from stepahead.checking.tables import days_of
from stepahead.checking.trials import VISIBLE_SEED, Trial, telling_trials, trials
from stepahead.errors import StepAheadError
from stepahead.running.child import wire
from stepahead.running.launcher import Launcher
from stepahead.running.suite import CHECKS
from stepahead_grader.classroom.assignment import Assignment
from stepahead_grader.exercises import declared_at, fault_at
from stepahead_grader.marking.marker import Marker


def require_full_marks(assignment: Assignment, seed: int, launcher: Launcher) -> None:
    marker, catalogue = Marker(assignment, seed, launcher), assignment.catalogue
    for id in assignment.tests:
        for name in assignment.suite.checked_in(id, CHECKS):
            if name in assignment.suite.functions and name not in catalogue.names:
                raise StepAheadError(
                    f"The test cell {id} checks {name}, but there is no exercises/{name}.py, and "
                    "no built-in exercise of that name."
                )
    for name in catalogue.own.keys() & assignment.exercises:
        with catalogue.blaming():
            _try_exercise(
                catalogue.own[name], catalogue.visible(name), catalogue.hidden(name, seed)
            )
    marker.prepare()
    attempt = marker.attempt(json.dumps(assignment.solved()).encode())
    for id, tested in attempt.tested.items():
        if tested.verdict.outcome != "passed":
            words = [
                f"The master's own answer fails the test cell {id}:",
                tested.cause,
                *attempt.notes[:3],
            ]
            raise StepAheadError(" ".join(" ".join(words).split()))


def _try_exercise(path: Path, visible: list[Trial], hidden: list[Trial]) -> None:
    """Find the faults of an instructor's exercise now, and not on some student's answer."""

    def require(condition: object, what: str, function: object = None) -> None:
        if not condition:
            code = getattr(function, "__code__", None)
            here = code and code.co_filename == str(path)
            raise fault_at(path, code.co_firstlineno if code and here else declared_at(path), what)

    require(visible, "cases gives no Case. It must yield at least one.")
    exercise = visible[0].exercise
    require(
        exercise.hints and not isinstance(exercise.hints, str),
        "hints must be a list of one or more.",
    )
    drawn = [visible, trials.__wrapped__(exercise, VISIBLE_SEED)]
    once, again = (json.dumps([wire.encode(dict(t.case.args)) for t in each]) for each in drawn)
    require(
        once == again,
        "cases gives other numbers each time. Draw them all from rng.",
        exercise.cases,
    )
    by_hand = [Trial(exercise, exercise.by_hand)] if exercise.by_hand else []
    for trial in (*visible, *hidden, *by_hand, *telling_trials(exercise)):
        on = f'on "{trial.case.label}"'
        for function in (
            exercise.oracle,
            *exercise.also_right,
            *exercise.mistakes,
            *exercise.leaks,
        ):
            try:
                inspect.signature(function).bind(*trial.case.args.values())
            except TypeError as error:
                require(
                    False, f"{function.__name__} cannot take the arguments {on}: {error}.", function
                )
            trial.result_of(function)
        require(
            isinstance(trial.read(trial.expected), dict),
            f"The oracle's result {on} is not numbers, text or dates.",
            exercise.oracle,
        )
        for part in exercise.parts:
            try:
                trial.objection(trial.want, part)
            except KeyError as error:
                require(
                    False,
                    f"The judge of {part or 'the result'} wants {error}, which is not there {on}.",
                )
        if probe := exercise.probe:
            require(probe.knows in ("past", "today"), 'A Probe knows "past" or "today".')
            for name in probe.vary:
                require(
                    days_of(trial.case.args.get(name)) is not None,
                    f"The probe varies {name}, which is no argument with dates {on}.",
                )
            require(
                days_of(trial.expected) is not None,
                "With a probe, the oracle must return dated values.",
                exercise.oracle,
            )
    for mistake in (*exercise.mistakes, *exercise.leaks):
        require(
            mistake.__doc__,
            f"{mistake.__name__} needs a docstring: it is what the student reads.",
            mistake,
        )
