"""How one band does beside another, for the capstone's judges and its report."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import mean_pinball_loss

from stepahead.guard import reference


def missed_days(actual: pd.Series, band: Any) -> pd.Series:
    return (actual < band["lower"]) | (actual > band["upper"])


def _shares_below(level: float) -> dict[str, float]:
    return {"lower": (1 - level) / 2, "upper": (1 + level) / 2}


@reference
def score_ratio(actual: pd.Series, band: Any, baseline: Any, level: float) -> float:
    """The band's interval score over the baseline's. That score is a fixed multiple of the two
    bounds' pinball losses."""
    shares = _shares_below(level)
    mine, theirs = (
        sum(mean_pinball_loss(actual, b[bound], alpha=share) for bound, share in shares.items())
        for b in (band, baseline)
    )
    return mine / theirs


@reference
def block_scores(actual: pd.Series, band: Any, level: float, days: int = 50) -> np.ndarray:
    """The mean interval score of each run of so many days. A storm lasts for weeks, so such runs
    are nearly independent, where single days are not."""

    def runs(values: Any) -> np.ndarray:
        return np.asarray(values)[: len(actual) // days * days].reshape(-1, days).T

    losses = [
        mean_pinball_loss(runs(actual), runs(band[bound]), alpha=share, multioutput="raw_values")
        for bound, share in _shares_below(level).items()
    ]
    return 2 / (1 - level) * np.sum(losses, axis=0)
