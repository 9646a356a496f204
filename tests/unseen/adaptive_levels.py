"""Model-written from the student notebook alone."""

import numpy as np
import pandas as pd


def wrong_unbounded_side_can_miss(train, test, level, step):
    """Uses the extreme of train as the bound when a level is outside 0 to 1, so that side can still be missed."""
    tail = (1 - level) / 2
    lower, upper, rows = tail, 1 - tail, []
    for error in test:
        rows.append((lower, upper))
        low = np.quantile(train, lower) if lower >= 0 else train.min()
        high = np.quantile(train, upper) if upper <= 1 else train.max()
        lower -= step * (int(error < low) - tail)
        upper += step * (int(error > high) - tail)
    return pd.DataFrame(rows, index=test.index, columns=["lower", "upper"])


def wrong_target_is_a(train, test, level, step):
    """Updates each tail towards a miss rate of a instead of a / 2."""
    a = 1 - level
    lower, upper = [a / 2], [1 - a / 2]
    for error in test.iloc[:-1]:
        below = lower[-1] >= 0 and error < train.quantile(lower[-1])
        above = upper[-1] <= 1 and error > train.quantile(upper[-1])
        lower.append(lower[-1] - step * (float(below) - a))
        upper.append(upper[-1] + step * (float(above) - a))
    return pd.DataFrame({"lower": lower, "upper": upper}, index=test.index)
