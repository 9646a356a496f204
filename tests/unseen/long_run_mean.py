"""Model-written from the student notebook alone."""

import numpy as np


def wrong_absolute_sum(params):
    """Tests the absolute value of the sum, so a stationary model whose sum is -1 or less gives NaN."""
    total = np.sum(params[1:])
    if abs(total) >= 1:
        return np.nan
    return params[0] / (1 - total)


def wrong_intercept_in_guard(params):
    """Includes the intercept in the sum that is compared with 1."""
    c, *phi = params
    return c / (1 - sum(phi)) if sum(params) < 1 else np.nan
