"""Model-written from the student notebook alone."""

import numpy as np


def _score(test, band, level):
    beyond = (band["lower"] - test).clip(lower=0) + (test - band["upper"]).clip(lower=0)
    return (band["upper"] - band["lower"] + 2 / (1 - level) * beyond).mean()


def wrong_first_days_calm(test, band, baseline, level):
    """Takes calm as not stormy, so the first ten days count as calm."""
    recent = (test - baseline["forecast"]).abs().rolling(10).mean().shift(1)
    stormy = recent > recent.median()
    calm = ~stormy
    miss = ~test.between(band["lower"], band["upper"])
    return {
        "miss_rate": miss.mean(),
        "calm_miss_rate": miss[calm].mean(),
        "stormy_miss_rate": miss[stormy].mean(),
        "score_ratio": _score(test, band, level) / _score(test, baseline, level),
    }


def wrong_storms_from_band_errors(test, band, baseline, level):
    """Finds the storms from the errors of band instead of those of the baseline."""
    errors = np.abs(test - band["forecast"]).to_numpy()
    recent = np.array([errors[t - 10 : t].mean() for t in range(10, len(test))])
    stormy = recent > np.median(recent)
    miss = ((test < band["lower"]) | (test > band["upper"])).to_numpy()
    return {
        "miss_rate": miss.mean(),
        "calm_miss_rate": miss[10:][~stormy].mean(),
        "stormy_miss_rate": miss[10:][stormy].mean(),
        "score_ratio": _score(test, band, level) / _score(test, baseline, level),
    }
