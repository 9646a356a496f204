"""Model-written from the student notebook alone."""

import numpy as np


def wrong_drops_only_empty_days(shocks, volatilities):
    """Drops only the days on which all rivals are missing, so they are scored on different days."""
    variance = volatilities.dropna(how="all") ** 2
    return (np.log(variance) + variance.rdiv(shocks**2, axis=0)).mean()


def wrong_log_of_sigma(shocks, volatilities):
    """Takes the logarithm of the standard deviation instead of the variance."""
    keep = volatilities.notna().all(axis=1)
    scores = {}
    for name in volatilities:
        sigma = volatilities.loc[keep, name]
        scores[name] = np.mean(np.log(sigma) + (shocks[keep] / sigma) ** 2)
    return scores
