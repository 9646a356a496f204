"""Model-written from the student notebook alone."""

import numpy as np
from statsmodels.tsa.ar_model import AutoReg


def wrong_last_order_left_out(train, max_lag):
    """Never tries max_lag itself."""
    best, lowest = 1, np.inf
    for p in range(1, max_lag):
        score = AutoReg(train.to_numpy(), p, hold_back=max_lag).fit().bic
        if score < lowest:
            best, lowest = p, score
    return best


def wrong_trims_before_fit(train, max_lag):
    """Cuts max_lag values off before fitting, so each order loses p more and the samples differ."""
    v = train.to_numpy()
    scores = [AutoReg(v[max_lag:], p).fit().bic for p in range(1, max_lag + 1)]
    return int(np.argmin(scores)) + 1
