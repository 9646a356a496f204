"""Student-style answers to qlike(shocks, volatilities). Model-written from the student notebook alone."""

import numpy as np


def wrong_dropna_columns(shocks, volatilities):
    """dropna(axis=1) drops the rivals rather than the days."""
    return volatilities.dropna(axis=1).apply(lambda s: (np.log(s**2) + shocks**2 / s**2).mean())
