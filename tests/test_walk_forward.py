"""The refitting exercises keep their cases small for speed. They must still catch every day."""

import numpy as np
import pytest

from course import exercise_named, verdict
from stepahead.guard import answering

DAYS = [("expanding_forecasts", day) for day in range(5)]
DAYS += [("rolling_forecasts", day) for day in range(3)]


@pytest.mark.parametrize("seed", [None, 1], ids=["visible", "hidden"])
@pytest.mark.parametrize(("name", "day"), DAYS)
def test_a_same_day_leak_on_one_day_alone_is_lookahead(name, day, seed):
    def answer(train, test, *settings):
        with answering(False):
            honest = exercise_named(name).oracle(train, test, *settings)
        return honest + 0.001 * test * (np.arange(len(test)) == day)

    assert verdict(name, answer, seed).outcome == "lookahead"
