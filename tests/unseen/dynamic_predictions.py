"""Model-written from the student notebook alone."""

import numpy as np
from statsmodels.tsa.ar_model import AutoReg


def wrong_path_from_train(train, test, lags, seen):
    """Cuts the first seen days off a path from the end of train, ignoring the values seen since."""
    fit = AutoReg(train.to_numpy(), lags).fit()
    return fit.forecast(len(test))[seen:]


def wrong_refit_on_seen(train, test, lags, seen):
    """Fits on train and the seen days together."""
    history = list(train) + list(test.iloc[:seen])
    b = AutoReg(np.array(history), lags).fit().params
    for _ in range(len(test) - seen):
        history.append(b[0] + sum(b[k] * history[-k] for k in range(1, lags + 1)))
    return history[len(train) + seen :]
