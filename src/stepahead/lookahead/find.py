"""`find_lookahead`: the probe, for anyone's own forecaster or feature code."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Knows, Probe
from stepahead.checking.verdict import Verdict
from stepahead.errors import StepAheadError
from stepahead.guard import reference
from stepahead.lookahead.picture import draw
from stepahead.lookahead.probe import CallFailed, Leak, Search
from stepahead.running.child.calling import failure, fresh, silence
from stepahead.running.child.facts import facts_of

SHORT_TEST, LONG_TEST, CUTS_IN_LONG_TEST = 12, 120, 6
SPIKE = 8.0


@dataclass(frozen=True, repr=False)
class LookaheadReport:
    """True if lookahead was found; `leak` then holds the proof."""

    name: str
    leak: Leak | None
    caution: str = ""

    def __bool__(self) -> bool:
        return self.leak is not None

    def _verdict(self) -> Verdict:
        if self.leak:
            return Verdict(self.name, "lookahead", str(self.leak), picture=draw(self.leak))
        summary = "No lookahead found: changing later data moved no earlier value."
        return Verdict(self.name, "passed", summary, evidence=self.caution)

    def __repr__(self) -> str:
        return str(self._verdict())

    def _repr_html_(self) -> str:
        return self._verdict()._repr_html_()


@reference
def find_lookahead(
    forecaster: Callable[..., Any], series: pd.Series, knows: Knows = "past"
) -> LookaheadReport:
    """Look for a value that depends on data that was not known on its day.

    `forecaster(train, test)` returns one value, or one row, for each day of `test`. Feature code
    takes one argument instead, the whole series. `knows` is what the value for day t may use:
    "past" for the days before t, "today" for day t too.
    """
    if knows not in ("past", "today"):
        raise StepAheadError(f'knows must be "past" or "today"; it is {knows!r}.')
    _require_usable(series)
    names = _argument_names(forecaster)
    name = getattr(forecaster, "__name__", "your function")
    for data, test_days, cuts in _experiments(series):
        split = [data.iloc[:-test_days], data.iloc[-test_days:]]
        args = dict(zip(names, split if len(names) == 2 else [data]))
        days = args[names[-1]].index

        def run(args: Mapping[str, Any], days: pd.DatetimeIndex = days) -> np.ndarray:
            return _one_row_a_day(forecaster, args, days)

        try:
            search = Search(run, args, Probe(knows, names[-1:]), days, run(args))
            leak = search.first_leak(_cuts(search, args[names[-1]], test_days, cuts))
        except CallFailed as failed:
            raise StepAheadError(f"{name} could not be probed: {failed}") from None
        if leak:
            return LookaheadReport(name, leak)
    outside = " and ".join(facts_of(forecaster).variables)
    caution = f"But it reads {outside} from outside its arguments, which the probe cannot change."
    return LookaheadReport(name, None, caution if outside else "")


def _require_usable(series: pd.Series) -> None:
    if not isinstance(series, pd.Series) or not isinstance(series.index, pd.DatetimeIndex):
        raise StepAheadError("find_lookahead needs a pandas Series that is indexed by date.")
    if not (series.index.is_monotonic_increasing and series.index.is_unique):
        raise StepAheadError("The series must run oldest first, with each date once.")
    if series.count() < 3 * SHORT_TEST:
        raise StepAheadError(f"The probe needs {3 * SHORT_TEST} values; got {series.count()}.")


def _argument_names(forecaster: Callable[..., Any]) -> list[str]:
    signature = inspect.signature(forecaster)
    required = [p for p in signature.parameters.values() if p.default is p.empty]
    named = [p for p in required if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    if len(named) > 2:
        raise StepAheadError(
            f"The function also needs {named[2].name}. Pass one that takes only the data, such as "
            f"lambda train, test: your_function(train, test, {named[2].name}=...)."
        )
    return ["series"] if len(named) == 1 else ["train", "test"]


def _experiments(series: pd.Series) -> Iterator[tuple[pd.Series, int, int]]:
    """The data as it is, with a short and a long test; then with days that wake a sleeping leak."""
    yield series, SHORT_TEST, SHORT_TEST
    yield series, max(min(LONG_TEST, len(series) // 3), SHORT_TEST), CUTS_IN_LONG_TEST
    yield with_awkward_days(series.astype(float), SHORT_TEST), SHORT_TEST, SHORT_TEST


def with_awkward_days(series: pd.Series, test_days: int) -> pd.Series:
    """`series` with a midweek holiday and two spikes in its last `test_days` days (12 or more).

    Code that fills gaps or tames outliers looks ahead only on such days.
    """
    midweek = np.flatnonzero(series.index[-test_days + 3 : -3].day_of_week.isin([1, 2, 3]))
    holiday = series.index[-test_days + 3 + (midweek[len(midweek) // 2] if midweek.size else 0)]
    awkward, jump = series.drop(holiday), SPIKE * series.diff().std()
    awkward.iloc[-test_days + 2] += jump
    awkward.iloc[-4] -= min(jump, awkward.iloc[-4] / 2) if series.min() > 0 else jump
    return awkward


def _cuts(search: Search, data: pd.Series, test_days: int, most: int) -> list[int]:
    first = len(data) - test_days
    late = first + np.linspace(0, test_days - 1, most).round().astype(int)
    after_gaps = np.flatnonzero(data.isna().shift(fill_value=False) & data.notna())[-SHORT_TEST:]
    return sorted({*search.cuts(3), *late.tolist(), *after_gaps.tolist()})


def _one_row_a_day(
    forecaster: Callable[..., Any], args: Mapping[str, Any], days: pd.DatetimeIndex
) -> np.ndarray:
    try:
        with silence():
            result = forecaster(*fresh(list(args.values())))
    except Exception as error:
        raised = failure(error, getattr(forecaster, "__globals__", {}))
        place = f", at `{raised.line}`" if raised.line else ""
        raise CallFailed(f"it raised {raised.error}: {raised.message}{place}") from None
    if isinstance(result, pd.Series | pd.DataFrame) and isinstance(result.index, pd.DatetimeIndex):
        if not result.index.is_unique:
            raise CallFailed("its result has the same date twice.")
        result = result.reindex(days)  # features often drop their first days
    try:
        rows = np.asarray(result, dtype=float)
    except (TypeError, ValueError):
        raise CallFailed("its result is not all numbers.") from None
    if rows.ndim == 0 or len(rows) != len(days):
        raise CallFailed(f"it should give one value a day, {len(days)} in all, not {rows.size}.")
    if np.isnan(rows).all():
        raise CallFailed("it gave no value for any of the days asked for.")
    return rows.reshape(len(days), -1)
