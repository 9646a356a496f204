"""Model-written from the student notebook alone."""

import numpy as np


def wrong_first_full_window_lost(returns, window):
    """Divides wealth by its shifted self with no starting wealth of 1, so the first full window is NaN."""
    wealth = (1 + returns / 100).cumprod()
    start = wealth.shift(window)
    return 100 * (wealth / start - 1)


def wrong_treated_as_log(returns, window):
    """Compounds the simple returns as if they were log returns."""
    total = (returns / 100).rolling(window).sum()
    return 100 * np.expm1(total)
