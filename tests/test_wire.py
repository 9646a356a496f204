"""Values arrive in the other process as they left."""

import datetime
import json
import random
from collections import deque, namedtuple
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from stepahead.running.child import wire

INDEXES = [
    pd.RangeIndex(2, 8, 2),
    pd.Index(["a", "b", "c"], name="letter"),
    pd.Index(["a", 1, None], dtype=object),
    pd.date_range("2020-01-01", periods=3, freq="B", name="Date"),
    pd.date_range("2020-03-07", periods=3, tz="America/New_York"),
    pd.DatetimeIndex(["2020-01-01", "2020-01-03", None]),
    pd.period_range("2020-01", periods=3, freq="M"),
    pd.timedelta_range("1D", periods=3),
    pd.interval_range(0, 3),
    pd.CategoricalIndex(["x", "y", "x"]),
    pd.MultiIndex.from_product([["a"], pd.date_range("2020-01-01", periods=3)], names=["t", "d"]),
]
COLUMNS = [
    [1.5, np.nan, np.inf],
    [1, 2, 3],
    [True, False, True],
    ["a", None, "c"],
    np.array([1, 2, 3], "f4"),
    np.array([1, "a", (2,)], object),
    pd.array([1, None, 3], "Int64"),
    pd.Categorical(["lo", "hi", "lo"], ["lo", "hi"], ordered=True),
    pd.date_range("2020-01-01", periods=3, tz="UTC").array,
]


def sent(value):
    return wire.decode(json.loads(json.dumps(wire.encode(value))))


@pytest.mark.parametrize("seed", range(80))
def test_series_and_frames(seed):
    rng = random.Random(seed)
    index, columns = INDEXES[seed % len(INDEXES)], rng.sample(COLUMNS, rng.randrange(4))
    series = pd.Series(rng.choice(COLUMNS), name=rng.choice([None, "x", ("a", 1)])).set_axis(index)
    pd.testing.assert_series_equal(sent(series), series, check_index_type=True)
    frame = pd.DataFrame(dict(zip("abc", columns)), range(3)).set_axis(index)
    pd.testing.assert_frame_equal(sent(frame), frame, check_index_type=True)


@pytest.mark.parametrize(
    "value",
    [
        *(np.float64(1), np.int8(1), np.bool_(True), np.str_("a"), np.datetime64("2020-01-01"), 1j),
        *({1: (2, [3])}, {1}, frozenset("a"), b"\0", range(3), deque([1], 2), slice(1, None)),
        *(Decimal("0.1"), Fraction(1, 3), datetime.date(2020, 1, 1), datetime.timedelta(1, 2, 3)),
        *(datetime.datetime(2020, 1, 1, 2), pd.Timestamp("2020-01-01"), pd.Period("2020Q1")),
    ],
    ids=repr,
)
def test_single_values(value):
    assert (type(sent(value)), sent(value)) == (type(value), value)


def test_a_named_tuple_keeps_its_names():
    assert sent(namedtuple("Pair", "a b")(1, 2))._asdict() == {"a": 1, "b": 2}


@pytest.mark.parametrize(
    "forged",
    [
        {"range": [0, 10**12, 1]},
        {"array": ["O", [1], "AAAAAAAAAAA="]},
        {"extension": ["S999999999", [1]]},
        {"eval": ["1"]},
    ],
)
def test_what_encode_would_not_write_is_refused(forged):
    with pytest.raises(ValueError, match="not plain data"):
        wire.decode(forged)
