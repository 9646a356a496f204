"""Model-written from the student notebook alone."""

import numpy as np
import pandas as pd


def wrong_failed_day_not_appended(train, test, forecaster):
    """Continues past the history update after a failed fit, so that day's actual value is lost."""
    history = train.copy()
    out = []
    for day in test.index:
        result = forecaster(history)
        if not result["converged"] or not np.isfinite(result["forecast"]):
            out.append(np.nan)
            continue
        out.append(result["forecast"])
        history = pd.concat([history, test.loc[[day]]])
    return out


def wrong_infinity_kept(train, test, forecaster):
    """Blanks only the fits that did not converge, so an infinite forecast is kept."""
    full = pd.concat([train, test])
    results = pd.DataFrame(
        [forecaster(full.iloc[:t]) for t in range(len(train), len(full))], index=test.index
    )
    return results["forecast"].where(results["converged"])
