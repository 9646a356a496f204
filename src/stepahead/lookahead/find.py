"""`find_lookahead`: the probe, for anyone's own forecaster or feature code."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from typing import Any

import numpy as np

from stepahead.checking.exercise import Knows
from stepahead.errors import StepAheadError
from stepahead.guard import reference
from stepahead.lookahead import plan
from stepahead.lookahead.leak import counted_as, spaced_unit_of, when
from stepahead.lookahead.plan import SHORT_TEST
from stepahead.lookahead.probe import CallFailed
from stepahead.lookahead.progress import Calls
from stepahead.lookahead.report import Column, LookaheadReport
from stepahead.lookahead.subject import Subject, is_forecaster
from stepahead.lookahead.survey import Survey
from stepahead.lookahead.timeline import Timeline
from stepahead.running.child.facts import facts_of

FEWEST_DAYS = 3 * SHORT_TEST
LONG_TEST = 120
USUAL_CALLS = 140  # an estimate, for the progress bar


@reference
def find_lookahead(
    code: Callable[..., Any],
    data: Any,
    knows: Knows = "past",
    known_after: Any = None,
    *,
    time: Any = None,
    sweep: bool = False,
) -> LookaheadReport:
    """Look for values that depend on data that was not known on their day.

    `code` is feature code, which takes the data, or a forecaster, which takes train and test.
    `data` is a Series, a frame, a panel of tickers or an array. `knows` is what the value for day t
    may use: "past" for the days before t, "today" for day t too. `known_after` gives columns that
    are published late, as in {"cpi": "45D"}. `time` names the column or index level that dates the
    rows, where that is unclear. `sweep=True` also recomputes on every prefix of the data.
    """
    if knows not in ("past", "today"):
        raise StepAheadError(f'knows must be "past" or "today"; it is {knows!r}.')
    is_forecasting, timeline = is_forecaster(code), Timeline(data, time, known_after)
    if (count := len(timeline.times)) < FEWEST_DAYS:
        raise StepAheadError(f"The probe needs {FEWEST_DAYS} values or more; got {count}.")
    name = _name_of(code)
    swept = sweep * count * (2 if knows == "past" else 1) // (2 if is_forecasting else 1)
    with closing(Calls(USUAL_CALLS + swept)) as calls:
        try:
            surveys = list(_surveys(code, timeline, knows, is_forecasting, sweep, calls))
            return _report(name, surveys, calls, _cautions(code, surveys))
        except CallFailed as failed:
            how = " It takes two arguments, so it was given train and test." * is_forecasting
            raise StepAheadError(
                f"{name} could not be probed: {str(failed).rstrip('.')}.{how}"
            ) from failed.__cause__


def assert_no_lookahead(code: Callable[..., Any], data: Any, *args: Any, **options: Any) -> None:
    """For a test suite: as `find_lookahead`, but a leak raises AssertionError with the report."""
    __tracebackhide__ = True  # pytest then points at the user's own line
    if report := find_lookahead(code, data, *args, **options):
        raise AssertionError(repr(report))


def _name_of(code: Callable[..., Any]) -> str:
    name = getattr(getattr(code, "func", code), "__name__", "<unnamed>")  # a partial has `func`
    return "your function" if name.startswith("<") else name


def _surveys(
    code: Callable[..., Any],
    timeline: Timeline,
    knows: Knows,
    is_forecasting: bool,
    sweep: bool,
    calls: Calls,
) -> Iterator[Survey]:
    """The data as it is; then with days that wake a sleeping leak."""
    settled: set[str] = set()

    def survey_of(data: Timeline, test_days: int) -> Survey:
        split = len(data.times) - test_days if is_forecasting else 0
        return Survey(Subject(code, data, split, calls), knows, settled)

    def is_finished(survey: Survey) -> bool:
        settled.update(np.array(survey.subject.columns)[~survey.unsettled])
        return not survey.unsettled.any()

    count = len(timeline.times)
    if is_forecasting:  # a forecaster may refit for every day, so most calls get a short test
        yield (survey := survey_of(timeline, SHORT_TEST))
        survey.try_all(plan.both_ways(range(count - SHORT_TEST, count)))
        if is_finished(survey):
            return
    yield (survey := survey_of(timeline, count // 2 if sweep else min(LONG_TEST, count // 3)))
    split = survey.subject.split
    survey.try_all(
        plan.for_a_long_test(timeline, split)
        if is_forecasting
        else plan.for_features(timeline, survey.warm_up)
    )
    failures = [failed for change, failed in survey.failed if not change.removes]
    if not survey.seen and len(failures) > len(survey.tried):
        raise CallFailed(f"once later values were changed, {failures[0]}")
    survey.try_all(plan.suspects(survey, 8 if is_forecasting else min(32, count // 4)))
    survey.try_all(plan.every_cut(survey) if sweep else [])
    if not is_finished(survey):
        with suppress(CallFailed):  # code may insist on a regular calendar
            awkward = plan.with_awkward_days(timeline)
            yield (survey := survey_of(awkward, SHORT_TEST))
            count = len(awkward.times)
            survey.try_all(plan.both_ways(range(count - SHORT_TEST + 1, count - 1)))


def _report(name: str, surveys: list[Survey], calls: Calls, cautions: list[str]) -> LookaheadReport:
    first = surveys[0].subject
    columns = [
        Column(label, "empty" if is_empty else "clean")
        for label, is_empty in zip(first.columns, first.is_empty)
    ]
    proofs: dict[int, tuple[Survey, int]] = {}
    for survey in surveys:
        is_alike = survey.subject.columns == first.columns  # then by place: names may repeat
        for at, column in _columns_of(survey, [c for c in columns if c.leaks]):
            if is_alike or column.name in first.columns:
                place = at if is_alike else first.columns.index(column.name)
                columns[place], proofs[place] = column, (survey, at)
    leak, unit = None, spaced_unit_of(first.timeline.times)
    if proofs:
        survey, at = proofs[max(proofs, key=lambda place: (columns[place].ahead, -place))]
        leak = replace(survey.proof(at), unit=unit)
    tried = _tried(surveys, calls, unit)
    return LookaheadReport(name, columns, leak, unit, calls.count, tried, cautions)


def _columns_of(survey: Survey, known: list[Column]) -> Iterator[tuple[int, Column]]:
    """Those that this survey shows to be worse than was known."""
    subject, names = survey.subject, {column.name for column in known}
    survey.forget(
        at for at, s in survey.seen.items() if subject.columns[at] in names and not s.ahead
    )
    survey.measure()
    inputs, labels = survey.inputs(), subject.timeline.input_names
    for at, seen in survey.seen.items():
        reads = ", ".join(labels[n] for n in inputs.get(at, []))
        if not survey.moves_with_values(at):
            reads = "which later rows exist" + ", or their text" * bool(subject.timeline.unchanged)
        verdict = "leak" if seen.ahead or subject.split else "same day"
        is_last = seen.change.cut == len(survey.search.times) - 1
        to_the_end = is_last and seen.ahead > (len(survey.search.times) - subject.split) // 2
        day = subject.days[seen.row]
        yield at, Column(subject.columns[at], verdict, reads, seen.ahead, to_the_end, day)


def _tried(surveys: list[Survey], calls: Calls, unit: str) -> str:
    times, changes = surveys[0].search.times, [c for survey in surveys for c in survey.tried]
    start = min(survey.subject.split for survey in surveys)
    pushed = len({change.cut for change in changes if not change.removes})
    removed = len({change.cut for change in changes if change.removes})
    return (
        f"No earlier value moved in {calls.count} calls, which cover {when(times[start], unit)} "
        f"to {when(times[-1], unit)}. Later data was pushed up or down from {pushed} points in "
        f"time, and removed from {removed}. Each {counted_as(unit)} was also "
        "spiked once, to see where a closer look was needed. That is evidence, not proof."
    )


def _cautions(code: Callable[..., Any], surveys: list[Survey]) -> list[str]:
    subject = surveys[0].subject
    columns = np.array(subject.columns)
    failed = [failure for survey in surveys for _, failure in survey.failed]
    outside, noisy = facts_of(code).variables, columns[surveys[0].search.noise > 0]
    notes = {
        "It reads {} from outside its arguments, which the probe cannot change.": outside,
        "Removed with their rows, but never changed: {}.": subject.timeline.unchanged,
        "These differ from call to call, which can hide a small leak: {}. Fix the seed.": noisy,
        "These have no values to test: {}.": columns[subject.is_empty],
    }
    found = [note.format(", ".join(names[:8])) for note, names in notes.items() if len(names)]
    return found + [f"{len(failed)} changes could not be tried: {f}" for f in failed[:1]]
