"""`find_lookahead`: the probe, for anyone's own forecaster or feature code."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from typing import Any

import numpy as np

from stepahead.checking.exercise import Knows
from stepahead.errors import StepAheadError
from stepahead.guard import reference
from stepahead.lookahead import plan
from stepahead.lookahead.leak import unit_of, when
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
USUAL_CALLS = 140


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
    splits, timeline = is_forecaster(code), Timeline(data, time, known_after)
    if (count := len(timeline.times)) < FEWEST_DAYS:
        raise StepAheadError(f"The probe needs {FEWEST_DAYS} values or more; got {count}.")
    name = getattr(getattr(code, "func", code), "__name__", "<")
    name = "your function" if name.startswith("<") else name
    swept = sweep * count * (2 if knows == "past" else 1) // (2 if splits else 1)
    with closing(Calls(USUAL_CALLS + swept)) as calls:
        try:
            surveys = list(_surveys(code, timeline, knows, splits, sweep, calls))
            return _report(name, surveys, calls, _cautions(code, surveys))
        except CallFailed as failed:
            how = " It takes two arguments, so it was given train and test." * splits
            raise StepAheadError(
                f"{name} could not be probed: {str(failed).rstrip('.')}.{how}"
            ) from failed.__cause__


def assert_no_lookahead(code: Callable[..., Any], data: Any, *args: Any, **options: Any) -> None:
    """For a test suite: as `find_lookahead`, but a leak raises AssertionError with the report."""
    __tracebackhide__ = True  # pytest then points at the user's own line
    if report := find_lookahead(code, data, *args, **options):
        raise AssertionError(repr(report))


def _surveys(
    code: Callable[..., Any],
    timeline: Timeline,
    knows: Knows,
    splits: bool,
    sweep: bool,
    calls: Calls,
) -> Iterator[Survey]:
    """The data as it is; then with days that wake a sleeping leak."""
    settled: set[str] = set()

    def survey_of(data: Timeline, test_days: int) -> Survey:
        split = len(data.times) - test_days if splits else 0
        return Survey(Subject(code, data, split, calls), knows, settled)

    def is_finished(survey: Survey) -> bool:
        settled.update(np.array(survey.subject.columns)[~survey.unsettled])
        return not survey.unsettled.any()

    count = len(timeline.times)
    if splits:  # a forecaster may refit for every day, so most calls get a short test
        yield (survey := survey_of(timeline, SHORT_TEST))
        survey.try_all(plan.both_ways(range(count - SHORT_TEST, count)))
        if is_finished(survey):
            return
    yield (survey := survey_of(timeline, count // 2 if sweep else min(LONG_TEST, count // 3)))
    split = survey.subject.split
    survey.try_all(
        plan.for_a_long_test(timeline, split)
        if splits
        else plan.for_features(timeline, survey.warm_up)
    )
    pushes = [failed for change, failed in survey.failed if change.size]
    if not survey.seen and len(pushes) > len(survey.tried):
        raise CallFailed(f"once later values were changed, {pushes[0]}")
    survey.try_all(plan.suspects(survey, 8 if splits else min(32, count // 4)))
    survey.try_all(plan.every_cut(survey) if sweep else [])
    if not is_finished(survey):
        with suppress(CallFailed):  # code may insist on a regular calendar
            awkward = plan.with_awkward_days(timeline)
            yield (survey := survey_of(awkward, SHORT_TEST))
            count = len(awkward.times)
            survey.try_all(plan.both_ways(range(count - SHORT_TEST + 1, count - 1)))


def _report(name: str, surveys: list[Survey], calls: Calls, cautions: list[str]) -> LookaheadReport:
    first = surveys[0].subject
    is_empty = np.isnan(first.base).all(axis=0)
    columns = [Column(n, "empty" if none else "clean") for n, none in zip(first.columns, is_empty)]
    proofs: dict[int, tuple[Survey, int]] = {}
    for survey in surveys:
        places = range(len(columns)) if survey.subject.columns == first.columns else None
        for at, column in _columns_of(survey, [c for c in columns if c.leaks]):
            if places or column.name in first.columns:
                place = at if places else first.columns.index(column.name)
                columns[place], proofs[place] = column, (survey, at)
    leak = None
    if proofs:
        survey, at = proofs[max(proofs, key=lambda place: (columns[place].ahead, -place))]
        leak = survey.proof(at)
    unit = unit_of(first.timeline.times)
    return LookaheadReport(name, columns, leak, unit, calls.count, _tried(surveys, calls), cautions)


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
        yield (
            at,
            Column(
                subject.columns[at], verdict, reads, seen.ahead, to_the_end, subject.days[seen.row]
            ),
        )


def _tried(surveys: list[Survey], calls: Calls) -> str:
    times, changes = surveys[0].search.times, [c for survey in surveys for c in survey.tried]
    unit, start = unit_of(times), min(survey.subject.split for survey in surveys)
    pushed, removed = (
        len({c.cut for c in changes if bool(c.size) == kind}) for kind in (True, False)
    )
    return (
        f"No earlier value moved in {calls.count} calls, which cover {when(times[start], unit)} "
        f"to {when(times[-1], unit)}. Later data was pushed up or down from {pushed} points in "
        f"time, and removed from {removed}. Each {'row' if unit == 'time' else unit} was also "
        "spiked once, to see where a closer look was needed. That is evidence, not proof."
    )


def _cautions(code: Callable[..., Any], surveys: list[Survey]) -> list[str]:
    subject = surveys[0].subject
    columns = np.array(subject.columns)
    failed = [failure for survey in surveys for _, failure in survey.failed]
    notes = {
        "It reads {} from outside its arguments, which the probe cannot change.": facts_of(
            code
        ).variables,
        "Removed with their rows, but never changed: {}.": subject.timeline.unchanged,
        "These differ from call to call, which can hide a small leak: {}. Fix the seed.": columns[
            surveys[0].search.noise > 0
        ],
        "These have no values to test: {}.": columns[np.isnan(subject.base).all(axis=0)],
    }
    found = [note.format(", ".join(names[:8])) for note, names in notes.items() if len(names)]
    return found + [f"{len(failed)} changes could not be tried: {f}" for f in failed[:1]]
