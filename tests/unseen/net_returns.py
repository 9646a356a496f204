"""Model-written from the student notebook alone."""

import numpy as np


def wrong_opening_trade_free(positions, returns, cost_bp):
    """Differences the shifted positions before filling the NaN, so the opening trade is free."""
    held = positions.shift(1)
    traded = held.diff().abs().fillna(0)
    return held.fillna(0) * returns - traded * cost_bp / 100


def wrong_cost_in_decimals(positions, returns, cost_bp):
    """Converts basis points to decimals while the returns are in percent."""
    held = np.r_[0, positions.to_numpy()[:-1]]
    traded = np.abs(np.diff(held, prepend=0))
    return held * returns.to_numpy() - traded * cost_bp / 10000
