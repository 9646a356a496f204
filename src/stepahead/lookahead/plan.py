"""Which changes to try. One cut tests only the days just before it, and each costs a call."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
import pandas as pd

from stepahead.lookahead.changes import SHOCK, Change
from stepahead.lookahead.probe import CallFailed, spread_out
from stepahead.lookahead.survey import Survey
from stepahead.lookahead.timeline import Timeline

SHORT_TEST = 12  # days, each of which gets a cut
SPIKE = 8.0  # in standard deviations
MOST_SUSPECTS = 24
STANDS_OUT = 4  # times the usual move


def both_ways(cuts: list[int] | range) -> Iterator[Change]:
    return (Change(cut, size) for cut in cuts for size in (SHOCK, -SHOCK))


def for_features(timeline: Timeline, warm_up: int) -> Iterator[Change]:
    count = len(timeline.times)
    yield from both_ways([count // 2, count - 1, 1])
    early = sorted({round(1.8**n) for n in range(1, 11)} & set(range(2, count)))
    spread = [*spread_out(count // 4, count, 7), *spread_out(max(count - 250, 2), count - 1, 13)]
    for n, cut in enumerate(dict.fromkeys([*early, *spread, *_landmarks(timeline)])):
        yield Change(cut, SHOCK * (-1) ** n)
        if cut >= warm_up:
            yield Change(cut)


def for_a_long_test(timeline: Timeline, split: int) -> Iterator[Change]:
    count = len(timeline.times)
    yield from both_ways(spread_out(split, count, 6))
    yield from map(Change, spread_out(split + 2, count, 3))
    yield from (Change(cut, SHOCK) for cut in _landmarks(timeline) if cut > split)


def _landmarks(timeline: Timeline) -> list[int]:
    """Where code is apt to act differently: after a gap, and at a new day, week, month or year."""
    missing = timeline.frame.isna().sum(axis=1).groupby(timeline.positions).sum().to_numpy()
    refilled = np.flatnonzero(np.diff(missing) < 0) + 1
    found = [*refilled[:2], *refilled[-6:]]
    rows_a_day = np.bincount(timeline.positions)
    found += [*np.flatnonzero(np.diff(rows_a_day))[-2:] + 1]  # tickers come and go
    if isinstance(times := timeline.times, pd.DatetimeIndex):
        found.append(np.diff(times.asi8).argmax() + 1)
        weeks = times.isocalendar()["week"]
        for part in (times.day, weeks, times.month, times.quarter, times.year):
            found += [*np.flatnonzero(np.diff(part.to_numpy(dtype=int)))[-1:] + 1]
    return list(dict.fromkeys(map(int, found)))


def suspects(survey: Survey, spacing: int) -> Iterator[Change]:
    """Cuts for leaks that act only on rare days.

    One call spikes every `spacing`-th day, so that many calls try them all. An honest value moves
    too, with the spikes before it, but about as much as others that lie as far from theirs. A value
    that stands out proves nothing: it says where a real cut is worth a call.
    """
    if not survey.unsettled.any():
        return
    search, first, count = survey.search, survey.subject.split, len(survey.search.times)
    columns, shape = np.arange(search.base.shape[1]), (spacing, search.base.shape[1])
    # By the number of days to the next spike; the last is the day of a spike itself.
    total, top, cuts = np.zeros(shape), np.zeros(shape), np.zeros(shape, dtype=int)
    for phase in range(spacing):
        with suppress(CallFailed):
            change = Change(first + phase, SHOCK * (-1) ** phase, every=spacing)
            gaps = survey.gaps(search.attempt(change)[1])
            waits = (change.cut - search.ends) % spacing
            for wait in range(spacing):
                rows = np.flatnonzero(waits == wait)
                if rows.size:
                    best = rows[gaps[rows].argmax(axis=0)]
                    total[wait] += gaps[rows].sum(axis=0)
                    is_top = gaps[best, columns] > top[wait]
                    top[wait, is_top] = gaps[best, columns][is_top]
                    cuts[wait, is_top] = search.ends[best][is_top] - (wait == spacing - 1)
    mean = total / len(search.base)
    usual = np.minimum(mean, mean[np.minimum(np.arange(spacing) + spacing // 4, spacing - 2)])
    usual[-1] = mean.min(axis=0)
    scores = top / (usual + search.rounding + search.noise + 1e-300) * survey.unsettled
    scores[-1] *= ~np.isin(columns, list(survey.seen)) & (search.knows == "past")
    scores *= (first <= cuts) & (cuts < count)
    ranked = sorted(
        (turn, -scores[wait, column], int(cuts[wait, column]), int(wait))
        for turn, waits in enumerate(np.argsort(-scores, axis=0)[:2])  # each column's best first
        for column, wait in enumerate(waits)
        if scores[wait, column] > STANDS_OUT
    )
    spikes = {cut: cut + wait % (spacing - 1) for _, _, cut, wait in ranked}
    for cut, spike in list(spikes.items())[:MOST_SUSPECTS]:
        yield Change(cut, SHOCK * (-1) ** ((spike - first) % spacing))


def every_cut(survey: Survey) -> Iterator[Change]:
    """Recompute on every prefix. A push is needed too where a prefix keeps data not yet known."""
    subject, count = survey.subject, len(survey.search.times)
    for cut in range(subject.split, count):
        if cut > subject.split:
            yield Change(cut)
        if cut < survey.warm_up or survey.search.knows == "past" or subject.timeline.known_from:
            yield Change(cut, SHOCK * (-1) ** cut)


def with_awkward_days(timeline: Timeline) -> Timeline:
    """With two spikes and a midweek holiday in its last days. Code that tames outliers or fills
    gaps looks ahead only on such days."""
    count, times = len(timeline.times), timeline.times
    for back, size in [(SHORT_TEST - 2, SPIKE), (4, -SPIKE)]:
        timeline = timeline.with_frame(timeline.changed(Change(count - back, size, every=0))[0])
    if not isinstance(times, pd.DatetimeIndex):
        return timeline
    holiday = next(
        (n for n in range(count - 8, count - 4) if 0 < times[n].day_of_week < 4), count - 6
    )
    frame = timeline.frame[timeline.positions != holiday]
    is_numbered = isinstance(timeline.frame.index, pd.RangeIndex)
    return timeline.with_frame(frame.reset_index(drop=True) if is_numbered else frame)
