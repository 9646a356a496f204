"""`find_lookahead` beside recomputing on every prefix, and beside other packages."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import pandas as pd

from benchmarks.features import HONEST, LEAKING, Feature, any_prefix_differs, bars, ta_indicators
from benchmarks.timing import Row, seconds, shown
from stepahead import find_lookahead
from stepahead.running.child.calling import silence

ROWS, FEW_ROWS = 5_000, 400
SLOW, STRIDE = 0.015, 100  # seconds a call; such code's sweep is timed on every so many prefixes


def _timed(call: Callable[[], Any]) -> tuple[Any, float]:
    start = time.perf_counter()
    return call(), time.perf_counter() - start


def indicators() -> Iterator[Row]:
    yield [
        "`fillna`",
        "indicators",
        "leaking",
        "disagree",
        "probe",
        "sweep",
        "ratio",
        "lowest ratio",
    ]
    data, few = bars(ROWS), bars(FEW_ROWS)
    for fillna in (False, True):
        leaking, disagree, times = 0, [], []
        for name, code in (found := ta_indicators(fillna)).items():
            report, ours = _timed(partial(find_lookahead, code, data, "today"))
            with silence():
                stride = STRIDE if seconds(partial(code, data), 1) > SLOW else 1
            lengths = range(stride // 2 + 1, ROWS, stride)
            differs, theirs = _timed(partial(any_prefix_differs, code, data, lengths))
            if stride > 1:
                differs |= any_prefix_differs(code, few, range(1, FEW_ROWS))
            leaking += differs
            disagree += [name] * (bool(report) != differs)
            times.append((ours, stride * theirs))
        ours, theirs = map(sum, zip(*times))
        counts = [str(fillna), str(len(found)), str(leaking), ", ".join(disagree) or "none"]
        lowest = min(slow / quick for quick, slow in times)
        yield [*counts, shown(ours), shown(theirs), f"{theirs / ours:.0f}", f"{lowest:.0f}"]


def _leak_detect(code: Feature, data: pd.DataFrame) -> bool:
    from leak_detect.base import detect_vertical_leakage

    def with_feature(numbered: pd.DataFrame) -> pd.DataFrame:
        dated = numbered.set_axis(data.index)
        return dated.assign(feature=code(dated)).reset_index(drop=True)

    # Its other test, with complex numbers, calls np.complex, which NumPy has removed.
    numbered = data.reset_index(drop=True).astype(float)
    return detect_vertical_leakage(with_feature, numbered, list(data), ["feature"], only_nan=True)


def rivals() -> Iterator[Row]:
    yield [
        "test",
        f"found, of {len(LEAKING)}",
        f"false alarms, of {len(HONEST)}",
        "calls, on honest code",
    ]
    data = bars(1_500)
    tests: dict[str, Callable[[Feature, pd.DataFrame], object]] = {
        "`find_lookahead`": partial(find_lookahead, knows="today"),
        "every prefix": partial(any_prefix_differs, lengths=range(1, len(data))),
        "`leak-detect`": _leak_detect,
    }
    for label, test in tests.items():
        calls: list[int] = []

        def accuses(code: Feature, test: Any = test, calls: list[int] = calls) -> bool:
            def counted(frame: pd.DataFrame) -> Any:
                calls.append(1)
                return code(frame)

            with silence():
                return bool(test(counted, data))

        alarms, each = sum(map(accuses, HONEST.values())), len(calls) / len(HONEST)
        yield [label, str(sum(map(accuses, LEAKING.values()))), str(alarms), f"{each:,.0f}"]
