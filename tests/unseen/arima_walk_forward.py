"""Model-written from the student notebook alone."""

import numpy as np
import pandas as pd
from statsmodels.tsa.arima.model import ARIMA


def wrong_append_not_accumulated(train, test, order, every):
    """Appends each block to the original fit, so the blocks before the latest are forgotten."""
    fit = ARIMA(train.to_numpy(), order=order).fit()
    current, out = fit, []
    for start in range(0, len(test), every):
        block = test.to_numpy()[start : start + every]
        out.extend(current.forecast(len(block)))
        current = fit.append(block)
    return out


def leak_static_inside_block(train, test, order, every):
    """Predicts each block one step at a time from actual values that have not yet arrived."""
    fit = ARIMA(train.to_numpy(), order=order).fit()
    full = np.concatenate([train, test])
    frozen = fit.apply(full)
    blocks = [
        frozen.predict(t, min(t + every, len(full)) - 1)
        for t in range(len(train), len(full), every)
    ]
    return pd.Series(np.concatenate(blocks), index=test.index)
