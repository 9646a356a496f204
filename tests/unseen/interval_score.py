"""Model-written from the student notebook alone."""

import numpy as np


def wrong_earlier_days_count(actual, band, level):
    """Aligns on all dates of actual, where the earlier days become zero penalties and dilute the means."""
    a = 1 - level
    under, over = band["lower"] - actual, actual - band["upper"]
    width = (band["upper"] - band["lower"]).mean()
    below = 2 / a * under.where(under > 0, 0).mean()
    above = 2 / a * over.where(over > 0, 0).mean()
    return {"width": width, "below": below, "above": above, "score": width + below + above}


def wrong_tail_share_as_a(actual, band, level):
    """Sets a to one tail's share, which doubles the penalties."""
    a = (1 - level) / 2
    y = actual.loc[band.index].to_numpy()
    lower, upper = band["lower"].to_numpy(), band["upper"].to_numpy()
    parts = {
        "width": np.mean(upper - lower),
        "below": np.mean(2 / a * np.maximum(lower - y, 0)),
        "above": np.mean(2 / a * np.maximum(y - upper, 0)),
    }
    parts["score"] = sum(parts.values())
    return parts
