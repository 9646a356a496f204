"""Model-written from the student notebook alone."""

import numpy as np


def wrong_slope_reversed(history, changes, d):
    """For d = 2, takes the last known change with the wrong sign."""
    if d == 0:
        return changes.copy()
    if d == 2:
        changes = history.iloc[-2] - history.iloc[-1] + changes.cumsum()
    return history.iloc[-1] + changes.cumsum()


def wrong_anchors_in_wrong_order(history, changes, d):
    """For d = 2, adds the last level first and the last change second."""
    out = changes.to_numpy().copy()
    for k in range(d):
        out = np.diff(history.to_numpy(), n=k)[-1] + np.cumsum(out)
    return out
