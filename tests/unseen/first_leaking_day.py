"""Model-written from the student notebook alone."""

from itertools import product

import numpy as np


def wrong_relative_tolerance(forecaster, train, test):
    """Compares with np.isclose and its default relative tolerance, which hides small leaks."""
    base = forecaster(train, test)
    for i in range(len(test)):
        for sign in (1, -1):
            changed = test.astype(float).copy()
            changed.iloc[i:] += sign * 10 * train.std()
            if not np.isclose(forecaster(train, changed).iloc[i], base.iloc[i], atol=1e-9):
                return i
    return -1


def wrong_direction_loop_outside(forecaster, train, test):
    """Returns the first leak under a rise before trying any fall, so an earlier leak under a fall is missed."""
    base = forecaster(train, test).to_numpy()
    pushes = [10 * train.std(), -10 * train.std()]
    for push, day in product(pushes, range(len(test))):
        changed = test + push * (np.arange(len(test)) >= day)
        if abs(forecaster(train, changed).iloc[day] - base[day]) >= 1e-9:
            return day
    return -1
