"""Model-written from the student notebook alone."""

import numpy as np
from statsmodels.tsa.ar_model import AutoReg


def wrong_unscored_as_zero(train, test, lags, steps):
    """Leaves zeros for the forecasts that fall past the end of test, and averages over them."""
    b = AutoReg(train.to_numpy(), lags).fit().params
    errors = np.zeros((len(test), steps))
    for i in range(len(test)):
        path = list(train) + list(test.iloc[:i])
        for h in range(min(steps, len(test) - i)):
            path.append(b[0] + np.dot(b[1:], path[-lags:][::-1]))
            errors[i, h] = test.iloc[i + h] - path[-1]
    return np.sqrt(np.nanmean(errors**2, axis=0))


def wrong_last_origin_missing(train, test, lags, steps):
    """Stops one origin early, so the last one-step forecast is never scored."""
    b = AutoReg(train.to_numpy(), lags).fit().params
    full = np.concatenate([train, test])
    squares = [[] for _ in range(steps)]
    for start in range(len(train), len(full) - 1):
        recent = full[start - lags : start][::-1]
        for h, actual in enumerate(full[start : start + steps]):
            guess = b[0] + b[1:] @ recent
            squares[h].append((actual - guess) ** 2)
            recent = np.r_[guess, recent[:-1]]
    return [np.sqrt(np.mean(s)) for s in squares]
