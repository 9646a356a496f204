"""Model-written from the student notebook alone."""

import numpy as np


def wrong_mean_counts_filled(series, limit):
    """Takes the running mean of the filled series, so carried values count towards it."""
    filled = series.ffill(limit=limit)
    return filled.fillna(filled.expanding().mean())


def wrong_gap_count_not_reset(series, limit):
    """Never resets the gap counter, so the limit is shared by all the gaps."""
    seen, out, gap = [], [], 0
    for value in series:
        if not np.isnan(value):
            seen.append(value)
            out.append(value)
        elif not seen:
            out.append(np.nan)
        else:
            gap += 1
            out.append(seen[-1] if gap <= limit else np.mean(seen))
    return out
