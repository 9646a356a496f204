"""Model-written from the student notebook alone."""

import numpy as np


def wrong_negative_slice_start(series, window):
    """Lets the slice start go negative, so the early days get an empty window and NaN."""
    return [series.iloc[i - window : i].median() for i in range(len(series))]


def wrong_upper_middle(series, window):
    """Takes the upper of the middle two values as the median of an even count."""
    out = [np.nan]
    for i in range(1, len(series)):
        past = sorted(series.iloc[max(0, i - window) : i])
        out.append(past[len(past) // 2])
    return out
