"""Model-written from the student notebook alone."""

import numpy as np


def wrong_roll_direction(params, history, steps):
    """Rolls the newest-first lags the wrong way, which scrambles them for three lags or more."""
    phi = np.asarray(params[1:])
    recent = history.to_numpy(dtype=float)[::-1][: len(phi)]
    out = []
    for _ in range(steps):
        out.append(params[0] + phi @ recent)
        recent = np.roll(recent, -1)
        recent[0] = out[-1]
    return out


def wrong_total_not_reset(params, history, steps):
    """Sets the running total to the intercept once, outside the loop over steps."""
    values = list(history)
    total = params[0]
    for _ in range(steps):
        for k in range(1, len(params)):
            total += params[k] * values[-k]
        values.append(total)
    return values[-steps:]
