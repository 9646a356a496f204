"""Model-written from the student notebook alone."""

import numpy as np
import pandas as pd
from statsmodels.tsa.ar_model import AutoReg


def wrong_schedule_from_train_start(train, test, lags, every):
    """Counts the refit days from the start of train instead of the start of test."""
    full = np.concatenate([train, test])
    b = AutoReg(train.to_numpy(), lags).fit().params
    out = []
    for t in range(len(train), len(full)):
        if t % every == 0:
            b = AutoReg(full[:t], lags).fit().params
        out.append(b[0] + b[1:] @ full[t - lags : t][::-1])
    return out


def wrong_history_stale_between_refits(train, test, lags, every):
    """Updates the history only on refit days, so the forecast is repeated between them."""
    out = []
    for i in range(len(test)):
        if i % every == 0:
            history = pd.concat([train, test.iloc[:i]]).to_numpy()
            b = AutoReg(history, lags).fit().params
        out.append(b[0] + sum(b[k] * history[-k] for k in range(1, lags + 1)))
    return pd.Series(out, index=test.index)
