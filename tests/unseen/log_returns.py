"""Model-written from the student notebook alone."""

import numpy as np
import pandas as pd


def wrong_fills_one_day_only(prices):
    """Carries the last close forward one day only, so the move over a longer gap is lost."""
    previous = prices.ffill(limit=1).shift(1)
    return 100 * np.log(prices / previous)


def wrong_zero_in_gap(prices):
    """Leaves a return of 0 instead of NaN on days with no close."""
    out = []
    last = np.nan
    for price in prices:
        if np.isnan(price):
            out.append(0.0)
        else:
            out.append(100 * np.log(price / last))
            last = price
    return pd.Series(out, index=prices.index)
